package nodes

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// particle is what a node's code is written against: one particle, at one moment, in one kernel, with
// one node in hand. Its methods return changed copies.
type particle struct {
	*stage
	*moment
	node    *node
	scope   *scope
	active  kernel.Mask // the particles that writes and spawns apply to
	once    bool        // what is running happens at most once to a particle
	gliding bool        // a script's values run on towards the next frame's, so that what they place has a speed
	site    uint32      // tells apart the places where one node is used
}

// stage is a kernel under construction.
type stage struct {
	c       *compiler
	b       *kernel.Builder
	spawns  []plan.Spawn
	faults  []sim.Warning
	faultOf map[string]int    // each node's place in faults, from 1
	memo    map[memoKey]value // without it, a graph of diamonds takes exponential time
	changed bool              // an attribute has been written
	breaks  []float64         // the steps at which keys that it reads may turn or jump
}

type memoKey struct {
	link    link
	moment  *moment
	scope   *scope
	active  kernel.Mask
	gliding bool
}

// moment is a particle's state at one time.
type moment struct {
	system   *system
	phase    kernel.Float
	ageSteps kernel.Float
	id       kernel.Long
	values   map[string]value                // these come before fetch
	fetch    func(name string) (value, bool) // any other attribute
	parent   *particle                       // the one that fired the emitter, if any
	birth    *birth                          // set while it is unborn
	unborn   bool                            // writes go to values, as there are no ports yet
	slopeAt  *kernel.Float                   // while a rate is measured, its phase: keys neither turn nor jump near it
	sweeping bool                            // a shape is read: what turns or jumps within the step must run straight through it
}

// scope is the chain of nodes with dynamic attributes that the node in hand feeds.
type scope struct {
	node  *node
	outer *scope
}

func (c *compiler) newStage() *stage {
	return &stage{c: c, b: kernel.NewBuilder(), memo: map[memoKey]value{}}
}

// newParticle starts a kernel over a system's live particles, at the phase that a port holds.
func (s *system) newParticle(phasePort string) *particle {
	st := s.c.newStage()
	b := st.b
	m := &moment{system: s, phase: b.Load(phasePort), id: kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)}}
	m.ageSteps = sim.AgeInSteps(m.phase)
	m.fetch = func(name string) (value, bool) {
		if a := s.find(name); a != nil {
			return a.load(b), true
		}
		return nil, false
	}
	return &particle{stage: st, moment: m, node: s.node, active: b.Bool(true)}
}

// pass finishes the kernel, with the ports that keep accepts.
func (st *stage) pass(keep func(port string) bool) *plan.Pass {
	k := st.b.Finish(func(port string) bool { return keep == nil || port == plan.PortFault || keep(port) })
	return &plan.Pass{Kernel: k, Spawns: st.spawns, Faults: st.faults}
}

// entering puts a node that feeds the present one in hand.
func (p *particle) entering(n *node) *particle {
	q := *p
	q.node = n
	if n.def.value == nil {
		q.site = combine(p.site, n.stream)
		q.gliding = n.def.shape != nil || strings.HasPrefix(n.def.Name, "cull.")
	}
	// An emitter's attributes are its particles' own.
	if len(n.attributes) > 0 && n.def.emitter == nil {
		q.scope = p.c.scopeOf(n, p.scope)
	}
	return &q
}

// where narrows the particles that writes apply to.
func (p *particle) where(mask kernel.Mask) *particle {
	q := *p
	q.active = p.active.And(mask)
	return &q
}

func (p *particle) onlyOnce() *particle {
	q := *p
	q.once = true
	return &q
}

// knowing returns the particle with more that can be read by name, or with some of it replaced.
func (p *particle) knowing(values map[string]value) *particle {
	q, m := *p, *p.moment
	q.moment, m.values = &m, map[string]value{}
	maps.Copy(m.values, p.values)
	maps.Copy(m.values, values)
	return &q
}

// atPhase moves the clock, and nothing else.
func (p *particle) atPhase(phase kernel.Float) *particle {
	q := p.knowing(nil)
	q.phase, q.ageSteps = phase, p.ageSteps.Add(phase.Sub(p.phase))
	return q
}

// moved returns the particle as it would be somewhere else in the step.
func (p *particle) moved(phase kernel.Float, position, velocity kernel.Vec3) *particle {
	return p.atPhase(phase).knowing(map[string]value{sim.Position: position[:], sim.Velocity: velocity[:]})
}

// along returns the particle after a share of its offsets.
func (p *particle) along(share kernel.Float) *particle {
	offsets := sim.LoadOffsets(p.b)
	q := p.moved(sim.PhaseAt(share), p.Position().Add(offsets.Moved(share)), p.Velocity().Add(offsets.Kicked(share)))
	q.ageSteps = sim.AgeInSteps(q.phase)
	return q
}

func (p *particle) Time() kernel.Float     { return sim.Time(p.phase) }
func (p *particle) Age() kernel.Float      { return p.seconds(p.ageSteps) }
func (p *particle) Position() kernel.Vec3  { return p.builtIn(sim.Position).vec() }
func (p *particle) Velocity() kernel.Vec3  { return p.builtIn(sim.Velocity).vec() }
func (p *particle) Lifetime() kernel.Float { return p.builtIn(lifetimeAttribute)[0] }
func (p *particle) Mass() kernel.Float     { return p.builtIn(massAttribute)[0] }

// Life runs from 0 at birth to 1 at death.
func (p *particle) Life() kernel.Float { return p.Age().Div(p.Lifetime()).Saturate() }

func (p *particle) seconds(steps kernel.Float) kernel.Float { return steps.Div(p.b.Load(sim.PortFPS)) }

// Random returns the particle's nth number for the node in hand, uniform in [0, 1).
func (p *particle) Random(n uint32) kernel.Float { return p.id.Hash(p.salt(n)).Unit() }

// salt is a parameter, so that a new seed changes no code.
func (p *particle) salt(n uint32) kernel.Int {
	seed := p.c.doc.Seed
	return p.b.IntParam(p.node.id+"#random"+strconv.Itoa(int(n)), combine(uint32(seed), uint32(seed>>32), p.node.stream, n))
}

// rateOf returns how fast something that varies with time alone is changing.
func (p *particle) rateOf(f func(p *particle) kernel.Vec3) kernel.Vec3 {
	usesTime := func(x kernel.Float) bool { return p.b.Reads(x, func(port string) bool { return port == sim.PortStep }) }
	if now := f(p); !slices.ContainsFunc(now[:], usesTime) {
		return p.b.Vec(0, 0, 0)
	}
	// Any closer, and float32 times would be too coarse.
	const steps = 1.0 / 8
	quiet := p.where(p.b.Bool(false)).knowing(nil)
	quiet.slopeAt = &p.phase
	before, after := quiet.atPhase(p.phase.AddConst(-steps)), quiet.atPhase(p.phase.AddConst(steps))
	rate := f(after).Sub(f(before)).Scale(after.Time().Sub(before.Time()).Inverse())
	return rate.Map(func(x kernel.Float) kernel.Float { return x.IsFinite().Keep(x) })
}

// input reads one of the node's value inputs at a width, or at its own if that is 0.
func (p *particle) input(in *Input, width int) value {
	bound := p.node.inputs[in]
	if bound == nil {
		bound = &binding{literal: in.Default, key: p.node.id + "." + in.Name}
	}
	if len(bound.links) == 0 && width > 1 {
		return literalFilling(p.b, bound.key, bound.literal, width)
	}
	v := p.evaluate(bound)
	if len(bound.links) > 0 && !math.IsInf(in.Min, 0) {
		v = v.each(func(x kernel.Float) kernel.Float { return x.AtLeast(in.Min) })
	}
	if len(bound.links) > 0 && !math.IsInf(in.Max, 0) {
		v = v.each(func(x kernel.Float) kernel.Float { return x.AtMost(in.Max) })
	}
	if width == 1 && len(v) > 1 {
		p.fail(in, "it takes a number, but is given "+v.noun())
	}
	if width == 0 {
		return v
	}
	return v.as(width)
}

func (p *particle) evaluate(bound *binding) value {
	if len(bound.links) == 0 {
		return literalValue(p.b, bound.key, bound.literal)
	}
	l := bound.links[0]
	key := memoKey{l, p.moment, p.scope, p.active, p.gliding}
	v, known := p.memo[key]
	if !known {
		if !p.c.spend(l.node, 1) || !p.c.descend(l.node) {
			return value{p.b.Const(0)}
		}
		v = l.node.def.value(p.entering(l.node), l.output)
		p.memo[key] = v
		p.c.ascend()
	}
	return v
}

// fail reports a fault of the node in hand. Compiling goes on, to find the others.
func (p *particle) fail(in *Input, cause string) {
	line := 0
	if bound := p.node.inputs[in]; bound != nil {
		if line = bound.line; bound.faulty {
			return
		}
	}
	p.c.report(p.node, in.Name, line, cause)
}

// expectFinite makes a step warn of the node in hand if a value is NaN or infinite.
func (p *particle) expectFinite(v value) value {
	warning := sim.Warning{Origin: p.node.id, Cause: "it gave a value that is not a finite number (NaN or infinity)"}
	if p.faultOf[p.node.id] == 0 {
		if len(p.faults) == 0 {
			p.faultOf = map[string]int{}
			p.b.Store(plan.PortFault, p.b.Int(0))
		}
		p.faults = append(p.faults, warning)
		p.faultOf[p.node.id] = len(p.faults)
	}
	finite := p.b.Bool(true)
	for _, x := range v {
		finite = finite.And(x.IsFinite())
	}
	// The first to go wrong is to blame, not those that it feeds.
	earlier := p.b.LoadInt(plan.PortFault)
	first := p.active.AndNot(finite).And(earlier.Equal(p.b.Int(0)))
	p.b.Store(plan.PortFault, first.SelectInt(p.b.Int(uint32(p.faultOf[p.node.id])), earlier))
	return v
}
