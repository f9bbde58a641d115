package nodes

import (
	"math"
	"slices"

	"mote/internal/kernel"
)

// placement is a system's transform at one moment.
type placement struct {
	origin kernel.Vec3
	turn   kernel.Mat3
	scale  kernel.Float
}

func (s *system) placement(p *particle) placement {
	q := *p
	q.node, q.scope = s.node, nil
	in := &systemInputs
	return placement{in.position.At(&q), kernel.Euler(in.rotation.At(&q)), in.scale.At(&q)}
}

// rotation is the placement's, in degrees about each axis.
func (s *system) rotation(p *particle) kernel.Vec3 {
	q := *p
	q.node, q.scope = s.node, nil
	return systemInputs.rotation.At(&q)
}

// turned reports that the system may have a rotation.
func (s *system) turned() bool { return s.node.inputs[systemInputs.rotation.Input] != nil }

// These hold a world system's rotation and scale at a particle's birth. Each exists only if it may vary, and is used.
const (
	ownRotationAttribute = "@own.rotation"
	ownScaleAttribute    = "@own.scale"
)

// ownRotation is the system's rotation that applies to the particle: in world space, that at its birth.
func (p *particle) ownRotation() kernel.Vec3 {
	return p.sinceBirth(ownRotationAttribute, systemInputs.rotation.Input, vectorValue(p.system.rotation(p))).vec()
}

// ownScale is as ownRotation.
func (p *particle) ownScale() kernel.Float {
	return p.sinceBirth(ownScaleAttribute, systemInputs.scale.Input, value{p.system.placement(p).scale})[0]
}

// varies reports that a value may differ between times or particles.
func varies(v value) bool {
	return slices.ContainsFunc(v, func(x kernel.Float) bool { return x.Builder().Reads(x, func(string) bool { return true }) })
}

func (p *particle) sinceBirth(name string, in *Input, now value) value {
	// What a link or a script gives can be steady, and still change with the observer while a preview runs.
	n := p.system.node
	driven := n.inputs[in] != nil && len(n.inputs[in].links) > 0 || p.system.c.scripted[[2]string{n.id, in.Name}] != nil
	if p.system.local() || !driven && !varies(now) {
		return now
	}
	return p.recall(name, kindOf(now), math.NaN()).with(now, func(kept, now kernel.Float) kernel.Float {
		return kept.IsFinite().Select(kept, now)
	})
}

func (t placement) direction(v kernel.Vec3) kernel.Vec3 { return t.turn.Apply(v).Scale(t.scale) }
func (t placement) point(v kernel.Vec3) kernel.Vec3     { return t.direction(v).Add(t.origin) }
func (t placement) undo(v kernel.Vec3) kernel.Vec3      { return t.turn.Undo(v).Scale(t.scale.Inverse()) }

// local reports that the system's particles are stored in its own frame, and move with it.
func (s *system) local() bool { return systemInputs.space.of(s.node).Text == "local" }

// dragAt is the velocity that the system's own motion gives to a point of its frame.
func (s *system) dragAt(p *particle, point kernel.Vec3) kernel.Vec3 {
	return p.rateOf(func(p *particle) kernel.Vec3 { return s.placement(p).point(point) })
}

// toWorld converts a point from the space in which the particle's system simulates.
func (p *particle) toWorld(point kernel.Vec3) kernel.Vec3 {
	if p.system.local() {
		return p.system.placement(p).point(point)
	}
	return point
}

func (p *particle) directionToWorld(v kernel.Vec3) kernel.Vec3 {
	if p.system.local() {
		return p.system.placement(p).direction(v)
	}
	return v
}

func (p *particle) worldVelocity() kernel.Vec3 {
	if p.system.local() {
		return p.directionToWorld(p.Velocity()).Add(p.system.dragAt(p, p.Position()))
	}
	return p.Velocity()
}

// fromFrame converts an offset from the system's own frame to the space in which it simulates.
func (p *particle) fromFrame(v kernel.Vec3) kernel.Vec3 {
	if p.system.local() {
		return v
	}
	return p.system.placement(p).direction(v)
}

// parentPosition is in the space in which the newborn's system simulates.
func (p *particle) parentPosition() kernel.Vec3 {
	if p.system == p.parent.system {
		return p.parent.Position()
	}
	world := p.parent.toWorld(p.parent.Position())
	if t := p.system.placement(p); p.system.local() {
		return t.undo(world.Sub(t.origin))
	}
	return world
}

func (p *particle) parentVelocity() kernel.Vec3 {
	if p.system == p.parent.system {
		return p.parent.Velocity()
	}
	if p.system.local() {
		return p.system.placement(p).undo(p.parent.worldVelocity().Sub(p.system.dragAt(p, p.parentPosition())))
	}
	return p.parent.worldVelocity()
}
