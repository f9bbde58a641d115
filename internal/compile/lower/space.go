package lower

import (
	"math"

	"mote/internal/compile/motion"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// Space converts between a particle's coordinates, its system's own frame and the world, at the particle's moment.
// A system in local space stores its particles in its own frame, and one in world space stores them in the world.
type Space struct{ p *Particle }

// Space returns that in which the particle's system simulates.
func (p *Particle) Space() Space { return Space{p} }

// Local reports that the system's particles are stored in its own frame, and move with it.
func (s *System) Local() bool { return SystemInputs.space.Of(s.Node).Text == "local" }

// Turned reports that the system may have a rotation.
func (s *System) Turned() bool { return s.Node.Inputs[SystemInputs.rotation.Input] != nil }

// atSystem returns the particle with the system as its current node.
func (s Space) atSystem() *Particle {
	q := *s.p
	q.Node, q.Scope = s.p.System.Node, nil
	return &q
}

// Transform takes the system's own frame to the world.
func (s Space) Transform() motion.Transform {
	q, in := s.atSystem(), &SystemInputs
	return motion.Transform{Origin: in.position.At(q), Turn: kernel.Euler(in.rotation.At(q)), Scale: in.scale.At(q)}
}

// rotation is the transform's, in degrees about each axis.
func (s Space) rotation() kernel.Vec3 { return SystemInputs.rotation.At(s.atSystem()) }

// These hold a world system's rotation and scale at a particle's birth. Each exists only if it may vary, and is used.
const (
	ownRotationAttribute = "@own.rotation"
	ownScaleAttribute    = "@own.scale"
)

// OwnRotation is the system's rotation that applies to the particle: in world space, that at its birth.
func (s Space) OwnRotation() kernel.Vec3 {
	return s.sinceBirth(ownRotationAttribute, SystemInputs.rotation.Input, wire.FromVec(s.rotation())).Vec()
}

// OwnScale is the system's scale that applies to the particle, in the same way.
func (s Space) OwnScale() kernel.Float {
	return s.sinceBirth(ownScaleAttribute, SystemInputs.scale.Input, wire.Value{s.Transform().Scale})[0]
}

func (s Space) sinceBirth(name string, in *schema.Input, now wire.Value) wire.Value {
	// A linked or scripted value may look constant, yet change when the observer moves during a preview.
	n := s.p.System.Node
	driven := n.Inputs[in] != nil && len(n.Inputs[in].Links) > 0 || s.p.Compiler.Scripted[[2]string{n.ID, in.Name}] != nil
	if s.p.System.Local() || !driven && !now.Varies() {
		return now
	}
	return s.p.KeptForLook(name, now.Kind(), math.NaN()).With(now, func(kept, now kernel.Float) kernel.Float {
		return kept.IsFinite().Select(kept, now)
	})
}

// FrameVelocity is the velocity that the system's own motion gives to a point of its frame.
func (s Space) FrameVelocity(point kernel.Vec3) kernel.Vec3 {
	return s.p.rateOf(func(p *Particle) kernel.Vec3 { return p.Space().Transform().Point(point) })
}

// ToWorld converts a point of the space.
func (s Space) ToWorld(point kernel.Vec3) kernel.Vec3 {
	if s.p.System.Local() {
		return s.Transform().Point(point)
	}
	return point
}

// FromWorld converts a point to the space.
func (s Space) FromWorld(point kernel.Vec3) kernel.Vec3 {
	if t := s.Transform(); s.p.System.Local() {
		return t.Undo(point.Sub(t.Origin))
	}
	return point
}

// DirectionToWorld converts an offset of the space.
func (s Space) DirectionToWorld(v kernel.Vec3) kernel.Vec3 {
	if s.p.System.Local() {
		return s.Transform().Direction(v)
	}
	return v
}

// WorldVelocity is the particle's, with the motion of a local system.
func (s Space) WorldVelocity() kernel.Vec3 {
	if s.p.System.Local() {
		return s.DirectionToWorld(s.p.Velocity()).Add(s.FrameVelocity(s.p.Position()))
	}
	return s.p.Velocity()
}

// fromFrame converts an offset from the system's own frame to the space.
func (s Space) fromFrame(v kernel.Vec3) kernel.Vec3 {
	if s.p.System.Local() {
		return v
	}
	return s.Transform().Direction(v)
}

// parentPosition is that of a newborn's parent, in the newborn's space.
func (s Space) parentPosition() kernel.Vec3 {
	parent := s.p.Parent
	if s.p.System == parent.System {
		return parent.Position()
	}
	return s.FromWorld(parent.Space().ToWorld(parent.Position()))
}

func (s Space) parentVelocity() kernel.Vec3 {
	parent := s.p.Parent
	if s.p.System == parent.System {
		return parent.Velocity()
	}
	if s.p.System.Local() {
		return s.Transform().Undo(parent.Space().WorldVelocity().Sub(s.FrameVelocity(s.parentPosition())))
	}
	return parent.Space().WorldVelocity()
}

// placeBirth converts a place like an emitter's to the newborn's space. That is relative to its parent, if it has one.
func (s Space) placeBirth(place kernel.Vec3) kernel.Vec3 {
	offset := s.fromFrame(place)
	switch {
	case s.p.Parent != nil:
		return s.parentPosition().Add(offset)
	case s.p.System.Local():
		return offset
	}
	return s.Transform().Origin.Add(offset)
}
