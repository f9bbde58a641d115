package live

import (
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
)

// Pose is a move, a turn and an even scale.
type Pose struct {
	Origin kernel.Vec3
	Turn   kernel.Quat
	Scale  kernel.Float
}

// LoadPose reads a pose from its first place in program.InstancePorts.
func LoadPose(b *kernel.Builder, first int) Pose {
	return Pose{loadVec(b, first), kernel.Quat{V: loadVec(b, first+3), W: Load(b, first+6)}, Load(b, first+7)}
}

// Direction transforms an offset or a velocity.
func (p Pose) Direction(v kernel.Vec3) kernel.Vec3 { return p.Turn.Apply(v).Scale(p.Scale) }

// Point transforms a point.
func (p Pose) Point(v kernel.Vec3) kernel.Vec3 { return p.Direction(v).Add(p.Origin) }

// Undo is the inverse of Direction.
func (p Pose) Undo(v kernel.Vec3) kernel.Vec3 {
	return p.Turn.Inverse().Apply(v).Scale(p.Scale.Inverse())
}

// Motion returns the effect's frame at a phase of the step, as seen from the frame at the step's end.
func Motion(phase kernel.Float) Pose {
	start, left := LoadPose(phase.Builder(), program.LiveMotion), phase.OneMinus()
	turn := kernel.Quat{V: start.Turn.V.Scale(left), W: start.Turn.W.Mul(left).Add(phase)}
	return Pose{start.Origin.Scale(left), turn.Unit(), start.Scale.AddConst(-1).Mul(left).AddConst(1)}
}

// Velocity is that which the instance's motion gives to a point of its frame, at a phase of the step.
func Velocity(phase kernel.Float, point kernel.Vec3) kernel.Vec3 {
	b := phase.Builder()
	_, slopes := b.Slopes(phase, func(phase kernel.Float) []kernel.Float { return wire.FromVec(Motion(phase).Point(point)) })
	return kernel.Vec3(slopes).Scale(b.Load(sim.PortFPS))
}
