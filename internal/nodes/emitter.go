package nodes

import (
	"math"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// emitterShape is what differs between emitters.
type emitterShape struct {
	// place returns where a particle starts, before the emitter's position and rotation, and the normal there.
	place func(p *particle, member kernel.Int) (point, normal kernel.Vec3)
	// points, if set, is how many particles make up the shape; the batch multiplies it.
	points func(p *particle) kernel.Float
	// A grid has both: its points along each axis, and which of them a particle is.
	counts func(p *particle) kernel.Vec3
	cell   func(p *particle, member kernel.Int) kernel.Vec3
	pushed bool // it also emits for each push
}

// emitterInputs are those that every emitter has.
var emitterInputs = func() (in struct {
	base                                 definition
	rate, start, stop, repeat, perMeter  floatInput
	burst, batch, seed                   intInput
	enabled, endless                     boolInput
	position, rotation, motion, velocity vectorInput
	lifetime, spread, speed, inherit     floatInput
	mass, density, size                  floatInput
	color                                colorInput
	initializers, behaviors              partInput
}) {
	n := &in.base
	in.rate = n.float("rate", 100, "Emissions a second, the first at `start`. 0 for none.", unit("/s"), atLeast(0), slider(0, 5000))
	in.burst = n.integer("burst", 0, "Further emissions, all at `start`.", atLeast(0), slider(0, 1000))
	in.batch = n.integer("batch", 1, "Particles in each emission.", atLeast(0), slider(1, 1000))
	in.lifetime = n.float("lifetime", 2, "How long each particle lives.", unit("s"), atLeast(0), slider(0, 10))
	in.position = n.vector("position", xyz{}, "Where the emitter is.", unit("m"))
	in.velocity = n.vector("velocity", xyz{}, "Each particle's starting velocity.", unit("m/s"))
	in.spread = n.float("spread", 0, "Scatters the direction within a cone of this half angle.", unit("°"), between(0, 180))
	in.speed = n.float("speed", 0, "Added along the shape's normal.", unit("m/s"), slider(-10, 10))
	in.size = n.float("size", defaultSize, "Each particle's size.", unit("m"), atLeast(0), slider(0, 2))
	in.color = n.color("Each particle's colour.")
	in.rotation = n.vector("rotation", xyz{}, "Turns the shape and the velocity about X, then Y, then Z.", unit("°"))
	in.motion = n.vector("motion", xyz{}, "The emitter's own velocity, which puts it at position + motion · t.", unit("m/s"))
	in.inherit = n.float("inherit_velocity", 0, "The share of the emitter's or parent's velocity, turning included, that is added.", slider(0, 1))
	in.mass = n.float("mass", 1, "Each particle's mass.", unit("kg"), atLeast(1e-9), slider(0.01, 10))
	in.density = n.float("density", 1, "Each particle's density, which scales its opacity.", atLeast(0), slider(0, 1))
	in.start = n.float("start", 0, "When it begins.", unit("s"), atLeast(0), slider(0, 10))
	in.stop = n.float("stop", 0, "It emits nothing from this time on.", unit("s"), atLeast(0), slider(0, 10), optional("never"))
	in.repeat = n.float("repeat", 0, "The time between bursts. 0 for a single one.", unit("s"), atLeast(0), slider(0, 5))
	in.perMeter = n.float("per_meter", 0, "Further emissions for each metre that the emitter travels.", unit("/m"), atLeast(0), slider(0, 100))
	in.enabled = n.boolean("enabled", true, "Nothing is born while this is off.")
	in.endless = n.boolean("endless", false, "The particles never die of age.")
	in.seed = n.integer("seed", 0, "Another number gives other random particles.", slider(0, 100), fixed)
	in.initializers = n.parts("initializers", Action, "Actions run on each particle at its birth.")
	in.behaviors = n.parts("behaviors", Behavior, "Forces, modifiers and events for this emitter's particles alone.")
	return in
}()

// emits makes the node an emitter. The inputs declared before it come first.
func (n *definition) emits(shape emitterShape) {
	n.provides(Emitter)
	n.Inputs, n.emitter = append(n.Inputs, emitterInputs.base.Inputs...), &shape
}

var _ = declare("emitter.point", "Point emitter", "Emits from one point. Its normal is any direction, at random.", func(n *definition) {
	n.emits(emitterShape{place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		return p.b.Vec(0, 0, 0), p.randomDirection(shapeDraws)
	}})
})

// An emitter's random numbers: spread takes the first two, and its shape those from here on.
const shapeDraws = 2

// randomDirection uses two draws.
func (p *particle) randomDirection(draw uint32) kernel.Vec3 {
	return p.randomInCone(p.b.Vec(0, 1, 0), p.b.Const(180), draw)
}

// randomInCone is uniform over the cap of a half angle around a unit vector. It uses two draws.
func (p *particle) randomInCone(axis kernel.Vec3, degrees kernel.Float, draw uint32) kernel.Vec3 {
	// 1 - cos is written with the half angle's sine, which keeps narrow cones precise.
	drop := degrees.MulConst(1.0 / 720).SinTurns().Square().MulConst(2).Mul(p.Random(draw))
	radius := drop.Mul(p.b.Const(2).Sub(drop)).AtLeast(0).Sqrt()
	return axis.Scale(drop.OneMinus()).Add(p.randomAround(axis, draw+1).Scale(radius))
}

// randomAround is a unit vector at right angles to another.
func (p *particle) randomAround(axis kernel.Vec3, draw uint32) kernel.Vec3 {
	sin, cos := p.Random(draw).SinCosTurns()
	u, v := axis.Basis()
	return u.Scale(cos).Add(v.Scale(sin))
}

// emissionSize is the number of particles in one emission of the emitter in hand.
func emissionSize(p *particle) kernel.Float {
	size := emitterInputs.batch.At(p)
	if points := p.node.def.emitter.points; points != nil {
		return size.Mul(points(p))
	}
	return size
}

func stopTime(p *particle) kernel.Float {
	return emitterInputs.stop.Or(p, func() kernel.Float { return p.b.Param(p.node.id+".stop#0", math.Inf(1)) })
}

// seedOf tells an emitter's particles from all others.
func seedOf(p *particle) uint32 {
	seed := math.Float64bits(p.constant(emitterInputs.seed) + 0)
	return combine(p.node.stream, uint32(seed), uint32(seed>>32))
}

// schedule compiles an emitter that is linked to the system. use counts earlier links to the same one.
func (s *system) schedule(emitter *node, use uint32) {
	in, c := &emitterInputs, s.c

	st := c.newStage()
	b := st.b
	next := birth{
		system: s, emitter: emitter, phase: b.Load(sim.PortStart), ordinal: b.LoadInt(plan.PortOrdinal), member: b.Int(0),
		id: kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)},
	}
	each := next.begin(st)
	high := combine(seedOf(each), use)
	// Random timing is drawn once for the emitter; a random batch, for each emission.
	next.id = kernel.Long{Low: b.Int(0), High: b.Int(high)}
	p := next.begin(st)
	rate := in.rate.At(p)
	// Without this test, every emitter that a formula moves would have its timing sampled in each step.
	if bound := emitter.inputs[in.perMeter.Input]; bound != nil && (len(bound.links) > 0 || bound.literal.Number > 0) {
		rate = rate.Add(in.perMeter.At(p).Mul(next.worldVelocityOfEmitter(p).Length()))
	}
	b.Store(plan.PortRate, rate)
	b.Store(plan.PortFrom, in.start.At(p))
	b.Store(plan.PortUntil, stopTime(p))
	b.Store(plan.PortRepeat, in.repeat.At(p))
	b.Store(plan.PortBurst, in.burst.At(each))
	b.Store(plan.PortBatch, emissionSize(each))
	power := next.switchOf(st)
	key := strconv.Quote(s.node.id) + strconv.Quote(emitter.id) + strconv.Itoa(int(use))
	timing, steps := st.pass(nil), &c.family.plan
	steps.Schedules = append(steps.Schedules, plan.NewSchedule(key, len(c.sources), uint64(high)<<32, timing).BreakingAt(st.breaks).SwitchedBy(power))
	steps.Schedules[len(steps.Schedules)-1].Track = s.track(p)
	s.addRun(birth{system: s, emitter: emitter}, plan.RunPorts)
	if emitter.def.emitter.pushed {
		// Pushes count their own ids, so that they change none of the emitter's other particles.
		steps.Inlets = append(steps.Inlets, plan.NewSchedule(key+"pushed", len(c.sources), uint64(combine(high, 1))<<32, timing))
		s.addRun(birth{system: s, emitter: emitter, pushed: true}, plan.PushPorts)
	}
}

// addRun compiles the births that a schedule asks for.
func (s *system) addRun(born birth, carried []string) {
	st := s.c.newStage()
	b := st.b
	index := b.LoadInt(sim.PortIndex)
	emission, member := index.DivMod(b.LoadInt(plan.RunBatch))
	born.ordinal, born.member = b.LoadInt(plan.RunOrdinal).Add(emission), member
	born.phase = emission.ToFloat().Mul(b.Load(plan.RunGap)).Add(b.Load(plan.RunPhase)).AtLeast(0).Min(b.Load(sim.PortEnd))
	born.id = kernel.Long{Low: b.LoadInt(plan.RunIDLow), High: b.LoadInt(plan.RunIDHigh)}.Add(index)
	born.readTrack(st)
	s.c.addSource(born.complete(st)).carried = carried
}
