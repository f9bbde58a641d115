package nodes

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// sideAttribute is a packed direction across the path of the particle's emitter, or 0. The emitter carries it along
// by the least turn. A tube starts from that of its oldest particle, so it does not roll as its particles die.
const sideAttribute = "@side"

func (s *system) drawsTubes() bool {
	return slices.ContainsFunc(systemInputs.renderers.linked(s.node), func(n *node) bool { return n.def.Name == "render.tube" })
}

// emitterVelocity is that of the emitter of a particle to be, in the space in which its system simulates.
func (p *particle) emitterVelocity() kernel.Vec3 {
	if p.birth.trace != nil {
		return p.parentVelocity()
	}
	return p.birth.velocityOfPoint(p, p.b.Vec(0, 0, 0))
}

// carrySide returns a side brought across a velocity. The first is the one that ringAt gives in rings.glsl.
func carrySide(side kernel.Float, velocity kernel.Vec3) kernel.Float {
	b, way := side.Builder(), velocity.Unit()
	steep := way[1].Square()
	first := way.Cross(kernel.Vec3{steep.MulConst(2.4), b.Const(1), steep}).UnitOr(b.Vec(1, 0, -2.4).Unit())
	carried := unpackDirection(side).Across(way)
	usable := side.Above(0).And(carried.Dot(carried).Above(1e-4))
	moving := velocity.Dot(velocity).Above(stillSpeed * stillSpeed)
	return moving.Select(packDirection(usable.SelectVec(carried, first)), side)
}

// carrySide updates the side that a parent keeps for a trail, and returns it.
func (l *litter) carrySide() kernel.Float {
	p := l.parent
	if !l.birth.system.drawsTubes() {
		return p.b.Const(0)
	}
	l.birth.system.declareDrawn(sideAttribute, sim.Int, 0)
	side := p.note("side")
	side.set(p, carrySide(side.get(p), l.preview(p, p.b.Int(0)).emitterVelocity()))
	return side.get(p)
}

// worldSide is the particle's side as a tube's record has it.
func (p *particle) worldSide() kernel.Float {
	side := p.recalled(sideAttribute)
	if !p.system.local() {
		return side
	}
	return side.Above(0).Keep(packDirection(p.directionToWorld(unpackDirection(side))))
}
