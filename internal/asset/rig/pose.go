package rig

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Pose is a rig at one moment, in the model's own coordinates.
type Pose struct {
	Bones   []mgl64.Mat4 // from each bone's frame
	Joints  []mgl64.Mat4 // from a Vertex, for each joint
	Weights []float64    // how far each morph target is above its rest weight
}

// Pose returns the exact pose at a time, which it does not loop; see Clip.Loop. A nil clip gives the rest pose.
func (r *Rig) Pose(clip *Clip, seconds float64) Pose { return r.poseOf(r.Joints, clip, seconds) }

func (r *Rig) poseOf(joints []Joint, clip *Clip, seconds float64) Pose {
	pose := Pose{Bones: make([]mgl64.Mat4, len(r.Bones)), Joints: make([]mgl64.Mat4, len(joints)), Weights: slices.Clone(r.Morphs)}
	locals := make([]Local, len(r.Bones))
	for i := range locals {
		locals[i] = r.Bones[i].Rest
	}
	if clip != nil {
		clip.apply(seconds, locals, pose.Weights)
	}
	for i, rest := range r.Morphs {
		pose.Weights[i] -= rest
	}
	for i := range r.Bones {
		bone := &r.Bones[i]
		pose.Bones[i] = locals[i].matrix()
		if bone.Fixed != nil {
			pose.Bones[i] = *bone.Fixed
		}
		if bone.Parent != None {
			pose.Bones[i] = pose.Bones[bone.Parent].Mul4(pose.Bones[i])
		}
	}
	for i, joint := range joints {
		pose.Joints[i] = joint.Bind
		if joint.Bone != None {
			pose.Joints[i] = pose.Bones[joint.Bone].Mul4(joint.Bind)
		}
	}
	return pose
}

func (c *Clip) apply(seconds float64, locals []Local, weights []float64) {
	for i := range c.Channels {
		switch channel := &c.Channels[i]; channel.Path {
		case Move:
			channel.sample(seconds, locals[channel.Target].Move[:])
		case Scale:
			channel.sample(seconds, locals[channel.Target].Scale[:])
		case Turn:
			var turn [4]float64
			channel.sample(seconds, turn[:])
			locals[channel.Target].Turn = quatOf(turn[:])
		case Weights:
			channel.sample(seconds, weights[channel.Target:][:channel.Width])
		}
	}
}

func (l *Local) matrix() mgl64.Mat4 {
	m := l.Turn.Mat4()
	for column, scale := range l.Scale {
		m.SetCol(column, m.Col(column).Mul(scale))
	}
	m.SetCol(3, l.Move.Vec4(1))
	return m
}

// Blend returns the transform that a vertex's joints give it.
func (r *Rig) Blend(pose Pose, vertex int) (blend mgl64.Mat4) {
	for _, influence := range r.InfluencesOf(&r.Vertices[vertex]) {
		blend = blend.Add(pose.Joints[influence.Joint].Mul(float64(influence.Weight)))
	}
	return blend
}

// Position returns where a vertex is in a pose.
func (r *Rig) Position(pose Pose, vertex int) mgl64.Vec3 {
	v := &r.Vertices[vertex]
	point := widen(v.Position)
	for _, shift := range r.ShiftsOf(v) {
		point = point.Add(widen(shift.Position).Mul(pose.Weights[shift.Morph]))
	}
	return r.Blend(pose, vertex).Mul4x1(point.Vec4(1)).Vec3()
}

// Positions returns where all the vertices are in a pose.
func (r *Rig) Positions(pose Pose) [][3]float32 {
	positions := make([][3]float32, len(r.Vertices))
	for i := range positions {
		at := r.Position(pose, i)
		positions[i] = [3]float32{float32(at[0]), float32(at[1]), float32(at[2])}
	}
	return positions
}

func widen(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
