package nodes

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("force.gravity", "Gravity", "Accelerates every particle alike, whatever its mass.", func(n *definition) {
	n.SearchWords = "fall weight buoyancy acceleration"
	n.Gizmo = &lower.Gizmo{Aim: "acceleration"}
	acceleration := n.Vector("acceleration", xyz{0, -9.81, 0}, "The pull.", unit("m/s²"))
	n.Behaves(behavior{Accelerate: func(p *particle) kernel.Vec3 { return p.Instance().FromWorld(acceleration.At(p)) }})
})

var _ = declare("force.drag", "Drag", "Slows particles: "+
	"speed decays as e^(-coefficient · t), exactly, at any strength.", func(n *definition) {
	n.SearchWords = "damping friction resistance slow air"
	coefficient := n.Float("coefficient", 1, "A particle at speed v coasts for v / coefficient metres.",
		unit("/s"), atLeast(0), slider(0, 10))
	air := n.Vector("air", xyz{}, "The velocity of the air, which particles settle to.", unit("m/s"))
	n.Behaves(behavior{
		Drag:       coefficient.At,
		Accelerate: func(p *particle) kernel.Vec3 { return p.Instance().FromWorld(air.At(p)).Scale(coefficient.At(p)) },
	})
})

var _ = declare("force.wind", "Wind", "Pushes every particle one way, steadily or in gusts: "+
	"a = force · (1 + pulse · sin(2π · frequency · t)) / mass.", func(n *definition) {
	n.SearchWords = "breeze gust blow flow"
	n.Gizmo = &lower.Gizmo{Aim: "force"}
	force := n.Vector("force", xyz{1, 0, 0}, "The push. Heavy particles yield less.", unit("N"))
	pulse := n.Float("pulse", 0, "How strong the gusts are, as a share of the force.", slider(0, 2))
	frequency := n.Float("frequency", 1, "Gusts a second.", unit("Hz"), atLeast(0), slider(0, 5))
	n.Behaves(behavior{Accelerate: func(p *particle) kernel.Vec3 {
		gust := p.Time().Mul(frequency.At(p)).SinTurns().Mul(pulse.At(p)).AddConst(1)
		return p.Instance().FromWorld(force.At(p)).Scale(gust.Div(p.Mass()))
	}})
})

// attraction declares the inputs of an inverse-square pull.
func attraction(n *definition) (center lower.VectorInput, pull func(p *particle) kernel.Vec3) {
	center = n.Vector("center", xyz{}, "The point that pulls.", unit("m"))
	strength := n.Float("strength", 1, "The acceleration at one metre. Negative pushes away.", unit("m³/s²"), slider(-50, 50))
	softening := n.Float("softening", 0.01, "Tames the pull within about this distance.", unit("m"), atLeast(0), slider(0, 1))
	return center, func(p *particle) kernel.Vec3 {
		toward := center.At(p).Sub(p.Position())
		squared := toward.Dot(toward).Add(softening.At(p).Square())
		return toward.Scale(strength.At(p).DivOr(squared.Mul(squared.Sqrt()), 0))
	}
}

var _ = declare("force.attractor", "Attractor", "Pulls towards a point, as a planet does: "+
	"a = strength · d / (|d|² + softening²)^1.5.", func(n *definition) {
	n.SearchWords = "magnet pull repel repulsor seek"
	n.Gizmo = &lower.Gizmo{Place: "center"}
	_, pull := attraction(n)
	n.Behaves(behavior{Accelerate: pull})
})

var _ = declare("force.pulsar", "Pulsar", "An attractor that pulls and pushes in turn, "+
	"by sin(2π · frequency · t).", func(n *definition) {
	n.SearchWords = "shockwave blast pulse wave"
	n.Gizmo = &lower.Gizmo{Place: "center"}
	_, pull := attraction(n)
	frequency := n.Float("frequency", 1, "Cycles a second.", unit("Hz"), atLeast(0), slider(0, 5))
	n.Behaves(behavior{Accelerate: func(p *particle) kernel.Vec3 {
		return pull(p).Scale(p.Time().Mul(frequency.At(p)).SinTurns())
	}})
})

var _ = declare("force.black_hole", "Black hole", "An attractor that kills whatever comes within its radius, "+
	"however fast.", func(n *definition) {
	n.SearchWords = "sink suck swallow"
	n.Gizmo = &lower.Gizmo{Place: "center", Size: "radius", Outline: look.SphereOutline}
	center, pull := attraction(n)
	radius := n.Float("radius", 0.1, "How near is fatal.", unit("m"), atLeast(0), slider(0, 2))
	n.Behaves(behavior{Accelerate: pull, Trigger: func(p *particle) lower.Trigger {
		size := radius.At(p)
		w := obstacle.Frame{Anchor: center.At}.Path(p, p.B.Const(0))
		p.Guide(look.Outline{Lines: look.SphereOutline}, center.At(p), motion.Stretch(size.Splat()))
		hit, within := contact.Sphere(w, size), w.From.Length().LessEq(size)
		return lower.Killing(within.Not().Keep(hit.When), hit.May.Or(within))
	}})
})

// appliesField makes the node a force whose field the artist may take as an acceleration or as a velocity.
func appliesField(n *definition, field lower.Flow) {
	mode := n.Choice("mode", "An acceleration builds up speed. A velocity carries particles along, on top of their own motion.",
		"acceleration", "velocity")
	n.Behaves(behavior{
		Accelerate: func(p *particle) kernel.Vec3 {
			if mode.At(p) == "velocity" {
				return p.B.Vec(0, 0, 0)
			}
			return field.Velocity(p)
		},
		Flow: func(n *resolve.Node) lower.Flow {
			if mode.Of(n).Text == "velocity" {
				return field
			}
			return lower.Flow{}
		},
	})
}

var _ = declare("force.field", "Formula field", "An acceleration or a velocity given by a formula.", func(n *definition) {
	n.SearchWords = "acceleration custom push"
	formula := formulaSocket(n, "vec(0, 0, 0)", "A vector, such as `vec(-z, 0, x)`.")
	appliesField(n, lower.Flow{Stream: func(p *particle) kernel.Vec3 { return formula.At(p).Vec() }})
})

var _ = declare("force.vortex", "Vortex", "Whirls particles round an axis. At a distance r it has 2 · r · radius / (r² + "+
	"radius²) of its full strength: none on the axis, and all at `radius`.", func(n *definition) {
	n.SearchWords = "swirl tornado whirl orbit twist spiral"
	n.Gizmo = &lower.Gizmo{Place: "center", Aim: "axis", Size: "radius", Outline: look.RingOutline}
	center := n.Vector("center", xyz{}, "Any point on the axis.", unit("m"))
	axis := n.Vector("axis", xyz{0, 1, 0}, "Seen from its tip, the whirl is anticlockwise.")
	strength := n.Float("strength", 5, "Around the axis.", slider(-20, 20))
	pull := n.Float("pull", 0, "Towards the axis.", slider(-20, 20))
	lift := n.Float("lift", 0, "Along the axis.", slider(-20, 20))
	radius := n.Float("radius", 1, "Where it is strongest.", unit("m"), atLeast(0), slider(0, 10))
	// around is the whirl of strength 1.
	around := func(p *particle) motion.Whirl {
		up, core := axis.At(p).UnitOr(p.B.Vec(0, 1, 0)), radius.At(p)
		out := p.Position().Sub(center.At(p)).Across(up)
		return motion.Whirl{Axis: up, Out: out, Rate: core.MulConst(2).DivOr(out.Dot(out).Add(core.Square()), 0)}
	}
	appliesField(n, lower.Flow{
		Whirl: func(p *particle) motion.Whirl {
			w := around(p)
			w.Rate = w.Rate.Mul(strength.At(p))
			return w
		},
		Stream: func(p *particle) kernel.Vec3 {
			w := around(p)
			return w.Axis.Scale(w.Out.Length().Mul(lift.At(p))).Sub(w.Out.Scale(pull.At(p))).Scale(w.Rate)
		},
	})
})

var _ = declare("force.turbulence", "Turbulence", "Curl noise: swirls that never bunch particles up.", func(n *definition) {
	n.SearchWords = "noise curl wiggle flutter"
	strength := n.Float("strength", 1, "The typical push of the largest swirls.", slider(0, 20))
	noise := noiseField(n, 2)
	appliesField(n, lower.Flow{Wander: func(p *particle) kernel.Vec3 {
		curl := func(at kernel.Vec3, seed kernel.Int) value { return wire.FromVec(kernel.Curl(at, seed)) }
		swirls, _ := noise.sumOctaves(p, p.Position(), 0, curl)
		return swirls.Vec().Scale(strength.At(p))
	}})
})
