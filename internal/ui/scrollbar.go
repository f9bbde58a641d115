package ui

import "mote/internal/ui/geom"

// scrollbar lets a drag along a track move an offset, and keeps that within the content.
func scrollbar(id string, track geom.Rect, offset *float64, visible, total float64) {
	const shortest = 28
	most := max(total-max(visible, 1), 0)
	if *offset = min(max(*offset, 0), most); most == 0 {
		return
	}
	upright := track.Height() > track.Width()
	length, along, moved := track.Width(), pointer().X-track.Min.X, pointerDelta().X
	if upright {
		length, along, moved = track.Height(), pointer().Y-track.Min.Y, pointerDelta().Y
	}
	size := min(max(length*float32(visible/total), shortest), length-1)
	perPixel := most / float64(length-size)
	t, ink := sense(id, track), colorFieldHot
	switch start := float32(*offset / perPixel); {
	case t.pressed && (along < start || along > start+size):
		*offset = float64(along-size/2) * perPixel
	case t.held && !t.pressed:
		*offset += float64(moved) * perPixel
	}
	*offset = min(max(*offset, 0), most)
	start := float32(*offset / perPixel)
	grip := geom.Sized(track.Min.Shift(start, 0), size, track.Height())
	if upright {
		grip = geom.Sized(track.Min.Shift(0, start), track.Width(), size)
	}
	if t.hovered || t.held {
		ink = colorTextFaint
	}
	paint().fill(grip.Inset(2, 2), ink, 3)
}
