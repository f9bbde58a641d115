package nodes

import (
	"mote/internal/kernel"
)

func halfSide(p *particle) kernel.Vec3 { return p.B.Vec(0.5, 0.5, 0.5) }
