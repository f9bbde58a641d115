package nodes

import (
	"mote/internal/compile/nearby"
	"mote/internal/kernel"
)

var _ = declare("force.flock", "Flock", "Makes particles fly together, as birds or fish do. Each keeps clear of its "+
	"neighbours, matches their velocity and heads for their middle.", func(n *definition) {
	n.SearchWords = "boids swarm birds fish school herd murmuration"
	search := nearby.InOwnSystem(n, 1, "How far each one sees. They keep a little under half of this apart.")
	separation := n.Float("separation", 1, "How hard it keeps clear of them.", atLeast(0), slider(0, 5))
	alignment := n.Float("alignment", 1, "How quickly it matches their velocity.", atLeast(0), slider(0, 5))
	cohesion := n.Float("cohesion", 1, "How hard it heads for their middle.", atLeast(0), slider(0, 5))
	speed := n.Float("speed", 3, "The speed that it returns to.", unit("m/s"), atLeast(0), slider(0, 20))
	n.Behaves(behavior{Steer: func(p *particle, own kernel.Vec3) kernel.Vec3 {
		found := search.Find(p)
		flock := nearby.Flock{Separation: separation.At(p), Alignment: alignment.At(p), Cohesion: cohesion.At(p), Speed: speed.At(p)}
		return flock.Acceleration(found, memberOfCrowd(p), own)
	}})
})

var _ = declare("force.fluid", "Fluid", "Keeps particles apart and makes them cling together, so that they pour, "+
	"splash and pool as a liquid does.", func(n *definition) {
	n.SearchWords = "liquid water pressure sph viscosity surface tension separate repel"
	search := nearby.InOwnSystem(n, 0.2, "How far each one reaches. They settle about two thirds of this apart.")
	stiffness := n.Float("stiffness", 1, "How hard it is to squeeze. 1 is the most that is stable at 60 steps a second, "+
		"and 4 at 120.", atLeast(0), slider(0, 4))
	cohesion := n.Float("cohesion", 0.5, "From a spray that spreads thin to drops that bead.", between(0, 1))
	viscosity := n.Float("viscosity", 10, "How quickly neighbours take on one velocity: about 5 for water, and 60 for honey.",
		unit("/s"), atLeast(0), slider(0, 60))
	n.Behaves(behavior{
		Steer: func(p *particle, _ kernel.Vec3) kernel.Vec3 {
			fluid := nearby.Fluid{Stiffness: stiffness.At(p), Cohesion: cohesion.At(p), Viscosity: viscosity.At(p)}
			return fluid.Acceleration(search.Find(p), memberOfCrowd(p))
		},
		Stiff: func(p *particle) kernel.Mask { return search.Find(p).Any },
	})
})

func memberOfCrowd(p *particle) nearby.Member {
	whim := kernel.Vec3{p.Random(0), p.Random(1), p.Random(2)}.Sub(p.B.Vec(0.5, 0.5, 0.5))
	return nearby.Member{Velocity: p.Velocity(), Whim: whim.Unit(), Step: p.Seconds(p.B.Const(1))}
}
