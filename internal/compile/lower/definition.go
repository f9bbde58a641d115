package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/weave"
)

// Definition is a node type with its implementation. Which part is set follows from its outputs.
type Definition struct {
	schema.Type
	Value        func(p *Particle, output int) wire.Value
	Emitter      *EmitterShape
	Behavior     *Behavior
	action       *action
	Shape        Shape
	Renderer     func(p *Particle)
	Appearance   Appearance
	Draws        *look.Kind        // for a renderer of one layer
	Tiles        *schema.Input     // for a strand that needs Strand.Mileage while this is set
	CompileScene func(p *Particle) // for a node that applies to the whole picture
	Gizmo        *Gizmo            // for a node that has a place or a direction
	Notifies     bool              // an action that calls Instance.Notify
	Spawner      *Spawner          // set as well as one of the above, if it makes particles

	// Reads identifies what the node takes from a mesh besides its shape, for its recipe. It may be nil, or give "".
	Reads func(n *resolve.Node) string
}

// Shape is the code of a shape node. Package obstacle implements it.
type Shape interface {
	// Moves reports whether the shape, which is the current node, is animated.
	Moves(p *Particle) bool
	// HasParts reports whether it is made of several, which can crush a particle between them.
	HasParts() bool
}

// CodeOf returns a node's implementation, which is empty for one that only gives the graph its structure.
func CodeOf(n *resolve.Node) *Definition {
	if code, ok := n.Type.Code.(*Definition); ok {
		return code
	}
	return &noCode
}

var noCode Definition

// Declared returns the type that the definition implements.
func (n *Definition) Declared() *schema.Type { return &n.Type }

// Define completes a type with the inputs and the code that build declares.
func Define(t schema.Type, build func(n *Definition)) *schema.Type {
	n := &Definition{Type: t}
	n.Code = n
	build(n)
	return &n.Type
}

// Section puts inputs under a heading in the inspector, in this order. A type with few inputs needs none.
func (n *Definition) Section(title string, inputs ...Declared) {
	section := schema.Section{Title: title}
	for _, in := range inputs {
		section.Inputs = append(section.Inputs, in.socket().Name)
	}
	n.Sections = append(n.Sections, section)
}

// Provides gives the node one output, through which a system or another node uses it whole.
func (n *Definition) Provides(kind schema.Kind) {
	n.Outputs = []schema.Output{{Name: string(kind), Kind: kind}}
}

// Gives makes the node a value with one output.
func (n *Definition) Gives(kind schema.Kind, compute func(p *Particle) wire.Value) {
	n.Outputs = []schema.Output{{Name: "value", Kind: kind}}
	n.Value = func(p *Particle, _ int) wire.Value { return compute(p) }
}

// Behavior is what a force, modifier or event adds to a step. Any of it may be nil.
type Behavior struct {
	Accelerate func(p *Particle) kernel.Vec3
	// Steer is an acceleration that is chosen once, from the state at the start of the span, so it can aim for an exact
	// velocity at the end. own is the particle's velocity without that of velocity fields.
	Steer func(p *Particle, own kernel.Vec3) kernel.Vec3
	// Stiff reports where Steer is a spring. Such a particle moves at its final velocity all through the span, or it
	// would gain energy in every step.
	Stiff      func(p *Particle) kernel.Mask
	Drag       func(p *Particle) kernel.Float
	Flow       func(n *resolve.Node) Flow
	SpeedLimit func(p *Particle) kernel.Float
	Trigger    func(p *Particle) Trigger
	Motion     bool // the trigger is something that the particle runs into
	// Sweeps says that its own inputs describe a shape, so that a script moves it smoothly from frame to frame.
	Sweeps bool
	// Sets returns the name of the attribute that Modify sets, if an artist chooses it.
	Sets   func(n *resolve.Node) string
	Watch  func(p *Particle) // before each stretch of movement
	Modify func(p *Particle) // at the end of each step
	// Trail is set if the behaviour emits along the particle's path. It reports whether strands join what it emits.
	Trail    func(p *Particle) (Trail, bool)
	Obstacle PartInput // the shape that it bounces particles off
	// Plane finds the surface that a particle held by springs is about to run into.
	Plane func(p *Particle, acceleration, expected kernel.Vec3) (weave.Plane, bool)
}

// Behaves makes the node a force, a modifier or an event.
func (n *Definition) Behaves(b Behavior) {
	n.Provides(schema.Behavior)
	n.Behavior = &b
}

// Gizmo names the inputs that put a type of node in space. Any may be empty.
type Gizmo struct {
	Place, Turn string
	Aim         string // a direction, for a node with no rotation
	Size        string
	Points      string
	Outline     []look.Line
	// Reach scales the outline along each axis, for a node whose size is 1. If it is nil, the outline is not scaled.
	Reach func(p *Particle) kernel.Vec3

	// The rest is for a shape that no stretching of an outline gives. Places are in the node's own space.
	Paths func(p *Particle) [][]kernel.Vec3 // in place of Outline
	Grips func(p *Particle) []Grip          // in place of Size
	Ends  [2]string                         // in place of Points
}

// Grip is a knob on a shape. A length grows by as much as the knob is dragged along an axis.
type Grip struct {
	Input string
	Value kernel.Float
	Axis  int
	At    kernel.Vec3
}
