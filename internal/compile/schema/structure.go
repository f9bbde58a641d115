package schema

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mote/internal/effect"
)

// AnyOutput is the kind of a group's output, which takes whatever is linked to it.
const AnyOutput Kind = "output"

// Noun names the kind in a message.
func (k Kind) Noun() string {
	switch {
	case k.IsValue():
		return "a value"
	case k == AnyPart:
		return "an emitter, behavior, action, shape or renderer"
	}
	return WithArticle(string(k))
}

// Output finds the output that a link names, or says why it cannot.
func (t *Type) Output(id, name string) (int, string) {
	names := make([]string, len(t.Outputs))
	for i, out := range t.Outputs {
		names[i] = out.Name
		if name == "" || name == out.Name {
			return i, ""
		}
	}
	if len(names) == 0 {
		return 0, fmt.Sprintf("%q has no output to link to", id)
	}
	return 0, fmt.Sprintf("%q has no output %q, only %s", id, name, strings.Join(names, ", "))
}

// AttributeInput lets a dynamic attribute be checked and read as an input is.
func AttributeInput(name string) *Input {
	return &Input{Name: "attributes." + name, Kind: Any, Default: effect.NumberOf(0), Min: math.Inf(-1), Max: math.Inf(1)}
}

// InputNames lists the inputs in their order.
func (t *Type) InputNames() []string {
	names := make([]string, len(t.Inputs))
	for i, in := range t.Inputs {
		names[i] = in.Name
	}
	return names
}

// GroupInputPrefix starts the name of a group's input, in the links and formulas within it.
const GroupInputPrefix = "inputs."

// CanBeGroupInput reports whether a group may have an input of the kind.
func (k Kind) CanBeGroupInput() bool { return slices.Contains(GroupInputKinds, string(k)) }

// GroupInputKinds are those that a group's input may declare.
var GroupInputKinds = []string{
	string(Float), string(Int), string(Bool), string(Vector), string(Color), string(Any), string(Text),
	string(Curve), string(Gradient), string(Keys),
	string(Points), string(Formula), string(SystemID), string(MeshPath), string(ImagePath),
	string(Emitter), string(Behavior), string(Action), string(Shape), string(Renderer),
}

// OfInput names the input that says what an instance or a group node places.
const OfInput = "of"

// KeyframesType is the node that animates an input.
const KeyframesType = "value.keyframes"

// Names that formulas know.
const (
	ParentPrefix      = "parent."
	ObserverParameter = "observer"
)

// The script node, and its texts.
const (
	ScriptType   = "script"
	SourceInput  = "source"
	NotStructure = "a script sets values, and cannot change the graph's structure"
	BlankScript  = "def update(time, observer, parameters):\n" +
		"    # Return {\"node.input\": value} for each input to set.\n    return {}\n"
)

// The node types that give a graph its structure.
const (
	SystemType   = "system"
	GroupType    = "group"
	InstanceType = "instance"
)
