package lower

import (
	"slices"

	"mote/internal/compile/direction"
	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
)

// A tube's particle keeps a frame from its birth: two packed directions, either of which may be 0. The tube takes the
// frame of its oldest particle, and turns it by the least angle to where the tube now points. So it does not roll as it
// bends within a plane, or as its particles die.
const (
	// TangentAttribute is the way that the strand ran.
	TangentAttribute = "@tangent"
	// SideAttribute lies across that. The emitter carries it along by the least turn.
	SideAttribute = "@side"
)

// DrawsTubes reports whether one of its renderers is a tube.
func (s *System) DrawsTubes() bool {
	return slices.ContainsFunc(SystemInputs.Renderers.Linked(s.Node), func(n *resolve.Node) bool {
		kind := CodeOf(n).Draws
		return kind != nil && *kind == look.Tube
	})
}

// StrandWay is the way from older particles to a particle to be, at any length, in the space in which its system simulates.
func StrandWay(p *Particle) kernel.Vec3 {
	if p.Birth.Trace != nil {
		return p.Space().parentVelocity()
	}
	b, in := p.B, &EmitterInputs
	turned := func(v kernel.Vec3) kernel.Vec3 { return p.Space().fromFrame(kernel.Euler(in.rotation.At(p)).Apply(v)) }
	if line := p.Birth.line(); line != nil {
		return turned(line.Way(p))
	}
	if p.Birth.isGrid() {
		counts := CodeOf(p.Birth.Emitter).Emitter.Grid.Counts(p)
		return turned(counts[0].Above(1).SelectVec(b.Vec(1, 0, 0), counts[1].Above(1).SelectVec(b.Vec(0, 1, 0), b.Vec(0, 0, 1))))
	}
	way := strandGrowth(p)
	if wire.FromVec(way).Varies() {
		return way
	}
	// Nothing moves yet, so only forces will stretch this strand. They mostly act in the XY plane, so the guess lies in that
	// plane, in a direction that they are unlikely to oppose exactly.
	return direction.IsMoving(way).SelectVec(way, b.Vec(-0.6, 0.8, 0))
}
