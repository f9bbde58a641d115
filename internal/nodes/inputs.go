package nodes

import (
	"math"

	"mote/internal/effect"
	"mote/internal/kernel"
)

// This file is the vocabulary in which node types declare and read their inputs.

type (
	xyz    [3]float64
	option func(in *Input)
)

func unit(name string) option           { return func(in *Input) { in.Unit = name } }
func atLeast(least float64) option      { return func(in *Input) { in.Min = least } }
func slider(low, high float64) option   { return func(in *Input) { in.Slider = [2]float64{low, high} } }
func suggesting(names ...string) option { return func(in *Input) { in.Choices = names } }

func fixed(in *Input) { in.Fixed = true }

func between(least, most float64) option {
	return func(in *Input) { in.Min, in.Max, in.Slider = least, most, [2]float64{least, most} }
}

// optional removes the default, and says what leaving the input out means.
func optional(meaning string) option {
	return func(in *Input) { in.Default, in.Unset = effect.Value{}, meaning }
}

func (n *definition) input(name string, kind Kind, fallback effect.Value, help string, options []option) socket {
	in := &Input{Name: name, Kind: kind, Default: fallback, Help: help, Min: math.Inf(-1), Max: math.Inf(1)}
	for _, apply := range options {
		apply(in)
	}
	n.Inputs = append(n.Inputs, in)
	return socket{in}
}

type socket struct{ *Input }

// IsSet reports whether the node in hand gives the input a value or a link.
func (s socket) IsSet(p *particle) bool { return p.node.inputs[s.Input] != nil }

// Literal returns what is written in the file, or the default.
func (s socket) Literal(p *particle) effect.Value { return s.of(p.node) }

func (s socket) of(n *node) effect.Value {
	if bound := n.inputs[s.Input]; bound != nil {
		return bound.literal
	}
	return s.Default
}

type floatInput struct{ socket }

func (n *definition) float(name string, fallback float64, help string, options ...option) floatInput {
	return floatInput{n.input(name, Float, effect.NumberOf(fallback), help, options)}
}

func (in floatInput) At(p *particle) kernel.Float { return p.input(in.Input, 1)[0] }

// Or is At for an optional input.
func (in floatInput) Or(p *particle, unset func() kernel.Float) kernel.Float {
	return in.valueOr(p, 1, func() value { return value{unset()} })[0]
}

type intInput struct{ socket }

func (n *definition) integer(name string, fallback float64, help string, options ...option) intInput {
	return intInput{n.input(name, Int, effect.NumberOf(fallback), help, options)}
}

// At rounds a linked value down.
func (in intInput) At(p *particle) kernel.Float { return p.input(in.Input, 1)[0].Floor() }

type boolInput struct{ socket }

func (n *definition) boolean(name string, fallback bool, help string) boolInput {
	return boolInput{n.input(name, Bool, effect.BoolOf(fallback), help, nil)}
}

func (in boolInput) At(p *particle) kernel.Mask { return p.input(in.Input, 1).truth() }

type vectorInput struct{ socket }

func (n *definition) vector(name string, fallback xyz, help string, options ...option) vectorInput {
	return vectorInput{n.input(name, Vector, effect.NumbersOf(fallback[:]...), help, options)}
}

func (in vectorInput) At(p *particle) kernel.Vec3 { return p.input(in.Input, 3).vec() }

// Or is At for an optional input.
func (in vectorInput) Or(p *particle, unset func() kernel.Vec3) kernel.Vec3 {
	return in.valueOr(p, 3, func() value { return vectorValue(unset()) }).vec()
}

type colorInput struct{ socket }

func (n *definition) color(help string, options ...option) colorInput {
	return colorInput{n.input("color", Color, effect.NumbersOf(1, 1, 1, 1), help, options)}
}

// colored is color with another name and default.
func (n *definition) colored(name string, rgb xyz, help string) colorInput {
	return colorInput{n.input(name, Color, effect.NumbersOf(rgb[0], rgb[1], rgb[2], 1), help, nil)}
}

// typed widens a float32 to the number that was written for it.
func typed(x float32) float64 { return math.Round(float64(x)*1e6) / 1e6 }

func (in colorInput) At(p *particle) value { return p.input(in.Input, 4) }

// anyInput takes a number, a vector or a colour.
type anyInput struct{ socket }

func (n *definition) anything(name string, fallback float64, help string, options ...option) anyInput {
	return anyInput{n.input(name, Any, effect.NumberOf(fallback), help, options)}
}

func (in anyInput) At(p *particle) value { return p.input(in.Input, 0) }

type textInput struct{ socket }

func (n *definition) text(name, fallback, help string, options ...option) textInput {
	return textInput{n.input(name, Text, effect.TextOf(fallback), help, options)}
}

// choice defaults to the first.
func (n *definition) choice(name, help string, choices ...string) textInput {
	return textInput{n.input(name, Choice, effect.TextOf(choices[0]), help, []option{suggesting(choices...)})}
}

func (in textInput) At(p *particle) string { return in.Literal(p).Text }

// partInput links to whole nodes: emitters, behaviours, actions, shapes or renderers.
type partInput struct{ socket }

func (n *definition) part(name string, kind Kind, help string) partInput {
	return partInput{n.input(name, kind, effect.Value{}, help, []option{optional("must be linked")})}
}

func (n *definition) parts(name string, kind Kind, help string) partInput {
	in := n.input(name, kind, effect.ListOf(), help, nil)
	in.List = true
	return partInput{in}
}

func (in partInput) linked(n *node) []*node {
	var parts []*node
	if bound := n.inputs[in.Input]; bound != nil {
		for _, l := range bound.links {
			parts = append(parts, l.node)
		}
	}
	return parts
}

// One returns the particle with the linked node in hand, or reports that there is none.
func (in partInput) One(p *particle) (*particle, bool) {
	parts := in.linked(p.node)
	if len(parts) == 0 {
		p.fail(in.Input, "nothing is linked here, and it needs "+withArticle(string(in.Kind)))
		return nil, false
	}
	return p.entering(parts[0]), true
}
