package collider

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/internal/sim/sweep"
)

type vec = mgl64.Vec3

// Shape is a surface in a collider's own coordinates, which can be hit from either side.
type Shape struct {
	// One of these three is set, until a mesh bends and its collider takes over.
	normal vec
	radius float64
	mesh   *sweep.Hierarchy

	// These are kept for a mesh that may bend later.
	positions [][3]float32
	triangles [][3]uint32
	vertices  int

	center, half vec // of a box round it
	// size is what its own coordinates add to the rounding of a sweep.
	size float64
}

// Plane returns an endless plane through the origin. The normal must not be zero.
func Plane(normal vec) Shape { return Shape{normal: normal.Normalize()} }

// Sphere returns the surface of a ball round the origin.
func Sphere(radius float64) Shape {
	return Shape{radius: radius, half: vec{radius, radius, radius}, size: radius}
}

// Box returns the surface of a box round the origin, given the full length of each side. One of them may be 0.
func Box(size vec) (Shape, error) {
	// A corner's index has a bit for each axis along which it is on the high side.
	corners := make([][3]float32, 8)
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = float32(math.Abs(size[axis]) * (float64(i>>axis&1) - 0.5))
		}
	}
	var triangles [][3]uint32
	for _, face := range [...][4]uint32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		triangles = append(triangles, [3]uint32{face[0], face[1], face[2]}, [3]uint32{face[0], face[2], face[3]})
	}
	return rigidMesh(corners, triangles)
}

// Mesh returns a shape of triangles, whose indices must be in range. It keeps both slices.
func Mesh(positions [][3]float32, triangles [][3]uint32) (Shape, error) {
	s, err := rigidMesh(positions, triangles)
	s.positions, s.triangles, s.vertices = positions, triangles, len(positions)
	return s, err
}

func rigidMesh(positions [][3]float32, triangles [][3]uint32) (Shape, error) {
	s := Shape{mesh: sweep.New(positions, triangles)}
	low, high := s.mesh.Bounds()
	if low[0] > high[0] {
		return Shape{}, errors.New("the collider has no area to be hit")
	}
	s.enclose(box{low, high})
	return s, nil
}

// enclose takes the bounds of a mesh's triangles.
func (s *Shape) enclose(b box) {
	s.half = instance.Widen(b.high).Sub(instance.Widen(b.low)).Mul(0.5)
	s.center = instance.Widen(b.low).Add(s.half)
	// A large triangle rounds as its far corners do, if less than a far particle.
	s.size = s.magnitude() / 8
}

// magnitude is the largest coordinate.
func (s *Shape) magnitude() float64 {
	return max(largest(s.center.Sub(s.half)), largest(s.center.Add(s.half)))
}

func (s *Shape) isPlane() bool { return s.normal != vec{} }

// nearOrigin returns a point that the shape cannot tell from another, and that rounds no worse.
func (s *Shape) nearOrigin(point vec) vec {
	if s.isPlane() {
		return s.normal.Mul(s.normal.Dot(point))
	}
	return point
}

func (s *Shape) sweep(p *sweep.Path) sweep.Hit {
	switch {
	case s.mesh != nil:
		return s.mesh.Sweep(p)
	case s.isPlane():
		return sweep.Plane(p, instance.Narrow(s.normal))
	}
	return sweep.Sphere(p, float32(s.radius))
}

// boundsAt returns a box round the shape in a pose, and round the widest skin that it can have. If it turns, the box is round
// all the ways that it can face.
func (s *Shape) boundsAt(pose *instance.Pose, turns bool) box {
	center, half, reach := pose.Origin, s.half, s.center.Len()+s.half.Len()
	switch {
	case s.radius > 0:
	case turns:
		half = vec{reach, reach, reach}
	default:
		turn := pose.Turn.Mat4().Mat3()
		center, half = pose.Point(s.center), turn.Abs().Mul3x1(s.half)
	}
	margin := sweep.MostMisfit + 2*sweep.SkinPerMeter*(reach*pose.Scale+largest(center))
	half = half.Mul(pose.Scale).Add(vec{margin, margin, margin})
	return box{instance.Narrow(center.Sub(half)), instance.Narrow(center.Add(half))}
}

func largest(v vec) float64 { return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) }

type box struct{ low, high mgl32.Vec3 }

var emptyBox = box{
	mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (b *box) include(other box) {
	for i := range 3 {
		if other.low[i] < b.low[i] {
			b.low[i] = other.low[i]
		}
		if other.high[i] > b.high[i] {
			b.high[i] = other.high[i]
		}
	}
}

func (b *box) overlaps(other *box) bool {
	return b.low[0] <= other.high[0] && b.high[0] >= other.low[0] &&
		b.low[2] <= other.high[2] && b.high[2] >= other.low[2] &&
		b.low[1] <= other.high[1] && b.high[1] >= other.low[1]
}

func (b *box) center() mgl32.Vec3 { return b.low.Add(b.high).Mul(0.5) }
