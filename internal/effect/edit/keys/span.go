package keys

import (
	"math"

	"mote/internal/effect/edit/ramp"
)

// Span is the values that a plot shows, from its bottom to its top.
type Span struct{ Low, High float64 }

// extent returns the least and the greatest value of some components.
func (t Track) extent(components []int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	curve := t.Tangents()
	for _, c := range components {
		least, most := curve.Extent(c)
		low, high = min(low, least, math.MaxFloat32), max(high, most, -math.MaxFloat32)
	}
	return max(low, -math.MaxFloat32), min(high, math.MaxFloat32)
}

// Fit returns a span around the curves of some components, with a margin. A level curve is given room to be dragged in.
func (t Track) Fit(components []int) Span {
	low, high := t.extent(components)
	if low > high {
		return Span{0, 1}
	}
	margin := (high - low) * 0.15
	if size := math.Abs(high); margin <= max(size*1e-7, 1e-12) {
		margin = max(size, 1)
	}
	return Span{low - margin, high + margin}
}

// Holds reports whether the curves of some components are within the span.
func (s Span) Holds(t Track, components []int) bool {
	low, high := t.extent(components)
	return low >= s.Low && high <= s.High && s.High > s.Low
}

// Zoomed magnifies by a factor and keeps a value where it is, unless the span would be too narrow or wide to draw.
func (s Span) Zoomed(about, factor float64) Span {
	zoomed := Span{about - (about-s.Low)/factor, about + (s.High-about)/factor}
	if size := zoomed.High - zoomed.Low; size < max(math.Abs(about)*1e-7, 1e-12) || size > math.MaxFloat32 {
		return s
	}
	return zoomed
}

// Marks returns round values within the span, no more than about a given number.
func (s Span) Marks(most int) (marks []float64) {
	step := ramp.NiceCeiling((s.High - s.Low) / float64(max(most, 1)))
	for i := range most + 1 {
		if n := (math.Ceil(s.Low/step) + float64(i)) * step; n <= s.High {
			marks = append(marks, ramp.Round(n, step))
		}
	}
	return marks
}
