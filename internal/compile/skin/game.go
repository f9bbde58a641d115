package skin

import (
	"mote/internal/asset/rig"
	"mote/internal/compile/live"
	"mote/internal/kernel"
)

// MostGameJoints bounds the code that PosedBy writes.
const MostGameJoints = 256

// PosedBy lets a game replace the clip's bones, as they are at a phase of the step. A kernel cannot gather from live ports,
// so it picks among all the joints, and its size then depends on their number.
func (m Moment) PosedBy(game *live.Values, r *rig.Rig, phase kernel.Float) Moment {
	var none live.Bone
	for i := range none {
		none[i] = m.b.Const(0)
	}
	for _, joint := range r.Joints {
		bone := none
		if joint.Bone != rig.None && r.Bones[joint.Bone].Name != "" {
			given, ok := game.Bone(r.Bones[joint.Bone].Name, phase)
			if !ok {
				return m
			}
			bone = given
		}
		m.given = append(m.given, bone)
	}
	return m
}

// influence returns the joint whose first word in a row is given, from the game if that has placed it.
func (m Moment) influence(packed *rig.Packed, first kernel.Float) Frame {
	played := m.Joint(first.ToInt())
	if m.given == nil {
		return played
	}
	bone := m.given[0]
	for joint := 1; joint < len(m.given); joint++ {
		chosen := first.Equal(m.b.Const(float64(joint * rig.JointWords)))
		for i, x := range m.given[joint] {
			bone[i] = chosen.Select(x, bone[i])
		}
	}
	bind := row{m.b, packed.Binds, first.ToInt()}
	return played.Unless(bone, Frame{kernel.Mat3{bind.vector(0), bind.vector(3), bind.vector(6)}, bind.vector(9)})
}

// Unless returns f, or if the game has placed a bone, a frame within that bone.
func (f Frame) Unless(bone live.Bone, within Frame) Frame {
	pose, placed := bone.Pose(), bone.Placed()
	for i, axis := range within.Axes {
		f.Axes[i] = placed.SelectVec(pose.Direction(axis), f.Axes[i])
	}
	f.Origin = placed.SelectVec(pose.Point(within.Origin), f.Origin)
	return f
}
