// Package nodes declares every node type, and compiles a document into a step and its looks.
//
// A node type is one call to declare: its inputs, and a function that emits IR. An input is a handle,
// read with At for the particle and moment in hand, so the same input serves a birth, the middle of a
// step or a frame being drawn:
//
//	var _ = declare("force.gravity", "Gravity", "Accelerates every particle alike.", func(n *definition) {
//		acceleration := n.vector("acceleration", xyz{0, -9.81, 0}, "The pull.", unit("m/s²"))
//		n.behaves(behavior{accelerate: acceleration.At})
//	})
package nodes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim/weave"
)

// definition is a node type with its implementation. Which part is set follows from its outputs.
type definition struct {
	Type
	value    func(p *particle, output int) value
	emitter  *emitterShape
	behavior *behavior
	action   *action
	shape    *shape
	renderer func(p *particle)
	scene    func(p *particle) // for a node that applies to the whole picture
	spawner  *spawner          // set besides, if it makes particles
	table    *scriptTable      // for the node that stands between a script and an input
}

var registry = map[string]*definition{}

// families are in menu order, by the first part of a type's name.
var families = [][2]string{
	{"system", "Systems"}, {"emitter", "Emitters"}, {"force", "Forces"}, {"modifier", "Modifiers"},
	{"cull", "Modifiers"}, {"event", "Events"}, {"action", "Actions"}, {"spring", "Actions"}, {"shape", "Shapes"}, {"value", "Values"},
	{"render", "Renderers"}, {"scene", "Renderers"}, {"instance", "Structure"}, {"group", "Structure"},
	{"script", "Structure"},
}

func familyIndex(name string) int {
	prefix, _, _ := strings.Cut(name, ".")
	return slices.IndexFunc(families, func(f [2]string) bool { return f[0] == prefix })
}

// declare returns a value only so that a file can call it outside any function.
func declare(name, title, doc string, build func(n *definition)) struct{} { //nolint:unparam // see above
	n := &definition{Type: Type{Name: name, Title: title, Family: families[familyIndex(name)][1], Doc: doc}}
	build(n)
	registry[name] = n
	return struct{}{}
}

func (n *definition) provides(kind Kind) { n.Outputs = []Output{{string(kind), kind}} }

// gives makes the node a value with one output.
func (n *definition) gives(kind Kind, compute func(p *particle) value) {
	n.Outputs = []Output{{"value", kind}}
	n.value = func(p *particle, _ int) value { return compute(p) }
}

// behavior is what a force, modifier or event adds to a step. Any of it may be nil.
type behavior struct {
	accelerate func(p *particle) kernel.Vec3
	drag       func(p *particle) kernel.Float
	flow       func(n *node) flow
	speedLimit func(p *particle) kernel.Float
	trigger    func(p *particle) trigger
	motion     bool              // the trigger is something that the particle runs into
	watch      func(p *particle) // before each stretch of movement
	modify     func(p *particle) // at the end of each step
	// stream begins what the behaviour emits along the particle's path, if it does.
	stream func(p *particle) (*litter, bool)
	// plane finds what a woven particle is about to run into.
	plane func(p *particle, acceleration, expected kernel.Vec3) (weave.Plane, bool)
}

func (n *definition) behaves(b behavior) {
	n.provides(Behavior)
	n.behavior = &b
}

// Types returns every node type, in menu order.
func Types() []*Type {
	var types []*Type
	for _, n := range registry {
		types = append(types, &n.Type)
	}
	slices.SortFunc(types, func(a, b *Type) int {
		return cmp.Or(familyIndex(a.Name)-familyIndex(b.Name), cmp.Compare(a.Name, b.Name))
	})
	return types
}

// Lookup returns the named type, or nil.
func Lookup(name string) *Type {
	if n := registry[name]; n != nil {
		return &n.Type
	}
	return nil
}

// UnknownType says that there is no such type, and suggests the nearest.
func UnknownType(name string) string {
	return fmt.Sprintf("unknown type %q%s", name, suggestion(name, slices.Sorted(maps.Keys(registry))))
}
