package lower

import (
	"mote/internal/compile/direction"
	"mote/internal/kernel"
	"mote/internal/look"
)

// Strand reads what ribbons and tubes need to know of a particle, in order to join it to others.
type Strand struct{ p *Particle }

// Strand returns the particle's part in a ribbon or a tube.
func (p *Particle) Strand() Strand { return Strand{p} }

// Kept reads an attribute that only some looks make, or gives 0.
func (s Strand) Kept(name string) kernel.Float {
	if s.p.System.Existing(name) == nil {
		return s.p.B.Const(0)
	}
	return s.p.BuiltIn(name)[0]
}

// IsTip reports that the particle only marks where a trail ends.
func (s Strand) IsTip() kernel.Mask { return s.Kept(PlaceAttribute).Below(0) }

// Leg counts the jumps that the particle's emitter made before it. Only particles of one leg are joined.
func (s Strand) Leg() kernel.Float { return s.Kept(LegAttribute) }

// Flags returns the last word of the record's Shape, for a strand that joins ids so far apart.
func (s Strand) Flags(stride kernel.Int) kernel.Int {
	woven := s.p.System.Springs().strandFlags(s.p, stride)
	place := s.Kept(PlaceAttribute).Abs().ToInt().ShiftLeft(look.PlaceShift)
	return woven.Or(s.IsTip().SelectInt(place.Or(s.p.B.Int(look.Tip)), place))
}

// Frame is the particle's frame in the world as a tube's record has it, or 0.
func (s Strand) Frame() kernel.Float {
	packed, space := s.Kept(TangentAttribute), s.p.Space()
	if packed == s.p.B.Const(0) {
		return packed
	}
	own := direction.Unpack(packed).Unit()
	tangent, side := space.DirectionToWorld(own), space.DirectionToWorld(direction.SideAcross(s.Kept(SideAttribute), own))
	if in := s.p.Instance(); in.Live() {
		tangent, side = in.ShownPose().Turn.Apply(tangent), in.ShownPose().Turn.Apply(side)
	}
	return packed.Above(0).Keep(direction.TubeFrame(tangent, side))
}
