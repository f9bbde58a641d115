package graph

import (
	"cmp"
	"slices"

	"mote/internal/ui/geom"
)

// TextSize is the size of text at full zoom, in pixels.
const TextSize = 14

// TextSizes are the steps of zoom, each given as the size of its text. Glyphs are drawn at whole sizes,
// so text stays crisp at every step.
var TextSizes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, TextSize, 16, 18, 21, 24}

// DetailedText is the least size of text at which nodes show their rows. Further out they are named tiles.
const DetailedText = 8

// viewMargin is the room left around boxes that are brought into view, in pixels.
const viewMargin = 14

// View maps the canvas onto the screen.
type View struct {
	Area   geom.Rect  // the panel, on the screen
	center geom.Point // the point of the canvas in its middle
	step   int        // from full zoom, in TextSizes

	passing float32 // the zoom of a view on its way between two steps, or 0
}

var fullZoom = slices.Index(TextSizes, TextSize)

// TextSize returns the size of text at the present zoom. Between two steps it is the smaller.
func (v *View) TextSize() int {
	if v.passing == 0 {
		return TextSizes[fullZoom+v.step]
	}
	above, _ := slices.BinarySearch(TextSizes, int(v.passing*TextSize+0.25)+1)
	return TextSizes[max(above-1, 0)]
}

// Zoom returns the pixels to a unit of canvas.
func (v *View) Zoom() float32 {
	if v.passing != 0 {
		return v.passing
	}
	return float32(v.TextSize()) / TextSize
}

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
	v.step = min(max(v.step+steps, -fullZoom), len(TextSizes)-1-fullZoom)
	v.Pan(p.Sub(v.ToScreen(anchor)))
}

// Frame shows all of some boxes, at no more than full zoom.
func (v *View) Frame(boxes []*Box) {
	bounds, _ := Bounds(boxes)
	v.Show(bounds)
}

// Open shows as much of a graph as leaves its titles readable. Of a larger one it shows the right end, where the systems are.
func (v *View) Open(m *Model) {
	const leastTextSize = 4
	extent := m.Extent()
	v.Show(extent)
	if v.openInside(m) || v.TextSize() >= leastTextSize || len(m.Boxes) == 0 {
		return
	}
	v.step = slices.Index(TextSizes, leastTextSize) - fullZoom
	last := slices.MaxFunc(m.Boxes, func(a, b *Box) int { return cmp.Compare(a.Rect.Max.X, b.Rect.Max.X) }).Rect.Center()
	slack := extent.Size().Sub(v.Area.Inset(viewMargin, viewMargin).Size().Scale(1 / v.Zoom())).Scale(0.5)
	near := func(want, middle, slack float32) float32 {
		return min(max(want, middle-max(slack, 0)), middle+max(slack, 0))
	}
	v.center = geom.Pt(near(last.X, v.center.X, slack.X), near(last.Y, v.center.Y, slack.Y))
}

// openInside gives up a group's inputs and outputs if that lets its own nodes show their rows, and reports whether it did.
func (v *View) openInside(m *Model) bool {
	bounds, found := Bounds(slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return b.terminal }))
	if !found || v.TextSize() >= DetailedText || !slices.ContainsFunc(m.Boxes, func(b *Box) bool { return b.terminal }) {
		return false
	}
	closer := *v
	closer.Show(bounds)
	if closer.TextSize() < DetailedText {
		return false
	}
	v.center, v.step = closer.center, slices.Index(TextSizes, DetailedText)-fullZoom
	return true
}

// Show brings all of a rectangle of the canvas into view, at no more than full zoom.
func (v *View) Show(bounds geom.Rect) {
	room := v.Area.Inset(viewMargin, viewMargin)
	v.center, v.step = bounds.Center(), 0
	for v.step > -fullZoom && (bounds.Width()*v.Zoom() > room.Width() || bounds.Height()*v.Zoom() > room.Height()) {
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

// Visible returns the part of the canvas that is in view.
func (v *View) Visible() geom.Rect {
	return geom.Rect{Min: v.ToCanvas(v.Area.Min), Max: v.ToCanvas(v.Area.Max)}
}

// CenterOn pans a point of the canvas to the middle.
func (v *View) CenterOn(p geom.Point) { v.center = p }

// Toward returns the view a share of the way to another. A point that both show in one place stays there.
func (v *View) Toward(end View, share float32) View {
	end.center = v.center.Add(end.center.Sub(v.center).Scale(share))
	end.passing = 1 / (1/v.Zoom() + (1/end.Zoom()-1/v.Zoom())*share)
	return end
}
