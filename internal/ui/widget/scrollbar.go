package widget

import (
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Scrollbar lets a drag along a track move an offset, and keeps that within the content.
func (ui *Context) Scrollbar(id string, track geom.Rect, offset *float64, visible, total float64) {
	const shortest = 28
	most := max(total-max(visible, 1), 0)
	*offset = min(max(*offset, 0), most)
	if most == 0 {
		return
	}
	upright := track.Height() > track.Width()
	length, along, moved := track.Width(), Pointer().X-track.Min.X, PointerDelta().X
	if upright {
		length, along, moved = track.Height(), Pointer().Y-track.Min.Y, PointerDelta().Y
	}
	size := min(max(length*float32(visible/total), shortest), length-1)
	perPixel := most / float64(length-size)
	t, ink := Sense(id, track), theme.FieldHot
	switch start := float32(*offset / perPixel); {
	case t.Pressed && (along < start || along > start+size):
		*offset = float64(along-size/2) * perPixel
	case t.Held && !t.Pressed:
		*offset += float64(moved) * perPixel
	}
	*offset = min(max(*offset, 0), most)
	start := float32(*offset / perPixel)
	grip := geom.Sized(track.Min.Shift(start, 0), size, track.Height())
	if upright {
		grip = geom.Sized(track.Min.Shift(0, start), track.Width(), size)
	}
	if t.Hovered || t.Held {
		ink = theme.TextFaint
	}
	ui.Paint().Fill(grip.Inset(2, 2), ink, 3)
}
