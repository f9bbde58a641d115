package extent

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Lens is how a view faces, and how wide it is.
type Lens struct {
	Axes   mgl64.Mat3 // from the world to the view, which looks down -Z
	Slopes [2]float64 // half its width and half its height, a metre away
	Flat   bool       // it is orthographic, and as wide everywhere as it would be at its target
}

// Fit returns the target and the distance at which a lens holds some balls, with a margin. There must be at least one.
func (l Lens) Fit(balls []Ball) (target mgl64.Vec3, distance float64) {
	const filled, nearest = 0.88, 0.01
	inf := math.Inf(1)
	low, high := mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}
	for _, ball := range balls {
		for axis, x := range l.Axes.Mul3x1(ball.At) {
			low[axis], high[axis] = min(low[axis], x-ball.Radius), max(high[axis], x+ball.Radius)
		}
	}
	middle := low.Add(high).Mul(0.5)
	for _, ball := range balls {
		at := l.Axes.Mul3x1(ball.At).Sub(middle)
		for axis, slope := range l.Slopes {
			slope *= filled
			if l.Flat {
				distance = max(distance, (math.Abs(at[axis])+ball.Radius)/slope)
			} else {
				distance = max(distance, at.Z()+(math.Abs(at[axis])+ball.Radius*math.Hypot(1, slope))/slope)
			}
		}
	}
	return l.Axes.Transpose().Mul3x1(middle), max(distance, nearest)
}
