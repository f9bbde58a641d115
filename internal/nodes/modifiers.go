package nodes

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

var _ = declare("modifier.set", "Set each step", "Sets an attribute at the end of every step, "+
	"that of the particle's birth included. A new name makes a new attribute.", func(n *definition) {
	n.SearchWords = "assign store write attribute"
	set, target := setter(n)
	n.Behaves(behavior{Modify: set, Sets: target})
})

var _ = declare("modifier.fade_out", "Fade out", "Takes `density` linearly to 0 over the "+
	"last seconds of life.", func(n *definition) {
	n.SearchWords = "alpha opacity dissolve transparency"
	duration := n.Float("duration", 0.5, "How long the fade lasts.", unit("s"), atLeast(0), slider(0, 5))
	n.Behaves(behavior{Modify: func(p *particle) {
		faded, density := p.Note("faded"), p.BuiltIn(schema.DensityAttribute)[0]
		left := p.Lifetime().Sub(p.Age()).DivOr(duration.At(p), 1).Saturate()
		// Last step's fade is undone first, unless an earlier modifier has set the density afresh.
		if p.B.Reads(density, func(port string) bool { return port == schema.DensityAttribute }) {
			density = density.DivOr(faded.Get(p).OneMinus(), 0)
		}
		faded.Set(p, left.OneMinus())
		p.Set(schema.DensityAttribute, value{density.Mul(left.OneMinus().OneMinus())})
	}})
})

var _ = declare("modifier.speed_limit", "Speed limit", "Keeps particles from going faster than a speed.", func(n *definition) {
	n.SearchWords = "clamp terminal velocity maximum"
	speed := n.Float("speed", 5, "The most allowed.", unit("m/s"), atLeast(0), slider(0, 20))
	n.Behaves(behavior{SpeedLimit: speed.At})
})

var _ = declare("modifier.random_velocity", "Random velocity", "Makes each particle wander by a velocity of its own, "+
	"which changes smoothly and is the same at any frame rate.", func(n *definition) {
	n.SearchWords = "jitter brownian shake wander"
	amount := n.Vector("amount", xyz{1, 1, 1}, "The most that is added along each axis, either way.", unit("m/s"))
	frequency := n.Float("frequency", 2, "New directions a second. 0 keeps the first.", unit("Hz"), atLeast(0), slider(0, 20))
	n.Behaves(behavior{Flow: lower.Wandering(func(p *particle) (velocity kernel.Vec3) {
		// Particles start at different points of the beat, or they would all turn together.
		beat := p.Age().Mul(frequency.At(p)).Add(frequency.At(p).Above(0).Keep(p.Random(3)))
		for axis := range velocity {
			draw := func(n kernel.Int) kernel.Float { return p.ID.Hash(p.Salt(uint32(axis))).Add(n).Hash().Unit() }
			count := beat.FloorToInt()
			velocity[axis] = draw(count).Lerp(draw(count.AddConst(1)), beat.Fract().Ease()).MulConst(2).AddConst(-1)
		}
		return velocity.Mul(amount.At(p))
	})})
})

var _ = declare("modifier.spin", "Spin", "Turns each particle's `orientation` at a steady rate. "+
	"A billboard shows the part about Z.", func(n *definition) {
	n.SearchWords = "rotate rotation angular turn"
	speed := n.Float("speed", 90, "How fast, anticlockwise.", unit("°/s"), slider(-720, 720))
	axis := n.Vector("axis", xyz{0, 0, 1}, "What it turns about.")
	n.Behaves(behavior{Watch: func(p *particle) {
		middle := p.Along(p.B.Load(sim.PortReach).MulConst(0.5))
		p.Turn(axis.At(middle).Unit().Scale(speed.At(middle)))
	}})
})

var _ = declare("modifier.roll", "Rolling", "Turns each particle as a ball that rolls without slipping. "+
	"It sets `spin` while the particle rests on a surface, and the particle keeps that spin in the air.", func(n *definition) {
	n.SearchWords = "rotate tumble wheel"
	radius := n.Float("radius", 0, "The ball's radius.", unit("m"), atLeast(0), slider(0, 1), optional("half the particle's size"))
	normal := n.Vector("normal", xyz{}, "Rolls all the time, as if on a surface that faces this way.",
		optional("that of the surface that it rests on"))
	n.Behaves(behavior{Watch: func(p *particle) {
		up, reach := p.B.LoadVec(sim.Contact).Unit(), p.B.Load(sim.PortReach)
		if normal.IsSet(p) {
			up = normal.Given(p).SelectVec(normal.At(p).Unit(), up)
		}
		size := radius.Or(p, func() kernel.Float { return p.BuiltIn(schema.SizeAttribute)[0].MulConst(0.5) })
		seconds := sim.Span(p.B).Mul(reach)
		spin := up.Cross(sim.LoadOffsets(p.B).Moved(reach)).Scale(p.B.Const(180/math.Pi).DivOr(size.Mul(seconds), 0))
		if !p.System.Local() {
			// An orientation is within the system's rotation, and the surface is in the world.
			spin = kernel.Euler(p.Space().OwnRotation()).Undo(p.Instance().FromBirthFrame(spin))
		}
		p.Where(up.Dot(up).Above(0).And(seconds.Above(0))).Set(schema.SpinAttribute, wire.FromVec(spin))
	}})
})
