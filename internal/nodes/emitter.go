package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
)

var _ = declare("emitter.point", "Point emitter", "Emits from one point. "+
	"Its normal is any direction, at random.", func(n *definition) {
	n.SearchWords = "spawn source burst cone fountain jet birth"
	n.Emits(lower.EmitterShape{Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		return p.B.Vec(0, 0, 0), randomDirection(p, shapeDraws)
	}})
})

// An emitter's random numbers: spread takes the first two, and its shape those from here on.
const shapeDraws = 2

// randomDirection uses two draws.
func randomDirection(p *particle, draw uint32) kernel.Vec3 {
	return p.RandomInCone(p.B.Vec(0, 1, 0), p.B.Const(180), draw)
}
