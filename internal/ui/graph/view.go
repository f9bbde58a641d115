package graph

import (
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

	between float32 // the zoom of a view that glides or is fitted from afar, and so is at no step; otherwise 0
}

var fullZoom = slices.Index(TextSizes, TextSize)

// TextSize returns the size of text at the present zoom. Between two steps it is the smaller.
func (v *View) TextSize() int {
	if v.between == 0 {
		return TextSizes[fullZoom+v.step]
	}
	above, _ := slices.BinarySearch(TextSizes, int(v.between*TextSize+0.25)+1)
	return TextSizes[max(above-1, 0)]
}

// Zoom returns the pixels to a unit of canvas.
func (v *View) Zoom() float32 {
	if v.between != 0 {
		return v.between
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
	if v.between != 0 {
		if steps <= 0 && v.between*TextSize < float32(TextSizes[0]) {
			return // it is further out than any step
		}
		v.step = slices.Index(TextSizes, v.TextSize()) - fullZoom
	}
	v.step, v.between = min(max(v.step+steps, -fullZoom), len(TextSizes)-1-fullZoom), 0
	v.Pan(p.Sub(v.ToScreen(anchor)))
}

// Frame shows all of some boxes, at no more than full zoom.
func (v *View) Frame(boxes []*Box) {
	bounds, _ := Bounds(boxes)
	v.Show(bounds)
}

// Open shows a whole graph, however large.
func (v *View) Open(m *Model) {
	v.ShowAll(m)
	v.openInside(m)
}

// ShowAll brings every box and frame into view.
func (v *View) ShowAll(m *Model) {
	extent := m.Extent()
	v.Show(extent)
	// From afar, titles stand above their frames.
	for _, f := range m.Frames {
		extent = extent.Union(f.TitleBar(v.Zoom()))
	}
	v.Show(extent)
}

// openInside gives up a group's inputs and outputs if that lets its own nodes show their rows.
func (v *View) openInside(m *Model) {
	if v.TextSize() >= DetailedText || !slices.ContainsFunc(m.Boxes, func(b *Box) bool { return b.terminal }) {
		return
	}
	bounds, found := Bounds(slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return b.terminal }))
	for _, f := range m.Frames {
		bounds = bounds.Union(f.Rect)
	}
	closer := *v
	closer.Show(bounds)
	if found && closer.TextSize() >= DetailedText {
		v.center, v.step, v.between = closer.center, slices.Index(TextSizes, DetailedText)-fullZoom, 0
	}
}

// Show brings all of a rectangle of the canvas into view, at no more than full zoom.
func (v *View) Show(bounds geom.Rect) {
	room := v.Area.Inset(viewMargin, viewMargin)
	v.center, v.step, v.between = bounds.Center(), 0, 0
	for v.step > -fullZoom && (bounds.Width()*v.Zoom() > room.Width() || bounds.Height()*v.Zoom() > room.Height()) {
		v.step--
	}
	// The far steps are coarse, and the last may not be far enough. Tiles are crisp at any zoom, so they are fitted exactly.
	if v.TextSize() < DetailedText && room.Width() > 0 && room.Height() > 0 {
		const largestTiles = (DetailedText - 0.5) / TextSize
		v.between = min(room.Width()/bounds.Width(), room.Height()/bounds.Height(), largestTiles)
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
	end.between = 1 / (1/v.Zoom() + (1/end.Zoom()-1/v.Zoom())*share)
	return end
}
