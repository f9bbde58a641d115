package model

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/mesh"
	"mote/internal/asset/rig"
	"mote/internal/look"
)

// Posed is a model that plays a clip. Its box stays that of the rest pose, and its Radius covers all poses.
type Posed struct {
	*look.Model
	Reach float64 // the same radius about the middle of its box
}

// PoseSize is the bytes that one pose of a mesh takes in a Posed.
func PoseSize(m *mesh.Mesh) int {
	if m.Normals == nil {
		return 4 * look.PosedWords * 3 * len(m.Triangles)
	}
	return 4 * look.PosedWords * len(m.Positions)
}

// NewPosed gives a mesh's model at least two poses, which it asks for by number.
func NewPosed(m *mesh.Mesh, rest *look.Model, count int, poseAt func(number int) rig.Pose) Posed {
	posed := Posed{Model: new(*rest)}
	posed.Poses = &look.Poses{Count: count, Words: make([]float32, 0, count*PoseSize(m)/4)}
	posed.Overlaps, posed.Radius = true, 0
	if m.Normals == nil {
		// Each corner has its face's normal, so none is shared.
		posed.Sources = make([]uint32, len(rest.Sources))
		for i := range posed.Sources {
			posed.Sources[i] = uint32(i)
		}
	}
	middle := rest.Low.Add(rest.High).Mul(0.5)
	for number := range count {
		pose := poseAt(number)
		positions := m.Rig.Positions(pose)
		for i, position := range positions {
			posed.Radius = max(posed.Radius, float64(mgl32.Vec3(position).Len()))
			posed.Reach = max(posed.Reach, float64(middle.Sub(position).Len()))
			if m.Normals != nil {
				posed.Poses.Add(position, posedNormal(m.Rig, pose, i))
			}
		}
		for i := 0; m.Normals == nil && i < len(rest.Sources); i += 3 {
			a, b, c := positions[rest.Sources[i]], positions[rest.Sources[i+1]], positions[rest.Sources[i+2]]
			face := unitOrZero(wide(b).Sub(wide(a)).Cross(wide(c).Sub(wide(a))))
			for _, corner := range [...]mgl32.Vec3{a, b, c} {
				posed.Poses.Add(corner, face)
			}
		}
	}
	return posed
}

func posedNormal(r *rig.Rig, pose rig.Pose, vertex int) mgl32.Vec3 {
	v := &r.Vertices[vertex]
	n := wide(v.Normal)
	for _, shift := range r.ShiftsOf(v) {
		n = n.Add(wide(shift.Normal).Mul(pose.Weights[shift.Morph]))
	}
	// The cofactors turn a normal as the inverse transpose does, and exist however small the scale.
	x, y, z := r.Blend(pose, vertex).Mat3().Cols()
	n = y.Cross(z).Mul(n[0]).Add(z.Cross(x).Mul(n[1])).Add(x.Cross(y).Mul(n[2]))
	if x.Dot(y.Cross(z)) < 0 {
		n = n.Mul(-1)
	}
	return unitOrZero(n)
}

func wide(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func unitOrZero(v mgl64.Vec3) mgl32.Vec3 {
	length := v.Len()
	if length > 0 && length <= mgl64.MaxValue {
		return mgl32.Vec3{float32(v[0] / length), float32(v[1] / length), float32(v[2] / length)}
	}
	return mgl32.Vec3{}
}
