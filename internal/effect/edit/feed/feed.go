// Package feed works out the other ways to feed an input, each starting from the value that it has: a random range, a curve
// over life, a formula, a parameter or a pasted value. It draws nothing, and leaves it to the canvas to place new nodes.
package feed

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
)

// Input is one input of a node in the graph being edited.
type Input struct {
	*schema.Input
	Doc  *effect.Document
	Node string
	Type *schema.Type // the node's, as the editor describes it
}

// Value is what is written for the input, or else its default.
func (in Input) Value() effect.Value {
	if v, given := in.Doc.Nodes[in.Node].Inputs[in.Name]; given {
		return v
	}
	return in.Default
}

// meanings has a formula for each way in which an input that is not set follows the particle. NAME is the input's.
var meanings = map[string]string{"the particle's": "NAME", "half the size": "size / 2", "its size": "size"}

// unsetFormula returns what the input means while it has no value, or "".
func (in Input) unsetFormula() string {
	if in.Value().Kind != effect.Null {
		return ""
	}
	return strings.ReplaceAll(meanings[in.Unset], "NAME", in.Name)
}

// Present is Value, or for a renderer's input that follows the particle, what an emitter gives the particle. It is Null if
// neither is known.
func (in Input) Present() effect.Value {
	if in.unsetFormula() != in.Name || in.Name != schema.SizeAttribute && in.Name != schema.ColorAttribute {
		return in.Value()
	}
	for _, system := range consumers(in.Doc, in.Node) {
		for _, emitter := range linked(in.Doc, system, "emitters") {
			if v := in.Doc.Nodes[emitter].Inputs[in.Name]; schema.CheckWritten(in.Input, v) == "" {
				return Middle(in.Input, v)
			}
		}
	}
	if in.Name == schema.SizeAttribute {
		return effect.NumberOf(schema.DefaultSize)
	}
	return effect.NumbersOf(1, 1, 1, 1)
}

// Formula returns a formula node that gives what the input has now. start stands in for a value that it lacks.
func (in Input) Formula(start effect.Value) effect.Node {
	v, inputs := in.Value(), map[string]effect.Value{}
	if v.Kind == effect.Null {
		v = start
	}
	text := v.String()
	switch {
	case in.unsetFormula() != "":
		text = in.unsetFormula()
	case v.Kind == effect.Link || v.IsRange():
		text, inputs["a"] = "a", in.asAnyKind(v)
	case v.Kind == effect.List:
		text = "vec(" + strings.Trim(text, "[]") + ")"
	}
	inputs["formula"] = effect.TextOf(text)
	return effect.Node{Type: "value.formula", Inputs: inputs}
}

// asAnyKind returns a value for an input that takes any kind. Whole numbers are not rounded there.
func (in Input) asAnyKind(v effect.Value) effect.Value {
	if r, err := effect.ReadRange(v); err == nil {
		r.Ends = schema.EndsFor(in.Kind, r)
		return r.Value()
	}
	v.Comment = ""
	return v
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_]+|^[0-9]+`)

// Parameter returns a parameter that holds a literal, with a free name, and the node that reads it.
func (in Input) Parameter(literal effect.Value) (name string, parameter effect.Parameter, reader effect.Node) {
	// In a formula, such a name would mean the particle's own, or would hide it.
	reserved := slices.Concat(schema.BuiltInNames(), schema.ReservedNames,
		[]string{schema.ObserverParameter, schema.SurfaceName, "trigger", "tau", "a", "b", "c", "d", "e"})
	taken := func(name string) bool {
		_, exists := in.Doc.Parameters[name]
		return exists || name == "" || slices.Contains(reserved, name) || schema.Aliases[name] != ""
	}
	name = notInName.ReplaceAllString(in.Name, "_")
	if taken(name) {
		name = effect.FreeName(notInName.ReplaceAllString(in.Node+"_"+in.Name, "_"), taken)
	}
	if numbers, ok := ramp.Widen(literal, in.Kind.Width()); ok && len(numbers) > 1 {
		literal = ramp.Literal(numbers)
	}
	parameter.Value = literal
	parameter.Value.Comment = ""
	if literal.Kind == effect.Number {
		low, high := in.rangeFor(literal.Number)
		parameter.Min, parameter.Max = &low, &high
	}
	return name, parameter, effect.Node{Type: "value.parameter", Inputs: map[string]effect.Value{"name": effect.TextOf(name)}}
}

// rangeFor returns the ends of a slider that has room on both sides of a number.
func (in Input) rangeFor(n float64) (low, high float64) {
	reach := usualSize(in.Input)
	if n != 0 {
		reach = ramp.NiceCeiling(3 * math.Abs(n))
	}
	if n < 0 || in.Slider[0] < 0 {
		low = -reach
	}
	if !math.IsInf(in.Max-in.Min, 0) && in.Slider == [2]float64{in.Min, in.Max} {
		low, reach = in.Min, in.Max
	}
	return min(max(low, in.Min), n), max(min(reach, in.Max), n)
}

// Pasted reads copied text as a value for the input, or says why it cannot be one.
func (in Input) Pasted(text string) (v effect.Value, reason string) {
	v, err := effect.ParseValue(text)
	if err != nil || v.Kind == effect.Null {
		return v, "No value has been copied"
	}
	if v.Kind != effect.Link {
		return v, Misfit(in.Input, v)
	}
	source, _ := effect.SplitLink(in.Doc.Nodes, v.Text)
	switch {
	case !in.Kind.IsValue():
		return v, "It cannot take a wire"
	case in.Doc.Nodes[source] == nil:
		return v, "The copied wire's node is not here"
	case source == in.Node || slices.Contains(downstream(in.Doc, in.Node), source):
		return v, "The copied wire would make a loop"
	}
	return v, in.RefusesWires()
}

// Misfit says why a value that is no link cannot be written for an input, or returns "".
func Misfit(in *schema.Input, v effect.Value) string {
	unlimited := *in
	unlimited.Min, unlimited.Max = math.Inf(-1), math.Inf(1)
	switch {
	case schema.CheckWritten(&unlimited, v) != "":
		return "What was copied is of another kind"
	case schema.CheckWritten(in, v) != "":
		return "What was copied is out of range"
	}
	return ""
}

// RefusesWires says why no value node can feed the input, or returns "".
func (in Input) RefusesWires() string {
	switch {
	case !in.Kind.IsValue():
		return "It cannot take a wire"
	case in.Doc.Nodes[in.Node].IsTerminal():
		return "A default cannot take a wire"
	}
	return ""
}

// RefusesLiteral says why the input has no one value to start from, or returns "".
func (in Input) RefusesLiteral() string {
	switch v := in.Value(); {
	case v.Kind == effect.Link:
		return "It is wired"
	case v.IsRange():
		return "It has a random range"
	}
	return in.refusesFaulty()
}

func (in Input) refusesFaulty() string {
	if v := in.Value(); v.Kind != effect.Null && v.Kind != effect.Link && schema.CheckWritten(in.Input, v) != "" {
		return "Its value is faulty"
	}
	return ""
}

// RefusesFormula says why no formula can start as the input's value, or returns "".
func (in Input) RefusesFormula() string { return cmp.Or(in.RefusesWires(), in.refusesFaulty()) }
