package lower

import (
	"maps"
	"math"
	"strconv"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Particle is what a node's code is written against: one particle, at one moment, in one kernel, with
// one node in hand. Its methods return changed copies.
type Particle struct {
	*stage
	*moment
	Node   *resolve.Node
	Scope  *scope
	Active kernel.Mask // the particles that writes and spawns apply to
	Once   bool        // what is running happens at most once to a particle
	Site   uint32      // tells apart the places where one node is used
	scripting
}

// stage is a kernel under construction.
type stage struct {
	Compiler *Compiler
	B        *kernel.Builder
	spawns   []plan.Spawn
	faults   []sim.Warning
	faultOf  map[string]int         // each node's place in faults, from 1
	memo     map[memoKey]wire.Value // without it, a graph of diamonds takes exponential time
	changed  bool                   // an attribute has been written
	breaks   []float64              // the steps at which keys that it reads may turn or jump
}

type memoKey struct {
	link      resolve.Link
	moment    *moment
	scope     *scope
	active    kernel.Mask
	scripting scripting
}

// moment is a particle's state at one time.
type moment struct {
	System   *System
	Phase    kernel.Float
	ageSteps kernel.Float
	ID       kernel.Long
	values   map[string]wire.Value                // these come before fetch
	fetch    func(name string) (wire.Value, bool) // any other attribute
	Parent   *Particle                            // the one that fired the emitter, if any
	Birth    *Birth                               // set while it is unborn
	Unborn   bool                                 // writes go to values, as there are no ports yet
	StandIn  bool                                 // it is unborn only to keep writes from the ports, and stands for one that lives
	sloping  bool                                 // a rate is being measured
	sweeping bool                                 // a shape is read: what turns or jumps within the step must run straight through it
	keys     keyReading
}

// scope is the chain of nodes with dynamic attributes that the node in hand feeds.
type scope struct {
	node  *resolve.Node
	outer *scope
}

func (c *Compiler) newStage() *stage {
	return &stage{Compiler: c, B: kernel.NewBuilder(), memo: map[memoKey]wire.Value{}}
}

// newParticle starts a kernel over a system's live particles, at the phase that a port holds.
func (s *System) newParticle(phasePort string) *Particle {
	st := s.Compiler.newStage()
	b := st.B
	m := &moment{System: s, Phase: b.Load(phasePort), ID: kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)}}
	m.ageSteps = s.ageInSteps(m.Phase)
	m.fetch = func(name string) (wire.Value, bool) {
		if a := s.Find(name); a != nil {
			return a.Load(b), true
		}
		return nil, false
	}
	return &Particle{stage: st, moment: m, Node: s.Node, Active: b.Bool(true)}
}

// pass finishes the kernel, with the ports that keep accepts.
func (st *stage) pass(keep func(port string) bool) *plan.Pass {
	k := st.B.Finish(func(port string) bool { return keep == nil || port == plan.PortFault || keep(port) })
	st.Compiler.Budget.Share(k)
	return &plan.Pass{Kernel: k, Spawns: st.spawns, Faults: st.faults}
}

// Entering puts a node that feeds the present one in hand.
func (p *Particle) Entering(n *resolve.Node) *Particle {
	q := *p
	q.Node = n
	if !n.Type.GivesValue() {
		q.Site = resolve.Combine(p.Site, n.Stream)
		q.gliding = CodeOf(n).shape != nil || CodeOf(n).Behavior != nil && CodeOf(n).Behavior.Sweeps
	}
	// An emitter's attributes are its particles' own.
	if len(n.Attributes) > 0 && CodeOf(n).Emitter == nil {
		q.Scope = p.Compiler.scopeOf(n, p.Scope)
	}
	return &q
}

// Where narrows the particles that writes apply to.
func (p *Particle) Where(mask kernel.Mask) *Particle {
	q := *p
	q.Active = p.Active.And(mask)
	return &q
}

// OnlyOnce returns the particle for code that runs at most once in its life, and so need not count its runs.
func (p *Particle) OnlyOnce() *Particle {
	q := *p
	q.Once = true
	return &q
}

// Knowing returns the particle with more that can be read by name, or with some of it replaced.
func (p *Particle) Knowing(values map[string]wire.Value) *Particle {
	q, m := *p, *p.moment
	q.moment, m.values = &m, map[string]wire.Value{}
	maps.Copy(m.values, p.values)
	maps.Copy(m.values, values)
	return &q
}

// atPhase moves the clock, and nothing else.
func (p *Particle) atPhase(phase kernel.Float) *Particle {
	q := p.Knowing(nil)
	q.Phase = phase
	if !p.Unborn {
		q.ageSteps = p.ageSteps.Add(phase.Sub(p.Phase))
	}
	return q
}

// moved returns the particle as it would be somewhere else in the step.
func (p *Particle) moved(phase kernel.Float, position, velocity kernel.Vec3) *Particle {
	return p.atPhase(phase).Knowing(map[string]wire.Value{sim.Position: position[:], sim.Velocity: velocity[:]})
}

// Along returns the particle after a share of its offsets.
func (p *Particle) Along(share kernel.Float) *Particle {
	offsets := sim.LoadOffsets(p.B)
	q := p.moved(sim.PhaseAt(share), p.Position().Add(offsets.Moved(share)), p.Velocity().Add(offsets.Kicked(share)))
	q.ageSteps = p.System.ageInSteps(q.Phase)
	return q
}

// Age is in seconds.
func (p *Particle) Age() kernel.Float { return p.seconds(p.ageSteps) }

// Position is in the space in which the system simulates.
func (p *Particle) Position() kernel.Vec3 { return p.BuiltIn(sim.Position).Vec() }

// Velocity is in the space in which the system simulates.
func (p *Particle) Velocity() kernel.Vec3 { return p.BuiltIn(sim.Velocity).Vec() }

// Lifetime is in seconds, and infinite for an endless particle.
func (p *Particle) Lifetime() kernel.Float { return p.BuiltIn(schema.LifetimeAttribute)[0] }

// Mass is in kilograms.
func (p *Particle) Mass() kernel.Float { return p.BuiltIn(schema.MassAttribute)[0] }

// Life runs from 0 at birth to 1 at death.
func (p *Particle) Life() kernel.Float {
	return p.seconds(p.ageSteps.Narrow()).Div(p.Lifetime()).Saturate()
}

func (p *Particle) seconds(steps kernel.Float) kernel.Float { return steps.Div(p.stepsPerSecond()) }
func (p *Particle) stepsPerSecond() kernel.Float            { return p.B.Load(sim.PortFPS) }

// Random returns the particle's nth number for the node in hand, uniform in [0, 1).
func (p *Particle) Random(n uint32) kernel.Float { return p.ID.Hash(p.Salt(n)).Unit() }

// Salt is a parameter, so that a new seed changes no code.
func (p *Particle) Salt(n uint32) kernel.Int {
	seed := p.Compiler.Doc.Seed
	return p.B.IntParam(p.Node.ID+"#random"+strconv.Itoa(int(n)), resolve.Combine(uint32(seed), uint32(seed>>32), p.Node.Stream, n))
}

// input reads one of the node's value inputs at a width, or at its own if that is 0.
func (p *Particle) input(in *schema.Input, width int) wire.Value {
	bound := p.Node.Inputs[in]
	if bound == nil {
		bound = &resolve.Binding{Literal: in.Default, Key: p.Node.ID + "." + in.Name}
	}
	if len(bound.Links) == 0 && width > 1 {
		return wire.LiteralAtWidth(p.B, bound.Key, bound.Literal, width)
	}
	q := p
	if len(bound.Links) > 0 && in.Places {
		travelling := *p
		travelling.travelling = true
		q = &travelling
	}
	v := q.evaluate(bound)
	if !p.Node.Type.GivesValue() && !in.Wraps {
		v = v.Each(kernel.Float.Narrow)
	}
	if len(bound.Links) > 0 && !math.IsInf(in.Min, 0) {
		v = v.Each(func(x kernel.Float) kernel.Float { return x.AtLeast(in.Min) })
	}
	if len(bound.Links) > 0 && !math.IsInf(in.Max, 0) {
		v = v.Each(func(x kernel.Float) kernel.Float { return x.AtMost(in.Max) })
	}
	if width == 1 && len(v) > 1 {
		p.Fail(in, "it takes a number, but is given "+v.Noun())
	}
	if width == 0 {
		return v
	}
	return v.As(width)
}

func (p *Particle) evaluate(bound *resolve.Binding) wire.Value {
	if len(bound.Links) == 0 {
		return wire.Literal(p.B, bound.Key, bound.Literal)
	}
	l := bound.Links[0]
	key := memoKey{l, p.moment, p.Scope, p.Active, p.scripting}
	v, known := p.memo[key]
	if !known {
		if !p.Compiler.Budget.Spend(l.Node, 1) || !p.Compiler.Budget.Descend(l.Node) {
			return wire.Value{p.B.Const(0)}
		}
		v = compute(p.Entering(l.Node), l.Output)
		p.memo[key] = v
		p.Compiler.Budget.Ascend()
	}
	return v
}

// compute returns an output of the value node in hand.
func compute(p *Particle, output int) wire.Value {
	switch n := p.Node; {
	case n.Table != nil:
		return read(n.Table, p)
	case n.Passes != nil:
		return p.input(n.Passes, n.Passes.Kind.Width())
	default:
		return CodeOf(n).Value(p, output)
	}
}

// Fail reports a fault of the node in hand. Compiling goes on, to find the others.
func (p *Particle) Fail(in *schema.Input, cause string) {
	line := 0
	if bound := p.Node.Inputs[in]; bound != nil {
		if line = bound.Line; bound.Faulty {
			return
		}
	}
	p.Compiler.Report(p.Node, in.Name, line, cause)
}

// ExpectFinite makes a step warn of the node in hand if a value is NaN or infinite.
func (p *Particle) ExpectFinite(v wire.Value) wire.Value {
	warning := sim.Warning{Origin: p.Node.ID, Cause: "it gave a value that is not a finite number (NaN or infinity)"}
	if p.faultOf[p.Node.ID] == 0 {
		if len(p.faults) == 0 {
			p.faultOf = map[string]int{}
			p.B.Store(plan.PortFault, p.B.Int(0))
		}
		p.faults = append(p.faults, warning)
		p.faultOf[p.Node.ID] = len(p.faults)
	}
	finite := p.B.Bool(true)
	for _, x := range v {
		finite = finite.And(x.IsFinite())
	}
	// The first to go wrong is to blame, not those that it feeds.
	earlier := p.B.LoadInt(plan.PortFault)
	first := p.Active.AndNot(finite).And(earlier.Equal(p.B.Int(0)))
	p.B.Store(plan.PortFault, first.SelectInt(p.B.Int(uint32(p.faultOf[p.Node.ID])), earlier))
	return v
}
