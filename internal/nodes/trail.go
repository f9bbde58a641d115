package nodes

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// A trail is what a trace or a sub-emitter leaves in a system that draws ribbons or tubes. Its last link goes to a
// tip. While the trail runs, the tip is a head: a record that the parent draws, as if it emitted at that moment.
// When the trail stops, the tip is an end: a particle that only ribbons and tubes see, and that spawns nothing.
//
// A jump divides a strand into legs, which are not joined. A tip's id is the trail's first, plus 2³² times one more
// than its leg.
const (
	// placeAttribute counts a trail's particles from 1, and is 0 for all others. A tip's is minus their number.
	placeAttribute = "@trail.place"
	// legAttribute counts the jumps that the particle's emitter made before it.
	legAttribute = "@leg"
)

// mostHeads is how many of a sub-emitter's batch have a head. Each is a layer.
const mostHeads = 64

func drawsStrand(renderer *node) bool {
	return renderer.def.Name == "render.ribbon" || renderer.def.Name == "render.tube"
}

func (s *system) drawsStrands() bool {
	return slices.ContainsFunc(systemInputs.renderers.linked(s.node), drawsStrand)
}

// isTrail reports that strands join the litter in the order of its emissions. A grid's run across each one instead.
func (l *litter) isTrail() bool {
	return l.birth.system.drawsStrands() && l.birth.system.weaving() == nil && !l.birth.isGrid()
}

// recalled reads an attribute that only some looks make, or 0.
func (p *particle) recalled(name string) kernel.Float {
	if p.system.existing(name) == nil {
		return p.b.Const(0)
	}
	return p.builtIn(name)[0]
}

func (p *particle) isTip() kernel.Mask { return p.recalled(placeAttribute).Below(0) }

// These name what a parent keeps for the trail in hand.
func (p *particle) lengthName() string { return fmt.Sprintf("@trail.length.%08x", p.site) }
func (p *particle) legName() string    { return fmt.Sprintf("@trail.leg.%08x", p.site) }

// length is the number of emissions that the parent has made, or 0 if its trail is not running.
func (l *litter) length() kernel.Float { return l.parent.recall(l.parent.lengthName(), sim.Int, 0)[0] }

func (l *litter) leg() kernel.Float { return l.parent.recalled(l.parent.legName()) }

// keep writes one of the parent's counts. No force reads them, so it does not count as a change.
func (l *litter) keep(name string, count kernel.Float, where kernel.Mask) {
	a := l.parent.system.declareDrawn(name, sim.Int, 0)
	a.changes = true
	a.store(value{count}, l.parent.active.And(where))
}

// marker follows the parent over the stretch ahead. It returns what gives a birth in that stretch its part in the trail.
func (l *litter) marker(reach kernel.Float, offsets sim.Offsets, routeJumped kernel.Mask) func(*birth, *handover, route) {
	if !l.isTrail() {
		return func(*birth, *handover, route) {}
	}
	p, leg := l.parent, l.leg()
	tangent, side := l.carryFrame(offsets)
	jumped := l.preview(p, p.b.Int(0)).emitterJumps(p.phase, sim.PhaseAt(reach)).Or(routeJumped)
	if jumped != p.b.Bool(false) {
		l.jump(jumped)
	}
	if leg != p.b.Const(0) {
		l.birth.system.declareDrawn(legAttribute, sim.Int, 0)
	}
	return func(born *birth, h *handover, way route) {
		earlier := born.begin(born.parent.stage).emitterJumps(h.float(p.phase), born.phase).Or(way.jumpsBy(born.phase))
		beyond := h.mask(jumped).And(earlier)
		born.kept = map[string]value{
			placeAttribute:   {born.ordinal.AddConst(1).ToFloat()},
			legAttribute:     {h.float(leg).Add(beyond.Float())},
			sideAttribute:    {h.float(side)},
			tangentAttribute: {h.float(tangent)},
		}
	}
}

// run notes a trail's length after a stretch. A leg that has ended stays so, as there is only one id for its tip.
func (l *litter) run(length kernel.Float, running kernel.Mask) {
	open := l.parent.note("ended").get(l.parent).LessEq(l.leg())
	l.keep(l.parent.lengthName(), running.And(open).Keep(length), l.parent.active)
}

// jump starts a new leg.
func (l *litter) jump(where kernel.Mask) { l.keep(l.parent.legName(), l.leg().AddConst(1), where) }

// end leaves a running trail's end. place, if given, moves the parent to where that is, and returns how many
// emissions on the way there are not yet in the trail's length.
func (l *litter) end(where kernel.Mask, place func(born *birth, h *handover) kernel.Float) {
	p, length, leg := l.parent, l.length(), l.leg()
	ending := where.And(length.Above(0))
	l.birth.system.declareDrawn(placeAttribute, sim.Int, 0)
	l.request(ending.Keep(l.batch(length.ToInt())), func(born *birth, h *handover) {
		born.phase = born.parent.phase
		emitted := h.float(length)
		if place != nil {
			emitted = emitted.Add(place(born, h))
		} else if p.system.setsPosition() {
			born.parent = born.parent.placedAt(h.vec(p.routeEnd()))
		}
		l.makeTip(born, h.to.LoadInt(sim.PortIndex), emitted, h.float(leg))
	})
	l.keep(p.lengthName(), p.b.Const(0), ending)
	p.note("ended").set(p.where(ending), leg.AddConst(1))
}

func (l *litter) makeTip(born *birth, member kernel.Int, length, leg kernel.Float) {
	born.ordinal, born.member = length.ToInt(), member
	born.id = l.firstID(born.parent, member)
	born.id.High = born.id.High.Add(leg.ToInt()).AddConst(1)
	born.kept = map[string]value{placeAttribute: {length.Neg()}, legAttribute: {leg}}
}

// trails returns those that the active particles leave.
func (p *particle) trails() (trails []*litter) {
	own := *p
	own.node, own.scope, own.once = p.system.node, nil, false
	for _, pl := range p.system.streams() {
		if target := p.c.target(pl.node); target == nil || !target.drawsStrands() {
			continue
		}
		if l, ok := pl.stream(pl.enter(&own)); ok && l.isTrail() {
			trails = append(trails, l)
		}
	}
	return trails
}

// endTrails ends the active particles' trails where they are.
func (p *particle) endTrails() {
	for _, l := range p.trails() {
		l.end(p.active, nil)
	}
}

// drawHeads adds a layer for each strand of each of the system's trails.
func (s *system) drawHeads() {
	for i, l := range s.newParticle(sim.PortEnd).trails() {
		members := mostHeads
		if batch := l.parent.b.Extract(l.batch(l.length().ToInt())).Specialise(nil, nil); len(batch.Inputs) == 0 {
			members = int(min(math.Float32frombits(batch.Eval(nil)[0]), mostHeads))
		}
		for _, renderer := range systemInputs.renderers.linked(l.birth.system.node) {
			if drawsStrand(renderer) && l.birth.system.shows(renderer) && s.c.affords(renderer) {
				s.newParticle(sim.PortEnd).trails()[i].drawHead(renderer, members)
			}
		}
	}
}

func (l *litter) drawHead(renderer *node, members int) {
	const memberParam = "#member"
	p, length, born := l.parent, l.length(), l.birth
	member := p.b.IntParam(memberParam, 0)
	born.parent, born.phase = p, p.phase
	l.makeTip(&born, member, length, l.leg())
	head := born.complete(p.stage)
	head.node, head.scope, head.standIn = born.system.node, nil, true
	head.modify(born.system.behaviors())
	shown := length.Above(0).And(member.ToFloat().Less(l.batch(length.ToInt()))).AndNot(p.b.LoadMask(sim.PortDead))
	renderer.def.renderer(head.where(p.active.And(shown)).entering(renderer))

	family := p.c.family
	layer := family.layers[len(family.layers)-1]
	family.layers = family.layers[:len(family.layers)-1]
	layer.Type, layer.Head = p.system.member, true
	for i := range members {
		each := layer
		each.Kernel = layer.Kernel.With(kernel.Param{Key: memberParam, Bits: uint32(i)})
		family.layers = append(family.layers, each)
	}
}

// styledLayers gives, for each layer, the one that its records belong to. A head's are of the strands that it leads.
func styledLayers(layers []drawnLayer) []int {
	strands, styled := map[[2]string]int{}, make([]int, len(layers))
	for i, layer := range layers {
		styled[i] = i
		if !layer.Head {
			strands[[2]string{layer.system, layer.renderer}] = i
		}
	}
	for i, layer := range layers {
		if layer.Head {
			styled[i] = strands[[2]string{layer.system, layer.renderer}]
		}
	}
	return styled
}

// trailFlags are the particle's part of the last word of a strand's Shape.
func (p *particle) trailFlags() kernel.Int {
	place := p.recalled(placeAttribute).Abs().ToInt().ShiftLeft(look.PlaceShift)
	return p.isTip().SelectInt(place.Or(p.b.Int(look.Tip)), place)
}
