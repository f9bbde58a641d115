package lower

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/compile/attribute"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

// EmitterShape is what differs between emitters.
type EmitterShape struct {
	// Place returns where a particle starts, before the emitter's position and rotation, and the normal there.
	Place  func(p *Particle, member kernel.Int) (point, normal kernel.Vec3)
	Grid   *Grid // set if its particles lie in rows, which springs and faces can join
	Line   *Line // set if an emission is one row
	Skin   *Skin // set if the shape itself may move
	Pushed bool  // it also emits for each push

	// The rest may be nil.
	Hands  []Handed
	Tint   func(p *Particle) (rgb kernel.Vec3, has bool) // multiplies `color`
	Barren func(p *Particle) bool                        // there is nowhere to emit from
}

// Grid holds the inputs of an emitter whose particles lie in rows.
type Grid struct{ Points, Spacing VectorInput }

// Counts returns the number of points along each axis.
func (g *Grid) Counts(p *Particle) kernel.Vec3 { return g.Points.At(p).Map(kernel.Float.Floor) }

// Cell returns which of the points a member of an emission is.
func (g *Grid) Cell(p *Particle, member kernel.Int) (cell kernel.Vec3) {
	for axis, count := range g.Counts(p) {
		var index kernel.Int
		member, index = member.DivMod(count.ToInt())
		cell[axis] = index.ToFloat()
	}
	return cell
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
	color                                ColorInput
	initializers, behaviors              PartInput
}) {
	n := &in.base
	in.Rate = n.Float("rate", 100, "Emissions a second, the first at `start`. 0 for none.",
		schema.Unit("/s"), schema.AtLeast(0), schema.Slider(0, 5000))
	in.Burst = n.Integer("burst", 0, "Further emissions, all at `start`.", schema.AtLeast(0), schema.Slider(0, 1000))
	in.batch = n.Integer("batch", 1, "Particles in each emission.", schema.AtLeast(0), schema.Slider(1, 1000))
	in.lifetime = n.Float("lifetime", 2, "How long each particle lives.", schema.Unit("s"), schema.AtLeast(0), schema.Slider(0, 10))
	in.position = n.Vector("position", XYZ{}, "Where the emitter is.", schema.Unit("m"), schema.Places)
	in.Velocity = n.Vector("velocity", XYZ{}, "Each particle's starting velocity.", schema.Unit("m/s"))
	in.spread = n.Float("spread", 0, "Scatters the direction within a cone of this half angle.",
		schema.Unit("°"), schema.Between(0, 180))
	in.speed = n.Float("speed", 0, "Added along the shape's normal.", schema.Unit("m/s"), schema.Slider(-10, 10))
	in.size = n.Float("size", schema.DefaultSize, "Each particle's size.", schema.Unit("m"), schema.AtLeast(0), schema.Slider(0, 2))
	in.color = n.Color("Each particle's colour.")
	in.rotation = n.Vector("rotation", XYZ{}, "Turns the shape and the velocity about X, then Y, then Z.",
		schema.Unit("°"), schema.Places)
	in.motion = n.Vector("motion", XYZ{}, "The emitter's own velocity, which puts it at position + motion · t.", schema.Unit("m/s"))
	in.inherit = n.Float("inherit_velocity", 0, "The share of the emitter's or parent's velocity, turning included, that is added.",
		schema.Slider(0, 1))
	in.mass = n.Float("mass", 1, "Each particle's mass.", schema.Unit("kg"), schema.AtLeast(1e-9), schema.Slider(0.01, 10))
	in.density = n.Float("density", 1, "Each particle's density, which scales its opacity.", schema.AtLeast(0), schema.Slider(0, 1))
	in.Start = n.Float("start", 0, "When it begins.", schema.Unit("s"), schema.AtLeast(0), schema.Slider(0, 10))
	in.stop = n.Float("stop", 0, "It emits nothing from this time on.",
		schema.Unit("s"), schema.AtLeast(0), schema.Slider(0, 10), schema.Optional("never"))
	in.Repeat = n.Float("repeat", 0, "The time between bursts. 0 for a single one.",
		schema.Unit("s"), schema.AtLeast(0), schema.Slider(0, 5))
	in.PerMeter = n.Float("per_meter", 0, "Further emissions for each metre that the emitter travels.",
		schema.Unit("/m"), schema.AtLeast(0), schema.Slider(0, 100))
	in.enabled = n.Boolean("enabled", true, "Nothing is born while this is off.")
	in.endless = n.Boolean("endless", false, "The particles never die of age.")
	in.seed = n.Integer("seed", 0, "Another number gives other random particles.", schema.Slider(0, 100), schema.Fixed)
	in.initializers = n.Parts("initializers", schema.Action, "Actions run on each particle at its birth.")
	in.behaviors = n.Parts("behaviors", schema.Behavior, "Forces, modifiers and events for this emitter's particles alone.")
	return in
}()

// Emits makes the node an emitter. The inputs declared before it come first.
func (n *Definition) Emits(shape EmitterShape) {
	n.Provides(schema.Emitter)
	in := &EmitterInputs
	var ofShape []Declared
	for _, own := range n.Inputs {
		ofShape = append(ofShape, Socket{own})
	}
	n.Inputs, n.Emitter = append(n.Inputs, in.base.Inputs...), &shape
	n.Section("Emission", in.Rate, in.Burst, in.batch)
	n.Section("Particles", in.lifetime, in.size, in.color)
	n.Section("Shape", append(ofShape, in.position, in.rotation)...)
	n.Section("Motion", in.Velocity, in.spread, in.speed, in.motion, in.inherit)
	n.Section("Timing", in.enabled, in.Start, in.stop, in.Repeat, in.PerMeter, in.endless)
	n.Section("Matter", in.mass, in.density, in.seed)
	n.Section("Behaviour", in.initializers, in.behaviors)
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

// EmissionSize is the number of particles in one emission of the current emitter.
func EmissionSize(p *Particle) kernel.Float {
	size := EmitterInputs.batch.At(p)
	if barren := CodeOf(p.Node).Emitter.Barren; barren != nil && barren(p) {
		return p.B.Const(0)
	}
	if grid := CodeOf(p.Node).Emitter.Grid; grid != nil {
		counts := grid.Counts(p)
		return size.Mul(counts[0].Mul(counts[1]).Mul(counts[2]))
	}
	if line := CodeOf(p.Node).Emitter.Line; line != nil {
		return size.Mul(line.Count.At(p))
	}
	return size
}

// Timing says when an emitter emits. Times count from the effect's start, or for a sub-emitter from its parent's birth.
type Timing struct{ Rate, PerMeter, Start, Stop, Burst, Repeat, Batch kernel.Float }

// TimingOf reads an emitter's timing, given its rate. A random input depends on the particle that it is read with, so
// there are three: p for what holds throughout, burst for the next burst, and emission for the next emission.
func TimingOf(rate kernel.Float, p, burst, emission *Particle) Timing {
	in := &EmitterInputs
	never := func() kernel.Float { return p.B.Param(p.Node.ID+".stop#0", math.Inf(1)) }
	return Timing{
		Rate: rate, PerMeter: in.PerMeter.At(p), Start: in.Start.At(p), Stop: in.stop.Or(p, never),
		Repeat: in.Repeat.At(p), Burst: in.Burst.At(burst), Batch: EmissionSize(emission),
	}
}

// seedOf returns the number that sets an emitter's ids, and so its random values, apart from other emitters'.
func seedOf(p *Particle) uint32 {
	seed := math.Float64bits(p.Constant(EmitterInputs.seed) + 0)
	return kernel.Combine(p.Node.Stream, uint32(seed), uint32(seed>>32))
}

// schedule compiles an emitter that is linked to the system. use counts earlier links to the same one.
func (s *System) schedule(emitter *resolve.Node, use uint32) {
	in, c := &EmitterInputs, s.Compiler

	kc := c.newKernelContext()
	b := kc.B
	next := Birth{
		System: s, Emitter: emitter, Phase: b.Load(sim.PortStart), Ordinal: b.LoadInt(plan.PortOrdinal), Member: b.Int(0),
		timed: true,
		ID:    kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)},
	}
	each := next.begin(kc)
	high := kernel.Combine(seedOf(each), use)
	// Random timing is drawn once for the emitter; a random batch, for each emission.
	next.ID = kernel.Long{Low: b.Int(0), High: b.Int(high)}
	p := next.begin(kc)
	t := TimingOf(in.Rate.At(p), p, each, each)
	// Without this test, every emitter that a formula moves would have its timing sampled in each step.
	if bound := emitter.Inputs[in.PerMeter.Input]; bound != nil && (len(bound.Links) > 0 || bound.Literal.Number > 0) {
		t.Rate = t.Rate.Add(t.PerMeter.Mul(next.worldVelocityOfEmitter(p).Length()))
	}
	b.Store(plan.PortRate, t.Rate)
	b.Store(plan.PortFrom, t.Start)
	b.Store(plan.PortUntil, t.Stop)
	b.Store(plan.PortRepeat, t.Repeat)
	b.Store(plan.PortBurst, t.Burst)
	b.Store(plan.PortBatch, t.Batch)
	enabled, isEnabled := next.switchOf(kc)
	key := strconv.Quote(s.Node.ID) + strconv.Quote(emitter.ID) + strconv.Itoa(int(use))
	timing := kc.Finish()
	schedule := plan.NewSchedule(key, len(c.birthKernels), uint64(high)<<32, timing)
	schedule.Breaks, schedule.Switch = slices.Compact(slices.Sorted(slices.Values(kc.breaks))), enabled
	if p.Instance().Live() {
		schedule.Unsettled = unsettled(kc, isEnabled)
	}
	schedule.Track = s.track(p)
	steps := &c.family.Plan
	steps.Schedules = append(steps.Schedules, schedule)
	s.addRun(Birth{System: s, Emitter: emitter}, schedule.Carried())
	if CodeOf(emitter).Emitter.Pushed {
		// Pushes count their own ids, so that they change none of the emitter's other particles.
		firstID := uint64(kernel.Combine(high, 1)) << 32
		steps.Triggered = append(steps.Triggered, plan.NewSchedule(key+"pushed", len(c.birthKernels), firstID, timing))
		s.addRun(Birth{System: s, Emitter: emitter, pushed: true}, plan.PushPorts)
	}
}

// addRun compiles the births that a schedule asks for.
func (s *System) addRun(born Birth, carried []string) {
	kc := s.Compiler.newKernelContext()
	b := kc.B
	index := b.LoadInt(sim.PortIndex)
	emission, member := index.DivMod(b.LoadInt(plan.RunBatch))
	born.Ordinal, born.Member = b.LoadInt(plan.RunOrdinal).Add(emission), member
	born.Phase = emission.ToFloat().Mul(b.Load(plan.RunGap)).Add(b.Load(plan.RunPhase)).AtLeast(0).Min(b.Load(sim.PortEnd))
	born.ID = kernel.Long{Low: b.LoadInt(plan.RunIDLow), High: b.LoadInt(plan.RunIDHigh)}.Add(index)
	born.readTrack(kc)
	s.Compiler.addBirthKernel(born.complete(kc)).carried = carried
}

// CellAttribute holds a particle's place in the grid that it was born in.
const CellAttribute = "cell"

// GridAttribute holds the counts of the grid that a particle was born in. If all particles share them, they are stored once.
const GridAttribute = weave.GridAttribute

// pushedValue is what a formula reads as `trigger`. Only the inputs of a pushed emitter can, and it is 0 without a push.
func pushedValue(p *Particle) (wire.Value, bool) {
	if p.Birth == nil || p.Birth.Trace != nil || !CodeOf(p.Birth.Emitter).Emitter.Pushed {
		return nil, false
	}
	carried := attribute.Attribute{Name: plan.PushValue, Kind: sim.Color}
	if p.Birth.pushed || p.Birth.timed {
		return carried.Load(p.B), true
	}
	return wire.Value{p.B.Const(0), p.B.Const(0), p.B.Const(0), p.B.Const(0)}, true
}

// unsettled lists the parts of a stored timing that follow more than keys, for plan.Schedule.Unsettled.
func unsettled(kc *kernelContext, enabled kernel.Mask) (ports []string) {
	b := kc.B
	b.Store(plan.PortSwitch, enabled.Float())
	for _, port := range []string{plan.PortRate, plan.PortUntil, plan.PortBurst, plan.PortRepeat, plan.PortBatch, plan.PortSwitch} {
		k := b.Extract(b.Load(port))
		readsClock := slices.ContainsFunc(k.Params, func(param kernel.Param) bool { return param.Key == epochParam })
		varies := slices.ContainsFunc(k.Specialise(nil, nil).Inputs, func(input string) bool {
			ofKeys := input == sim.PortStart || slices.Contains(sim.UniformPorts[:], input)
			return ofKeys && (readsClock || kc.scripted) || !ofKeys && !strings.HasPrefix(input, program.SaltPrefix)
		})
		if varies {
			ports = append(ports, port)
		}
	}
	return ports
}

// pushedNormal is in the emitter's own frame, so that it ends up where the push points.
func pushedNormal(p *Particle) kernel.Vec3 {
	inSystem := p.Space().Transform().Turn.Undo(p.B.LoadVec(plan.PushDirection).UnitOr(p.B.Vec(0, 1, 0)))
	return kernel.Euler(EmitterInputs.rotation.At(p)).Undo(inSystem)
}

// switchOf folds an emitter's `enabled` into its timing; the batch must be stored first. If the input is constant, it
// keeps or zeroes the batch. If it depends on time alone, switchOf returns it as a kernel for Schedule.Switch.
// Otherwise each birth reads it for itself.
func (birth Birth) switchOf(kc *kernelContext) (*kernel.Kernel, kernel.Mask) {
	b := kc.B
	birth.Member = b.LoadInt(sim.PortIndex)
	birth.ID = kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)}
	// The births report their own faults.
	enabled := EmitterInputs.enabled.At(birth.begin(kc).Where(b.Bool(false)))
	if !b.Reads(enabled, func(string) bool { return true }) {
		b.Store(plan.PortBatch, enabled.Keep(b.Load(plan.PortBatch)))
		return nil, enabled
	}
	k := b.Extract(enabled.Float()).Specialise(nil, nil)
	if slices.ContainsFunc(k.Inputs, func(port string) bool { return !plan.IsTimePort(port) }) {
		return nil, enabled
	}
	return k, enabled
}
