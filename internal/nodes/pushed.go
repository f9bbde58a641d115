package nodes

import (
	"mote/internal/kernel"
	"mote/internal/sim/plan"
)

var _ = declare("emitter.pushed", "Pushed emitter", "Emits from one point, and also once for each push: a click or B in the viewport. "+
	"A push gives the position and the normal, along which `speed` acts. Pushed particles are a live preview, and are not saved.", func(n *definition) {
	direction := n.vector("direction", xyz{0, 0, -1}, "The normal of the emissions that are not pushed.")
	n.emits(emitterShape{pushed: true, place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		return p.b.Vec(0, 0, 0), direction.At(p).UnitOr(p.b.Vec(0, 1, 0))
	}})
})

// TakesPushes reports whether a push would make any particle.
func (e *Effect) TakesPushes() bool { return len(e.Plan.Inlets) > 0 }

// pushedPosition is in the space in which the system simulates.
func (p *particle) pushedPosition() kernel.Vec3 {
	world := p.b.LoadVec(plan.PushPosition)
	if t := p.system.placement(p); p.system.local() {
		return t.undo(world.Sub(t.origin))
	}
	return world
}

// pushedNormal is in the emitter's own frame, so that it ends up where the push points.
func (p *particle) pushedNormal() kernel.Vec3 {
	inSystem := p.system.placement(p).turn.Undo(p.b.LoadVec(plan.PushDirection).UnitOr(p.b.Vec(0, 1, 0)))
	return kernel.Euler(emitterInputs.rotation.At(p)).Undo(inSystem)
}
