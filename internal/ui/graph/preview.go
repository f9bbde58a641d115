package graph

import (
	"maps"

	"mote/internal/ui/geom"
)

// PreviewSide is the size of the picture on a node whose value depends on the surface.
const PreviewSide = 112

// addPreview makes room for a picture under the rows.
func (b *Box) addPreview() {
	b.Preview = geom.Sized(geom.Pt(b.Rect.Center().X-PreviewSide/2, b.Rect.Max.Y+boxPadding), PreviewSide, PreviewSide)
	b.Rect.Max.Y = b.Preview.Max.Y + boxPadding
}

// SetPreviewed says which nodes have room for a picture. The canvas keeps the map.
func (c *Canvas) SetPreviewed(ids map[string]bool) {
	if maps.Equal(ids, c.previewed) {
		return
	}
	c.previewed, c.modelled = ids, nil
	if c.history.Document() == c.opened { // after an edit, nodes must stay where the user saw them
		c.placeTheRest()
	}
}

// IsPreviewed reports whether a node has room for a picture.
func (c *Canvas) IsPreviewed(id string) bool { return c.previewed[id] }
