package stream

import (
	"fmt"
	"math"

	"mote/internal/compile/direction"
	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file keeps a trail. The comment on lower.PlaceAttribute explains its legs and tips.

// mostHeads is how many of a sub-emitter's batch have a head. Each is a layer.
const mostHeads = 64

// isTrail reports that strands join the spawned particles in the order of its emissions. A grid's run across each one instead.
func (req *request) isTrail() bool {
	return req.Birth.System.DrawsStrands() && req.Birth.System.Springs() == nil && !req.Birth.InRows()
}

// These name what the parent keeps for the trail.
func (req *request) lengthName() string {
	return fmt.Sprintf("@trail.length.%08x", req.Parent.UseKey)
}
func (req *request) legName() string { return fmt.Sprintf("@trail.leg.%08x", req.Parent.UseKey) }

// length is the number of emissions that the parent has made, or 0 if its trail is not running.
func (req *request) length() kernel.Float {
	return req.Parent.KeptForLook(req.lengthName(), sim.Int, 0)[0]
}

func (req *request) leg() kernel.Float { return req.Parent.Strand().Kept(req.legName()) }

// storeCount writes one of the parent's counts. No force reads them, so it does not count as a change.
func (req *request) storeCount(name string, count kernel.Float, where kernel.Mask) {
	a := req.Parent.System.DeclareDrawn(name, sim.Int, 0)
	a.Changes = true
	a.Store(wire.Value{count}, req.Parent.Active.And(where))
}

// marker follows the parent over the stretch ahead. It returns a function that gives a birth in that stretch its place,
// leg and frame in the trail.
func (req *request) marker(
	reach kernel.Float, offsets sim.Offsets, routeJumped kernel.Mask) func(*lower.Birth, *kernel.Handover, route) {
	if !req.isTrail() {
		return func(*lower.Birth, *kernel.Handover, route) {}
	}
	p, leg := req.Parent, req.leg()
	tangent, side := req.carryFrame(offsets)
	jumped := lower.EmitterJumps(req.Preview(p, p.B.Int(0)), p.Phase, sim.PhaseAt(reach)).Or(routeJumped)
	if jumped != p.B.Bool(false) {
		req.Jump(jumped)
	}
	if leg != p.B.Const(0) {
		req.Birth.System.DeclareDrawn(lower.LegAttribute, sim.Int, 0)
	}
	return func(born *lower.Birth, h *kernel.Handover, way route) {
		earlier := lower.EmitterJumps(born.Begun(), h.Float(p.Phase), born.Phase).Or(way.jumpsBy(born.Phase))
		beyond := h.Mask(jumped).And(earlier)
		born.Kept = map[string]wire.Value{
			lower.PlaceAttribute:   {born.Ordinal.AddConst(1).ToFloat()},
			lower.LegAttribute:     {h.Float(leg).Add(beyond.Float())},
			lower.SideAttribute:    {h.Float(side)},
			lower.TangentAttribute: {h.Float(tangent)},
		}
		req.keepMileage(born, h)
	}
}

// setLength stores a trail's length after a stretch. A leg that has ended stays ended, as there is only one id for its tip.
func (req *request) setLength(length kernel.Float, running kernel.Mask) {
	open := req.Parent.Note("ended").Get(req.Parent).LessEq(req.leg())
	req.storeCount(req.lengthName(), running.And(open).Keep(length), req.Parent.Active)
}

// Jump starts a new leg.
func (req *request) Jump(where kernel.Mask) {
	req.storeCount(req.legName(), req.leg().AddConst(1), where)
}

// end leaves a running trail's end. place, if given, moves the parent to where that is, and returns how many
// emissions on the way there are not yet in the trail's length.
func (req *request) end(where kernel.Mask, place func(born *lower.Birth, h *kernel.Handover) kernel.Float) {
	p, length, leg := req.Parent, req.length(), req.leg()
	ending := where.And(length.Above(0))
	req.Birth.System.DeclareDrawn(lower.PlaceAttribute, sim.Int, 0)
	req.Request(ending.Keep(req.batch(length.ToInt())), func(born *lower.Birth, h *kernel.Handover) {
		born.Phase = born.Parent.Phase
		emitted := h.Float(length)
		if place != nil {
			emitted = emitted.Add(place(born, h))
		} else if p.System.SetsPosition() {
			born.Parent = born.Parent.PlacedAt(h.Vec(routeEnd(p)))
		}
		req.makeTip(born, h.To.LoadInt(sim.PortIndex), emitted, h.Float(leg))
		req.keepMileage(born, h)
	})
	req.storeCount(req.lengthName(), p.B.Const(0), ending)
	p.Note("ended").Set(p.Where(ending), leg.AddConst(1))
}

func (req *request) makeTip(born *lower.Birth, member kernel.Int, length, leg kernel.Float) {
	born.Ordinal, born.Member = length.ToInt(), member
	born.ID = req.firstID(born.Parent, member)
	born.ID.High = born.ID.High.Add(leg.ToInt()).AddConst(1)
	born.Kept = map[string]wire.Value{lower.PlaceAttribute: {length.Neg()}, lower.LegAttribute: {leg}}
}

// carryFrame updates the side that a parent keeps for a trail, and returns the frame for the stretch ahead.
func (req *request) carryFrame(offsets sim.Offsets) (tangent, side kernel.Float) {
	p, span := req.Parent, sim.Span(req.Parent.B)
	if !req.Birth.System.DrawsTubes() {
		return p.B.Const(0), p.B.Const(0)
	}
	req.Birth.System.DeclareDrawn(lower.TangentAttribute, sim.Int, 0)
	req.Birth.System.DeclareDrawn(lower.SideAttribute, sim.Int, 0)
	velocity := span.Above(0).SelectVec(offsets.Move.Scale(span.Inverse()), p.Velocity())
	way, kept := lower.StrandWay(req.Preview(p.Moved(p.Phase, p.Position(), velocity), p.B.Int(0))), p.Note("side")
	kept.Set(p, direction.CarrySide(kept.Get(p), way))
	return direction.PackTangent(way), kept.Get(p)
}

// Target is the system that the trail's particles join.
func (req *request) Target() *lower.System { return req.Birth.System }

// End stops the trail where the parent is.
func (req *request) End(where kernel.Mask) { req.end(where, nil) }

// Heads is the size of an emission if that is fixed, up to mostHeads.
func (req *request) Heads() int {
	batch := req.Parent.B.Extract(req.batch(req.length().ToInt())).Specialise(nil, nil)
	if len(batch.Inputs) > 0 {
		return mostHeads
	}
	return int(min(math.Float32frombits(batch.Eval(nil)[0]), mostHeads))
}

// Head returns the particle that the parent would emit at this moment.
func (req *request) Head(memberParam string) *lower.Particle {
	p, length, born := req.Parent, req.length(), req.Birth
	member := p.B.IntParam(memberParam, 0)
	born.Parent, born.Phase = p, p.Phase
	req.makeTip(&born, member, length, req.leg())
	req.keepHeadMileage(&born)
	head := born.Imagined()
	shown := length.Above(0).And(member.ToFloat().Less(req.batch(length.ToInt()))).AndNot(p.B.LoadMask(sim.PortDead))
	return head.Where(p.Active.And(shown))
}
