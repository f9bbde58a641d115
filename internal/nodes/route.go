package nodes

import (
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// route is a parent's way through the rest of its step, as its streams see it. Modifiers act only at the step's end.
// If one sets the position, the route goes through the places where they would put the parent at each moment.
type route struct {
	start   *particle
	offsets sim.Offsets // as the forces give them
	set     bool        // a modifier sets the position
	lag     kernel.Vec3 // what modifiers add once a step, which the route spreads over it
}

func (s *system) setsPosition() bool {
	return slices.ContainsFunc(s.behaviors(), func(pl placed) bool {
		if pl.node.def.Name != "modifier.set" {
			return false
		}
		name := socket{pl.node.def.Input("attribute")}.of(pl.node).Text
		if full, ok := aliases[name]; ok {
			name = full
		}
		name, _, _ = strings.Cut(name, ".")
		return name == sim.Position
	})
}

// modified returns the particle as its modifiers would leave it now. Nothing is written, and no warning raised.
func (p *particle) modified() *particle {
	trial := p.knowing(nil)
	trial.node, trial.scope, trial.active = p.system.node, nil, p.b.Bool(true)
	trial.unborn, trial.standIn, trial.travelling = true, true, true
	fault := p.b.Int(0)
	if len(p.faults) > 0 {
		fault = p.b.LoadInt(plan.PortFault)
	}
	trial.modify(p.system.behaviors())
	if len(p.faults) > 0 {
		p.b.Store(plan.PortFault, fault)
	}
	return trial
}

// These notes hold where a set route's last stretch ended.
var routeEndNotes = [3]string{"reached.x", "reached.y", "reached.z"}

func (p *particle) routeEnd() (end kernel.Vec3) {
	for axis, name := range routeEndNotes {
		end[axis] = p.note(name).get(p)
	}
	return end
}

// route also reports whether the parent is teleported before the stretch begins.
func (p *particle) route() (r route, teleported kernel.Mask) {
	r = route{start: p, offsets: sim.LoadOffsets(p.b), set: p.system.setsPosition(), lag: p.b.Vec(0, 0, 0)}
	if !r.set {
		return r, p.b.Bool(false)
	}
	begun, recent := p.note("begun"), p.note("moved")
	underWay, once := begun.get(p).Above(0), p.modified()
	gap := once.Position().Sub(underWay.SelectVec(p.routeEnd(), p.Position()))
	// A gap is motion if the modifiers would add as much again, or did so lately, or if the particle's speed explains it.
	again := once.modified().Position().Sub(once.Position()).Length()
	usual := again.Max(recent.get(p)).Add(underWay.Keep(p.seconds(p.Velocity().Length())))
	teleported = usual.MulConst(jumpMargin).Add(jumpSlack(once.Position())).Less(gap.Length())
	r.lag = teleported.Not().KeepVec(gap)
	recent.set(p, gap.Length().Max(recent.get(p).MulConst(0.5)))
	begun.set(p, p.b.Const(1))
	return r, teleported
}

// carriedBy returns the route as a birth's kernel sees it, given the parent there.
func (r route) carriedBy(h *handover, parent *particle) route {
	o := r.offsets
	o = sim.Offsets{Move: h.vec(o.Move), Kick: h.vec(o.Kick), Bend: h.vec(o.Bend), Drag: h.float(o.Drag)}
	return route{start: parent, offsets: o, set: r.set, lag: h.vec(r.lag)}
}

// at returns the parent after a share of the offsets.
func (r route) at(share kernel.Float) *particle {
	p, end := r.start, r.start.b.Load(sim.PortEnd)
	now := p.atPhase(p.phase.Lerp(end, share).Min(end))
	if !r.set {
		return r.coast(now, share)
	}
	return r.coast(now, share).placedAt(r.place(now))
}

func (p *particle) placedAt(position kernel.Vec3) *particle {
	return p.knowing(map[string]value{sim.Position: vectorValue(position)})
}

// place is where a set route is at the time of now, which is its start with the clock moved.
func (r route) place(now *particle) kernel.Vec3 {
	share := now.phase.Sub(r.start.phase).DivOr(now.b.Load(sim.PortEnd).Sub(r.start.phase), 1)
	return r.coast(now, share).modified().Position().Sub(r.lag.Scale(share.OneMinus()))
}

// coast moves the start by a share of the offsets alone.
func (r route) coast(now *particle, share kernel.Float) *particle {
	return now.moved(now.phase, now.Position().Add(r.offsets.Moved(share)), now.Velocity().Add(r.offsets.Kicked(share)))
}

// jumpsBy reports whether the route jumps between its start and a phase.
func (r route) jumpsBy(phase kernel.Float) kernel.Mask {
	if !r.set {
		return r.start.b.Bool(false)
	}
	return r.start.atPhase(phase).jumpsBetween(r.start, r.place)
}

// beforeJump finds the last share before the route's jump. move is the whole span's, less the jump.
func (r route) beforeJump(reach kernel.Float, move kernel.Vec3) kernel.Float {
	const halvings = 5
	start := r.place(r.start)
	strayed := func(share kernel.Float) kernel.Float {
		return r.at(share).Position().Sub(start).Sub(move.Scale(share)).Length()
	}
	half := strayed(reach).MulConst(0.5)
	before, _ := bisect(reach, halvings, func(share kernel.Float) kernel.Mask { return half.Less(strayed(share)) })
	return before
}

// fit returns offsets that follow the route for a share of the span. A jump is left out of them.
func (r route) fit(reach kernel.Float, jumped kernel.Mask) sim.Offsets {
	if !r.set {
		return r.offsets
	}
	p, o := r.start, r.offsets
	from, leaving := p.withRate(r.place)
	to, arriving := p.atPhase(sim.PhaseAt(reach)).withRate(r.place)
	halfway := r.place(p.atPhase(sim.PhaseAt(reach.MulConst(0.5))))
	perShare := p.b.Const(1).DivOr(reach, 0)
	mean := jumped.SelectVec(leaving.Add(arriving).Scale(sim.Span(p.b).MulConst(0.5)), to.Sub(from).Scale(perShare))
	o.Bend = jumped.Not().KeepVec(to.Sub(halfway).Sub(halfway.Sub(from)).Scale(perShare.Square().MulConst(2)))
	o.Move = mean.Add(o.Bend.Scale(reach.OneMinus()))
	return o
}

// advance notes where the stretch ends.
func (r route) advance(reach kernel.Float) {
	if !r.set {
		return
	}
	p := r.start
	end, _ := p.atPhase(sim.PhaseAt(reach)).withRate(r.place)
	for axis, name := range routeEndNotes {
		p.note(name).set(p, end[axis])
	}
}
