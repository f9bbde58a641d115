package nodes

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

var _ = declare("event.age", "At age", "Runs actions once, when a particle reaches an age.", func(n *definition) {
	n.SearchWords = "trigger timer delay"
	age := n.Float("age", 1, "When.", unit("s"), atLeast(0), slider(0, 10))
	actions := n.Parts("actions", schema.Action, "What happens then.")
	n.Behaves(behavior{Trigger: func(p *particle) lower.Trigger {
		return p.AtAge(age.At(p)).Once(p, func(p *particle) { p.Run(actions) })
	}})
})

var _ = declare("event.death", "At death", "Runs actions when a particle's lifetime runs out. "+
	"One that is killed or culled runs none.", func(n *definition) {
	n.SearchWords = "trigger die expire end"
	actions := n.Parts("actions", schema.Action, "What happens then.")
	n.Behaves(behavior{Trigger: func(p *particle) lower.Trigger {
		t := p.AtAge(p.Lifetime())
		t.Execute = func(p *particle, _ *kernel.Handover) { p.OnlyOnce().Run(actions) }
		return t
	}})
})

var _ = declare("event.condition", "When true", "Runs actions each time that a condition turns true, or at birth if it is true "+
	"then. The moment is found within the step; a condition that comes and goes inside one step is not seen.", func(n *definition) {
	n.SearchWords = "trigger if when test"
	condition := n.Boolean("condition", false, "Usually a formula or a comparison.")
	actions := n.Parts("actions", schema.Action, "What happens then.")
	n.Behaves(behavior{
		Trigger: func(p *particle) lower.Trigger {
			b, held := p.B, p.Note("held")
			now, later := condition.At(p), condition.At(p.Along(b.Const(1)))
			quiet := p.Where(b.Bool(false))
			_, turns := motion.Bisect(b.Const(1), 16, func(share kernel.Float) kernel.Mask { return condition.At(quiet.Along(share)) })
			fires := now.Or(later).And(held.Get(p).IsZero())
			when := fires.Select(now.Not().Keep(turns), b.Const(sim.Never))
			return lower.Trigger{When: when, May: fires, Execute: func(p *particle, _ *kernel.Handover) {
				before := condition.At(p)
				p.Run(actions)
				// If the actions made it false, it may turn true again at once.
				held.Set(p, condition.At(p).Or(before.Not()).Float())
			}}
		},
		Watch: func(p *particle) {
			held, after := p.Note("held"), p.Along(p.B.Load(sim.PortReach))
			held.Set(p.Where(p.Phase.Less(after.Phase).AndNot(condition.At(after))), p.B.Const(0))
		},
	})
})

// killOnContact kills where a sweep has found the surface, and lets it go on where it has not yet.
func killOnContact(hit contact.Hit) lower.Trigger {
	return lower.Trigger{When: hit.When, May: hit.May, Execute: func(p *particle, filtered *kernel.Handover) {
		p.Where(filtered.Mask(hit.Touches)).Kill()
	}}
}

var _ = declare("cull.box", "Cull outside box", "Kills particles as they leave a box, "+
	"and any that are born outside it.", func(n *definition) {
	n.SearchWords = "kill bounds delete clip"
	n.Gizmo = &lower.Gizmo{Place: "center", Size: "extent", Outline: look.CubeOutline, Reach: halfSide}
	center := n.Vector("center", xyz{}, "Its middle.", unit("m"))
	extent := n.Vector("extent", xyz{10, 10, 10}, "The full length of each side.", unit("m"), atLeast(0))
	n.Behaves(behavior{Sweeps: true, Trigger: func(p *particle) lower.Trigger {
		b, half := p.B, extent.At(p).ScaleConst(0.5)
		w := obstacle.Turned(center.At, func(*particle) kernel.Vec3 { return b.Vec(0, 0, 0) }, extent.At).Path(p, b.Const(0))
		p.Guide(look.Outline{Lines: look.BoxOutline}, center.At(p), motion.Stretch(extent.At(p)))
		when := half.Sub(w.From.Abs()).ScaleConst(-1).Largest().Above(0).Select(b.Const(0), b.Const(sim.Never))
		for axis := range 3 {
			for _, side := range []float64{1, -1} {
				d := contact.Descent{
					Gap:  w.From[axis].MulConst(side).Add(half[axis]),
					Move: w.Move[axis].MulConst(side), Bend: w.Bend[axis].MulConst(side),
				}
				when = d.DipsBelow(b.Const(0)).Select(d.Reaches(b.Const(0)).Min(when), when)
			}
		}
		return lower.Killing(when, w.From.Abs().Add(w.Move.Abs()).Add(w.Bend.Abs()).Sub(half).Largest().Below(0).Not())
	}})
})

var _ = declare("cull.geometry", "Cull on shape", "Kills particles that touch a shape, "+
	"however fast they are.", func(n *definition) {
	n.SearchWords = "kill delete clip"
	surface := n.Part("shape", schema.Shape, "What kills them.")
	radius := n.Float("radius", 0, "Each particle counts as a ball of this radius.", unit("m"), atLeast(0), slider(0, 1))
	n.Behaves(behavior{Motion: true, Sweeps: true, Trigger: func(p *particle) lower.Trigger {
		shape, ok := obstacle.Linked(surface, p)
		if !ok {
			return lower.NoTrigger(p)
		}
		hit, _ := shape.Sweep(radius.At(p))
		return killOnContact(hit)
	}})
})
