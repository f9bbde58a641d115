package nodes

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/nearby"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim"
)

var _ = declare("force.seek", "Seek", "Steers each particle to a point, to a place of its own on a mesh, or to the nearest "+
	"particle of another system, and runs actions when it arrives.", func(n *definition) {
	n.SearchWords = "homing missile target chase follow goal gather steer arrive"
	n.Gizmo = &lower.Gizmo{Place: "position"}
	goal := goalSockets(n)
	speed := n.Float("speed", 5, "How fast it goes.", unit("m/s"), atLeast(0), slider(0, 30))
	acceleration := n.Float("acceleration", 20, "How quickly it gains and loses speed.", unit("m/s²"), atLeast(0), slider(0, 100))
	turnRate := n.Float("turn_rate", 360, "The fastest that it turns.", unit("°/s"), atLeast(0), slider(0, 1440))
	strength := n.Float("strength", 1, "Scales the acceleration and the turn rate. At 0 it lets go, and nothing arrives.",
		between(0, 1))
	slowing := n.Float("slowing", 0, "Within this distance it slows down, to rest on the target. 0 keeps its speed.",
		unit("m"), atLeast(0), slider(0, 5))
	radius := n.Float("arrival_radius", 0.1, "It has arrived once it is this near, however fast it is.",
		unit("m"), atLeast(0), slider(0, 2))
	actions := n.Parts("actions", schema.Action, "What happens when it arrives.")
	n.Section("Target", goal.sockets()...)
	n.Section("Steering", speed, acceleration, turnRate, strength)
	n.Section("Arrival", slowing, radius, actions)

	seeks := func(p *particle) kernel.Mask { return goal.exists(p).And(strength.At(p).Above(0)) }
	n.Behaves(behavior{
		Steer: func(p *particle, own kernel.Vec3) kernel.Vec3 {
			span, place := sim.Span(p.B), goal.place(p)
			perSecond := p.B.Const(1).DivOr(span, 0)
			moved := goal.place(p.AtPhase(p.B.Load(sim.PortEnd))).Zip(place, kernel.Float.Change)
			pilot := motion.Pilot{
				Speed: speed.At(p), Acceleration: acceleration.At(p).Mul(strength.At(p)),
				TurnRate: turnRate.At(p).Mul(strength.At(p)), Slowing: slowing.At(p), Radius: radius.At(p),
			}
			target := motion.Target{Offset: place.Sub(p.Position()), Velocity: moved.Scale(perSecond)}
			return seeks(p).KeepVec(pilot.Steer(own, target, span, p.Seconds(p.B.Const(1))).Sub(own).Scale(perSecond))
		},
		Trigger: func(p *particle) lower.Trigger {
			if len(actions.Linked(p.Node)) == 0 {
				return lower.NoTrigger(p)
			}
			arrived, size := p.Note("arrived"), radius.At(p)
			w := obstacle.Frame{Anchor: goal.place, Detached: goal.isParticle(p)}.Path(p, p.B.Const(0))
			hit, within := contact.Sphere(w, size), w.From.Length().LessEq(size)
			waiting := seeks(p).And(arrived.Get(p).IsZero())
			return lower.Trigger{
				When: waiting.Select(within.Not().Keep(hit.When), p.B.Const(sim.Never)), May: waiting.And(hit.May.Or(within)),
				Execute: func(p *particle, _ *kernel.Handover) {
					arrived.Set(p, p.B.Const(1))
					p.Run(actions)
				},
			}
		},
		Watch: func(p *particle) {
			if len(actions.Linked(p.Node)) == 0 {
				return
			}
			// With this margin, a particle that lingers on the edge arrives only once.
			left := radius.At(p).MulConst(2).AddConst(0.01).Less(goal.place(p).Sub(p.Position()).Length())
			p.Note("arrived").Set(p.Where(left.Or(seeks(p).Not())), p.B.Const(0))
		},
	})
})

// goalInputs say what is sought.
type goalInputs struct {
	target             lower.TextInput
	position, rotation lower.VectorInput
	mesh               meshInput
	clip               clipInputs
	scale              lower.FloatInput
	search             nearby.Inputs
}

func goalSockets(n *definition) goalInputs {
	var g goalInputs
	ofMesh, ofSystem := onlyWith("target", "mesh"), onlyWith("target", "system")
	g.target = n.Choice("target", "What it steers to.", "point", "mesh", "system")
	g.position = n.Vector("position", xyz{}, "The point, or the mesh's origin.",
		unit("m"), schema.Places, onlyWith("target", "point", "mesh"))
	g.mesh = meshSocket(n, "sphere")
	g.clip = clipSockets(n, ofMesh)
	ofMesh(g.mesh.Input)
	ofMesh(g.clip.name.Input)
	g.rotation = n.Vector("rotation", xyz{}, "Turns the mesh about X, then Y, then Z.", unit("°"), schema.Places, ofMesh)
	g.scale = n.Float("scale", 1, "Enlarges the mesh about its origin.", atLeast(0), slider(0, 5), schema.Places, ofMesh)
	g.search = nearby.InAnySystem(n, 20, "How far it looks for a particle. With none in sight, it flies on.")
	for _, in := range []*schema.Input{g.search.System.Input, g.search.Radius.Input, g.search.MaxRadius.Input} {
		ofSystem(in)
	}
	return g
}

func (g goalInputs) sockets() []lower.Declared {
	return []lower.Declared{
		g.target, g.position, g.mesh, g.clip.name, g.clip.time, g.rotation, g.scale,
		g.search.System, g.search.Radius, g.search.MaxRadius,
	}
}

func (g goalInputs) isParticle(p *particle) bool { return g.target.At(p) == "system" }

// find looks as at the start of the step, so that all its moments have one target even if the radius is animated.
func (g goalInputs) find(p *particle) nearby.Found { return g.search.Find(p.AtPhase(p.B.Const(0))) }

// exists reports whether the particle has anything to seek.
func (g goalInputs) exists(p *particle) kernel.Mask {
	if g.isParticle(p) {
		return g.find(p).Any
	}
	return p.B.Bool(true)
}

// place returns where the particle's target is, at the particle's moment.
func (g goalInputs) place(p *particle) kernel.Vec3 {
	switch g.target.At(p) {
	case "mesh":
		return kernel.Euler(g.rotation.At(p)).Apply(g.onMesh(p).Scale(g.scale.At(p))).Add(g.position.At(p))
	case "system":
		found := g.find(p)
		return found.Nearest.Add(found.NearestVelocity.Scale(p.Seconds(p.Phase)))
	}
	return g.position.At(p)
}

// onMesh draws the particle's own place on the mesh, uniformly by area.
func (g goalInputs) onMesh(p *particle) kernel.Vec3 {
	spot, ok := pickSpot(p, g.mesh)
	if !ok {
		return p.B.Vec(0, 0, 0)
	}
	track := g.clip.track(p, spot.mesh)
	if track == nil {
		point, _ := spot.atRest()
		return point
	}
	var corners kernel.Mat3
	moment := g.clip.moment(p, track)
	for i, vertex := range spot.vertices() {
		corners[i], _ = moment.Vertex(spot.mesh.Mesh.Rig.Packed(), vertex.ToInt())
	}
	return corners.Apply(spot.weights())
}
