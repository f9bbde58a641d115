package motion

import (
	"mote/internal/kernel"
)

// Transform is where a system stands at one moment.
type Transform struct {
	Origin kernel.Vec3
	Turn   kernel.Mat3
	Scale  kernel.Float
}

// Direction takes an offset from the system's frame to the world.
func (t Transform) Direction(v kernel.Vec3) kernel.Vec3 { return t.Turn.Apply(v).Scale(t.Scale) }

// Point takes a point from the system's frame to the world.
func (t Transform) Point(v kernel.Vec3) kernel.Vec3 { return t.Direction(v).Add(t.Origin) }

// Undo takes an offset from the world to the system's frame.
func (t Transform) Undo(v kernel.Vec3) kernel.Vec3 { return t.Turn.Undo(v).Scale(t.Scale.Inverse()) }

// Stretch returns the map that scales each axis.
func Stretch(by kernel.Vec3) kernel.Mat3 {
	zero := by[0].Builder().Const(0)
	return kernel.Mat3{{by[0], zero, zero}, {zero, by[1], zero}, {zero, zero, by[2]}}
}
