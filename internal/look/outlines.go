package look

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// CubeOutline is a cube from -1 to 1.
var CubeOutline = func() (lines []Line) {
	for _, line := range BoxOutline {
		lines = append(lines, Edge(mgl32.Vec3(line.From).Mul(2), mgl32.Vec3(line.To).Mul(2)))
	}
	return lines
}()

// RingOutline is a circle of radius 1 about Y.
var RingOutline = func() (lines []Line) {
	const segments = 48
	point := func(i int) [3]float32 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
		return [3]float32{float32(cos), 0, float32(sin)}
	}
	for i := range segments {
		lines = append(lines, Edge(point(i), point(i+1)))
	}
	return lines
}()

// CurveOutline follows a chain of cubic curves.
func CurveOutline(controls []mgl64.Vec3) (lines []Line) {
	const chords = 24
	for c := controls; len(c) >= 4; c = c[3:] {
		point := func(i int) [3]float32 {
			v := mgl64.CubicBezierCurve3D(float64(i)/chords, c[0], c[1], c[2], c[3])
			return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}
		}
		for i := range chords {
			lines = append(lines, Edge(point(i), point(i+1)))
		}
	}
	return lines
}
