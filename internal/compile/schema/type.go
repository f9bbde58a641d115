package schema

import (
	"fmt"
	"maps"
	"slices"

	"mote/internal/effect"
)

// Kind is what a socket carries.
type Kind string

// Kinds of value. Any of these may be a literal or come from a value node.
const (
	Float  Kind = "float"
	Int    Kind = "int"
	Bool   Kind = "bool"
	Vector Kind = "vector"
	Color  Kind = "color"
	Any    Kind = "value" // whichever of the above it is given
)

// Kinds that are only ever literals.
const (
	Text     Kind = "text"
	Choice   Kind = "choice"   // one of Input.Choices
	Curve    Kind = "curve"    // [[x, y], …]
	Gradient Kind = "gradient" // [[x, [r, g, b, a]], …]
	Keys     Kind = "keys"     // [[time, value], …], with any kind of value
	Points   Kind = "points"   // [[x, y, z], …], 4, 7, 10… of them
	Offsets  Kind = "offsets"  // one of Input.Choices, or [[i, j, k], …]
	Matrix   Kind = "matrix"   // a list of rows

	// These are text too.

	Formula    Kind = "formula"
	ScriptText Kind = "source" // a script's, of many lines
	SystemID   Kind = "system"
	MeshPath   Kind = "mesh"
	ImagePath  Kind = "image"
	GroupName  Kind = "group" // one of the document's groups, or "file.mote#name"
)

// Kinds that are only ever links to whole nodes.
const (
	Emitter  Kind = "emitter"
	Behavior Kind = "behavior"
	Action   Kind = "action"
	Shape    Kind = "shape"
	Renderer Kind = "renderer"
	AnyPart  Kind = "part" // whichever of the above it is given
)

// IsValue reports whether a value node can supply the kind.
func (k Kind) IsValue() bool {
	return slices.Contains([]Kind{Float, Int, Bool, Vector, Color, Any}, k)
}

// Width is the number of components of a kind of value, or 0 if that depends on what it is given.
func (k Kind) Width() int {
	switch k {
	case Float, Int, Bool:
		return 1
	case Vector:
		return 3
	case Color:
		return 4
	default:
		return 0
	}
}

// IsPart reports whether the kind is a whole node, which only a link can supply.
func (k Kind) IsPart() bool {
	return slices.Contains([]Kind{Emitter, Behavior, Action, Shape, Renderer, AnyPart}, k)
}

// IsText reports whether the kind's literals are strings.
func (k Kind) IsText() bool {
	return slices.Contains([]Kind{Text, Choice, Formula, ScriptText, SystemID, MeshPath, ImagePath, GroupName}, k)
}

// Type is a node type's declaration. The inspector, the add menu, validation and the reference all read it.
type Type struct {
	Name        string // as in files: "force.gravity"
	Title       string // as in the editor: "Gravity"
	Category    string // its group in menus: "Forces"
	Doc         string
	SearchWords string // what artists and other programs call it, in lower case
	Inputs      []*Input
	Sections    []Section // how the inspector divides a long list of inputs; those in none come first
	Passages    []Passage // how it starts on a wire; a node whose mode is not yet chosen takes the first
	Outputs     []Output  // a link with no output name takes the first
	Scene       bool      // it applies to the whole picture, and needs no link
	// Solid, for a scene node that particles can hit, has the inputs which give it its shape and place.
	Solid []*Input
	// Scenery, unless it is nil, is an input that no file sets. It is linked to every scene node that is solid.
	Scenery *Input
	Code    Code // nil for one that only gives the graph its structure
}

// Section is a heading in the inspector, with the names of the inputs under it.
type Section struct {
	Title  string
	Inputs []string
}

// Code is what a type does. Only the phase that writes kernels looks inside it.
type Code interface{ Declared() *Type }

// Library holds the node types that a document may use, by name.
type Library map[string]*Type

// UnknownType says that there is no such type, and suggests the nearest.
func (l Library) UnknownType(name string) string {
	return fmt.Sprintf("unknown type %q%s", name, Suggestion(name, slices.Sorted(maps.Keys(l))))
}

// HasOutput reports whether the type's first output is of a kind.
func (t *Type) HasOutput(kind Kind) bool { return len(t.Outputs) > 0 && t.Outputs[0].Kind == kind }

// GivesValue reports whether it is a value node.
func (t *Type) GivesValue() bool { return len(t.Outputs) > 0 && t.Outputs[0].Kind.IsValue() }

// Input declares one input.
type Input struct {
	Name      string
	Kind      Kind
	List      bool         // an ordered list of links
	Default   effect.Value // Null if there is none; Unset then says what that means
	Unset     string       // such as "never" or "the particle's"
	Unit      string
	Help      string
	Min, Max  float64    // allowed range; infinite where there is no bound
	Slider    [2]float64 // the useful range; zeros where there is none
	Choices   []string   // all that a Choice allows, or suggestions for Text
	UsedIf    Condition  // the modes in which it counts
	Fixed     bool       // a value that cannot change with time
	Wraps     bool       // it repeats, as an angle does, so it keeps all the digits of a wide value
	OnSurface bool       // a renderer reads it for each vertex or pixel, if it depends on the surface
	Extra     bool       // the node in the graph shows it only once it is set
	Places    bool       // it moves an emitter or a system, so a script's values for it are joined into a path
	Searched  bool       // it names a system that is looked in, and not one that is spawned into
}

// Output declares one output.
type Output struct {
	Name string
	Kind Kind
}

// Input returns the named input, or nil.
func (t *Type) Input(name string) *Input {
	if i := slices.IndexFunc(t.Inputs, func(in *Input) bool { return in.Name == name }); i >= 0 {
		return t.Inputs[i]
	}
	return nil
}

// Accepts reports whether a link from an output of the given kind may go to the input.
// A value's width is checked when compiling, since it can depend on the links behind it.
func (in *Input) Accepts(from Kind) bool {
	if in.Kind.IsValue() {
		return from.IsValue()
	}
	return in.Kind.IsPart() && from.IsPart() && (in.Kind == from || in.Kind == AnyPart || from == AnyPart)
}
