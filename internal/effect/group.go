package effect

import (
	"fmt"
	"maps"
	"slices"
)

// Group is a reusable graph of nodes. Its kinds and links are read as they are; the compiler checks them.
type Group struct {
	Doc     string
	Inputs  []GroupInput // in the file's order
	Outputs []Field      // in the file's order
	Nodes   map[string]*Node
	Frames  []Frame
	Extra   []Field
	Line    int
	Comment string

	InputsAt, OutputsAt *[2]float64 // where the editor shows its inputs and outputs
}

// GroupInput declares one of a group's inputs.
type GroupInput struct {
	Name, Kind, Doc string
	Default         Value // Null if there is none
	Min, Max        *float64
	Slider          [2]float64 // the useful part of the range; zeros if that is all of it
	Unit            string
	Extra           []Field
	Line            int
	Comment         string
}

// SameAs reports whether two groups differ at most in the places of their nodes.
func (g *Group) SameAs(other *Group) bool { return g.equalWith(other, (*Node).equalContent) }

func (g *Group) samePlaces(other *Group) bool {
	return equalPointers(g.InputsAt, other.InputsAt) && equalPointers(g.OutputsAt, other.OutputsAt)
}

func (g *Group) equalWith(other *Group, equalNodes func(a, b *Node) bool) bool {
	return g == other || g.Doc == other.Doc && slices.EqualFunc(g.Inputs, other.Inputs, GroupInput.equal) &&
		equalFields(g.Outputs, other.Outputs) && maps.EqualFunc(g.Nodes, other.Nodes, equalNodes) &&
		equalFields(g.Extra, other.Extra)
}

func (in GroupInput) equal(other GroupInput) bool {
	return in.Name == other.Name && in.Kind == other.Kind && in.Doc == other.Doc && in.Default.Equal(other.Default) &&
		in.Unit == other.Unit && in.Slider == other.Slider &&
		equalPointers(in.Min, other.Min) && equalPointers(in.Max, other.Max) && equalFields(in.Extra, other.Extra)
}

func (r *reader) group(id string, value Value) *Group {
	name := fmt.Sprintf("group %q", id)
	group := &Group{Nodes: map[string]*Node{}, Line: value.Line, Comment: value.Comment}
	if id == "" {
		r.fail(value, "a group's name cannot be empty")
	}
	if !r.require(value.Kind == Object, value, name, `an object with "nodes"`) {
		return group
	}
	for _, field := range value.Fields {
		switch key := fmt.Sprintf("the %q of %s", field.Name, name); field.Name {
		case "doc":
			group.Doc = r.text(field.Value, key)
		case "inputs":
			for _, member := range r.members(field.Value, key) {
				group.Inputs = append(group.Inputs, r.groupInput(name, member))
			}
		case "inputs_at":
			group.InputsAt = new([2]float64)
			r.numbers(field.Value, key, group.InputsAt[:])
		case "outputs_at":
			group.OutputsAt = new([2]float64)
			r.numbers(field.Value, key, group.OutputsAt[:])
		case "frames":
			group.Frames = r.frames(field.Value, key)
		case "outputs":
			group.Outputs = r.members(field.Value, key)
		case "nodes":
			for _, member := range r.members(field.Value, key) {
				group.Nodes[member.Name] = r.readNode(id+"/", member.Name, member.Value)
			}
		default:
			group.Extra = append(group.Extra, field)
			continue
		}
		group.Comment = joinComments(group.Comment, field.Value.Comment)
	}
	if _, found := value.member("nodes"); !found {
		r.fail(value, `%s: "nodes" is missing`, name)
	}
	return group
}

func (r *reader) groupInput(group string, member Field) GroupInput {
	input := GroupInput{Name: member.Name, Line: member.Value.Line, Comment: allComments(member.Value)}
	if member.Value.Kind != Object {
		input.Default = member.Value
		return input
	}
	for _, field := range member.Value.Fields {
		switch key := fmt.Sprintf("the %q of input %q of %s", field.Name, member.Name, group); field.Name {
		case "kind":
			input.Kind = r.text(field.Value, key)
		case "doc":
			input.Doc = r.text(field.Value, key)
		case "default":
			input.Default = field.Value
		case "min":
			input.Min = r.bound(field.Value, key)
		case "max":
			input.Max = r.bound(field.Value, key)
		default:
			if !input.readHint(field) {
				input.Extra = append(input.Extra, field)
			}
		}
	}
	return input
}

// readHint takes a field that only the editor uses, and reports whether it did. One that makes no sense stops no effect.
func (in *GroupInput) readHint(field Field) bool {
	switch ends, _ := field.Value.Numbers(); {
	case field.Name == "unit" && field.Value.Kind == Text:
		in.Unit = field.Value.Text
	case field.Name == "slider" && len(ends) == 2 && ends[0] < ends[1]:
		in.Slider = [2]float64(ends)
	default:
		return false
	}
	return true
}

func (g *Group) entry(name string) entry {
	var members []entry
	if g.Doc != "" {
		members = append(members, entry{name: "doc", line: TextOf(g.Doc).String()})
	}
	if len(g.Inputs) > 0 {
		inputs := entry{name: "inputs"}
		for _, input := range g.Inputs {
			inputs.members = append(inputs.members, input.entry())
		}
		members = append(members, inputs)
	}
	if len(g.Outputs) > 0 {
		members = append(members, entry{name: "outputs", members: fieldEntries(g.Outputs)})
	}
	if g.InputsAt != nil {
		members = append(members, entry{name: "inputs_at", line: NumbersOf(g.InputsAt[:]...).String()})
	}
	if g.OutputsAt != nil {
		members = append(members, entry{name: "outputs_at", line: NumbersOf(g.OutputsAt[:]...).String()})
	}
	if len(g.Frames) > 0 {
		members = append(members, framesEntry(g.Frames))
	}
	members = append(members, fieldEntries(g.Extra)...)
	return entry{name: name, comment: g.Comment, members: append(members, nodesEntry(g.Nodes))}
}

func (in GroupInput) entry() entry {
	var fields []Field
	if in.Kind != "" {
		fields = append(fields, Field{"kind", TextOf(in.Kind)})
	}
	if in.Default.Kind != Null {
		fields = append(fields, Field{"default", in.Default})
	}
	fields = appendBounds(fields, in.Min, in.Max)
	if in.Slider != [2]float64{} {
		fields = append(fields, Field{"slider", NumbersOf(in.Slider[:]...)})
	}
	if in.Unit != "" {
		fields = append(fields, Field{"unit", TextOf(in.Unit)})
	}
	if in.Doc != "" {
		fields = append(fields, Field{"doc", TextOf(in.Doc)})
	}
	for _, extra := range in.Extra { // a hint that made no sense gives way to one that has been set since
		if !slices.ContainsFunc(fields, func(f Field) bool { return f.Name == extra.Name }) {
			fields = append(fields, extra)
		}
	}
	value := Value{Kind: Object, Fields: fields}
	// A default alone is written bare, unless it is an object, which would be read back as a declaration.
	if len(value.Fields) == 1 && in.Default.Kind != Null && in.Default.Kind != Object {
		value = in.Default
	}
	return entry{name: in.Name, comment: in.Comment, line: value.String()}
}
