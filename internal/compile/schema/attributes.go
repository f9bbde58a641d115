package schema

import (
	"fmt"
	"slices"
	"unicode"

	"mote/internal/sim"
)

// The built-in attributes, besides sim.Position and sim.Velocity.
const (
	LifetimeAttribute     = sim.Lifetime
	MassAttribute         = "mass"
	DensityAttribute      = "density"
	SizeAttribute         = "size"
	ColorAttribute        = "color"
	OrientationAttribute  = "orientation"
	SpinAttribute         = "spin"
	EmitterAttribute      = "emitter"
	OrdinalAttribute      = "ordinal"
	LastPositionAttribute = sim.LastPosition
	LastStepAttribute     = "last_step"
)

// DefaultSize is a particle's, in metres.
const DefaultSize = 0.1

// BuiltInAttribute is one that any particle can be asked for.
type BuiltInAttribute struct {
	Name     string
	Kind     sim.Kind
	Fallback float64
	Always   bool // every system has it; the others exist once something uses them
	ReadOnly bool
	Motion   bool // a trace does not copy it
	Doc      string
}

// BuiltInAttributes are in the order in which docs/nodes.md lists them.
var BuiltInAttributes = []BuiltInAttribute{
	{Name: sim.Position, Kind: sim.Float3, Always: true, Motion: true, Doc: "Metres."},
	{Name: sim.Velocity, Kind: sim.Float3, Always: true, Motion: true, Doc: "Metres a second."},
	{Name: LifetimeAttribute, Fallback: 2, Always: true, Doc: "The age at which it dies; infinite if it is endless."},
	{Name: MassAttribute, Fallback: 1, Always: true, Doc: "Kilograms."},
	{Name: DensityAttribute, Fallback: 1, Always: true, Doc: "Scales its opacity."},
	{Name: SizeAttribute, Fallback: DefaultSize, Always: true, Doc: "Metres."},
	{Name: ColorAttribute, Kind: sim.Color, Fallback: 1, Always: true, Doc: "Linear RGBA."},
	{Name: OrientationAttribute, Kind: sim.Float3, Doc: "An axis, scaled by the degrees turned about it."},
	{Name: SpinAttribute, Kind: sim.Float3, Motion: true, Doc: "An axis, scaled by degrees a second. It turns `orientation`."},
	{Name: EmitterAttribute, Kind: sim.Int, ReadOnly: true,
		Doc: "Which of the system's emitters it came from, counting from 0; those that spawn into it come last."},
	{Name: OrdinalAttribute, Kind: sim.Int, ReadOnly: true, Doc: "Which emission it belongs to, counting from 0."},
	{Name: LastPositionAttribute, Kind: sim.Float3, ReadOnly: true, Doc: "Where it began its latest step."},
	{Name: LastStepAttribute, ReadOnly: true, Doc: "How long its latest step was, in seconds."},
}

// FindBuiltIn returns the built-in attribute of that name, if there is one.
func FindBuiltIn(name string) (BuiltInAttribute, bool) {
	i := slices.IndexFunc(BuiltInAttributes, func(a BuiltInAttribute) bool { return a.Name == name })
	if i < 0 {
		return BuiltInAttribute{}, false
	}
	return BuiltInAttributes[i], true
}

// CheckAttributeName returns why an artist cannot give an attribute that name, or "".
func CheckAttributeName(name string) string {
	valid := name != ""
	for i, r := range name {
		valid = valid && (r == '_' || unicode.IsLetter(r) || (i > 0 && unicode.IsDigit(r)))
	}
	if !valid {
		return fmt.Sprintf("%q cannot name an attribute: use letters, digits and underscores, starting with a letter", name)
	}
	b, _ := FindBuiltIn(name)
	_, isAlias := Aliases[name]
	if b.ReadOnly || isAlias || slices.Contains(ReservedNames, name) {
		return fmt.Sprintf("%q is worked out by Mote, and cannot be set", name)
	}
	return ""
}

// Aliases are short names for components.
var Aliases = map[string]string{
	"x": "position.x", "y": "position.y", "z": "position.z",
	"vx": "velocity.x", "vy": "velocity.y", "vz": "velocity.z", "roll": "orientation.z",
}

// DerivedNames are worked out when read, with their meanings.
var DerivedNames = [][2]string{
	{"t", "The time in seconds."},
	{"age", "Seconds since its birth."},
	{"life", "`age / lifetime`: 0 at birth, 1 at death."},
	{"remaining", "Seconds until its death."},
	{"speed", "The length of its velocity."},
	{"id", "The low 24 bits of its id."},
}

// ReservedNames cannot be attributes: formulas or dump's lines use them.
var ReservedNames = []string{"t", "age", "id", "pi", "parent", "inputs", "system", "true", "false"}

// BuiltInNames lists the built-in attributes, and then what is derived from them.
func BuiltInNames() []string {
	var names []string
	for _, a := range BuiltInAttributes {
		names = append(names, a.Name)
	}
	for _, derived := range DerivedNames {
		names = append(names, derived[0])
	}
	return names
}

// SurfaceName starts the names by which a formula reads the point that is being drawn, unless it is an artist's own name.
const SurfaceName = "surface"
