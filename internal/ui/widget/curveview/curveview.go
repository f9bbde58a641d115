// Package curveview draws a curve with its tangent handles, and the buttons that shape it. The timeline's curve editor
// and the control for a curve over life are both made of it.
package curveview

import (
	"math"

	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/geom"
)

// View says which stretch of a curve, and which values, fill an area.
type View struct {
	Area                   geom.Rect
	Left, Right, Low, High float64
}

// perPixel returns how much x and how much value a pixel covers.
func (v View) perPixel() (x, y float64) {
	return (v.Right - v.Left) / float64(max(v.Area.Width(), 1)), (v.High - v.Low) / float64(max(v.Area.Height(), 1))
}

// Point returns where a value at x lies on the screen.
func (v View) Point(x, y float64) geom.Point {
	const farthest = 1 << 15
	across, up := v.perPixel()
	pixels := func(n float64) float32 { return float32(min(max(n, -farthest), farthest)) }
	return geom.Pt(v.Area.Min.X+pixels((x-v.Left)/across), v.Area.Max.Y-pixels((y-v.Low)/up))
}

// Lines returns a line across the view for each component.
func (v View) Lines(c tangent.Curve) [][]geom.Point {
	const fewest = 64 // samples, which are otherwise two pixels apart
	lines := make([][]geom.Point, len(c.Keys[0].Value))
	add := func(x float64, values []float64) {
		for component, y := range values {
			lines[component] = append(lines[component], v.Point(x, y))
		}
	}
	steps, next := max(math.Ceil(float64(v.Area.Width())/2), min(float64(int(v.Area.Width())), fewest), 1), 0
	gap := (v.Right - v.Left) / steps
	for step := range int(steps) + 1 {
		x, first := v.Left+float64(step)*gap, next
		for next < len(c.Keys) && c.Keys[next].X <= x {
			next++
		}
		// Corners are sharp and steps upright. Of a crowd of keys, one is enough.
		if next > first && step > 0 {
			key := c.Keys[first]
			if first > 0 && c.After(first-1) == "step" {
				add(key.X, c.Keys[first-1].Value)
			}
			add(key.X, key.Value)
			if x-key.X < gap/4 && next == first+1 {
				continue // a very short stroke is drawn with a spike
			}
		}
		add(x, c.At(x))
	}
	return lines
}
