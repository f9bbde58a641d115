package nodes

import (
	"math"
	"slices"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

const (
	systemType   = "system"
	groupType    = "group"
	instanceType = "instance"
)

var systemInputs = func() (in struct {
	emitters, behaviors, renderers partInput
	limit                          intInput
	position, rotation             vectorInput
	scale                          floatInput
	space                          textInput
}) {
	declare(systemType, "System", "One kind of particle: where it comes from, what acts on it and how it is drawn.", func(n *definition) {
		in.emitters = n.parts("emitters", Emitter, "Where its particles come from.")
		in.behaviors = n.parts("behaviors", Behavior, "Forces, modifiers, culls and events.")
		in.renderers = n.parts("renderers", Renderer, "How its particles are drawn.")
		in.limit = n.integer("limit", 0, "Births beyond this many live particles are dropped.", atLeast(0), slider(0, 100000), optional("none"), fixed)
		in.position = n.vector("position", xyz{}, "Moves the whole system.", unit("m"))
		in.rotation = n.vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
		in.scale = n.float("scale", 1, "Enlarges it, and the particles as drawn.", atLeast(1e-9), slider(0.01, 5))
		in.space = n.choice("space", "In world space each particle keeps the transform of its birth. "+
			"In local space particles, forces and shapes all move with it.", "world", "local")
	})
	return in
}()

// system is a system node being compiled.
type system struct {
	*attributeSet
	c                 *compiler
	index             int // in the effect
	member            int // in its family
	node              *node
	origins           []*node       // every emitter whose particles end up here
	originAt          map[*node]int // each one's place there, from 1
	longLived         bool          // its ages are wide
	acting, streaming []placed      // see behaviors and streams
	plan              *plan.Type
	fabric            *fabric         // see weaving
	reading           map[string]bool // dynamic attributes being evaluated, which must not read themselves
	jaws              map[uint32]jaw  // see findJaws
}

// restart begins a pass. Only what was learnt of its attributes stays.
func (s *system) restart(member int) {
	s.member, s.plan, s.fabric = member, &plan.Type{Name: s.node.id}, nil
	s.begin()
}

func (s *system) addOrigin(emitter *node) {
	if s.originAt[emitter] == 0 {
		s.origins = append(s.origins, emitter)
		s.originAt[emitter] = len(s.origins)
		s.longLived = s.longLived || livesLong(emitter)
	}
}

// placed is a behaviour at work in a system.
type placed struct {
	*behavior
	node   *node
	origin *node // the emitter whose particles alone it acts on, or nil
	site   uint32
}

// enter puts the behaviour in hand, for the particles that it acts on.
func (pl placed) enter(p *particle) *particle {
	q := p.entering(pl.node)
	q.site = pl.site
	return q.where(pl.applies(p))
}

func (pl placed) applies(p *particle) kernel.Mask {
	if pl.origin == nil || len(p.system.origins) == 1 {
		return p.b.Bool(true)
	}
	return p.builtIn(emitterAttribute)[0].Equal(p.b.Const(float64(p.system.originAt[pl.origin] - 1)))
}

// behaviors lists all that act in the system. The caller must not change the list.
func (s *system) behaviors() []placed {
	if s.acting == nil {
		s.acting = s.findBehaviors()
		s.streaming = slices.DeleteFunc(slices.Clone(s.acting), func(pl placed) bool { return pl.stream == nil })
	}
	return s.acting
}

// streams lists those that emit along a particle's path.
func (s *system) streams() []placed {
	s.behaviors()
	return s.streaming
}

func (s *system) findBehaviors() []placed {
	var all []placed
	uses := map[uint32]uint32{}
	add := func(b *behavior, n, origin *node) {
		all = append(all, placed{b, n, origin, combine(n.stream, uses[n.stream])})
		uses[n.stream]++
	}
	for _, n := range systemInputs.behaviors.linked(s.node) {
		add(n.def.behavior, n, nil)
	}
	for _, origin := range s.origins {
		for _, n := range emitterInputs.behaviors.linked(origin) {
			add(n.def.behavior, n, origin)
		}
		if b := spawnAtBirth(origin); b != nil {
			add(b, origin, origin)
		}
	}
	add(&behavior{trigger: dieOfAge}, s.node, nil)
	return all
}

func (s *system) compile() {
	if len(s.origins) == 0 && !s.node.muted && s.c.firstFatal == 0 {
		s.c.warn(s.node, systemInputs.emitters.Name, 0, "no emitter is linked here and nothing spawns into the system, so it stays empty")
	}
	uses := map[*node]uint32{}
	for _, emitter := range systemInputs.emitters.linked(s.node) {
		if !s.c.affords(emitter) {
			break
		}
		s.schedule(emitter, uses[emitter])
		uses[emitter]++
	}
	behaviors := s.behaviors()
	s.jaws = s.findJaws(behaviors)
	for _, pl := range behaviors {
		if pl.trigger != nil && s.c.affords(pl.node) {
			s.plan.Events = append(s.plan.Events, s.event(pl))
		}
	}
	modified := s.newParticle(sim.PortEnd)
	modified.steer(func() {
		renewFlow(behaviors, modified)
		modified.modify(behaviors)
	})
	s.plan.Modifier = modified.pass(nil)
	s.plan.Integrator, s.plan.Springs = s.integrator(behaviors), s.solver(behaviors)
	s.drawLayers()
	s.drawHeads()
	if s.c.options.ShowSprings {
		s.newParticle(sim.PortEnd).drawSprings(shownSpringWidth)
	}
	s.plan.Handler = s.handler(behaviors)
	if p := s.newParticle(sim.PortEnd); systemInputs.limit.IsSet(p) {
		if s.plan.Limit = int(min(p.constant(systemInputs.limit), math.MaxInt32)); s.plan.Limit == 0 {
			s.plan.Limit = sim.NoRoom
		}
	}
	if s.node.muted {
		s.plan.Limit = sim.NoRoom
	}
}

// drawLayers compiles even the renderers that a solo hides. What they have the step keep then stays, and so does the cache.
func (s *system) drawLayers() {
	for _, renderer := range systemInputs.renderers.linked(s.node) {
		earlier := len(s.c.family.layers)
		if s.c.affords(renderer) {
			renderer.def.renderer(s.newParticle(sim.PortEnd).entering(renderer))
		}
		if !s.shows(renderer) {
			s.c.family.layers = s.c.family.layers[:earlier]
		}
	}
}

func (s *system) shows(renderer *node) bool { return !s.c.soloing || s.node.solo || renderer.solo }

// modify runs the behaviours that act at the end of a step.
func (p *particle) modify(behaviors []placed) {
	for _, pl := range behaviors {
		if pl.modify != nil {
			pl.modify(pl.enter(p))
		}
	}
}

func (s *system) handler(behaviors []placed) *plan.Pass {
	p := s.newParticle(sim.PortStart)
	for _, pl := range behaviors {
		if pl.watch != nil {
			pl.watch(pl.enter(p))
		}
	}
	s.keepBuiltIns(p)
	if s.weaving() != nil {
		p.b.Store(weave.ReadyAttribute, p.b.Const(0))
	}
	return p.pass(nil)
}

// constant returns an input that has to be one number for the whole effect.
func (p *particle) constant(in intInput) float64 {
	if bound := p.node.inputs[in.Input]; bound == nil || len(bound.links) == 0 {
		return in.Literal(p).Number
	}
	q := p.system.newParticle(sim.PortEnd)
	q.node, q.scope = p.node, p.scope
	k := q.b.Extract(in.At(q)).Specialise(nil, nil)
	if len(k.Inputs) > 0 {
		p.fail(in.Input, "it must be the same for all particles and at all times")
		return 0
	}
	return float64(math.Float32frombits(k.Eval(nil)[0]))
}

// trigger is an event's filter for one particle, and what follows.
type trigger struct {
	when    kernel.Float // a share of the offsets, or sim.Never
	may     kernel.Mask  // cheaper to work out, and set at least where when is
	execute func(p *particle, filtered *handover)
}

func (s *system) event(pl placed) plan.Event {
	filter, execute := pl.enter(s.newParticle(sim.PortStart)), pl.enter(s.newParticle(sim.PortStart))
	t := pl.trigger(filter)
	filter.b.Store(sim.PortWhen, filter.active.Select(t.when, filter.b.Const(sim.Never)))
	filter.b.Store(plan.PortMay, filter.active.And(t.may))

	execute.active = execute.b.LoadMask(sim.PortFired)
	data := &handover{prefix: "@data." + strconv.Itoa(len(s.plan.Events)) + ".", to: execute.b}
	execute.steer(func() { t.execute(execute, data) })
	executed := execute.pass(nil)
	data.send(executed.Kernel, "")
	return plan.Event{
		Screen:   filter.pass(func(port string) bool { return port == plan.PortMay }),
		Filtered: filter.pass(func(port string) bool { return port != plan.PortMay }),
		Executed: executed, Motion: pl.motion && s.jaws == nil, Aging: pl.node == s.node,
	}
}

// Replan has the rest of the active particles' step integrated anew.
func (p *particle) Replan() {
	p.b.Store(sim.PortReplan, p.b.LoadMask(sim.PortReplan).Or(p.active))
	p.setContact(p.b.Vec(0, 0, 0))
}

// atAge triggers when a particle reaches an age, or at once if it is older.
func (p *particle) atAge(seconds kernel.Float) trigger {
	b := p.b
	steps := seconds.Mul(b.Load(sim.PortFPS))
	due := sim.AgeInSteps(b.Load(sim.PortEnd)).Less(sim.Due(steps)).Not()
	share := steps.Sub(p.ageSteps).Div(b.Load(sim.PortEnd).Sub(p.phase)).Saturate()
	return trigger{when: due.Select(share, b.Const(sim.Never)), may: due}
}

func dieOfAge(p *particle) trigger {
	t := p.atAge(p.Lifetime())
	return killing(t.when, t.may)
}
