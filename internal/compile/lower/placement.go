package lower

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

// Placement is a system's transform at one moment.
type Placement struct {
	Origin kernel.Vec3
	Turn   kernel.Mat3
	Scale  kernel.Float
}

// Placement returns the system's transform at the particle's moment.
func (s *System) Placement(p *Particle) Placement {
	q := *p
	q.Node, q.Scope = s.Node, nil
	in := &SystemInputs
	return Placement{in.position.At(&q), kernel.Euler(in.rotation.At(&q)), in.scale.At(&q)}
}

// rotation is the placement's, in degrees about each axis.
func (s *System) rotation(p *Particle) kernel.Vec3 {
	q := *p
	q.Node, q.Scope = s.Node, nil
	return SystemInputs.rotation.At(&q)
}

// Turned reports that the system may have a rotation.
func (s *System) Turned() bool { return s.Node.Inputs[SystemInputs.rotation.Input] != nil }

// These hold a world system's rotation and scale at a particle's birth. Each exists only if it may vary, and is used.
const (
	ownRotationAttribute = "@own.rotation"
	ownScaleAttribute    = "@own.scale"
)

// OwnRotation is the system's rotation that applies to the particle: in world space, that at its birth.
func (p *Particle) OwnRotation() kernel.Vec3 {
	return p.sinceBirth(ownRotationAttribute, SystemInputs.rotation.Input, VectorValue(p.System.rotation(p))).Vec()
}

// OwnScale is as ownRotation.
func (p *Particle) OwnScale() kernel.Float {
	return p.sinceBirth(ownScaleAttribute, SystemInputs.scale.Input, Value{p.System.Placement(p).Scale})[0]
}

// varies reports that a value may differ between times or particles.
func varies(v Value) bool {
	return slices.ContainsFunc(v, func(x kernel.Float) bool { return x.Builder().Reads(x, func(string) bool { return true }) })
}

func (p *Particle) sinceBirth(name string, in *schema.Input, now Value) Value {
	// What a link or a script gives can be steady, and still change with the observer while a preview runs.
	n := p.System.Node
	driven := n.Inputs[in] != nil && len(n.Inputs[in].Links) > 0 || p.System.Compiler.Scripted[[2]string{n.ID, in.Name}] != nil
	if p.System.Local() || !driven && !varies(now) {
		return now
	}
	return p.recall(name, KindOf(now), math.NaN()).With(now, func(kept, now kernel.Float) kernel.Float {
		return kept.IsFinite().Select(kept, now)
	})
}

// Direction takes an offset from the system's frame to the world.
func (t Placement) Direction(v kernel.Vec3) kernel.Vec3 { return t.Turn.Apply(v).Scale(t.Scale) }

// Point takes a point from the system's frame to the world.
func (t Placement) Point(v kernel.Vec3) kernel.Vec3 { return t.Direction(v).Add(t.Origin) }

// Undo takes an offset from the world to the system's frame.
func (t Placement) Undo(v kernel.Vec3) kernel.Vec3 { return t.Turn.Undo(v).Scale(t.Scale.Inverse()) }

// Local reports that the system's particles are stored in its own frame, and move with it.
func (s *System) Local() bool { return SystemInputs.space.Of(s.Node).Text == "local" }

// dragAt is the velocity that the system's own motion gives to a point of its frame.
func (s *System) dragAt(p *Particle, point kernel.Vec3) kernel.Vec3 {
	return p.rateOf(func(p *Particle) kernel.Vec3 { return s.Placement(p).Point(point) })
}

// toWorld converts a point from the space in which the particle's system simulates.
func (p *Particle) toWorld(point kernel.Vec3) kernel.Vec3 {
	if p.System.Local() {
		return p.System.Placement(p).Point(point)
	}
	return point
}

// DirectionToWorld converts an offset from the space in which the particle's system simulates.
func (p *Particle) DirectionToWorld(v kernel.Vec3) kernel.Vec3 {
	if p.System.Local() {
		return p.System.Placement(p).Direction(v)
	}
	return v
}

// WorldVelocity includes the motion of a local system.
func (p *Particle) WorldVelocity() kernel.Vec3 {
	if p.System.Local() {
		return p.DirectionToWorld(p.Velocity()).Add(p.System.dragAt(p, p.Position()))
	}
	return p.Velocity()
}

// fromFrame converts an offset from the system's own frame to the space in which it simulates.
func (p *Particle) fromFrame(v kernel.Vec3) kernel.Vec3 {
	if p.System.Local() {
		return v
	}
	return p.System.Placement(p).Direction(v)
}

// parentPosition is in the space in which the newborn's system simulates.
func (p *Particle) parentPosition() kernel.Vec3 {
	if p.System == p.Parent.System {
		return p.Parent.Position()
	}
	world := p.Parent.toWorld(p.Parent.Position())
	if t := p.System.Placement(p); p.System.Local() {
		return t.Undo(world.Sub(t.Origin))
	}
	return world
}

func (p *Particle) parentVelocity() kernel.Vec3 {
	if p.System == p.Parent.System {
		return p.Parent.Velocity()
	}
	if p.System.Local() {
		return p.System.Placement(p).Undo(p.Parent.WorldVelocity().Sub(p.System.dragAt(p, p.parentPosition())))
	}
	return p.Parent.WorldVelocity()
}
