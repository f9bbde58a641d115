package direction

import (
	"math"

	"mote/internal/kernel"
)

// FlatTop is the way to the top of a flat billboard that has no roll, as billboard.glsl finds it.
func FlatTop(normal kernel.Vec3) kernel.Vec3 {
	b := normal[0].Builder()
	top := b.Vec(0, 1, 0).Across(normal)
	return top.Dot(top).Above(1e-20).SelectVec(top.Unit(), normal[1].Below(0).SelectVec(b.Vec(0, 0, 1), b.Vec(0, 0, -1)))
}

// AngleAbout is in degrees, anticlockwise from one vector to another. Both are at right angles to the axis.
func AngleAbout(axis, from, to kernel.Vec3) kernel.Float {
	return from.Cross(to).Dot(axis).Atan2(from.Dot(to)).MulConst(180 / math.Pi)
}
