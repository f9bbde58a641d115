package nodes

import (
	"maps"
	"math"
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
	node   *node
	scope  *scope
	active kernel.Mask // the particles that writes and spawns apply to
	once   bool        // what is running happens at most once to a particle
	site   uint32      // tells apart the places where one node is used
	scripting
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
	link      link
	moment    *moment
	scope     *scope
	active    kernel.Mask
	scripting scripting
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
	standIn  bool                            // it is unborn only to keep writes from the ports, and stands for one that lives
	sloping  bool                            // a rate is being measured
	sweeping bool                            // a shape is read: what turns or jumps within the step must run straight through it
	keys     keyReading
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
	m.ageSteps = s.ageInSteps(m.phase)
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
	st.c.budget.share(k)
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
	q.phase = phase
	if !p.unborn {
		q.ageSteps = p.ageSteps.Add(phase.Sub(p.phase))
	}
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
	q.ageSteps = p.system.ageInSteps(q.phase)
	return q
}

func (p *particle) Age() kernel.Float      { return p.seconds(p.ageSteps) }
func (p *particle) Position() kernel.Vec3  { return p.builtIn(sim.Position).vec() }
func (p *particle) Velocity() kernel.Vec3  { return p.builtIn(sim.Velocity).vec() }
func (p *particle) Lifetime() kernel.Float { return p.builtIn(lifetimeAttribute)[0] }
func (p *particle) Mass() kernel.Float     { return p.builtIn(massAttribute)[0] }

// Life runs from 0 at birth to 1 at death.
func (p *particle) Life() kernel.Float {
	return p.seconds(p.ageSteps.Narrow()).Div(p.Lifetime()).Saturate()
}

func (p *particle) seconds(steps kernel.Float) kernel.Float { return steps.Div(p.stepsPerSecond()) }
func (p *particle) stepsPerSecond() kernel.Float            { return p.b.Load(sim.PortFPS) }

// Random returns the particle's nth number for the node in hand, uniform in [0, 1).
func (p *particle) Random(n uint32) kernel.Float { return p.id.Hash(p.salt(n)).Unit() }

// salt is a parameter, so that a new seed changes no code.
func (p *particle) salt(n uint32) kernel.Int {
	seed := p.c.doc.Seed
	return p.b.IntParam(p.node.id+"#random"+strconv.Itoa(int(n)), combine(uint32(seed), uint32(seed>>32), p.node.stream, n))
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
	q := p
	if len(bound.links) > 0 && p.node.places(in) {
		travelling := *p
		travelling.travelling = true
		q = &travelling
	}
	v := q.evaluate(bound)
	if p.node.def.value == nil && !in.wraps() {
		v = v.each(kernel.Float.Narrow)
	}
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
	key := memoKey{l, p.moment, p.scope, p.active, p.scripting}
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
