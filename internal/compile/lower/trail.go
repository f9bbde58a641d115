package lower

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// A trail is what a trace or a sub-emitter leaves in a system that draws ribbons or tubes. Its last link goes to a
// tip. While the trail runs, the tip is a head: a record that the parent draws, as if it emitted at that moment.
// When the trail stops, the tip is an end: a particle that only ribbons and tubes see, and that spawns nothing.
//
// A jump divides a strand into legs, which are not joined. A tip's id is the trail's first, plus 2³² times one more
// than its leg.
const (
	// PlaceAttribute counts a trail's particles from 1, and is 0 for all others. A tip's is minus their number.
	PlaceAttribute = "@trail.place"
	// legAttribute counts the jumps that the particle's emitter made before it.
	legAttribute = "@leg"
)

// mostHeads is how many of a sub-emitter's batch have a head. Each is a layer.
const mostHeads = 64

func drawsStrand(renderer *resolve.Node) bool {
	kind := CodeOf(renderer).Draws
	return kind != nil && kind.Strand()
}

func (s *System) drawsStrands() bool {
	return slices.ContainsFunc(SystemInputs.Renderers.Linked(s.Node), drawsStrand)
}

// isTrail reports that strands join the spawned particles in the order of its emissions. A grid's run across each one instead.
func (req *SpawnRequest) isTrail() bool {
	return req.Birth.system.drawsStrands() && req.Birth.system.Springs() == nil && !req.Birth.inRows()
}

// These name what the parent keeps for the trail.
func (req *SpawnRequest) lengthName() string {
	return fmt.Sprintf("@trail.length.%08x", req.Parent.UseKey)
}
func (req *SpawnRequest) legName() string { return fmt.Sprintf("@trail.leg.%08x", req.Parent.UseKey) }

// length is the number of emissions that the parent has made, or 0 if its trail is not running.
func (req *SpawnRequest) length() kernel.Float {
	return req.Parent.keptForLook(req.lengthName(), sim.Int, 0)[0]
}

func (req *SpawnRequest) leg() kernel.Float { return req.Parent.Strand().kept(req.legName()) }

// storeCount writes one of the parent's counts. No force reads them, so it does not count as a change.
func (req *SpawnRequest) storeCount(name string, count kernel.Float, where kernel.Mask) {
	a := req.Parent.System.DeclareDrawn(name, sim.Int, 0)
	a.Changes = true
	a.Store(wire.Value{count}, req.Parent.Active.And(where))
}

// marker follows the parent over the stretch ahead. It returns a function that gives a birth in that stretch its place,
// leg and frame in the trail.
func (req *SpawnRequest) marker(
	reach kernel.Float, offsets sim.Offsets, routeJumped kernel.Mask) func(*Birth, *kernel.Handover, route) {
	if !req.isTrail() {
		return func(*Birth, *kernel.Handover, route) {}
	}
	p, leg := req.Parent, req.leg()
	tangent, side := req.carryFrame(offsets)
	jumped := emitterJumps(req.Preview(p, p.B.Int(0)), p.Phase, sim.PhaseAt(reach)).Or(routeJumped)
	if jumped != p.B.Bool(false) {
		req.jump(jumped)
	}
	if leg != p.B.Const(0) {
		req.Birth.system.DeclareDrawn(legAttribute, sim.Int, 0)
	}
	return func(born *Birth, h *kernel.Handover, way route) {
		earlier := emitterJumps(born.begin(born.Parent.kernelContext), h.Float(p.Phase), born.Phase).Or(way.jumpsBy(born.Phase))
		beyond := h.Mask(jumped).And(earlier)
		born.kept = map[string]wire.Value{
			PlaceAttribute:   {born.Ordinal.AddConst(1).ToFloat()},
			legAttribute:     {h.Float(leg).Add(beyond.Float())},
			sideAttribute:    {h.Float(side)},
			tangentAttribute: {h.Float(tangent)},
		}
		req.keepMileage(born, h)
	}
}

// setLength stores a trail's length after a stretch. A leg that has ended stays ended, as there is only one id for its tip.
func (req *SpawnRequest) setLength(length kernel.Float, running kernel.Mask) {
	open := req.Parent.Note("ended").Get(req.Parent).LessEq(req.leg())
	req.storeCount(req.lengthName(), running.And(open).Keep(length), req.Parent.Active)
}

// jump starts a new leg.
func (req *SpawnRequest) jump(where kernel.Mask) {
	req.storeCount(req.legName(), req.leg().AddConst(1), where)
}

// end leaves a running trail's end. place, if given, moves the parent to where that is, and returns how many
// emissions on the way there are not yet in the trail's length.
func (req *SpawnRequest) end(where kernel.Mask, place func(born *Birth, h *kernel.Handover) kernel.Float) {
	p, length, leg := req.Parent, req.length(), req.leg()
	ending := where.And(length.Above(0))
	req.Birth.system.DeclareDrawn(PlaceAttribute, sim.Int, 0)
	req.Request(ending.Keep(req.batch(length.ToInt())), func(born *Birth, h *kernel.Handover) {
		born.Phase = born.Parent.Phase
		emitted := h.Float(length)
		if place != nil {
			emitted = emitted.Add(place(born, h))
		} else if p.System.setsPosition() {
			born.Parent = born.Parent.placedAt(h.Vec(routeEnd(p)))
		}
		req.makeTip(born, h.To.LoadInt(sim.PortIndex), emitted, h.Float(leg))
		req.keepMileage(born, h)
	})
	req.storeCount(req.lengthName(), p.B.Const(0), ending)
	p.Note("ended").Set(p.Where(ending), leg.AddConst(1))
}

func (req *SpawnRequest) makeTip(born *Birth, member kernel.Int, length, leg kernel.Float) {
	born.Ordinal, born.Member = length.ToInt(), member
	born.ID = req.firstID(born.Parent, member)
	born.ID.High = born.ID.High.Add(leg.ToInt()).AddConst(1)
	born.kept = map[string]wire.Value{PlaceAttribute: {length.Neg()}, legAttribute: {leg}}
}

// trailsOf returns a request for each trail that the active particles leave.
func trailsOf(p *Particle) (trails []*SpawnRequest) {
	own := *p
	own.Node, own.Scope, own.Once = p.System.Node, nil, false
	for _, use := range p.System.streams() {
		if target := p.Compiler.Target(use.Node); target == nil || !target.drawsStrands() {
			continue
		}
		if req, ok := use.stream(use.enter(&own)); ok && req.isTrail() {
			trails = append(trails, req)
		}
	}
	return trails
}

// endTrails ends the active particles' trails where they are.
func endTrails(p *Particle) {
	for _, req := range trailsOf(p) {
		req.end(p.Active, nil)
	}
}

// drawHeads adds a layer for each strand of each of the system's trails.
func (s *System) drawHeads() {
	for i, req := range trailsOf(s.NewParticle(sim.PortEnd)) {
		members := mostHeads
		if batch := req.Parent.B.Extract(req.batch(req.length().ToInt())).Specialise(nil, nil); len(batch.Inputs) == 0 {
			members = int(min(math.Float32frombits(batch.Eval(nil)[0]), mostHeads))
		}
		for _, renderer := range SystemInputs.Renderers.Linked(req.Birth.system.Node) {
			if drawsStrand(renderer) && req.Birth.system.Shows(renderer) && s.Compiler.Budget.Affords(renderer) {
				trailsOf(s.ShownParticle())[i].drawHead(renderer, members)
			}
		}
	}
}

func (req *SpawnRequest) drawHead(renderer *resolve.Node, members int) {
	const memberParam = "#member"
	p, length, born := req.Parent, req.length(), req.Birth
	member := p.B.IntParam(memberParam, 0)
	born.Parent, born.Phase = p, p.Phase
	req.makeTip(&born, member, length, req.leg())
	req.keepHeadMileage(&born)
	head := born.complete(p.kernelContext)
	head.Node, head.Scope, head.DryRun = born.system.Node, nil, true
	head.modify(born.system.Behaviors())
	shown := length.Above(0).And(member.ToFloat().Less(req.batch(length.ToInt()))).AndNot(p.B.LoadMask(sim.PortDead))
	CodeOf(renderer).Renderer(head.Where(p.Active.And(shown)).Entering(renderer))

	family := p.Compiler.family
	layer := family.Layers[len(family.Layers)-1]
	family.Layers = family.Layers[:len(family.Layers)-1]
	layer.Type, layer.Head = p.System.member, true
	for i := range members {
		each := layer
		each.Kernel = layer.Kernel.With(kernel.Param{Key: memberParam, Bits: uint32(i)})
		family.Layers = append(family.Layers, each)
	}
}
