package lower

import (
	"math"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/kernel"
)

// This file has the methods with which node types declare and read their inputs.

// XYZ is a vector's default.
type XYZ [3]float64

// AddInput declares an input of any kind.
func (n *Definition) AddInput(name string, kind schema.Kind, fallback effect.Value, help string, options []schema.Option) Socket {
	in := &schema.Input{Name: name, Kind: kind, Default: fallback, Help: help, Min: math.Inf(-1), Max: math.Inf(1)}
	for _, apply := range options {
		apply(in)
	}
	n.Inputs = append(n.Inputs, in)
	return Socket{in}
}

// Socket is a declared input, by which a node's code reads it.
type Socket struct{ *schema.Input }

// Declared is an input of any kind.
type Declared interface{ socket() Socket }

func (s Socket) socket() Socket { return s }

// IsSet reports whether the current node gives the input a value or a link.
func (s Socket) IsSet(p *Particle) bool { return p.Node.Inputs[s.Input] != nil }

// Literal returns what is written in the file, or the default.
func (s Socket) Literal(p *Particle) effect.Value { return s.Of(p.Node) }

// Of is Literal for any node.
func (s Socket) Of(n *resolve.Node) effect.Value { return n.Literal(s.Input) }

// FloatInput takes a number.
type FloatInput struct{ Socket }

// Float declares an input that takes a number.
func (n *Definition) Float(name string, fallback float64, help string, options ...schema.Option) FloatInput {
	return FloatInput{n.AddInput(name, schema.Float, effect.NumberOf(fallback), help, options)}
}

// At reads the input for the particle, at its moment.
func (in FloatInput) At(p *Particle) kernel.Float { return p.input(in.Input, 1)[0] }

// Or is At for an optional input.
func (in FloatInput) Or(p *Particle, unset func() kernel.Float) kernel.Float {
	return in.valueOr(p, 1, func() wire.Value { return wire.Value{unset()} })[0]
}

// IntInput takes a whole number.
type IntInput struct{ Socket }

// Integer declares an input that takes a whole number.
func (n *Definition) Integer(name string, fallback float64, help string, options ...schema.Option) IntInput {
	return IntInput{n.AddInput(name, schema.Int, effect.NumberOf(fallback), help, options)}
}

// At rounds a linked value down.
func (in IntInput) At(p *Particle) kernel.Float { return p.input(in.Input, 1)[0].Floor() }

// BoolInput takes true or false.
type BoolInput struct{ Socket }

// Boolean declares an input that takes true or false.
func (n *Definition) Boolean(name string, fallback bool, help string) BoolInput {
	return BoolInput{n.AddInput(name, schema.Bool, effect.BoolOf(fallback), help, nil)}
}

// At reads the input for the particle, at its moment.
func (in BoolInput) At(p *Particle) kernel.Mask { return p.input(in.Input, 1).Truth() }

// VectorInput takes three numbers, or one for all three.
type VectorInput struct{ Socket }

// Vector declares an input that takes a vector.
func (n *Definition) Vector(name string, fallback XYZ, help string, options ...schema.Option) VectorInput {
	return VectorInput{n.AddInput(name, schema.Vector, effect.NumbersOf(fallback[:]...), help, options)}
}

// At reads the input for the particle, at its moment.
func (in VectorInput) At(p *Particle) kernel.Vec3 { return p.input(in.Input, 3).Vec() }

// Or is At for an optional input.
func (in VectorInput) Or(p *Particle, unset func() kernel.Vec3) kernel.Vec3 {
	return in.valueOr(p, 3, func() wire.Value { return wire.FromVec(unset()) }).Vec()
}

// ColorInput takes a colour, or one number for a grey.
type ColorInput struct{ Socket }

// Color declares the input `color`, which is white by default.
func (n *Definition) Color(help string, options ...schema.Option) ColorInput {
	return ColorInput{n.AddInput("color", schema.Color, effect.NumbersOf(1, 1, 1, 1), help, options)}
}

// Colored is Color with another name and default.
func (n *Definition) Colored(name string, rgb XYZ, help string) ColorInput {
	return ColorInput{n.AddInput(name, schema.Color, effect.NumbersOf(rgb[0], rgb[1], rgb[2], 1), help, nil)}
}

// Typed widens a float32 to the number that was typed for it, to six decimals.
func Typed(x float32) float64 { return math.Round(float64(x)*1e6) / 1e6 }

// At reads the input for the particle, at its moment.
func (in ColorInput) At(p *Particle) wire.Value { return p.input(in.Input, 4) }

// Or is At for an optional input.
func (in ColorInput) Or(p *Particle, unset func() wire.Value) wire.Value {
	return in.valueOr(p, 4, unset)
}

// AnyInput takes a number, a vector or a colour.
type AnyInput struct{ Socket }

// Anything declares an input that takes a number, a vector or a colour.
func (n *Definition) Anything(name string, fallback float64, help string, options ...schema.Option) AnyInput {
	return AnyInput{n.AddInput(name, schema.Any, effect.NumberOf(fallback), help, options)}
}

// At reads the input at the width that it is given.
func (in AnyInput) At(p *Particle) wire.Value { return p.input(in.Input, 0) }

// TextInput takes a text, which cannot be linked.
type TextInput struct{ Socket }

// Text declares an input that takes a text.
func (n *Definition) Text(name, fallback, help string, options ...schema.Option) TextInput {
	return TextInput{n.AddInput(name, schema.Text, effect.TextOf(fallback), help, options)}
}

// Choice declares an input that takes one of some texts. The first is the default.
func (n *Definition) Choice(name, help string, choices ...string) TextInput {
	options := []schema.Option{schema.Suggesting(choices...)}
	return TextInput{n.AddInput(name, schema.Choice, effect.TextOf(choices[0]), help, options)}
}

// At returns the text of the current node.
func (in TextInput) At(p *Particle) string { return in.Literal(p).Text }

// PartInput links to whole nodes: emitters, behaviours, actions, shapes or renderers.
type PartInput struct{ Socket }

// Part declares an input that must link to one whole node.
func (n *Definition) Part(name string, kind schema.Kind, help string) PartInput {
	return PartInput{n.AddInput(name, kind, effect.Value{}, help, []schema.Option{schema.Optional("must be linked")})}
}

// Parts declares an input that links to a list of whole nodes.
func (n *Definition) Parts(name string, kind schema.Kind, help string) PartInput {
	in := n.AddInput(name, kind, effect.ListOf(), help, nil)
	in.List = true
	return PartInput{in}
}

// Linked returns the nodes that one node's input links to, in order.
func (in PartInput) Linked(n *resolve.Node) []*resolve.Node {
	var parts []*resolve.Node
	if bound := n.Inputs[in.Input]; bound != nil {
		for _, l := range bound.Links {
			parts = append(parts, l.Node)
		}
	}
	return parts
}

// One returns the particle with the linked node as its current one, or reports that there is none.
func (in PartInput) One(p *Particle) (*Particle, bool) {
	parts := in.Linked(p.Node)
	if len(parts) == 0 {
		p.Fail(in.Input, "nothing is linked here, and it needs "+schema.WithArticle(string(in.Kind)))
		return nil, false
	}
	return p.Entering(parts[0]), true
}

// VectorNamed reads an input of the current node as a vector.
func (p *Particle) VectorNamed(input string) kernel.Vec3 {
	return p.input(p.Node.Type.Input(input), 3).Vec()
}
