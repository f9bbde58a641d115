package feed

import (
	"cmp"
	"slices"

	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// The nodes that follow keys over a particle's life.
const (
	CurveType    = "value.curve"
	GradientType = "value.gradient"
)

// Level returns the keys of a curve or a gradient that changes nothing which it multiplies.
func Level(kind schema.Kind) effect.Value {
	if kind == schema.Gradient {
		return levelAt(effect.NumbersOf(1, 1, 1, 1))
	}
	return levelAt(effect.NumberOf(1))
}

func levelAt(v effect.Value) effect.Value {
	return effect.ListOf(effect.ListOf(effect.NumberOf(0), v), effect.ListOf(effect.NumberOf(1), v))
}

// OfEmitter reports whether the node is an emitter, whose inputs are read only at a birth.
func (in Input) OfEmitter() bool {
	t := nodes.Lookup(typeOf(in.Doc, in.Node))
	return t != nil && t.HasOutput(schema.Emitter)
}

// OverLife returns the renderers' input that multiplies this one over life, or "" if there is none. The renderers are the
// node itself, or those that draw an emitter's particles.
func (in Input) OverLife() (name string, renderers []string) {
	name = map[string]string{schema.SizeAttribute: schema.SizeOverLife, schema.ColorAttribute: schema.ColorOverLife}[in.Name]
	draws := func(id string) bool {
		t := nodes.Lookup(typeOf(in.Doc, id))
		return t != nil && t.Input(schema.SizeOverLife) != nil
	}
	switch {
	case draws(in.Node) && in.Name == "radius":
		return schema.SizeOverLife, []string{in.Node}
	case draws(in.Node) && (in.Name == schema.SizeOverLife || in.Name == schema.ColorOverLife):
		return in.Name, []string{in.Node}
	case draws(in.Node) && name != "":
		return name, []string{in.Node}
	case !in.OfEmitter() || name == "":
		return "", nil
	}
	for _, system := range systemsOf(in.Doc, in.Node) {
		renderers = append(renderers, linked(in.Doc, system, "renderers")...)
	}
	return name, slices.DeleteFunc(renderers, func(id string) bool { return !draws(id) })
}

// StartOverLife gives level keys to each of some renderers that has none, not even from its original.
func StartOverLife(doc *effect.Document, name string, renderers []string) effect.Edit {
	var edits []effect.Edit
	for _, id := range renderers {
		declared := resolve.Describe(nodes.All, doc, id, resolve.Settings{}).Input(name)
		if _, given := doc.Nodes[id].Inputs[name]; !given && declared != nil && declared.Default.Kind == effect.Null {
			edits = append(edits, effect.SetInput(id, name, Level(declared.Kind)))
		}
	}
	return effect.Together("Add "+name, edits...)
}

// RefusesCurve says why the input cannot follow a curve over life, or returns "".
func (in Input) RefusesCurve() string {
	name, renderers := in.OverLife()
	switch {
	case len(renderers) > 0:
		return ""
	case name != "":
		return "No renderer draws its particles"
	case in.OfEmitter() && in.Kind.IsValue():
		return "It is read only at birth"
	}
	return cmp.Or(in.RefusesVariety(), in.RefusesFormula())
}

// Scaled returns a curve or a gradient that is level, and multiplies what the input has now. If that is the particle's own
// value, it returns the node that must feed its `scale` too.
func (in Input) Scaled(nodeType string) (node effect.Node, scale *effect.Node) {
	node = effect.Node{Type: nodeType, Inputs: map[string]effect.Value{"keys": Level(nodes.Lookup(nodeType).Input("keys").Kind)}}
	v := in.Value()
	numbers, isLiteral := v.Numbers()
	switch {
	case in.unsetFormula() != "":
		return node, new(in.Formula(v))
	case v.Kind == effect.Null || v.Kind == effect.Bool || in.refusesFaulty() != "":
	case isLiteral && nodeType == CurveType && !slices.ContainsFunc(numbers, func(n float64) bool { return n != 0 }):
		// No curve could lift a scale of 0, so the keys start there instead.
		node.Inputs["keys"], node.Inputs["scale"] = levelAt(effect.NumberOf(0)), effect.NumberOf(usualSize(in.Input))
	default:
		node.Inputs["scale"] = in.asAnyKind(v)
	}
	return node, nil
}

// RefusesVariety says why the input cannot differ from one particle to the next by degrees, or returns "".
func (in Input) RefusesVariety() string {
	switch {
	case in.Kind == schema.Bool || in.Value().Kind == effect.Bool || !in.Kind.IsValue():
		return "It is not a number, vector or color"
	case in.Fixed || in.Type.Scene || in.isShared():
		return "It is the same for all particles"
	}
	return ""
}

// isShared reports whether a renderer needs one value of the input for all that it draws. Only its code knows, so it is tried.
func (in Input) isShared() bool {
	t := nodes.Lookup(typeOf(in.Doc, in.Node))
	if t == nil || !t.HasOutput(schema.Renderer) {
		return false
	}
	inputs := map[string]effect.Value{}
	for name, v := range in.Doc.Nodes[in.Node].Inputs {
		if v.Kind == effect.Text { // these decide which other inputs it reads
			inputs[name] = v
		}
	}
	inputs[in.Name] = effect.LinkTo("dice")
	trial := effect.New()
	trial.Nodes = map[string]*effect.Node{
		"dice": {Type: schema.RandomType}, "look": {Type: t.Name, Inputs: inputs}, "jet": {Type: "emitter.point"},
		"all": {Type: schema.SystemType, Inputs: map[string]effect.Value{
			"emitters": effect.LinkTo("jet"), "renderers": effect.LinkTo("look"),
		}},
	}
	_, problems := compile.Compile(nodes.All, trial, compile.Options{Placeholders: true})
	return slices.ContainsFunc(problems, func(p diag.Problem) bool { return p.Input == in.Name && !p.Warning })
}
