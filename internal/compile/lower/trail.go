package lower

import (
	"slices"

	"mote/internal/compile/resolve"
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
	// LegAttribute counts the jumps that the particle's emitter made before it.
	LegAttribute = "@leg"
)

func drawsStrand(renderer *resolve.Node) bool {
	kind := CodeOf(renderer).Draws
	return kind != nil && kind.Strand()
}

// DrawsStrands reports whether one of its renderers is a ribbon or a tube.
func (s *System) DrawsStrands() bool {
	return slices.ContainsFunc(SystemInputs.Renderers.Linked(s.Node), drawsStrand)
}

// Trail is the one that each active particle leaves by one behaviour. Package stream implements it.
type Trail interface {
	// Target is the system that its particles join.
	Target() *System
	// End stops it where the parent is.
	End(where kernel.Mask)
	// Jump starts a new leg.
	Jump(where kernel.Mask)
	// Heads is the number of its strands that have a head.
	Heads() int
	// Head returns that of the strand whose number a param gives. It is active while the strand runs.
	Head(memberParam string) *Particle
}

// trailsOf returns each trail that the active particles leave.
func trailsOf(p *Particle) (trails []Trail) {
	own := *p
	own.Node, own.Scope, own.Once = p.System.Node, nil, false
	for _, use := range p.System.streams() {
		if target := p.Compiler.Target(use.Node); target == nil || !target.DrawsStrands() {
			continue
		}
		if trail, ok := use.Trail(use.Enter(&own)); ok {
			trails = append(trails, trail)
		}
	}
	return trails
}

// endTrails ends the active particles' trails where they are.
func endTrails(p *Particle) {
	for _, trail := range trailsOf(p) {
		trail.End(p.Active)
	}
}

// teleport ends the active particles' trails, and starts new legs.
func teleport(p *Particle) {
	for _, trail := range trailsOf(p) {
		trail.End(p.Active)
		trail.Jump(p.Active)
	}
}

// drawHeads adds a layer for each strand of each of the system's trails.
func (s *System) drawHeads() {
	for i, trail := range trailsOf(s.NewParticle(sim.PortEnd)) {
		members, target := trail.Heads(), trail.Target()
		for _, renderer := range SystemInputs.Renderers.Linked(target.Node) {
			if drawsStrand(renderer) && target.Shows(renderer) && s.Compiler.Budget.Affords(renderer) {
				s.drawHead(trailsOf(s.ShownParticle())[i], renderer, members)
			}
		}
	}
}

func (s *System) drawHead(trail Trail, renderer *resolve.Node, members int) {
	const memberParam = "#member"
	CodeOf(renderer).Renderer(trail.Head(memberParam).Entering(renderer))

	family := s.Compiler.family
	layer := family.Layers[len(family.Layers)-1]
	family.Layers = family.Layers[:len(family.Layers)-1]
	layer.Type, layer.Head = s.member, true
	for i := range members {
		each := layer
		each.Kernel = layer.Kernel.With(kernel.Param{Key: memberParam, Bits: uint32(i)})
		family.Layers = append(family.Layers, each)
	}
}
