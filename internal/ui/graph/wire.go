package graph

import (
	"math"

	"mote/internal/ui/geom"
)

// curve is the cubic from an output to an input. It leaves and arrives level.
type curve struct{ from, a, b, to geom.Point }

func curveOf(from, to geom.Point) curve {
	reach := max((to.X-from.X)/2, min(from.Distance(to)/3, 44), min((from.X-to.X)/2, 140))
	return curve{from, from.Shift(reach, 0), to.Shift(-reach, 0), to}
}

func (c curve) at(t float32) geom.Point {
	s := 1 - t
	return c.from.Scale(s * s * s).Add(c.a.Scale(3 * s * s * t)).Add(c.b.Scale(3 * s * t * t)).Add(c.to.Scale(t * t * t))
}

// AppendWire appends points of the canvas along a wire, as few as look smooth at a zoom.
func AppendWire(path []geom.Point, from, to geom.Point, zoom float32) []geom.Point {
	const mostSegments = 32
	c := curveOf(from, to)
	// The error of a chord falls with the square of their number.
	bend := float64(c.a.DistanceToSegment(from, to) * zoom)
	segments := min(1+int(2.6*math.Sqrt(bend)), mostSegments)
	for i := 0; i <= segments; i++ {
		path = append(path, c.at(float32(i)/float32(segments)))
	}
	return path
}

// Bounds returns a rectangle that holds the wire's whole curve.
func (w Wire) Bounds() geom.Rect { return geom.Between(w.From.At, w.To.At).Inset(-70, -20) }
