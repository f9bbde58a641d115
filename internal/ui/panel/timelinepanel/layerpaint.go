package timelinepanel

import (
	"math"

	"mote/internal/effect/edit/layers"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// barPainter draws the bars of the layers.
type barPainter struct {
	widget.Painter
	*timeScale
	axis timeaxis.Axis
}

func (p barPainter) x(seconds float64) float32 {
	return pixel(p.axis, seconds*p.model.Session.Document().FPS)
}

// across returns the part of a band between two places.
func across(band geom.Rect, from, to float32) geom.Rect {
	return geom.Rect{Min: geom.Pt(from, band.Min.Y), Max: geom.Pt(to, band.Max.Y)}
}

func (p barPainter) bar(lane barLane, s barShape, place geom.Rect, locked bool) {
	bar, band := lane.bar, place.Inset(0, 2)
	ink, letters := theme.CategoryColor("Emitters"), theme.Text
	if bar.Parent != "" {
		ink = theme.CategoryColor("Modifiers")
	}
	if bar.Muted || lane.row.Silent || bar.Node == "" {
		ink, letters = theme.TextFaint, theme.TextFaint
	}
	if bar.Lasts() && s.stop > s.start { // it is switched on, though it may not emit throughout
		p.Fill(across(band, s.start, s.stop), ink.Alpha(0.1), 2)
		p.Outline(across(band, s.start, s.stop), ink.Alpha(0.45), 2, 1)
	}
	if bar.Idle() {
		p.Outline(across(band, s.start-2, s.start+3), ink, 2, 1)
	} else {
		p.births(bar, band, ink)
	}
	right := min(max(s.stop, s.end, s.start+3), place.Max.X+4)
	if s.end > place.Max.X && !p.view.Zoomed() { // it runs off the end
		at := geom.Pt(place.Max.X-5, band.Center().Y)
		p.Path(letters, 1.5, at.Shift(-4, -4), at, at.Shift(-4, 4))
	}
	if p.model.Canvas.IsSelected(bar.Node) {
		p.Outline(across(band, s.start-2, right+1).Inset(0, -1), theme.White.Alpha(0.9), 3, 1)
	}
	if right > place.Min.X && s.start < place.Max.X {
		p.label(bar, across(band, max(s.start, place.Min.X)+8, right), place, letters, locked)
	}
}

// births draws a stream as a solid block and a burst as a post, each with the tail of its particles' lives.
func (p barPainter) births(bar *layers.Bar, band geom.Rect, ink theme.Color) {
	const leastGap = 5
	perSecond := p.model.Session.Document().FPS / p.axis.PerPixel()
	crowded := bar.Repeat > 0 && bar.Repeat*perSecond < leastGap
	if bar.Streams || crowded || bar.Repeat == 0 && bar.Last > bar.First {
		first, last := p.x(bar.First), p.x(bar.Last)
		p.Fill(across(band, first, max(last, first+3)), ink.Mix(theme.Well, 0.45), 2)
	}
	p.tail(bar, bar.Last, band, ink)
	post := func(seconds float64) { p.Fill(across(band, p.x(seconds)-1, p.x(seconds)+3), ink, 1.5) }
	if !bar.Bursts {
		return
	}
	if bar.Repeat == 0 || crowded {
		post(bar.Start)
		return
	}
	// Only the bursts in view are drawn, and the one before, whose tail may reach it.
	view, fps := p.axis.Widened(trackMargin), p.model.Session.Document().FPS
	skipped := max(math.Floor((view.From/fps-bar.Start)/bar.Repeat), math.Ceil((bar.First-bar.Start)/bar.Repeat-1e-6))
	for i := range int((view.Right-view.Left)/leastGap) + 2 {
		at := bar.Start + (skipped+float64(i))*bar.Repeat
		if at > min(bar.Last+1e-6, view.To/fps) || at >= bar.Stop {
			break
		}
		if !bar.Streams && at+1e-6 < bar.Last {
			p.Clipped(across(band, p.x(at), p.x(at+bar.Repeat)), func() { p.tail(bar, at, band, ink) })
		}
		post(at)
	}
}

// tail fades from a birth to the end of the longest life. An endless one does not fade.
func (p barPainter) tail(bar *layers.Bar, born float64, band geom.Rect, ink theme.Color) {
	from, to := p.x(born), p.x(born+bar.Life.High)
	switch {
	case math.IsInf(bar.Life.High, 1):
		p.Fill(across(band, from, band.Max.X), ink.Alpha(0.22), 0)
	case bar.Vague:
		p.Blend(across(band, from, to), ink.Alpha(0.3), ink.Alpha(0))
	default:
		p.Blend(across(band, from, to), ink.Alpha(0.38), ink.Alpha(0.07))
		p.Fill(across(band, to-1, to), ink.Alpha(0.6), 0)
	}
}

// label names a bar inside its room, or else beside it.
func (p barPainter) label(bar *layers.Bar, room, place geom.Rect, ink theme.Color, locked bool) {
	const lockWidth = 13
	text := bar.Name
	if bar.Parent != "" {
		text, locked = text+", from "+bar.Parent, false
	}
	if bar.Vague {
		text += ", lifetime unknown"
	} else if !bar.Idle() && bar.End() < 0 {
		text += ", over in the prewarm"
	}
	width := p.ui.TextWidth(text)
	if locked {
		width += lockWidth
	}
	left := room.Min.X
	if width+4 > room.Width() {
		left = room.Max.X + 6
		if left+width > place.Max.X {
			left = room.Min.X - 16 - width
		}
	}
	if locked {
		at := geom.Pt(left, room.Center().Y)
		p.Outline(geom.Sized(at.Shift(1, -5), 6, 8), ink.Alpha(0.8), 3, 1)
		p.Fill(geom.Sized(at.Shift(0, -1), 8, 6), ink, 1)
		left += lockWidth
	}
	p.Text(across(room, left, left+width+1), widget.AlignLeft, ink, text)
}

// handle lights the end of a bar that a drag would take.
func (p barPainter) handle(s barShape, grip layers.Grip, place geom.Rect) {
	if grip != layers.Whole {
		x := [...]float32{layers.Start: s.start, layers.Stop: s.stop, layers.Tail: s.end}[grip]
		p.Fill(across(place.Inset(0, 1), x-2, x+2), theme.White, 2)
	}
}
