package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	roundSegments = 32
	// roundBands is enough for a renderer's offset to bend a straight side.
	roundBands = 8
)

// profile gives the point of an outline, and its normal, for a v from 0 to 1. Its x is the distance from the Y axis.
type profile func(v float64) (point, normal mgl64.Vec2)

// aroundY turns a point of a profile to where u lies. As on the sphere, the picture's middle faces +Z.
func aroundY(p mgl64.Vec2, u float64) mgl64.Vec3 {
	east, front := math.Sincos(2 * math.Pi * (u - 0.5))
	return mgl64.Vec3{p[0] * east, p[1], p[0] * front}
}

// addTurned sweeps a profile round the Y axis. Only its first point may lie on the axis.
func (m *Mesh) addTurned(bands int, outline profile) {
	var above uint32
	pointed := false
	for row := range bands + 1 {
		v := float64(row) / float64(bands)
		point, normal := outline(v)
		first, columns, shift := uint32(len(m.Positions)), roundSegments+1, 0.0
		if point[0] == 0 {
			columns, shift = roundSegments, 0.5 // a tip has a vertex above the middle of each triangle
		}
		for column := range columns {
			u := (float64(column) + shift) / roundSegments
			m.addVertex(aroundY(point, u), aroundY(normal, u), u, v)
		}
		for i := uint32(0); row > 0 && i < roundSegments; i++ {
			m.Triangles = append(m.Triangles, [3]uint32{above + i, first + i, first + i + 1})
			if !pointed {
				m.Triangles = append(m.Triangles, [3]uint32{above + i, first + i + 1, above + i + 1})
			}
		}
		above, pointed = first, point[0] == 0
	}
}

// addLid closes the top for a side of 1, and the bottom for -1.
func (m *Mesh) addLid(side float64) {
	outline := make([]flatPoint, roundSegments)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / roundSegments)
		outline[i] = flatPoint{cos / 2, sin / 2}
	}
	m.addFace(mgl64.Rotate3DX(-side*math.Pi/2), 0.5, outline...)
}

func (m *Mesh) addCylinder() {
	m.addTurned(roundBands, func(v float64) (mgl64.Vec2, mgl64.Vec2) { return mgl64.Vec2{0.5, 0.5 - v}, mgl64.Vec2{1, 0} })
	m.addLid(1)
	m.addLid(-1)
}

func (m *Mesh) addCone() {
	m.addTurned(roundBands, func(v float64) (mgl64.Vec2, mgl64.Vec2) {
		return mgl64.Vec2{v / 2, 0.5 - v}, mgl64.Vec2{2, 1}.Normalize()
	})
	m.addLid(-1)
}

// addTorus has its seam along the inside of the hole.
func (m *Mesh) addTorus() {
	const tube = 0.125
	m.addTurned(5*roundBands/2, func(v float64) (mgl64.Vec2, mgl64.Vec2) {
		sin, cos := math.Sincos(2 * math.Pi * v)
		normal := mgl64.Vec2{-cos, sin}
		return normal.Mul(tube).Add(mgl64.Vec2{0.5 - tube, 0}), normal
	})
}

// addHemisphere leaves it open below, where a floor would flicker against the ground that it stands on.
func (m *Mesh) addHemisphere() {
	m.addTurned(roundBands, func(v float64) (mgl64.Vec2, mgl64.Vec2) {
		girth, height := math.Sincos(math.Pi / 2 * v)
		return mgl64.Vec2{girth / 2, height / 2}, mgl64.Vec2{girth, height}
	})
}
