package lower

import (
	"math"
	"strconv"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

// EmitterShape is what differs between emitters.
type EmitterShape struct {
	// Place returns where a particle starts, before the emitter's position and rotation, and the normal there.
	Place func(p *Particle, member kernel.Int) (point, normal kernel.Vec3)
	// points, if set, is how many particles make up the shape; the batch multiplies it.
	Points func(p *Particle) kernel.Float
	// A grid has both: its points along each axis, and which of them a particle is.
	Counts func(p *Particle) kernel.Vec3
	Cell   func(p *Particle, member kernel.Int) kernel.Vec3
	Pushed bool // it also emits for each push
}

// EmitterInputs are those that every emitter has.
var EmitterInputs = func() (in struct {
	base                                 Definition
	Rate, Start, stop, Repeat, PerMeter  FloatInput
	Burst, batch, seed                   IntInput
	enabled, endless                     BoolInput
	position, rotation, motion, Velocity VectorInput
	lifetime, spread, speed, inherit     FloatInput
	mass, density, size                  FloatInput
	color                                colorInput
	initializers, behaviors              PartInput
}) {
	n := &in.base
	in.Rate = n.Float("rate", 100, "Emissions a second, the first at `start`. 0 for none.", Unit("/s"), AtLeast(0), Slider(0, 5000))
	in.Burst = n.Integer("burst", 0, "Further emissions, all at `start`.", AtLeast(0), Slider(0, 1000))
	in.batch = n.Integer("batch", 1, "Particles in each emission.", AtLeast(0), Slider(1, 1000))
	in.lifetime = n.Float("lifetime", 2, "How long each particle lives.", Unit("s"), AtLeast(0), Slider(0, 10))
	in.position = n.Vector("position", XYZ{}, "Where the emitter is.", Unit("m"))
	in.Velocity = n.Vector("velocity", XYZ{}, "Each particle's starting velocity.", Unit("m/s"))
	in.spread = n.Float("spread", 0, "Scatters the direction within a cone of this half angle.", Unit("°"), Between(0, 180))
	in.speed = n.Float("speed", 0, "Added along the shape's normal.", Unit("m/s"), Slider(-10, 10))
	in.size = n.Float("size", schema.DefaultSize, "Each particle's size.", Unit("m"), AtLeast(0), Slider(0, 2))
	in.color = n.Color("Each particle's colour.")
	in.rotation = n.Vector("rotation", XYZ{}, "Turns the shape and the velocity about X, then Y, then Z.", Unit("°"))
	in.motion = n.Vector("motion", XYZ{}, "The emitter's own velocity, which puts it at position + motion · t.", Unit("m/s"))
	in.inherit = n.Float("inherit_velocity", 0, "The share of the emitter's or parent's velocity, turning included, that is added.", Slider(0, 1))
	in.mass = n.Float("mass", 1, "Each particle's mass.", Unit("kg"), AtLeast(1e-9), Slider(0.01, 10))
	in.density = n.Float("density", 1, "Each particle's density, which scales its opacity.", AtLeast(0), Slider(0, 1))
	in.Start = n.Float("start", 0, "When it begins.", Unit("s"), AtLeast(0), Slider(0, 10))
	in.stop = n.Float("stop", 0, "It emits nothing from this time on.", Unit("s"), AtLeast(0), Slider(0, 10), Optional("never"))
	in.Repeat = n.Float("repeat", 0, "The time between bursts. 0 for a single one.", Unit("s"), AtLeast(0), Slider(0, 5))
	in.PerMeter = n.Float("per_meter", 0, "Further emissions for each metre that the emitter travels.", Unit("/m"), AtLeast(0), Slider(0, 100))
	in.enabled = n.Boolean("enabled", true, "Nothing is born while this is off.")
	in.endless = n.Boolean("endless", false, "The particles never die of age.")
	in.seed = n.Integer("seed", 0, "Another number gives other random particles.", Slider(0, 100), Fixed)
	in.initializers = n.Parts("initializers", schema.Action, "Actions run on each particle at its birth.")
	in.behaviors = n.Parts("behaviors", schema.Behavior, "Forces, modifiers and events for this emitter's particles alone.")
	return in
}()

// Emits makes the node an emitter. The inputs declared before it come first.
func (n *Definition) Emits(shape EmitterShape) {
	n.Provides(schema.Emitter)
	n.Inputs, n.Emitter = append(n.Inputs, EmitterInputs.base.Inputs...), &shape
}

// RandomInCone is uniform over the cap of a half angle around a unit vector. It uses two draws.
func (p *Particle) RandomInCone(axis kernel.Vec3, degrees kernel.Float, draw uint32) kernel.Vec3 {
	// 1 - cos is written with the half angle's sine, which keeps narrow cones precise.
	drop := degrees.MulConst(1.0 / 720).SinTurns().Square().MulConst(2).Mul(p.Random(draw))
	radius := drop.Mul(p.B.Const(2).Sub(drop)).AtLeast(0).Sqrt()
	return axis.Scale(drop.OneMinus()).Add(p.RandomAround(axis, draw+1).Scale(radius))
}

// RandomAround is a unit vector at right angles to another.
func (p *Particle) RandomAround(axis kernel.Vec3, draw uint32) kernel.Vec3 {
	sin, cos := p.Random(draw).SinCosTurns()
	u, v := axis.Basis()
	return u.Scale(cos).Add(v.Scale(sin))
}

// EmissionSize is the number of particles in one emission of the emitter in hand.
func EmissionSize(p *Particle) kernel.Float {
	size := EmitterInputs.batch.At(p)
	if points := CodeOf(p.Node).Emitter.Points; points != nil {
		return size.Mul(points(p))
	}
	return size
}

// StopTime is when the emitter in hand stops, which may be never.
func StopTime(p *Particle) kernel.Float {
	return EmitterInputs.stop.Or(p, func() kernel.Float { return p.B.Param(p.Node.ID+".stop#0", math.Inf(1)) })
}

// seedOf tells an emitter's particles from all others.
func seedOf(p *Particle) uint32 {
	seed := math.Float64bits(p.Constant(EmitterInputs.seed) + 0)
	return resolve.Combine(p.Node.Stream, uint32(seed), uint32(seed>>32))
}

// schedule compiles an emitter that is linked to the system. use counts earlier links to the same one.
func (s *System) schedule(emitter *resolve.Node, use uint32) {
	in, c := &EmitterInputs, s.Compiler

	st := c.newStage()
	b := st.B
	next := Birth{
		system: s, Emitter: emitter, Phase: b.Load(sim.PortStart), Ordinal: b.LoadInt(plan.PortOrdinal), Member: b.Int(0),
		ID: kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)},
	}
	each := next.begin(st)
	high := resolve.Combine(seedOf(each), use)
	// Random timing is drawn once for the emitter; a random batch, for each emission.
	next.ID = kernel.Long{Low: b.Int(0), High: b.Int(high)}
	p := next.begin(st)
	rate := in.Rate.At(p)
	// Without this test, every emitter that a formula moves would have its timing sampled in each step.
	if bound := emitter.Inputs[in.PerMeter.Input]; bound != nil && (len(bound.Links) > 0 || bound.Literal.Number > 0) {
		rate = rate.Add(in.PerMeter.At(p).Mul(next.worldVelocityOfEmitter(p).Length()))
	}
	b.Store(plan.PortRate, rate)
	b.Store(plan.PortFrom, in.Start.At(p))
	b.Store(plan.PortUntil, StopTime(p))
	b.Store(plan.PortRepeat, in.Repeat.At(p))
	b.Store(plan.PortBurst, in.Burst.At(each))
	b.Store(plan.PortBatch, EmissionSize(each))
	power := next.switchOf(st)
	key := strconv.Quote(s.Node.ID) + strconv.Quote(emitter.ID) + strconv.Itoa(int(use))
	timing, steps := st.pass(nil), &c.family.plan
	steps.Schedules = append(steps.Schedules, plan.NewSchedule(key, len(c.sources), uint64(high)<<32, timing).BreakingAt(st.breaks).SwitchedBy(power))
	steps.Schedules[len(steps.Schedules)-1].Track = s.track(p)
	s.addRun(Birth{system: s, Emitter: emitter}, plan.RunPorts)
	if CodeOf(emitter).Emitter.Pushed {
		// Pushes count their own ids, so that they change none of the emitter's other particles.
		steps.Inlets = append(steps.Inlets, plan.NewSchedule(key+"pushed", len(c.sources), uint64(resolve.Combine(high, 1))<<32, timing))
		s.addRun(Birth{system: s, Emitter: emitter, pushed: true}, plan.PushPorts)
	}
}

// addRun compiles the births that a schedule asks for.
func (s *System) addRun(born Birth, carried []string) {
	st := s.Compiler.newStage()
	b := st.B
	index := b.LoadInt(sim.PortIndex)
	emission, member := index.DivMod(b.LoadInt(plan.RunBatch))
	born.Ordinal, born.Member = b.LoadInt(plan.RunOrdinal).Add(emission), member
	born.Phase = emission.ToFloat().Mul(b.Load(plan.RunGap)).Add(b.Load(plan.RunPhase)).AtLeast(0).Min(b.Load(sim.PortEnd))
	born.ID = kernel.Long{Low: b.LoadInt(plan.RunIDLow), High: b.LoadInt(plan.RunIDHigh)}.Add(index)
	born.readTrack(st)
	s.Compiler.addSource(born.complete(st)).carried = carried
}

// CellAttribute holds a particle's place in the grid that it was born in.
const CellAttribute = "cell"

// GridAttribute holds the counts of the grid that a particle was born in. One grid's are kept once.
const GridAttribute = weave.GridAttribute

// pushedPosition is in the space in which the system simulates.
func (p *Particle) pushedPosition() kernel.Vec3 {
	world := p.B.LoadVec(plan.PushPosition)
	if t := p.System.Placement(p); p.System.Local() {
		return t.Undo(world.Sub(t.Origin))
	}
	return world
}

// pushedNormal is in the emitter's own frame, so that it ends up where the push points.
func (p *Particle) pushedNormal() kernel.Vec3 {
	inSystem := p.System.Placement(p).Turn.Undo(p.B.LoadVec(plan.PushDirection).UnitOr(p.B.Vec(0, 1, 0)))
	return kernel.Euler(EmitterInputs.rotation.At(p)).Undo(inSystem)
}
