package model

import (
	"hash/maphash"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

// edgesCancel reports whether each edge is met by one that runs the other way. It goes by rounded positions,
// since a seam of the texture or a crease splits the vertices.
func edgesCancel(m *look.Model) bool {
	grain, seed := float64(m.High.Sub(m.Low).Len())*1e-5, maphash.MakeSeed()
	rounded := func(vertex int) (cell [3]int64) {
		for axis, x := range m.Vertices[vertex].Position {
			cell[axis] = int64(math.Round(float64(x) / grain))
		}
		return cell
	}
	var sum uint64
	for i := range m.Vertices {
		from, to := rounded(i), rounded(i-i%3+(i+1)%3)
		sum += maphash.Comparable(seed, [2][3]int64{from, to}) - maphash.Comparable(seed, [2][3]int64{to, from})
	}
	return sum == 0
}

// normalOf is twice as long as the triangle's area.
func normalOf(a, b, c mgl32.Vec3) mgl32.Vec3 { return b.Sub(a).Cross(c.Sub(a)) }

// extentBeyond reports whether the model reaches in front of a triangle's plane, and behind it.
func extentBeyond(m *look.Model, triangle int) (inFront, behind bool) {
	corners, grain := m.Vertices[3*triangle:], m.High.Sub(m.Low).Len()*1e-4
	normal := normalOf(corners[0].Position, corners[1].Position, corners[2].Position).Normalize()
	for i := range m.Vertices {
		height := m.Vertices[i].Position.Sub(corners[0].Position).Dot(normal)
		inFront, behind = inFront || height > grain, behind || height < -grain
	}
	return inFront, behind
}

func flat(m *look.Model) bool {
	if len(m.Vertices) == 0 {
		return true
	}
	inFront, behind := extentBeyond(m, 0)
	return !inFront && !behind
}

// convex says no for a large model, as the work is quadratic and that answer is always safe.
func convex(m *look.Model) bool {
	const mostTriangles = 1024
	triangles := len(m.Vertices) / 3
	if triangles > mostTriangles {
		return false
	}
	for triangle := range triangles {
		if inFront, _ := extentBeyond(m, triangle); inFront {
			return false
		}
	}
	return true
}
