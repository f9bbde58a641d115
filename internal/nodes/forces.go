package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("force.gravity", "Gravity", "Accelerates every particle alike, whatever its mass.", func(n *definition) {
	acceleration := n.vector("acceleration", xyz{0, -9.81, 0}, "The pull.", unit("m/s²"))
	n.behaves(behavior{accelerate: acceleration.At})
})

var _ = declare("force.drag", "Drag", "Slows particles: speed decays as e^(-coefficient · t), exactly, at any strength.", func(n *definition) {
	coefficient := n.float("coefficient", 1, "A particle at speed v coasts for v / coefficient metres.", unit("/s"), atLeast(0), slider(0, 10))
	air := n.vector("air", xyz{}, "The velocity of the air, which particles settle to.", unit("m/s"))
	n.behaves(behavior{
		drag:       coefficient.At,
		accelerate: func(p *particle) kernel.Vec3 { return air.At(p).Scale(coefficient.At(p)) },
	})
})

var _ = declare("force.wind", "Wind", "Pushes every particle one way, steadily or in gusts: "+
	"a = force · (1 + pulse · sin(2π · frequency · t)) / mass.", func(n *definition) {
	force := n.vector("force", xyz{1, 0, 0}, "The push. Heavy particles yield less.", unit("N"))
	pulse := n.float("pulse", 0, "How strong the gusts are, as a share of the force.", slider(0, 2))
	frequency := n.float("frequency", 1, "Gusts a second.", unit("Hz"), atLeast(0), slider(0, 5))
	n.behaves(behavior{accelerate: func(p *particle) kernel.Vec3 {
		gust := p.Time().Mul(frequency.At(p)).SinTurns().Mul(pulse.At(p)).AddConst(1)
		return force.At(p).Scale(gust.Div(p.Mass()))
	}})
})

// attraction declares the inputs of an inverse-square pull.
func attraction(n *definition) (center vectorInput, pull func(p *particle) kernel.Vec3) {
	center = n.vector("center", xyz{}, "The point that pulls.", unit("m"))
	strength := n.float("strength", 1, "The acceleration at one metre. Negative pushes away.", unit("m³/s²"), slider(-50, 50))
	softening := n.float("softening", 0.01, "Tames the pull within about this distance.", unit("m"), atLeast(0), slider(0, 1))
	return center, func(p *particle) kernel.Vec3 {
		toward := center.At(p).Sub(p.Position())
		squared := toward.Dot(toward).Add(softening.At(p).Square())
		return toward.Scale(strength.At(p).DivOr(squared.Mul(squared.Sqrt()), 0))
	}
}

var _ = declare("force.attractor", "Attractor", "Pulls towards a point, as a planet does: a = strength · d / (|d|² + softening²)^1.5.", func(n *definition) {
	_, pull := attraction(n)
	n.behaves(behavior{accelerate: pull})
})

var _ = declare("force.pulsar", "Pulsar", "An attractor that pulls and pushes in turn, by sin(2π · frequency · t).", func(n *definition) {
	_, pull := attraction(n)
	frequency := n.float("frequency", 1, "Cycles a second.", unit("Hz"), atLeast(0), slider(0, 5))
	n.behaves(behavior{accelerate: func(p *particle) kernel.Vec3 {
		return pull(p).Scale(p.Time().Mul(frequency.At(p)).SinTurns())
	}})
})

var _ = declare("force.black_hole", "Black hole", "An attractor that kills whatever comes within its radius, however fast.", func(n *definition) {
	center, pull := attraction(n)
	radius := n.float("radius", 0.1, "How near is fatal.", unit("m"), atLeast(0), slider(0, 2))
	n.behaves(behavior{accelerate: pull, trigger: func(p *particle) trigger {
		size := radius.At(p)
		w := p.path(frame{anchor: center.At}, p.b.Const(0))
		p.guide(look.SphereOutline, center.At(p), stretch(size.Splat()))
		hit, within := hitSphere(w, size), w.from.Length().LessEq(size)
		return killing(within.Not().Keep(hit.when), hit.may.Or(within))
	}})
})

// pushes makes the node a field, which the artist may take as an acceleration or as a velocity.
func (n *definition) pushes(field flow) {
	mode := n.choice("mode", "An acceleration builds up speed. A velocity carries particles along, on top of their own motion.", "acceleration", "velocity")
	n.behaves(behavior{
		accelerate: func(p *particle) kernel.Vec3 {
			if mode.At(p) == "velocity" {
				return p.b.Vec(0, 0, 0)
			}
			return field.velocity(p)
		},
		flow: func(n *node) flow {
			if mode.of(n).Text == "velocity" {
				return field
			}
			return flow{}
		},
	})
}

var _ = declare("force.field", "Formula field", "An acceleration or a velocity given by a formula.", func(n *definition) {
	formula := n.formula("vec(0, 0, 0)", "A vector, such as `vec(-z, 0, x)`.")
	n.pushes(flow{stream: func(p *particle) kernel.Vec3 { return formula.At(p).vec() }})
})

var _ = declare("force.vortex", "Vortex", "Whirls particles round an axis. At a distance r it has 2 · r · radius / (r² + radius²) of its "+
	"full strength: none on the axis, and all at `radius`.", func(n *definition) {
	center := n.vector("center", xyz{}, "Any point on the axis.", unit("m"))
	axis := n.vector("axis", xyz{0, 1, 0}, "Seen from its tip, the whirl is anticlockwise.")
	strength := n.float("strength", 5, "Around the axis.", slider(-20, 20))
	pull := n.float("pull", 0, "Towards the axis.", slider(-20, 20))
	lift := n.float("lift", 0, "Along the axis.", slider(-20, 20))
	radius := n.float("radius", 1, "Where it is strongest.", unit("m"), atLeast(0), slider(0, 10))
	// around is the whirl of strength 1.
	around := func(p *particle) whirl {
		up, core := axis.At(p).UnitOr(p.b.Vec(0, 1, 0)), radius.At(p)
		out := p.Position().Sub(center.At(p)).Across(up)
		return whirl{up, out, core.MulConst(2).DivOr(out.Dot(out).Add(core.Square()), 0)}
	}
	n.pushes(flow{
		whirl: func(p *particle) whirl {
			w := around(p)
			w.rate = w.rate.Mul(strength.At(p))
			return w
		},
		stream: func(p *particle) kernel.Vec3 {
			w := around(p)
			return w.axis.Scale(w.out.Length().Mul(lift.At(p))).Sub(w.out.Scale(pull.At(p))).Scale(w.rate)
		},
	})
})

var _ = declare("force.turbulence", "Turbulence", "Curl noise: swirls that never bunch particles up.", func(n *definition) {
	strength := n.float("strength", 1, "The typical push of the largest swirls.", slider(0, 20))
	noise := noiseField(n, 2)
	n.pushes(flow{wander: func(p *particle) kernel.Vec3 {
		swirls, _ := noise.sum(p, p.Position(), 0, func(at kernel.Vec3, seed kernel.Int) value { return vectorValue(kernel.Curl(at, seed)) })
		return swirls.vec().Scale(strength.At(p))
	}})
})
