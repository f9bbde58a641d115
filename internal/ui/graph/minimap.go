package graph

import "mote/internal/ui/geom"

// Minimap is the whole graph in small, in a corner of the panel.
type Minimap struct {
	Area   geom.Rect // on the screen
	center geom.Point
	scale  float32
}

// Minimap returns the map, and reports whether there is room for it and anything out of sight.
func (c *Canvas) Minimap() (Minimap, bool) {
	const margin, padding = 10, 8
	panel, extent, seen := c.View.Area, c.Model().Extent(), c.View.Visible()
	size := geom.Pt(min(panel.Width()*0.28, 180), min(panel.Height()*0.24, 120)).Round()
	if size.X < 60 || size.Y < 40 || extent.Width() == 0 {
		return Minimap{}, false
	}
	return Minimap{
		Area:   geom.Sized(panel.Max.Sub(size).Shift(-margin, -margin), size.X, size.Y),
		center: extent.Center(),
		scale:  min((size.X-2*padding)/extent.Width(), (size.Y-2*padding)/extent.Height(), 0.12),
	}, seen.Union(extent) != seen
}

// ToScreen returns where the map shows a rectangle of the canvas, at least a pixel each way.
func (m Minimap) ToScreen(r geom.Rect) geom.Rect {
	corner, size := r.Min.Sub(m.center).Scale(m.scale).Add(m.Area.Center()), r.Size().Scale(m.scale)
	return geom.Sized(corner, max(size.X, 1), max(size.Y, 1))
}

// ToCanvas returns the point of the canvas that the map shows at p.
func (m Minimap) ToCanvas(p geom.Point) geom.Point {
	return p.Sub(m.Area.Center()).Scale(1 / m.scale).Add(m.center)
}
