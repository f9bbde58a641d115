package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
)

var _ = declare("emitter.pushed", "Pushed emitter", "Emits from one point, and also once for each push: a click or B in the "+
	"viewport, or a game's trigger. A push gives the position and the normal, along which `speed` acts, "+
	"and formulas on the inputs can read a trigger's four values as `trigger`. "+
	"In the editor, pushed particles are a live preview, and are not saved.", func(n *definition) {
	n.SearchWords = "spawn source bullet projectile gun shoot"
	direction := n.Vector("direction", xyz{0, 0, -1}, "The normal of the emissions that are not pushed.")
	n.Emits(lower.EmitterShape{Pushed: true, Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		return p.B.Vec(0, 0, 0), direction.At(p).UnitOr(p.B.Vec(0, 1, 0))
	}})
})
