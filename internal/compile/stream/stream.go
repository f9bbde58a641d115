// Package stream writes the code that emits along a particle's path, for traces and sub-emitters. It also keeps the
// trail that ribbons and tubes draw through what was emitted.
package stream

import (
	"mote/internal/compile/live"
	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// request is what a stream asks for in one kernel. It implements lower.Trail.
type request struct {
	*lower.SpawnRequest
	measured wire.Value // its odometer at the start of the stretch ahead
}

// Emits makes a node emit along each particle's path. timing is given the parent at the middle of a stretch.
func Emits(
	n *lower.Definition, begin func(p *lower.Particle) (*lower.SpawnRequest, bool),
	timing func(req *lower.SpawnRequest, middle *lower.Particle) lower.Timing,
) {
	n.Behaves(lower.Behavior{
		Watch: func(p *lower.Particle) {
			if spawn, ok := begin(p); ok {
				req := &request{SpawnRequest: spawn}
				req.stream(timing(spawn, spawn.Parent.Along(p.B.Load(sim.PortReach).MulConst(0.5))))
			}
		},
		Trail: func(p *lower.Particle) (lower.Trail, bool) {
			spawn, ok := begin(p)
			req := &request{SpawnRequest: spawn}
			return req, ok && req.isTrail()
		},
	})
}

// travel is the metres that the emitter goes through the world in so many seconds, while its parent makes a move.
func (req *request) travel(parent *lower.Particle, move kernel.Vec3, seconds kernel.Float) kernel.Float {
	riding := parent.B.Vec(0, 0, 0)
	if parent.System.Local() {
		space := parent.Space()
		riding = space.FrameVelocity(parent.Position()).Add(parent.Instance().VelocityAt(space.ToWorld(parent.Position())))
	}
	if req.Birth.Running {
		riding = riding.Add(lower.VelocityAroundParent(req.Preview(parent, parent.B.Int(0))))
	}
	return parent.Space().DirectionToWorld(move).Add(riding.Scale(seconds)).Length()
}

// stream asks for the emissions that fall within the stretch ahead, each at its own point of the path.
// It is the per-particle counterpart of plan.Schedule.
func (req *request) stream(timing lower.Timing) {
	p, b := req.Parent, req.Parent.B
	reach, span := b.Load(sim.PortReach), sim.Span(b)
	way, teleported := routeOf(p)
	jumped := way.jumpsBy(sim.PhaseAt(reach))
	offsets := way.fit(reach, jumped)
	defer req.measure(reach, offsets)()
	before, after := p.Age(), p.Along(reach).Age()
	// Within this of a boundary, in seconds or in emissions, is taken to be on it.
	const timeSlack, countSlack = 2e-6, 2e-4
	stop := timing.Stop.Min(p.Lifetime())
	lastMoment := stop.MulConst(1 - timeSlack).AddConst(-timeSlack)
	now := after.MulConst(1 + timeSlack/4).AddConst(timeSlack / 4)
	if after.IsWide() {
		// A wide age rounds no worse as it grows.
		now = after.AddConst(timeSlack * lower.EpochSeconds / 4)
	}
	open := timing.Start.LessEq(now).And(timing.Start.Less(lastMoment))

	// credit is the rate's integral less what has been emitted. An emission is due while it is not negative.
	credit, emitted, bursts := p.Note("credit"), p.Counter("emitted"), p.Note("bursts")
	from := timing.Start.Sub(before).Narrow().Div(span).AtLeast(0).Min(reach)
	to := stop.Sub(before).Narrow().Div(span).AtLeast(0).Min(reach)
	seconds := span.Mul(to.Sub(from))
	travel := p.MeanAhead(func(p *lower.Particle) kernel.Float {
		return req.travel(p, offsets.Moved(to).Sub(offsets.Moved(from)), seconds)
	})
	gain := timing.Rate.Mul(span).Mul(to.Sub(from)).Add(timing.PerMeter.Mul(travel))
	streaming := open.And(before.Less(lastMoment)).And(timing.Rate.Add(timing.PerMeter).Above(0)).And(gain.IsFinite())
	owed := credit.Get(p)
	slack := after.Less(lastMoment).Select(b.Const(countSlack), b.Const(-countSlack))
	streamed := streaming.Keep(owed.Add(gain).Add(slack).Floor().AddConst(1).AtLeast(0))
	// A particle that speeds up emits by distance faster at the stretch's end than at its start.
	pace := func(share kernel.Float) kernel.Float {
		slope := offsets.Move.Add(offsets.Bend.Scale(share.MulConst(2).AddConst(-1)))
		return timing.PerMeter.Mul(req.travel(p.Along(share), slope, span))
	}
	taper := pace(to).Sub(pace(from)).Mul(b.Const(1).DivOr(pace(to).Add(pace(from)).Add(timing.Rate.Mul(span).MulConst(2)), 0))

	period, burstsBefore := timing.Repeat.AtLeast(plan.ShortestRepeat), bursts.Get(p)
	repeats := timing.Repeat.Above(0).Keep(now.Min(lastMoment).Sub(timing.Start).Div(period).Floor().Narrow())
	burstsDue := open.Keep(repeats.AddConst(1)).Max(burstsBefore)
	bursting := burstsDue.Sub(burstsBefore).Mul(timing.Burst)
	sinceStart := burstsBefore.Mul(period)
	if before.IsWide() {
		sinceStart = kernel.Wide(burstsBefore, b.Const(0)).Mul(period)
	}
	firstBurst := sinceStart.Add(timing.Start).Sub(before).Narrow().DivOr(span, 0)
	firstOrdinal := emitted.Get(p)

	// Declared even if no strand is drawn: a cache recorded with ribbons holds tips, which other renderers must hide.
	req.Birth.System.DeclareDrawn(lower.PlaceAttribute, sim.Int, 0)
	if way.modified && req.isTrail() {
		req.end(teleported.Or(jumped), func(born *lower.Birth, h *kernel.Handover) kernel.Float {
			handed, early := way.handedOver(h, born.Parent), h.Mask(teleported)
			share := early.Not().Keep(handed.beforeJump(h.Float(reach), h.Vec(offsets.Move)))
			follow(born, handed, share)
			born.Parent = born.Parent.PlacedAt(early.SelectVec(h.Vec(routeEnd(p)), born.Parent.Position()))
			// Rounded up: a tip still joins a particle that is a few places short of it.
			return h.Float(streamed).Mul(share.DivOr(h.Float(reach), 0)).Floor().AddConst(2)
		})
		req.Jump(teleported)
	}
	if p.Instance().Moves() && p.System.Local() && !req.Birth.System.Local() && req.isTrail() {
		req.Jump(kernel.Mask(live.Load(b, program.LiveTeleported)).And(p.Phase.IsZero()).And(reach.Above(0)))
	}
	mark := req.marker(reach, offsets, jumped)

	req.Request(bursting.Add(streamed).Mul(timing.Batch), func(born *lower.Birth, h *kernel.Handover) {
		emission, member := h.To.LoadInt(sim.PortIndex).DivMod(h.Float(timing.Batch).ToInt())
		nth := emission.ToFloat()
		inBurst := h.Float(firstBurst).Add(nth.Div(h.Float(timing.Burst)).Floor().Mul(h.Float(period.DivOr(span, 0))))
		due, k := nth.Sub(h.Float(bursting)).Sub(h.Float(owed)).DivOr(h.Float(gain), 0).Saturate(), h.Float(taper)
		tapered := due.MulConst(2).Div(k.OneMinus().Add(k.OneMinus().Square().Add(k.Mul(due).MulConst(4)).AtLeast(0).Sqrt())).Saturate()
		inStream := h.Float(from).Lerp(h.Float(to), tapered)
		share := nth.Less(h.Float(bursting)).Select(inBurst, inStream).AtLeast(0).Min(h.Float(reach))

		handed := way.handedOver(h, born.Parent)
		follow(born, handed, share)
		born.Ordinal, born.Member = h.Integer(firstOrdinal).Add(emission), member
		// Ids follow each other along each member's trail, or else across a grid, as ribbons and faces need.
		apart, along := member, born.Ordinal
		if born.InRows() {
			apart, along = along, apart
		}
		born.ID = req.firstID(born.Parent, apart).Add(along)
		mark(born, h, handed)
	})
	way.advance(reach)
	credit.Set(p, owed.Add(streaming.Keep(gain)).Sub(streamed))
	emitted.Add(p, bursting.Add(streamed).ToInt())
	if timing.Burst != b.Const(0) {
		bursts.Set(p, burstsDue)
	}
	if !req.isTrail() {
		return
	}
	req.setLength(emitted.Get(p).ToFloat(), open.And(timing.Rate.Add(timing.PerMeter).Add(timing.Burst.Mul(timing.Repeat)).Above(0)))
	req.end(lastMoment.LessEq(after), func(born *lower.Birth, h *kernel.Handover) kernel.Float {
		follow(born, way.handedOver(h, born.Parent), h.Float(to))
		return h.To.Const(0)
	})
}

// follow puts a birth at a share of its parent's route.
func follow(birth *lower.Birth, way route, share kernel.Float) {
	birth.Parent = way.parentAt(share)
	birth.Phase = birth.Parent.Phase
}

// firstID is the id from which those of one of a stream's strands follow.
func (req *request) firstID(parent *lower.Particle, strand kernel.Int) kernel.Long {
	return req.BaseID(parent).Add(strand).Mix(parent.B.Int(1))
}

// batch is the number of particles in one of a stream's emissions.
func (req *request) batch(ordinal kernel.Int) kernel.Float {
	if req.Birth.Trace != nil {
		return req.Parent.B.Const(1)
	}
	return lower.EmissionSize(req.Preview(req.Parent, ordinal))
}
