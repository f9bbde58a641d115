package robustness

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

var widths = map[schema.Kind]int{schema.Float: 1, schema.Int: 1, schema.Bool: 1, schema.Any: 1, schema.Vector: 3, schema.Color: 4}

// perParticleLooks may differ among particles. A renderer's other inputs may only change with time.
var perParticleLooks = []string{"size", "color", "rotation", "stretch", "frame", "u"}

func rangeOf(in *schema.Input) (low, high float64) {
	if bounds, ok := ranges[in.Name]; ok {
		return bounds[0], bounds[1]
	}
	low = max(in.Min, -2)
	return low, min(in.Max, low+5)
}

func (g *generator) valueFor(declared *schema.Type, in *schema.Input) effect.Value {
	low, high := rangeOf(in)
	_, bounded := ranges[in.Name]
	ofMaterial := declared.Category == "Renderers" &&
		(!gives(declared, schema.Renderer) || !slices.Contains(perParticleLooks, in.Name))
	switch width, linked := widths[in.Kind], !in.Fixed && g.room > 0 && g.oneIn(3); {
	case linked && in.OnSurface:
		g.drawing = true
		defer func() { g.drawing = false }()
		return g.computed(width)
	case linked && (bounded || ofMaterial):
		return g.add(&effect.Node{Type: "value.keyframes", Inputs: inputs{"keys": g.keys(width, low, high)}})
	case linked:
		return g.computed(width)
	case in.Kind == schema.Bool:
		return effect.BoolOf(!g.oneIn(3))
	case !in.Fixed && !ofMaterial && in.Name != "counts" && g.oneIn(5):
		return effect.Range{Ends: [2]effect.Value{g.written(in), g.written(in)}, Together: g.oneIn(3)}.Value()
	default:
		return g.written(in)
	}
}

// written is a number, a vector or a colour for an input.
func (g *generator) written(in *schema.Input) effect.Value {
	low, high := rangeOf(in)
	switch in.Kind {
	case schema.Int:
		return effect.NumberOf(math.Round(g.numbers(1, low, high).Number))
	case schema.Color:
		return g.numbers(4, 0, 2)
	default:
		return g.numbers(widths[in.Kind], low, high)
	}
}

func (g *generator) value(width int, low, high float64) effect.Value {
	if g.room > 0 && g.oneIn(2) {
		return g.computed(width)
	}
	if g.oneIn(4) {
		return effect.Range{Ends: [2]effect.Value{g.numbers(width, low, high), g.numbers(width, low, high)}}.Value()
	}
	return g.numbers(width, low, high)
}

// computed links to a value of a width, or to a number, which fills any.
func (g *generator) computed(width int) effect.Value {
	g.room--
	if g.group != nil && g.oneIn(4) {
		return effect.LinkTo("inputs.amount")
	} else if g.oneIn(15) {
		return g.placed(func() effect.Value { return g.computed(width) })
	}
	return g.computedBy(pick(g, slices.DeleteFunc(nodes.Types(), func(t *schema.Type) bool {
		// Neighbours cannot feed every input, so they wait for their turn in feature.
		return !gives(t, schema.Any) || readsSurface(t) && !g.drawing || t.Name == "value.neighbors" ||
			!slices.Contains([]int{1, width}, widths[t.Outputs[0].Kind])
	})...), width)
}

// readsSurface reports whether a type of value needs a surface, unless all its inputs are set.
func readsSurface(t *schema.Type) bool {
	return gives(t, schema.Any) &&
		(t.Input("uv") != nil || slices.Contains([]string{"value.surface", "value.rim", "value.intersection", "value.wobble"}, t.Name))
}

func (g *generator) computedBy(declared *schema.Type, width int) effect.Value {
	n := g.node(declared)
	for _, in := range declared.Inputs {
		if in.Kind == schema.Any && g.oneIn(2) {
			n.Inputs[in.Name] = g.value(width, -2, 3)
		}
	}
	switch declared.Name {
	case "value.attribute":
		n.Inputs["name"] = effect.TextOf(pick(g, names[width]...))
	case "value.parameter":
		n.Inputs["name"] = effect.TextOf(pick(g, "power", "swell"))
	case "value.formula":
		n.Inputs["formula"] = effect.TextOf(g.formula(width, 3))
	case "value.keyframes":
		n.Inputs["keys"] = g.keys(width, -2, 3)
	case "value.math":
		widest := map[string]int{"normalize": 3, "cross": 3, "reflect": 3, "rotate": 3, "hsv": 4}[n.Inputs["operation"].Text]
		if widest != 0 && widest != width {
			delete(n.Inputs, "operation")
		}
	}
	link := g.add(n)
	if output := pick(g, declared.Outputs...); widths[output.Kind] == 1 || widths[output.Kind] == width {
		link.Text += pick(g, "", "."+output.Name)
	}
	return link
}

// names are what any particle can read, by width.
var names = map[int][]string{
	1: {"t", "age", "life", "speed", "size", "mass", "ordinal"},
	3: {"position", "velocity", "last_position", "spin"},
	4: {"color"},
}

func (g *generator) formula(width, depth int) string {
	if depth == 0 || g.oneIn(4) {
		return pick(g, pick(g, names[width]...), pick(g, "x", "vy", "power", "swell", "random(1)"), fmt.Sprintf("%.3g", 4*g.Float64()))
	}
	a, b, number := g.formula(width, depth-1), g.formula(width, depth-1), g.formula(1, depth-1)
	return pick(g,
		fmt.Sprintf("(%s %s %s)", a, pick(g, "+", "-", "*", "/", "%", "^"), b),
		fmt.Sprintf("%s(%s)", pick(g, "sin", "abs", "sqrt", "floor", "exp", "log", "noise", "length", "-"), a),
		fmt.Sprintf("(%s > 1 ? %s : %s)", number, a, b),
		fmt.Sprintf("mix(%s, %s, %s)", a, b, number))
}

// numbers lie in a range, and often at its ends or at 0, where faults gather.
func (g *generator) numbers(width int, low, high float64) effect.Value {
	all := make([]float64, width)
	for i := range all {
		all[i] = low + (high-low)*g.Float64()
		if g.oneIn(5) {
			all[i] = pick(g, low, high, min(max(0, low), high))
		}
	}
	if width == 1 {
		return effect.NumberOf(all[0])
	}
	return effect.NumbersOf(all...)
}

// keys rise from 0 to at most 1, so they serve as a curve or a gradient too.
func (g *generator) keys(width int, low, high float64) effect.Value {
	var keys []effect.Value
	for at := 0.0; at <= 1; at += 0.1 + g.Float64() {
		keys = append(keys, effect.KeyOf(at, g.numbers(width, low, high), g.keyShape(width, high-low)))
	}
	return effect.ListOf(keys...)
}

// keyShape is nothing for most keys. Its slopes are steep enough to overshoot.
func (g *generator) keyShape(width int, steepest float64) (shape effect.Shape) {
	if !g.oneIn(3) {
		return shape
	}
	shape.Interpolation = pick(g, "", "", "linear", "smooth", "step")
	for _, slopes := range []*[]float64{&shape.In, &shape.Out} {
		if g.oneIn(2) {
			*slopes, _ = g.numbers(pick(g, 1, width), -steepest, steepest).Numbers()
		}
	}
	return shape
}

// literal is for the kinds that take no link. It is Null where the default is to stay.
func (g *generator) literal(in *schema.Input) effect.Value {
	rows := func(count int) effect.Value {
		all := make([]effect.Value, count)
		for i := range all {
			all[i] = g.numbers(3, -2, 2)
		}
		return effect.ListOf(all...)
	}
	switch {
	case in.Kind == schema.SystemID:
		return effect.TextOf(pick(g, g.systems...))
	case in.Kind == schema.Formula:
		return effect.TextOf(g.formula(3, 3))
	case in.Extra && g.oneIn(2): // a renderer's curve or gradient over life
		return effect.Value{}
	case in.Kind == schema.Curve:
		return g.keys(1, 0, 2)
	case in.Kind == schema.Gradient:
		return g.keys(4, 0, 1)
	case in.Kind == schema.Points:
		return rows(pick(g, 4, 7))
	case in.Kind == schema.Matrix && g.oneIn(4):
		return effect.ListOf(effect.NumbersOf(0, 1, 0), effect.NumbersOf(1, 0, 0), effect.NumbersOf(0, 0, -1))
	case in.Kind == schema.Offsets && g.oneIn(3):
		return effect.ListOf(effect.NumbersOf(1, 0, 0), effect.NumbersOf(float64(g.IntN(3)-1), 1, float64(g.IntN(3))))
	case in.Kind == schema.ImagePath && len(in.Choices) > 0:
		return effect.TextOf(pick(g, in.Choices[:2]...)) // the others take long to paint
	case len(in.Choices) > 0:
		return effect.TextOf(pick(g, in.Choices...))
	}
	return effect.Value{}
}
