package nodes

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/sim"
)

var _ = declare("modifier.set", "Set each step", "Sets an attribute at the end of every step, that of the particle's birth included. A new name makes a new attribute.", func(n *definition) {
	n.behaves(behavior{modify: setter(n)})
})

var _ = declare("modifier.fade_out", "Fade out", "Takes `density` linearly to 0 over the last seconds of life.", func(n *definition) {
	duration := n.float("duration", 0.5, "How long the fade lasts.", unit("s"), atLeast(0), slider(0, 5))
	n.behaves(behavior{modify: func(p *particle) {
		faded, density := p.note("faded"), p.builtIn(densityAttribute)[0]
		left := p.Lifetime().Sub(p.Age()).DivOr(duration.At(p), 1).Saturate()
		// Last step's fade is undone first, unless an earlier modifier has set the density afresh.
		if p.b.Reads(density, func(port string) bool { return port == densityAttribute }) {
			density = density.DivOr(faded.get(p).OneMinus(), 0)
		}
		faded.set(p, left.OneMinus())
		p.Set(densityAttribute, value{density.Mul(left.OneMinus().OneMinus())})
	}})
})

var _ = declare("modifier.speed_limit", "Speed limit", "Keeps particles from going faster than a speed.", func(n *definition) {
	speed := n.float("speed", 5, "The most allowed.", unit("m/s"), atLeast(0), slider(0, 20))
	n.behaves(behavior{speedLimit: speed.At})
})

var _ = declare("modifier.random_velocity", "Random velocity", "Makes each particle wander by a velocity of its own, which changes "+
	"smoothly and is the same at any frame rate.", func(n *definition) {
	amount := n.vector("amount", xyz{1, 1, 1}, "The most that is added along each axis, either way.", unit("m/s"))
	frequency := n.float("frequency", 2, "New directions a second. 0 keeps the first.", unit("Hz"), atLeast(0), slider(0, 20))
	n.behaves(behavior{flow: wandering(func(p *particle) (velocity kernel.Vec3) {
		// Particles start at different points of the beat, or they would all turn together.
		beat := p.Age().Mul(frequency.At(p)).Add(frequency.At(p).Above(0).Keep(p.Random(3)))
		for axis := range velocity {
			draw := func(n kernel.Int) kernel.Float { return p.id.Hash(p.salt(uint32(axis))).Add(n).Hash().Unit() }
			count := beat.FloorToInt()
			velocity[axis] = draw(count).Lerp(draw(count.AddConst(1)), beat.Fract().Ease()).MulConst(2).AddConst(-1)
		}
		return velocity.Mul(amount.At(p))
	})})
})

var _ = declare("modifier.spin", "Spin", "Turns each particle's `orientation` at a steady rate. A billboard shows the part about Z.", func(n *definition) {
	speed := n.float("speed", 90, "How fast, anticlockwise.", unit("°/s"), slider(-720, 720))
	axis := n.vector("axis", xyz{0, 0, 1}, "What it turns about.")
	n.behaves(behavior{watch: func(p *particle) {
		middle := p.along(p.b.Load(sim.PortReach).MulConst(0.5))
		p.turn(axis.At(middle).Unit().Scale(speed.At(middle)))
	}})
})

// turn rotates the particle over the stretch at so many degrees a second about an axis.
func (p *particle) turn(spin kernel.Vec3) {
	turned := kernel.AxisAngle(spin.Scale(sim.Span(p.b).Mul(p.b.Load(sim.PortReach))))
	p.Set(orientationAttribute, vectorValue(kernel.AxisAngle(p.builtIn(orientationAttribute).vec()).Then(turned).AxisAngle()))
}

var _ = declare("modifier.roll", "Rolling", "Turns each particle as a ball that rolls without slipping. It sets `spin` while the "+
	"particle rests on a surface, and the particle keeps that spin in the air.", func(n *definition) {
	radius := n.float("radius", 0, "The ball's radius.", unit("m"), atLeast(0), slider(0, 1), optional("half the particle's size"))
	normal := n.vector("normal", xyz{}, "Rolls all the time, as if on a surface that faces this way.", optional("that of the surface that it rests on"))
	n.behaves(behavior{watch: func(p *particle) {
		up, reach := p.b.LoadVec(sim.Contact).Unit(), p.b.Load(sim.PortReach)
		if normal.IsSet(p) {
			up = normal.Given(p).SelectVec(normal.At(p).Unit(), up)
		}
		size := radius.Or(p, func() kernel.Float { return p.builtIn(sizeAttribute)[0].MulConst(0.5) })
		seconds := sim.Span(p.b).Mul(reach)
		spin := up.Cross(sim.LoadOffsets(p.b).Moved(reach)).Scale(p.b.Const(180/math.Pi).DivOr(size.Mul(seconds), 0))
		if !p.system.local() {
			// An orientation is within the system's rotation, and the surface is in the world.
			spin = kernel.Euler(p.ownRotation()).Undo(spin)
		}
		p.where(up.Dot(up).Above(0).And(seconds.Above(0))).Set(spinAttribute, vectorValue(spin))
	}})
})

// keepBuiltIns updates those built-in attributes that the system has and that follow the motion.
func (s *system) keepBuiltIns(p *particle) {
	if s.existing(spinAttribute) != nil {
		p.turn(p.builtIn(spinAttribute).vec())
	}
	b := p.b
	if s.keepsHeading() {
		p.keepHeading(p.course(), p.along(b.Load(sim.PortReach)).course())
	}
	began := b.LoadInt(sim.PortBirthStep).Equal(b.LoadInt(sim.PortStep)).Keep(b.Load(sim.PortBirthPhase))
	if s.existing(lastPositionAttribute) != nil {
		p.where(p.phase.LessEq(began)).Set(lastPositionAttribute, vectorValue(p.Position()))
	}
	if s.existing(lastStepAttribute) != nil {
		p.Set(lastStepAttribute, value{p.seconds(b.Load(sim.PortEnd).Sub(began))})
	}
}
