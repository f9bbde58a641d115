// Package timeaxis is the timeline's arithmetic: which frames are in view, where the ruler's marks fall, and what
// the cache holds under each column of pixels. Times are in frames.
package timeaxis

// leastSpan is the closest zoom.
const leastSpan = 8

// View is the part of an effect that the timeline shows. The zero View shows all of it, however long it becomes.
type View struct {
	from, span float64 // a span of 0 for the whole
	last       float64
}

// SetLast gives the view the effect's last frame.
func (v *View) SetLast(last int) {
	v.last = float64(max(last, 1))
	v.show(v.from, v.span)
}

func (v *View) show(from, span float64) {
	if span == 0 || span >= v.last {
		v.ShowAll()
	} else {
		v.from, v.span = min(max(from, 0), v.last-span), span
	}
}

// ShowAll zooms out to the whole effect.
func (v *View) ShowAll() { v.from, v.span = 0, 0 }

// Zoomed reports whether any of the effect is out of view.
func (v *View) Zoomed() bool { return v.span > 0 }

// Range returns the times at the two edges.
func (v *View) Range() (from, to float64) {
	if !v.Zoomed() {
		return 0, max(v.last, 1)
	}
	return v.from, v.from + v.span
}

// Shows reports whether a time is in view.
func (v *View) Shows(frame float64) bool {
	from, to := v.Range()
	return from <= frame && frame <= to
}

// Zoom magnifies by a factor, and keeps a time where it is.
func (v *View) Zoom(about, factor float64) {
	from, to := v.Range()
	span := max((to-from)/factor, leastSpan)
	v.show(about-(about-from)*span/(to-from), span)
}

// Pan moves the view later by some frames, as far as the effect goes.
func (v *View) Pan(frames float64) { v.show(v.from+frames, v.span) }

// Reveal pans to a time that is out of view, leaving most of the room on the side it was heading for.
func (v *View) Reveal(frame float64) {
	const margin = 0.05
	if from, to := v.Range(); frame > to {
		v.show(frame-margin*v.span, v.span)
	} else if frame < from {
		v.show(frame-(1-margin)*v.span, v.span)
	}
}

// Across lays the view over some pixels.
func (v *View) Across(left, right float32) Axis {
	from, to := v.Range()
	return Axis{From: from, To: to, Left: left, Right: max(right, left+1)}
}

// Axis turns times into places and back.
type Axis struct {
	From, To    float64
	Left, Right float32
}

// Widened reaches some pixels further to each side.
func (a Axis) Widened(by float32) Axis {
	return Axis{From: a.At(a.Left - by), To: a.At(a.Right + by), Left: a.Left - by, Right: a.Right + by}
}

// PerPixel returns the frames that a pixel spans.
func (a Axis) PerPixel() float64 { return (a.To - a.From) / float64(a.Right-a.Left) }

// X returns the place of a time. One far out of view is brought closer, to where a float32 is still exact.
func (a Axis) X(frame float64) float32 {
	const farthest = 1 << 15
	return a.Left + float32(min(max((frame-a.From)/a.PerPixel(), -farthest), farthest))
}

// At returns the time at a place.
func (a Axis) At(x float32) float64 { return a.From + float64(x-a.Left)*a.PerPixel() }
