package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

var _ = declare("event.age", "At age", "Runs actions once, when a particle reaches an age.", func(n *definition) {
	age := n.float("age", 1, "When.", unit("s"), atLeast(0), slider(0, 10))
	actions := n.parts("actions", Action, "What happens then.")
	n.behaves(behavior{trigger: func(p *particle) trigger {
		return p.atAge(age.At(p)).once(p, func(p *particle) { p.run(actions) })
	}})
})

// once lets a trigger fire a single time for each particle.
func (t trigger) once(p *particle, execute func(p *particle)) trigger {
	done := p.note("done")
	waiting := done.get(p).IsZero()
	return trigger{waiting.Select(t.when, p.b.Const(sim.Never)), t.may.And(waiting), func(p *particle, _ *handover) {
		done.set(p, p.b.Const(1))
		execute(p.onlyOnce())
	}}
}

var _ = declare("event.death", "At death", "Runs actions when a particle's lifetime runs out. One that is killed or culled runs none.", func(n *definition) {
	actions := n.parts("actions", Action, "What happens then.")
	n.behaves(behavior{trigger: func(p *particle) trigger {
		t := p.atAge(p.Lifetime())
		t.execute = func(p *particle, _ *handover) { p.onlyOnce().run(actions) }
		return t
	}})
})

var _ = declare("event.condition", "When true", "Runs actions each time that a condition turns true, or at birth if it is true then. "+
	"The moment is found within the step; a condition that comes and goes inside one step is not seen.", func(n *definition) {
	condition := n.boolean("condition", false, "Usually a formula or a comparison.")
	actions := n.parts("actions", Action, "What happens then.")
	n.behaves(behavior{
		trigger: func(p *particle) trigger {
			b, held := p.b, p.note("held")
			now, later := condition.At(p), condition.At(p.along(b.Const(1)))
			quiet := p.where(b.Bool(false))
			_, turns := bisect(b.Const(1), 16, func(share kernel.Float) kernel.Mask { return condition.At(quiet.along(share)) })
			fires := now.Or(later).And(held.get(p).IsZero())
			return trigger{fires.Select(now.Not().Keep(turns), b.Const(sim.Never)), fires, func(p *particle, _ *handover) {
				before := condition.At(p)
				p.run(actions)
				// If the actions made it false, it may turn true again at once.
				held.set(p, condition.At(p).Or(before.Not()).Float())
			}}
		},
		watch: func(p *particle) {
			held, after := p.note("held"), p.along(p.b.Load(sim.PortReach))
			held.set(p.where(p.phase.Less(after.phase).AndNot(condition.At(after))), p.b.Const(0))
		},
	})
})

func killing(when kernel.Float, may kernel.Mask) trigger {
	return trigger{when, may, func(p *particle, _ *handover) { p.Kill() }}
}

// killOnContact kills where a sweep has found the surface, and lets it go on where it has not yet.
func killOnContact(hit contact) trigger {
	return trigger{hit.when, hit.may, func(p *particle, filtered *handover) { p.where(filtered.mask(hit.touches)).Kill() }}
}

var _ = declare("cull.box", "Cull outside box", "Kills particles as they leave a box, and any that are born outside it.", func(n *definition) {
	center := n.vector("center", xyz{}, "Its middle.", unit("m"))
	extent := n.vector("extent", xyz{10, 10, 10}, "The full length of each side.", unit("m"), atLeast(0))
	n.behaves(behavior{trigger: func(p *particle) trigger {
		b, half := p.b, extent.At(p).ScaleConst(0.5)
		w := p.path(turned(center.At, func(*particle) kernel.Vec3 { return b.Vec(0, 0, 0) }, extent.At), b.Const(0))
		p.guide(look.BoxOutline, center.At(p), stretch(extent.At(p)))
		when := half.Sub(w.from.Abs()).ScaleConst(-1).Largest().Above(0).Select(b.Const(0), b.Const(sim.Never))
		for axis := range 3 {
			for _, side := range []float64{1, -1} {
				d := descent{w.from[axis].MulConst(side).Add(half[axis]), w.move[axis].MulConst(side), w.bend[axis].MulConst(side)}
				when = d.dipsBelow(b.Const(0)).Select(d.reaches(b.Const(0)).Min(when), when)
			}
		}
		return killing(when, w.from.Abs().Add(w.move.Abs()).Add(w.bend.Abs()).Sub(half).Largest().Below(0).Not())
	}})
})

var _ = declare("cull.geometry", "Cull on shape", "Kills particles that touch a shape, however fast they are.", func(n *definition) {
	surface := n.part("shape", Shape, "What kills them.")
	radius := n.float("radius", 0, "Each particle counts as a ball of this radius.", unit("m"), atLeast(0), slider(0, 1))
	n.behaves(behavior{motion: true, trigger: func(p *particle) trigger {
		shape, ok := surface.One(p)
		if !ok {
			return never(p)
		}
		hit, _ := shape.sweep(radius.At(p))
		return killOnContact(hit)
	}})
})
