package graph

import (
	"slices"

	"mote/internal/ui/geom"
)

// TextSize is the size of text at full zoom, in pixels.
const TextSize = 14

// TextSizes are the steps of zoom, each given as the size of its text. Glyphs are drawn at whole sizes,
// so text stays crisp at every step.
var TextSizes = []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, TextSize, 16, 18, 21, 24}

// viewMargin is the room left around boxes that are brought into view, in pixels.
const viewMargin = 14

// View maps the canvas onto the screen.
type View struct {
	Area   geom.Rect  // the panel, on the screen
	center geom.Point // the point of the canvas in its middle
	step   int        // from full zoom, in TextSizes
}

func fullZoom() int { return slices.Index(TextSizes, TextSize) }

// TextSize returns the size of text at the present zoom.
func (v *View) TextSize() int { return TextSizes[fullZoom()+v.step] }

// Zoom returns the pixels to a unit of canvas.
func (v *View) Zoom() float32 { return float32(v.TextSize()) / TextSize }

// ToScreen returns where a point of the canvas is shown.
func (v *View) ToScreen(p geom.Point) geom.Point {
	return p.Sub(v.center).Scale(v.Zoom()).Add(v.Area.Center())
}

// RectToScreen returns where a rectangle of the canvas is shown, in whole pixels.
func (v *View) RectToScreen(r geom.Rect) geom.Rect {
	return geom.Rect{Min: v.ToScreen(r.Min).Round(), Max: v.ToScreen(r.Max).Round()}
}

// ToCanvas returns the point of the canvas that is shown at p.
func (v *View) ToCanvas(p geom.Point) geom.Point {
	return p.Sub(v.Area.Center()).Scale(1 / v.Zoom()).Add(v.center)
}

// Pan slides the canvas by some pixels.
func (v *View) Pan(by geom.Point) { v.center = v.center.Sub(by.Scale(1 / v.Zoom())) }

// ZoomAt zooms in by some steps, or out, and keeps what is under a point of the screen there.
func (v *View) ZoomAt(p geom.Point, steps int) {
	anchor := v.ToCanvas(p)
	v.step = min(max(v.step+steps, -fullZoom()), len(TextSizes)-1-fullZoom())
	v.Pan(p.Sub(v.ToScreen(anchor)))
}

// Frame shows all of some boxes, at no more than full zoom.
func (v *View) Frame(boxes []*Box) {
	bounds, _ := Bounds(boxes)
	room := v.Area.Inset(viewMargin, viewMargin)
	v.center, v.step = bounds.Center(), 0
	for v.step > -fullZoom() && (bounds.Width()*v.Zoom() > room.Width() || bounds.Height()*v.Zoom() > room.Height()) {
		v.step--
	}
}

// Reveal pans just enough to show all of a box, or its top left if it is too large.
func (v *View) Reveal(box *Box) {
	room, shown := v.Area.Inset(viewMargin, viewMargin), v.RectToScreen(box.Rect)
	v.Pan(geom.Pt(
		max(min(room.Max.X-shown.Max.X, 0), room.Min.X-shown.Min.X),
		max(min(room.Max.Y-shown.Max.Y, 0), room.Min.Y-shown.Min.Y),
	))
}

// WirePath returns points along the curve from an output to an input. It leaves and arrives level.
func WirePath(from, to geom.Point) []geom.Point {
	const segments = 24
	reach := max((to.X-from.X)/2, min(from.Distance(to)/3, 44), min((from.X-to.X)/2, 140))
	a, b := from.Shift(reach, 0), to.Shift(-reach, 0)
	path := make([]geom.Point, segments+1)
	for i := range path {
		t := float32(i) / segments
		s := 1 - t
		path[i] = from.Scale(s * s * s).Add(a.Scale(3 * s * s * t)).Add(b.Scale(3 * s * t * t)).Add(to.Scale(t * t * t))
	}
	return path
}

// Bounds returns a rectangle that holds the wire's whole curve.
func (w Wire) Bounds() geom.Rect { return geom.Between(w.From.At, w.To.At).Inset(-70, -20) }
