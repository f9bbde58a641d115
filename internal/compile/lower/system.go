package lower

import (
	"math"
	"slices"
	"strconv"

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
	in.limit = n.Integer("limit", 0, "Births beyond this many live particles are dropped.", schema.AtLeast(0), schema.Slider(0, 100000), schema.Optional("none"), schema.Fixed)
	in.position = n.Vector("position", XYZ{}, "Moves the whole system.", schema.Unit("m"), schema.Places)
	in.rotation = n.Vector("rotation", XYZ{}, "Turns it about X, then Y, then Z.", schema.Unit("°"), schema.Places)
	in.scale = n.Float("scale", 1, "Enlarges it, and the particles as drawn.", schema.AtLeast(1e-9), schema.Slider(0.01, 5), schema.Places)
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
	longLived         bool                  // its ages are wide
	acting, streaming []Placed              // see behaviors and streams
	plan              *plan.Type
	springs           *Springs        // see Springs
	reading           map[string]bool // dynamic attributes being evaluated, which must not read themselves
	Jaws              map[uint32]Jaw  // see findJaws
}

// NewSystem returns a system with no emitters yet. A node that belongs to no system is compiled in one of its own.
func (c *Compiler) NewSystem(n *resolve.Node) *System {
	return &System{Set: attribute.NewSet(), Compiler: c, Node: n, originAt: map[*resolve.Node]int{}, reading: map[string]bool{}}
}

// restart begins a pass. Only what was learnt of its attributes stays.
func (s *System) restart(member int) {
	s.member, s.plan, s.springs = member, &plan.Type{Name: s.Node.ID}, nil
	s.Begin()
}

func (s *System) addOrigin(emitter *resolve.Node) {
	if s.originAt[emitter] == 0 {
		s.Origins = append(s.Origins, emitter)
		s.originAt[emitter] = len(s.Origins)
		s.longLived = s.longLived || livesLong(emitter)
	}
}

// Placed is a behaviour at work in a system.
type Placed struct {
	*Behavior
	Node   *resolve.Node
	Origin *resolve.Node // the emitter whose particles alone it acts on, or nil
	site   uint32
}

// enter puts the behaviour in hand, for the particles that it acts on.
func (pl Placed) enter(p *Particle) *Particle {
	q := p.Entering(pl.Node)
	q.Site = pl.site
	return q.Where(pl.Applies(p))
}

// Applies reports whether the behaviour acts on the particle.
func (pl Placed) Applies(p *Particle) kernel.Mask {
	if pl.Origin == nil || len(p.System.Origins) == 1 {
		return p.B.Bool(true)
	}
	return p.BuiltIn(schema.EmitterAttribute)[0].Equal(p.B.Const(float64(p.System.originAt[pl.Origin] - 1)))
}

// Behaviors lists all that act in the system. The caller must not change the list.
func (s *System) Behaviors() []Placed {
	if s.acting == nil {
		s.acting = s.findBehaviors()
		s.streaming = slices.DeleteFunc(slices.Clone(s.acting), func(pl Placed) bool { return pl.stream == nil })
	}
	return s.acting
}

// streams lists those that emit along a particle's path.
func (s *System) streams() []Placed {
	s.Behaviors()
	return s.streaming
}

func (s *System) findBehaviors() []Placed {
	var all []Placed
	uses := map[uint32]uint32{}
	add := func(b *Behavior, n, origin *resolve.Node) {
		all = append(all, Placed{b, n, origin, resolve.Combine(n.Stream, uses[n.Stream])})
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

func (s *System) compile() {
	if len(s.Origins) == 0 && !s.Node.Muted && s.Compiler.FirstFatal == 0 {
		s.Compiler.Warn(s.Node, SystemInputs.Emitters.Name, 0, "no emitter is linked here and nothing spawns into the system, so it stays empty")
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
	s.Jaws = s.findJaws(behaviors)
	for _, pl := range behaviors {
		if pl.Trigger != nil && s.Compiler.Budget.Affords(pl.Node) {
			s.plan.Events = append(s.plan.Events, s.event(pl))
		}
	}
	modified := s.newParticle(sim.PortEnd)
	modified.Heading().steer(func() {
		renewFlow(behaviors, modified)
		modified.modify(behaviors)
	})
	s.plan.Modifier = modified.pass(nil)
	s.plan.Integrator, s.plan.Springs = s.integrator(behaviors), s.solver(behaviors)
	s.drawLayers()
	s.drawHeads()
	if s.Compiler.Options.ShowSprings {
		s.Springs().Draw(s.newParticle(sim.PortEnd), shownSpringWidth)
	}
	s.plan.Handler = s.handler(behaviors)
	if p := s.newParticle(sim.PortEnd); SystemInputs.limit.IsSet(p) {
		if s.plan.Limit = int(min(p.Constant(SystemInputs.limit), math.MaxInt32)); s.plan.Limit == 0 {
			s.plan.Limit = sim.NoRoom
		}
	}
	if s.Node.Muted {
		s.plan.Limit = sim.NoRoom
	}
}

// drawLayers compiles even the renderers that a solo hides. What they have the step keep then stays, and so does the cache.
func (s *System) drawLayers() {
	for _, renderer := range SystemInputs.Renderers.Linked(s.Node) {
		earlier := len(s.Compiler.family.Layers)
		if s.Compiler.Budget.Affords(renderer) {
			CodeOf(renderer).Renderer(s.newParticle(sim.PortEnd).Entering(renderer))
		}
		if !s.shows(renderer) {
			s.Compiler.family.Layers = s.Compiler.family.Layers[:earlier]
		}
	}
}

func (s *System) shows(renderer *resolve.Node) bool {
	return !s.Compiler.Soloing || s.Node.Solo || renderer.Solo
}

// modify runs the behaviours that act at the end of a step.
func (p *Particle) modify(behaviors []Placed) {
	for _, pl := range behaviors {
		if pl.Modify != nil {
			pl.Modify(pl.enter(p))
		}
	}
}

func (s *System) handler(behaviors []Placed) *plan.Pass {
	p := s.newParticle(sim.PortStart)
	for _, pl := range behaviors {
		if pl.Watch != nil {
			pl.Watch(pl.enter(p))
		}
	}
	s.keepBuiltIns(p)
	if s.Springs() != nil {
		p.B.Store(weave.ReadyAttribute, p.B.Const(0))
	}
	return p.pass(nil)
}

// Constant returns an input that has to be one number for the whole effect.
func (p *Particle) Constant(in IntInput) float64 {
	if bound := p.Node.Inputs[in.Input]; bound == nil || len(bound.Links) == 0 {
		return in.Literal(p).Number
	}
	q := p.System.newParticle(sim.PortEnd)
	q.Node, q.Scope = p.Node, p.Scope
	k := q.B.Extract(in.At(q)).Specialise(nil, nil)
	if len(k.Inputs) > 0 {
		p.Fail(in.Input, "it must be the same for all particles and at all times")
		return 0
	}
	return float64(math.Float32frombits(k.Eval(nil)[0]))
}

// Trigger is an event's filter for one particle, and what follows.
type Trigger struct {
	When    kernel.Float // a share of the offsets, or sim.Never
	May     kernel.Mask  // cheaper to work out, and set at least where when is
	Execute func(p *Particle, filtered *Handover)
}

func (s *System) event(pl Placed) plan.Event {
	filter, execute := pl.enter(s.newParticle(sim.PortStart)), pl.enter(s.newParticle(sim.PortStart))
	t := pl.Trigger(filter)
	filter.B.Store(sim.PortWhen, filter.Active.Select(t.When, filter.B.Const(sim.Never)))
	filter.B.Store(plan.PortMay, filter.Active.And(t.May))

	execute.Active = execute.B.LoadMask(sim.PortFired)
	data := &Handover{prefix: "@data." + strconv.Itoa(len(s.plan.Events)) + ".", To: execute.B}
	execute.Heading().steer(func() { t.Execute(execute, data) })
	executed := execute.pass(nil)
	data.send(executed.Kernel, "")
	return plan.Event{
		Screen:   filter.pass(func(port string) bool { return port == plan.PortMay }),
		Filtered: filter.pass(func(port string) bool { return port != plan.PortMay }),
		Executed: executed, Motion: pl.Motion && s.Jaws == nil, Aging: pl.Node == s.Node,
	}
}

// Replan has the rest of the active particles' step integrated anew.
func (p *Particle) Replan() {
	p.B.Store(sim.PortReplan, p.B.LoadMask(sim.PortReplan).Or(p.Active))
	p.SetContact(p.B.Vec(0, 0, 0))
}

// AtAge triggers when a particle reaches an age, or at once if it is older.
func (p *Particle) AtAge(seconds kernel.Float) Trigger {
	b := p.B
	steps := seconds.Mul(b.Load(sim.PortFPS))
	due := sim.AgeInSteps(b.Load(sim.PortEnd)).Less(sim.Due(steps)).Not()
	share := steps.Sub(p.ageSteps).Div(b.Load(sim.PortEnd).Sub(p.Phase)).Saturate()
	return Trigger{When: due.Select(share, b.Const(sim.Never)), May: due}
}

func dieOfAge(p *Particle) Trigger {
	t := p.AtAge(p.Lifetime())
	return Killing(t.When, t.May)
}
