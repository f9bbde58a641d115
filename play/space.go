package play

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
)

// Vec3 is a point or a direction in the game's world.
type Vec3 = [3]float32

// Transform is a matrix, by columns, made of a turn, an even scale and a move. The move is in elements 12 to 14.
type Transform = [16]float32

// At returns the transform that only moves to a point.
func At(x, y, z float32) Transform { return mgl32.Translate3D(x, y, z) }

// Box is an axis-aligned box in the game's world.
type Box struct{ Low, High Vec3 }

// Axes is a game's convention. An effect's own up is always the game's up, and its X the game's X.
type Axes int

// The conventions.
const (
	RightHandedYUp Axes = iota // Mote's own, and that of OpenGL, glTF and Godot
	LeftHandedYUp              // as in Unity and Direct3D
	RightHandedZUp             // as in Blender
	LeftHandedZUp              // as in Unreal
)

// axesToMote holds, by columns, where each of a game's axes points in Mote.
var axesToMote = [...]mgl64.Mat3{
	RightHandedYUp: {1, 0, 0, 0, 1, 0, 0, 0, 1},
	LeftHandedYUp:  {1, 0, 0, 0, 1, 0, 0, 0, -1},
	RightHandedZUp: {1, 0, 0, 0, 0, -1, 0, 1, 0},
	LeftHandedZUp:  {1, 0, 0, 0, 0, 1, 0, 1, 0},
}

// space converts between the game's coordinates and Mote's, which are in metres and right-handed, with Y up.
type space struct {
	toMote, toGame mgl64.Mat3 // directions only
	unitsPerMeter  float64
	same           bool
}

func newSpace(s *Settings) space {
	axes := axesToMote[s.Axes]
	return space{axes, axes.Transpose(), s.UnitsPerMeter, s.Axes == RightHandedYUp && s.UnitsPerMeter == 1}
}

// in converts a point, an offset or a velocity to Mote's coordinates.
func (s *space) in(v Vec3) mgl64.Vec3 {
	return s.toMote.Mul3x1(instance.Widen(v)).Mul(1 / s.unitsPerMeter)
}

// out is the inverse of in.
func (s *space) out(v Vec3) Vec3 {
	if s.same {
		return v
	}
	return instance.Narrow(s.toGame.Mul3x1(instance.Widen(v)).Mul(s.unitsPerMeter))
}

func (s *space) box(b instance.Box) Box {
	low, high := s.out(b.Low), s.out(b.High)
	for axis := range low {
		low[axis], high[axis] = min(low[axis], high[axis]), max(low[axis], high[axis])
	}
	return Box{low, high}
}

// pose checks a transform, and converts it.
func (s *space) pose(t *Transform) (instance.Pose, error) {
	if err := checkFinite("the transform", t[:]...); err != nil {
		return instance.Pose{}, err
	}
	if t[3] != 0 || t[7] != 0 || t[11] != 0 || math.Abs(float64(t[15])-1) > 1e-4 {
		return instance.Pose{}, errors.New("the transform's last row must be 0, 0, 0, 1; it is read by columns")
	}
	var m mgl64.Mat4
	for i, x := range t {
		m[i] = float64(x)
	}
	if !s.same {
		m = s.toMote.Mul3(m.Mat3()).Mul3(s.toGame).Mat4()
	}
	dot := func(a, b int) float64 { return m[4*a]*m[4*b] + m[4*a+1]*m[4*b+1] + m[4*a+2]*m[4*b+2] }
	squared := (dot(0, 0) + dot(1, 1) + dot(2, 2)) / 3
	scale := math.Sqrt(squared)
	if !(scale >= 1e-6 && scale <= 1e6) {
		return instance.Pose{}, fmt.Errorf("the transform's scale is %v, and must be from 1e-6 to 1e6", scale)
	}
	// A game's matrices gather rounding as they are multiplied.
	const slack = 0.02
	sound := m[0]*(m[5]*m[10]-m[6]*m[9])+m[1]*(m[6]*m[8]-m[4]*m[10])+m[2]*(m[4]*m[9]-m[5]*m[8]) > 0
	for axis := range 3 {
		sound = sound && math.Abs(dot(axis, axis)-squared) <= slack*squared && math.Abs(dot(axis, (axis+1)%3)) <= slack*squared
	}
	if !sound {
		return instance.Pose{}, errors.New("the transform must be a turn, an even scale and a move; it stretches, shears or mirrors")
	}
	shrink := 1 / scale
	for i := range 12 {
		m[i] *= shrink
	}
	return instance.Pose{Origin: s.in(Vec3(t[12:15])), Turn: mgl64.Mat4ToQuat(m).Normalize(), Scale: scale}, nil
}

func checkFinite(what string, numbers ...float32) error {
	for _, x := range numbers {
		if !(math.Abs(float64(x)) <= math.MaxFloat32) {
			return fmt.Errorf("%s holds %v, which is not a finite number", what, x)
		}
	}
	return nil
}
