package stream

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// route is a parent's way through the rest of its step, as its streams see it. Modifiers act only at the step's end.
// If one sets the position, the route goes through the places where they would put the parent at each moment.
type route struct {
	start    *lower.Particle
	offsets  sim.Offsets // as the forces give them
	modified bool        // a modifier sets the position
	lag      kernel.Vec3 // what modifiers add once a step, which the route spreads over it
}

func routeEnd(p *lower.Particle) (end kernel.Vec3) {
	for axis, name := range lower.RouteEndNotes {
		end[axis] = p.Note(name).Get(p)
	}
	return end
}

// routeOf also reports whether the parent is teleported before the stretch begins.
func routeOf(p *lower.Particle) (r route, teleported kernel.Mask) {
	r = route{start: p, offsets: sim.LoadOffsets(p.B), modified: p.System.SetsPosition(), lag: p.B.Vec(0, 0, 0)}
	if !r.modified {
		return r, p.B.Bool(false)
	}
	begun, recent := p.Note("begun"), p.Note("moved")
	underWay, once := begun.Get(p).Above(0), lower.Modified(p)
	gap := once.Position().Sub(underWay.SelectVec(routeEnd(p), p.Position()))
	// The gap is motion, not a teleport, if the modifiers would add as much again, or did so lately, or if the particle's
	// speed explains it.
	again := lower.Modified(once).Position().Sub(once.Position()).Length()
	usual := again.Max(recent.Get(p)).Add(underWay.Keep(p.Seconds(p.Velocity().Length())))
	teleported = usual.MulConst(motion.JumpMargin).Add(motion.JumpSlack(once.Position())).Less(gap.Length())
	r.lag = teleported.Not().KeepVec(gap)
	recent.Set(p, gap.Length().Max(recent.Get(p).MulConst(0.5)))
	begun.Set(p, p.B.Const(1))
	return r, teleported
}

// handedOver returns the route as a birth's kernel sees it. parent is the parent in that kernel.
func (r route) handedOver(h *kernel.Handover, parent *lower.Particle) route {
	o := r.offsets
	o = sim.Offsets{Move: h.Vec(o.Move), Kick: h.Vec(o.Kick), Bend: h.Vec(o.Bend), Drag: h.Float(o.Drag)}
	return route{start: parent, offsets: o, modified: r.modified, lag: h.Vec(r.lag)}
}

// parentAt returns the parent after a share of the offsets.
func (r route) parentAt(share kernel.Float) *lower.Particle {
	p, end := r.start, r.start.B.Load(sim.PortEnd)
	now := p.AtPhase(p.Phase.Lerp(end, share).Min(end))
	if !r.modified {
		return r.coast(now, share)
	}
	return r.coast(now, share).PlacedAt(r.place(now))
}

// place returns the position on a route that modifiers set. now is the route's start, with only its clock moved.
func (r route) place(now *lower.Particle) kernel.Vec3 {
	share := now.Phase.Sub(r.start.Phase).DivOr(now.B.Load(sim.PortEnd).Sub(r.start.Phase), 1)
	return lower.Modified(r.coast(now, share)).Position().Sub(r.lag.Scale(share.OneMinus()))
}

// coast moves the start by a share of the offsets alone.
func (r route) coast(now *lower.Particle, share kernel.Float) *lower.Particle {
	return now.Moved(now.Phase, now.Position().Add(r.offsets.Moved(share)), now.Velocity().Add(r.offsets.Kicked(share)))
}

// jumpsBy reports whether the route jumps between its start and a phase.
func (r route) jumpsBy(phase kernel.Float) kernel.Mask {
	if !r.modified {
		return r.start.B.Bool(false)
	}
	return lower.JumpsBetween(r.start, r.start.AtPhase(phase), r.place)
}

// beforeJump finds the last share before the route's jump. move is the whole span's, less the jump.
func (r route) beforeJump(reach kernel.Float, move kernel.Vec3) kernel.Float {
	const halvings = 5
	start := r.place(r.start)
	strayed := func(share kernel.Float) kernel.Float {
		return r.parentAt(share).Position().Sub(start).Sub(move.Scale(share)).Length()
	}
	half := strayed(reach).MulConst(0.5)
	before, _ := motion.Bisect(reach, halvings, func(share kernel.Float) kernel.Mask { return half.Less(strayed(share)) })
	return before
}

// fit returns offsets that follow the route for a share of the span. A jump is left out of them.
func (r route) fit(reach kernel.Float, jumped kernel.Mask) sim.Offsets {
	if !r.modified {
		return r.offsets
	}
	p, o := r.start, r.offsets
	from, leaving := p.WithRate(r.place)
	to, arriving := p.AtPhase(sim.PhaseAt(reach)).WithRate(r.place)
	halfway := r.place(p.AtPhase(sim.PhaseAt(reach.MulConst(0.5))))
	perShare := p.B.Const(1).DivOr(reach, 0)
	mean := jumped.SelectVec(leaving.Add(arriving).Scale(sim.Span(p.B).MulConst(0.5)), to.Sub(from).Scale(perShare))
	o.Bend = jumped.Not().KeepVec(to.Sub(halfway).Sub(halfway.Sub(from)).Scale(perShare.Square().MulConst(2)))
	o.Move = mean.Add(o.Bend.Scale(reach.OneMinus()))
	return o
}

// advance notes where the stretch ends.
func (r route) advance(reach kernel.Float) {
	if !r.modified {
		return
	}
	p := r.start
	end, _ := p.AtPhase(sim.PhaseAt(reach)).WithRate(r.place)
	for axis, name := range lower.RouteEndNotes {
		p.Note(name).Set(p, end[axis])
	}
}
