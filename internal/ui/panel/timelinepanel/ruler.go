package timelinepanel

import (
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// ruler is the marks of time, with the playhead and the loop's handles.
type ruler struct {
	*timeScale

	followed float64 // the playhead's time when it was last drawn
	grip     float32 // from the loop's handle that is held to the pointer
}

// followPlayhead keeps the playhead in view, unless it is playing where the user has chosen not to look.
func (r *ruler) followPlayhead(running, scrubbing bool) {
	now := r.model.Clock.Position()
	if now != r.followed && !scrubbing && (!running || r.view.Shows(r.followed)) {
		r.view.Reveal(now)
	}
	r.followed = now
}

func (r *ruler) show(a Areas, axis timeaxis.Axis) {
	const labelRoom = 64
	p, marks := r.ui.Paint(), axis.SecondMarks(labelRoom, r.model.Session.Document().FPS)
	if r.model.InFrames {
		marks = axis.FrameMarks(labelRoom)
	}
	tag := r.playheadTag(a, axis)
	p.FillTop(a.Ruler, theme.Node, theme.Rounding)
	for _, mark := range marks {
		x := pixel(axis, mark.Frame)
		if mark.Label == "" {
			p.Fill(geom.Sized(geom.Pt(x, a.Ruler.Max.Y-4), 1, 4), theme.TextFaint.Alpha(0.4), 0)
			continue
		}
		p.Fill(geom.Sized(geom.Pt(x, a.Ruler.Min.Y+6), 1, rulerHeight-6), theme.TextFaint.Alpha(0.55), 0)
		p.Fill(geom.Sized(geom.Pt(x, a.Lanes.Min.Y), 1, a.Track.Max.Y-a.Lanes.Min.Y), theme.Line.Alpha(0.4), 0)
		label := geom.Sized(geom.Pt(x+5, a.Ruler.Min.Y+2), r.ui.TextWidth(mark.Label), 16)
		if label.Min.X > a.Ruler.Min.X && label.Max.X < a.Ruler.Max.X && !label.Overlaps(tag) {
			p.Text(label, widget.AlignLeft, theme.TextSoft, mark.Label)
		}
	}
}

// playheadTag is empty when the playhead is out of view.
func (r *ruler) playheadTag(a Areas, axis timeaxis.Axis) geom.Rect {
	x := pixel(axis, r.model.Clock.Position())
	if x < a.Track.Min.X || x > a.Track.Max.X {
		return geom.Rect{}
	}
	width := max(float32(int(r.ui.TextWidth(r.model.TimeText(r.model.Clock.Position()))/2))*2+12, 22)
	return geom.Sized(geom.Pt(min(max(x-width/2, a.Track.Min.X), a.Track.Max.X-width), a.Ruler.Min.Y+2), width, rulerHeight-5)
}

// playhead carries its time, and is amber and hollow while the picture is not of that time.
func (r *ruler) playhead(a Areas, axis timeaxis.Axis, marked bool) {
	p, x, tag := r.ui.Paint(), pixel(axis, r.model.Clock.Position()), r.playheadTag(a, axis)
	if tag == (geom.Rect{}) {
		return
	}
	ink, face, letters := theme.Accent, theme.Accent, theme.Shadow
	if marked {
		ink, face, letters = theme.Warning, theme.Well, theme.Warning
	}
	p.Fill(geom.Rect{Min: geom.Pt(x-1, tag.Max.Y), Max: geom.Pt(x+1, a.Track.Max.Y)}, ink, 0)
	p.Fill(tag, face, theme.Rounding)
	p.Outline(tag, ink, theme.Rounding, 1)
	text := r.model.TimeText(r.model.Clock.Position())
	r.ui.WithMedium(theme.SmallText, func() { p.Text(tag, widget.AlignCenter, letters, text) })
}
