package lower

import (
	"maps"
	"math"
	"strconv"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Particle is what a node's code is written against: one particle, at one moment, in one kernel. Node is the current node,
// whose inputs are being read. Its methods return changed copies.
type Particle struct {
	*kernelContext
	*moment
	Node   *resolve.Node
	Scope  *scope
	Active kernel.Mask // the particles that writes and spawns apply to
	Once   bool        // what is running happens at most once to a particle
	UseKey uint32      // tells apart the places where one node is used
	// Fed is the input, of a node that is no value, for which a value is being worked out.
	Fed Feeding
	scriptSampling
}

// Feeding is one input of one node.
type Feeding struct {
	Node  *resolve.Node
	Input *schema.Input
}

// OnSurface reports whether the input may depend on the point that is being drawn.
func (f Feeding) OnSurface() bool { return f.Input != nil && f.Input.OnSurface }

// kernelContext is what all the Particles of one kernel share while that kernel is written.
type kernelContext struct {
	Compiler *Compiler
	B        *kernel.Builder
	// Surface, which is set while a layer is written, gives what is known of the point that is being drawn.
	Surface func(p *Particle, name string) (wire.Value, string)
	// Typical makes every random range give its middle, for a kernel that stands for all particles at once.
	Typical  bool
	spawns   []plan.Spawn
	notices  []plan.Notice
	faults   []sim.Warning
	faultOf  map[sim.Warning]int    // each one's place in faults, from 1
	memo     map[memoKey]wire.Value // without it, a graph of diamonds takes exponential time
	changed  bool                   // an attribute has been written
	stepping bool                   // it is a pass over live particles
	shown    bool                   // it reads the particles after a step
	scripted bool                   // it reads a script's table
	breaks   []float64              // the times, in steps, of the animation keys that it reads
}

type memoKey struct {
	link           resolve.Link
	moment         *moment
	scope          *scope
	active         kernel.Mask
	scriptSampling scriptSampling
	onSurface      bool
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
	DryRun   bool                                 // it is alive, and marked Unborn only so that no port is written
	sloping  bool                                 // a rate is being measured
	sweeping bool                                 // see Sweeping
	keys     keyReading
}

// scope is the chain of nodes with dynamic attributes that the current node feeds.
type scope struct {
	node  *resolve.Node
	outer *scope
}

func (c *Compiler) newKernelContext() *kernelContext {
	return &kernelContext{Compiler: c, B: kernel.NewBuilder(), memo: map[memoKey]wire.Value{}}
}

// NewParticle starts a kernel over a system's live particles, at the phase that a port holds.
func (s *System) NewParticle(phasePort string) *Particle {
	kc := s.Compiler.newKernelContext()
	kc.stepping = s.stepping
	b := kc.B
	phase := b.Load(phasePort)
	m := &moment{System: s, Phase: phase, ID: kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)}}
	m.ageSteps = s.ageInSteps(m.Phase)
	m.fetch = func(name string) (wire.Value, bool) {
		if a := s.Find(name); a != nil {
			return a.Load(b), true
		}
		return nil, false
	}
	return &Particle{kernelContext: kc, moment: m, Node: s.Node, Active: b.Bool(true)}
}

// pass finishes the kernel, with the ports that keep accepts.
func (kc *kernelContext) pass(keep func(port string) bool) *plan.Pass {
	k := kc.B.Finish(func(port string) bool { return keep == nil || port == plan.PortFault || keep(port) })
	kc.Compiler.Budget.Share(k)
	return &plan.Pass{Kernel: k, Spawns: kc.spawns, Faults: kc.faults, Notices: kc.notices}
}

// Finish ends the kernel that is being written.
func (kc *kernelContext) Finish() *plan.Pass { return kc.pass(nil) }

// Entering returns the particle with n as its current node. n feeds the node that was current.
func (p *Particle) Entering(n *resolve.Node) *Particle {
	q := *p
	q.Node = n
	if !n.Type.GivesValue() {
		q.UseKey = kernel.Combine(p.UseKey, n.Stream)
		q.lerpAlways = CodeOf(n).Shape != nil || CodeOf(n).Behavior != nil && CodeOf(n).Behavior.Sweeps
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

// Knowing returns a copy of the particle in which values add to its attributes, or replace them.
func (p *Particle) Knowing(values map[string]wire.Value) *Particle {
	q, m := *p, *p.moment
	q.moment, m.values = &m, map[string]wire.Value{}
	maps.Copy(m.values, p.values)
	maps.Copy(m.values, values)
	return &q
}

// Sweeping returns the particle for reading a shape. Keys then run straight through the step, even if they jump within it.
func (p *Particle) Sweeping() *Particle {
	q := p.Knowing(nil)
	q.sweeping = true
	return q
}

// AtPhase moves the clock, and nothing else.
func (p *Particle) AtPhase(phase kernel.Float) *Particle {
	q := p.Knowing(nil)
	q.Phase = phase
	if !p.Unborn {
		q.ageSteps = p.ageSteps.Add(phase.Sub(p.Phase))
	}
	return q
}

// Moved returns the particle as it would be somewhere else in the step.
func (p *Particle) Moved(phase kernel.Float, position, velocity kernel.Vec3) *Particle {
	return p.AtPhase(phase).Knowing(map[string]wire.Value{sim.Position: position[:], sim.Velocity: velocity[:]})
}

// Along returns the particle after a share of its offsets.
func (p *Particle) Along(share kernel.Float) *Particle {
	offsets := sim.LoadOffsets(p.B)
	q := p.Moved(sim.PhaseAt(share), p.Position().Add(offsets.Moved(share)), p.Velocity().Add(offsets.Kicked(share)))
	q.ageSteps = p.System.ageInSteps(q.Phase)
	return q
}

// Age is in seconds.
func (p *Particle) Age() kernel.Float { return p.Seconds(p.ageSteps) }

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
	return p.Seconds(p.ageSteps.Narrow()).Div(p.Lifetime()).Saturate()
}

// Seconds converts a number of steps.
func (p *Particle) Seconds(steps kernel.Float) kernel.Float { return steps.Div(p.stepsPerSecond()) }

func (p *Particle) stepsPerSecond() kernel.Float { return p.B.Load(sim.PortFPS) }

// Random returns the particle's nth number for the current node, uniform in [0, 1).
func (p *Particle) Random(n uint32) kernel.Float {
	if p.Typical && p.Node.Draws != nil {
		return p.B.Const(0.5)
	}
	return p.ID.Hash(p.Salt(n)).Unit()
}

// Salt returns the hash key of the current node's nth random number. It is a parameter, so a new seed changes no code.
func (p *Particle) Salt(n uint32) kernel.Int {
	salt := program.Salt{Stream: p.Node.Stream, Draw: n}
	if values := p.Compiler.Options.Live; values != nil {
		return values.Salt(p.B, salt)
	}
	name := p.Node.ID
	if p.Node.Draws != nil {
		name += "." + p.Node.Draws.Name + ":"
	}
	return p.B.IntParam(name+"#random"+strconv.Itoa(int(n)), salt.For(p.Compiler.Doc.Seed))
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
	if len(bound.Links) > 0 && !p.Node.Type.GivesValue() {
		fed := *p
		fed.Fed, fed.lerpUnlessJump = Feeding{p.Node, in}, p.lerpUnlessJump || in.Places
		q = &fed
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
	key := memoKey{l, p.moment, p.Scope, p.Active, p.scriptSampling, p.Fed.OnSurface()}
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

// compute returns an output of the current node, which gives a value.
func compute(p *Particle, output int) wire.Value {
	switch n := p.Node; {
	case n.Table != nil:
		p.scripted = true
		return readScript(n.Table, p)
	case n.Passes != nil:
		return p.input(n.Passes, n.Passes.Kind.Width())
	case n.Draws != nil && n.Draws.Kind == schema.Int:
		return CodeOf(n).Value(p, output).Each(kernel.Float.Floor)
	default:
		return CodeOf(n).Value(p, output)
	}
}

// Fail reports a fault of the current node. Compiling goes on, to find the others.
func (p *Particle) Fail(in *schema.Input, cause string) {
	line := 0
	if bound := p.Node.Inputs[in]; bound != nil {
		if bound.Faulty {
			return
		}
		line = bound.Line
	}
	p.Compiler.Report(p.Node, in.Name, line, cause)
}

// ExpectFinite makes a step warn of the current node if a value is NaN or infinite.
func (p *Particle) ExpectFinite(v wire.Value) wire.Value {
	finite := p.B.Bool(true)
	for _, x := range v {
		finite = finite.And(x.IsFinite())
	}
	Expect(p, finite, "it gave a value that is not a finite number (NaN or infinity)")
	return v
}

// Expect makes a step warn of the current node if something does not hold.
func Expect(p *Particle, holds kernel.Mask, cause string) {
	warning := sim.Warning{Origin: p.Node.ID, Cause: cause}
	if p.faultOf[warning] == 0 {
		if len(p.faults) == 0 {
			p.faultOf = map[sim.Warning]int{}
			p.B.Store(plan.PortFault, p.B.Int(0))
		}
		p.faults = append(p.faults, warning)
		p.faultOf[warning] = len(p.faults)
	}
	// The first to go wrong is to blame, not those that it feeds.
	earlier := p.B.LoadInt(plan.PortFault)
	first := p.Active.AndNot(holds).And(earlier.Equal(p.B.Int(0)))
	p.B.Store(plan.PortFault, first.SelectInt(p.B.Int(uint32(p.faultOf[warning])), earlier))
}
