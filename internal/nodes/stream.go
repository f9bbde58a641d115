package nodes

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

var _ = declare("modifier.trace", "Trace", "Leaves motionless copies of the particle along its path, the first at its birth. Copies in its own system leave none.", func(n *definition) {
	n.spawnsInto()
	rate := n.float("rate", 60, "Copies a second.", unit("/s"), atLeast(0), slider(0, 500))
	perMeter := n.float("per_meter", 0, "Further copies for each metre travelled through the world.",
		unit("/m"), atLeast(0), slider(0, 100))
	lifetime := n.float("lifetime", 1, "How long each copy lasts.", unit("s"), atLeast(0), slider(0, 10))
	n.streams(func(p *particle) (*litter, bool) {
		if p.c.target(p.node) == p.system {
			// Copies that left copies would multiply without end.
			p = p.where(placed{origin: p.node}.applies(p).Not())
		}
		l, ok := p.newLitter()
		if !ok {
			return nil, false
		}
		l.birth.trace = &lifetime
		for _, a := range p.system.all() {
			if b, _ := findBuiltIn(a.name); !a.private() && !b.readOnly && !b.motion && a.name != lifetimeAttribute {
				l.birth.inherited = append(l.birth.inherited, a.name)
			}
		}
		return l, true
	}, func(l *litter, middle *particle) cadence {
		b, zero := middle.b, middle.b.Const(0)
		return cadence{l.parent.meanAhead(rate.At), perMeter.At(middle), zero, b.Const(math.Inf(1)), zero, zero, b.Const(1)}
	})
})

var _ = declare("modifier.sub_emitter", "Sub-emitter", "Gives each particle a running emitter of its own, whose `start` and `stop` "+
	"count from the particle's birth.", func(n *definition) {
	n.fires("What each particle carries.")
	n.streams(func(p *particle) (*litter, bool) {
		l, ok := p.newLitter()
		if ok {
			l.birth.running = true
		}
		return l, ok
	}, func(l *litter, middle *particle) cadence {
		p, in := l.parent, &emitterInputs
		first, next := l.preview(middle, p.b.Int(0)), l.preview(middle, p.counter("emitted").get(p))
		rate := p.meanAhead(func(p *particle) kernel.Float { return in.rate.At(l.preview(p, p.b.Int(0))) })
		return cadence{
			rate, in.perMeter.At(first), in.start.At(first), stopTime(first),
			in.burst.At(first), in.repeat.At(first), emissionSize(next),
		}
	})
})

// streams makes the node emit along each particle's path. timing is given the parent at the middle of a stretch.
func (n *definition) streams(begin func(p *particle) (*litter, bool), timing func(l *litter, middle *particle) cadence) {
	n.behaves(behavior{stream: begin, watch: func(p *particle) {
		if l, ok := begin(p); ok {
			l.stream(timing(l, l.parent.along(p.b.Load(sim.PortReach).MulConst(0.5))))
		}
	}})
}

// cadence is a carried emitter's timing over one stretch. Times are the parent's age.
type cadence struct{ rate, perMeter, start, stop, burst, repeat, batch kernel.Float }

// travel is the metres that the emitter goes through the world in so many seconds, while its parent makes a move.
func (l *litter) travel(parent *particle, move kernel.Vec3, seconds kernel.Float) kernel.Float {
	carried := parent.b.Vec(0, 0, 0)
	if parent.system.local() {
		carried = parent.system.dragAt(parent, parent.Position())
	}
	if l.birth.running {
		carried = carried.Add(l.preview(parent, parent.b.Int(0)).velocityAroundParent())
	}
	return parent.directionToWorld(move).Add(carried.Scale(seconds)).Length()
}

// stream asks for the emissions that fall within the stretch ahead, each at its own point of the path.
// It is the per-particle counterpart of plan.Schedule.
func (l *litter) stream(c cadence) {
	p, b := l.parent, l.parent.b
	reach, span := b.Load(sim.PortReach), sim.Span(b)
	way, teleported := p.route()
	jumped := way.jumpsBy(sim.PhaseAt(reach))
	offsets := way.fit(reach, jumped)
	before, after := p.Age(), p.along(reach).Age()
	// Within this of a boundary, in seconds or in emissions, is taken to be on it.
	const timeSlack, countSlack = 2e-6, 2e-4
	stop := c.stop.Min(p.Lifetime())
	lastMoment := stop.MulConst(1 - timeSlack).AddConst(-timeSlack)
	now := after.MulConst(1 + timeSlack/4).AddConst(timeSlack / 4)
	if after.IsWide() {
		// A wide age rounds no worse as it grows.
		now = after.AddConst(timeSlack * epochSeconds / 4)
	}
	open := c.start.LessEq(now).And(c.start.Less(lastMoment))

	// credit is the rate's integral less what has been emitted. An emission is due while it is not negative.
	credit, emitted, bursts := p.note("credit"), p.counter("emitted"), p.note("bursts")
	from, to := c.start.Sub(before).Narrow().Div(span).AtLeast(0).Min(reach), stop.Sub(before).Narrow().Div(span).AtLeast(0).Min(reach)
	seconds := span.Mul(to.Sub(from))
	travel := p.meanAhead(func(p *particle) kernel.Float {
		return l.travel(p, offsets.Moved(to).Sub(offsets.Moved(from)), seconds)
	})
	gain := c.rate.Mul(span).Mul(to.Sub(from)).Add(c.perMeter.Mul(travel))
	streaming := open.And(before.Less(lastMoment)).And(c.rate.Add(c.perMeter).Above(0)).And(gain.IsFinite())
	owed := credit.get(p)
	slack := after.Less(lastMoment).Select(b.Const(countSlack), b.Const(-countSlack))
	streamed := streaming.Keep(owed.Add(gain).Add(slack).Floor().AddConst(1).AtLeast(0))
	// A particle that speeds up emits by distance faster at the stretch's end than at its start.
	pace := func(share kernel.Float) kernel.Float {
		return c.perMeter.Mul(l.travel(p.along(share), offsets.Move.Add(offsets.Bend.Scale(share.MulConst(2).AddConst(-1))), span))
	}
	taper := pace(to).Sub(pace(from)).Mul(b.Const(1).DivOr(pace(to).Add(pace(from)).Add(c.rate.Mul(span).MulConst(2)), 0))

	period, burstsBefore := c.repeat.AtLeast(plan.ShortestRepeat), bursts.get(p)
	burstsDue := open.Keep(c.repeat.Above(0).Keep(now.Min(lastMoment).Sub(c.start).Div(period).Floor().Narrow()).AddConst(1)).Max(burstsBefore)
	bursting := burstsDue.Sub(burstsBefore).Mul(c.burst)
	sinceStart := burstsBefore.Mul(period)
	if before.IsWide() {
		sinceStart = kernel.Wide(burstsBefore, b.Const(0)).Mul(period)
	}
	firstBurst := sinceStart.Add(c.start).Sub(before).Narrow().DivOr(span, 0)
	firstOrdinal := emitted.get(p)

	// Any stream's system has places, so that under any look it can tell the ends that a cache holds.
	l.birth.system.declareDrawn(placeAttribute, sim.Int, 0)
	if way.set && l.isTrail() {
		l.end(teleported.Or(jumped), func(born *birth, h *handover) kernel.Float {
			carried, early := way.carriedBy(h, born.parent), h.mask(teleported)
			share := early.Not().Keep(carried.beforeJump(h.float(reach), h.vec(offsets.Move)))
			born.follow(carried, share)
			born.parent = born.parent.placedAt(early.SelectVec(h.vec(p.routeEnd()), born.parent.Position()))
			// Rounded up: a tip still joins a particle that is a few places short of it.
			return h.float(streamed).Mul(share.DivOr(h.float(reach), 0)).Floor().AddConst(2)
		})
		l.jump(teleported)
	}
	mark := l.marker(reach, offsets, jumped)

	l.request(bursting.Add(streamed).Mul(c.batch), func(born *birth, h *handover) {
		emission, member := h.to.LoadInt(sim.PortIndex).DivMod(h.float(c.batch).ToInt())
		nth := emission.ToFloat()
		inBurst := h.float(firstBurst).Add(nth.Div(h.float(c.burst)).Floor().Mul(h.float(period.DivOr(span, 0))))
		due, k := nth.Sub(h.float(bursting)).Sub(h.float(owed)).DivOr(h.float(gain), 0).Saturate(), h.float(taper)
		tapered := due.MulConst(2).Div(k.OneMinus().Add(k.OneMinus().Square().Add(k.Mul(due).MulConst(4)).AtLeast(0).Sqrt())).Saturate()
		inStream := h.float(from).Lerp(h.float(to), tapered)
		share := nth.Less(h.float(bursting)).Select(inBurst, inStream).AtLeast(0).Min(h.float(reach))

		carried := way.carriedBy(h, born.parent)
		born.follow(carried, share)
		born.ordinal, born.member = h.integer(firstOrdinal).Add(emission), member
		// Ids follow each other along each member's trail, or else across a grid, as ribbons and faces need.
		apart, along := member, born.ordinal
		if born.isGrid() {
			apart, along = along, apart
		}
		born.id = l.firstID(born.parent, apart).Add(along)
		mark(born, h, carried)
	})
	way.advance(reach)
	credit.set(p, owed.Add(streaming.Keep(gain)).Sub(streamed))
	emitted.add(p, bursting.Add(streamed).ToInt())
	if c.burst != b.Const(0) {
		bursts.set(p, burstsDue)
	}
	if !l.isTrail() {
		return
	}
	l.run(emitted.get(p).ToFloat(), open.And(c.rate.Add(c.perMeter).Add(c.burst.Mul(c.repeat)).Above(0)))
	l.end(lastMoment.LessEq(after), func(born *birth, h *handover) kernel.Float {
		born.follow(way.carriedBy(h, born.parent), h.float(to))
		return h.to.Const(0)
	})
}

// follow puts a birth at a share of its parent's route.
func (birth *birth) follow(way route, share kernel.Float) {
	birth.parent = way.at(share)
	birth.phase = birth.parent.phase
}

// firstID is the id from which those of one of a stream's strands follow.
func (l *litter) firstID(parent *particle, strand kernel.Int) kernel.Long {
	return l.family(parent).Add(strand).Mix(parent.b.Int(1))
}

// batch is the number of particles in one of a stream's emissions.
func (l *litter) batch(ordinal kernel.Int) kernel.Float {
	if l.birth.trace != nil {
		return l.parent.b.Const(1)
	}
	return emissionSize(l.preview(l.parent, ordinal))
}
