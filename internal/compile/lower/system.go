package lower

import (
	"math"
	"slices"

	"mote/internal/compile/attribute"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

// SystemInputs are those of the system node, which the compiler itself reads.
var SystemInputs = func() (in struct {
	Base                           Definition
	Emitters, behaviors, Renderers PartInput
	limit                          IntInput
	position, rotation             VectorInput
	scale                          FloatInput
	space                          TextInput
}) {
	n := &in.Base
	in.Emitters = n.Parts("emitters", schema.Emitter, "Where its particles come from.")
	in.behaviors = n.Parts("behaviors", schema.Behavior, "Forces, modifiers, culls and events.")
	in.Renderers = n.Parts("renderers", schema.Renderer, "How its particles are drawn.")
	in.limit = n.Integer("limit", 0, "Births beyond this many live particles are dropped.",
		schema.AtLeast(0), schema.Slider(0, 100000), schema.Optional("none"), schema.Fixed)
	in.position = n.Vector("position", XYZ{}, "Moves the whole system.", schema.Unit("m"), schema.Places)
	in.rotation = n.Vector("rotation", XYZ{}, "Turns it about X, then Y, then Z.", schema.Unit("°"), schema.Places)
	in.scale = n.Float("scale", 1, "Enlarges it, and the particles as drawn.",
		schema.AtLeast(1e-9), schema.Slider(0.01, 5), schema.Places)
	in.space = n.Choice("space", "In world space each particle keeps the transform of its birth. "+
		"In local space particles, forces and shapes all move with it.", "world", "local")
	n.Section("Parts", in.Emitters, in.behaviors, in.Renderers, in.limit)
	n.Section("Transform", in.position, in.rotation, in.scale, in.space)
	return in
}()

// System is a system node being compiled.
type System struct {
	*attribute.Set
	Compiler          *Compiler
	Index             int // in the effect
	member            int // in its family
	Node              *resolve.Node
	Origins           []*resolve.Node       // every emitter whose particles end up here
	originAt          map[*resolve.Node]int // each one's place there, from 1
	longLived         bool                  // its ages are wide Floats; see longLife
	acting, streaming []BehaviorUse         // see Behaviors and streams
	stepping          bool                  // the passes over its live particles are being written
	plan              *plan.Type
	springs           *Springs                 // see Springs
	reading           map[string]bool          // dynamic attributes being evaluated, which must not read themselves
	CrushColliders    map[uint32]CrushCollider // see findCrushColliders
}

// NewSystem returns a system with no emitters yet. A node that belongs to no system is compiled in one of its own.
func (c *Compiler) NewSystem(n *resolve.Node) *System {
	return &System{Set: attribute.NewSet(), Compiler: c, Node: n, originAt: map[*resolve.Node]int{}, reading: map[string]bool{}}
}

// restart begins a pass over the family. Only what was learnt of the system's attributes stays.
func (s *System) restart(member int) {
	s.member = member
	s.plan = &plan.Type{Name: s.Node.ID}
	s.springs = nil
	s.Begin()
}

func (s *System) addOrigin(emitter *resolve.Node) {
	if s.originAt[emitter] == 0 {
		s.Origins = append(s.Origins, emitter)
		s.originAt[emitter] = len(s.Origins)
		s.longLived = s.longLived || livesLong(emitter)
	}
}

// BehaviorUse is one use of a behaviour node in a system.
type BehaviorUse struct {
	*Behavior
	Node   *resolve.Node
	Origin *resolve.Node // the emitter whose particles alone it acts on, or nil
	UseKey uint32
}

// Enter makes the behaviour the current node, and narrows the active particles to those that it acts on.
func (use BehaviorUse) Enter(p *Particle) *Particle {
	q := p.Entering(use.Node)
	q.UseKey = use.UseKey
	return q.Where(use.Applies(p))
}

// Applies reports whether the behaviour acts on the particle.
func (use BehaviorUse) Applies(p *Particle) kernel.Mask {
	if use.Origin == nil || len(p.System.Origins) == 1 {
		return p.B.Bool(true)
	}
	return p.BuiltIn(schema.EmitterAttribute)[0].Equal(p.B.Const(float64(p.System.originAt[use.Origin] - 1)))
}

// Behaviors lists all that act in the system. The caller must not change the list.
func (s *System) Behaviors() []BehaviorUse {
	if s.acting == nil {
		s.acting = s.findBehaviors()
		s.streaming = slices.DeleteFunc(slices.Clone(s.acting), func(use BehaviorUse) bool { return use.Trail == nil })
	}
	return s.acting
}

// streams lists those that emit along a particle's path.
func (s *System) streams() []BehaviorUse {
	s.Behaviors()
	return s.streaming
}

func (s *System) findBehaviors() []BehaviorUse {
	var all []BehaviorUse
	uses := map[uint32]uint32{}
	add := func(b *Behavior, n, origin *resolve.Node) {
		all = append(all, BehaviorUse{b, n, origin, kernel.Combine(n.Stream, uses[n.Stream])})
		uses[n.Stream]++
	}
	for _, n := range SystemInputs.behaviors.Linked(s.Node) {
		add(CodeOf(n).Behavior, n, nil)
	}
	for _, origin := range s.Origins {
		for _, n := range EmitterInputs.behaviors.Linked(origin) {
			add(CodeOf(n).Behavior, n, origin)
		}
		if b := spawnAtBirth(origin); b != nil {
			add(b, origin, origin)
		}
	}
	add(&Behavior{Trigger: dieOfAge}, s.Node, nil)
	return all
}

func (s *System) compile(dynamics Dynamics) {
	if len(s.Origins) == 0 && !s.Node.Muted && s.Compiler.FirstFatal == 0 {
		s.Compiler.Warn(s.Node, SystemInputs.Emitters.Name, 0,
			"no emitter is linked here and nothing spawns into the system, so it stays empty")
	}
	uses := map[*resolve.Node]uint32{}
	for _, emitter := range SystemInputs.Emitters.Linked(s.Node) {
		if !s.Compiler.Budget.Affords(emitter) {
			break
		}
		s.schedule(emitter, uses[emitter])
		uses[emitter]++
	}
	behaviors := s.Behaviors()
	s.stepping = true
	s.CrushColliders = s.findCrushColliders(behaviors)
	for _, use := range behaviors {
		if use.Trigger != nil && s.Compiler.Budget.Affords(use.Node) {
			s.plan.Events = append(s.plan.Events, s.event(use))
		}
	}
	modified := s.NewParticle(sim.PortEnd)
	modified.Heading().steer(func() {
		dynamics.RenewFlow(modified)
		modified.modify(behaviors)
	})
	s.plan.Modifier = modified.Finish()
	s.plan.Integrator = dynamics.Integrator(s)
	s.stepping = false
	s.plan.Springs = dynamics.Solver(s)
	s.drawLayers()
	s.drawHeads()
	if s.Compiler.Options.ShowSprings {
		s.Compiler.DrawSprings(s)
	}
	s.stepping = true
	s.plan.Handler = s.handler(behaviors)
	s.stepping = false
	s.noteBeginning()
	if p := s.NewParticle(sim.PortEnd); SystemInputs.limit.IsSet(p) {
		s.plan.Limit = int(min(p.Constant(SystemInputs.limit), math.MaxInt32))
		if s.plan.Limit == 0 {
			s.plan.Limit = sim.NoRoom
		}
	}
	if s.Node.Muted {
		s.plan.Limit = sim.NoRoom
	}
}

// drawLayers compiles even the renderers that a solo hides, and then drops their layers. So a solo does not change the
// attributes that the step keeps, and the cache stays valid.
func (s *System) drawLayers() {
	for _, renderer := range SystemInputs.Renderers.Linked(s.Node) {
		earlier := len(s.Compiler.family.Layers)
		if s.Compiler.Budget.Affords(renderer) {
			CodeOf(renderer).Renderer(s.ShownParticle().Entering(renderer))
		}
		if !s.Shows(renderer) {
			s.Compiler.family.Layers = s.Compiler.family.Layers[:earlier]
		}
	}
}

// Shows reports whether a renderer of the system is drawn, which it is unless others are soloed.
func (s *System) Shows(renderer *resolve.Node) bool {
	return !s.Compiler.Soloing || s.Node.Solo || renderer.Solo
}

// modify runs the behaviours that act at the end of a step.
func (p *Particle) modify(behaviors []BehaviorUse) {
	for _, use := range behaviors {
		if use.Modify != nil {
			use.Modify(use.Enter(p))
		}
	}
}

func (s *System) handler(behaviors []BehaviorUse) *plan.Pass {
	p := s.NewParticle(sim.PortStart)
	for _, use := range behaviors {
		if use.Watch != nil {
			use.Watch(use.Enter(p))
		}
	}
	s.keepBuiltIns(p)
	if s.Springs() != nil {
		p.B.Store(weave.ReadyAttribute, p.B.Const(0))
	}
	return p.Finish()
}

// Constant returns an input that has to be one number for the whole effect.
func (p *Particle) Constant(in IntInput) float64 {
	if bound := p.Node.Inputs[in.Input]; bound == nil || len(bound.Links) == 0 {
		if in.Literal(p).Bool {
			return 1
		}
		return in.Literal(p).Number
	}
	q := p.System.NewParticle(sim.PortEnd)
	q.Node, q.Scope = p.Node, p.Scope
	defer p.Compiler.Options.Live.Freeze(p.Node.ID + "." + in.Name)()
	numbers, ok := q.B.Constants(in.At(q))
	if !ok {
		p.Fail(in.Input, "it must be the same for all particles and at all times")
		return 0
	}
	return float64(numbers[0])
}
