package ui

import (
	"fmt"
	"math"

	"mote/internal/ui/geom"
	"mote/internal/ui/ramp"
)

// transportPanel is the timeline: the playback buttons, the time, and a ruler to scrub on.
func (e *editor) transportPanel(area geom.Rect) {
	p, clock := paint(), &e.clock
	p.fill(area, colorPanel, 0)
	row := area.Inset(8, 8)
	row.Min.Y, row.Max.Y = row.Min.Y+2, row.Max.Y+2
	next := func(width float32) (cell geom.Rect) {
		cell, row = row.CutLeft(width)
		return cell
	}
	playIcon, playColor, loopColor := iconPlay, colorText, colorTextFaint
	if e.session.Effect == nil {
		playColor = colorTextFaint
	} else if clock.Playing {
		playIcon = iconPause
	}
	if clock.Loop {
		loopColor = colorAccent
	}
	if e.iconButton("Go to start (Home)", next(30), iconStart, colorTextSoft) {
		clock.Seek(0)
	}
	if e.iconButton("Previous frame (Left)", next(28), iconBack, colorTextSoft) {
		clock.Step(-1)
	}
	if e.iconButton("Play or pause (Space)", next(34), playIcon, playColor) && e.session.Effect != nil {
		clock.Toggle()
	}
	if e.iconButton("Next frame (Right)", next(28), iconForward, colorTextSoft) {
		clock.Step(1)
	}
	if e.iconButton("Loop (L)", next(32), iconLoop, loopColor) {
		clock.Loop = !clock.Loop
	}
	// Each reading has room for its longest, so that the ruler holds still.
	seconds := func(s float64) string { return fmt.Sprintf("%.2f s", s) }
	p.text(next(textWidth(seconds(e.session.Document().Duration))+12), alignRight, colorText, seconds(clock.Seconds()))
	frames := func(frame int) string { return fmt.Sprintf("%d / %d", frame, clock.Last()) }
	withFont(e.fonts.regular[smallText], func() {
		p.text(next(textWidth(frames(clock.Last()))+14), alignRight, colorTextFaint, frames(clock.Frame))
		next(14)
		e.ruler(row)
	})
}

// rulerMargin keeps the playhead's handle inside the ruler at both ends.
const rulerMargin = 10

func (e *editor) ruler(area geom.Rect) {
	p, clock, track := paint(), &e.clock, area.Inset(rulerMargin, 0)
	last := float64(max(clock.Last(), 1))
	if track.Width() < 1 {
		return
	}
	if e.scrubbing = sense("ruler", area).held; e.scrubbing {
		clock.Seek(int(math.Round(float64((pointer().X-track.Min.X)/track.Width()) * last)))
	}
	place := func(frame float64) float32 {
		return track.Min.X + float32(math.Round(min(frame/last, 1)*float64(track.Width())))
	}
	p.fill(area, colorWell, rounding)
	for _, stretch := range e.status.Cached {
		p.fill(geom.Rect{Min: geom.Pt(place(float64(stretch.First)), area.Max.Y-3), Max: geom.Pt(place(float64(stretch.Last())), area.Max.Y)}, colorSelection, 0)
	}

	const minorTicks, labelRoom = 5, 64
	fps := e.session.Document().FPS
	span := last / fps
	step := ramp.NiceCeiling(span*labelRoom/float64(track.Width())) / minorTicks
	for i := 0; float64(i)*step <= span*(1+1e-9); i++ {
		x, height := place(float64(i)*step*fps), float32(3)
		if i%minorTicks == 0 {
			height = area.Height() - 9
			if label := formatNumber(float64(i)*step) + " s"; x+5+textWidth(label) < area.Max.X {
				p.text(geom.Sized(geom.Pt(x+5, area.Min.Y+3), labelRoom, 16), alignLeft, colorTextFaint, label)
			}
		}
		p.fill(geom.Sized(geom.Pt(x, area.Max.Y-3-height), 1, height), colorLine, 0)
	}

	head := geom.Pt(place(float64(clock.Frame)), area.Min.Y)
	p.fill(geom.Sized(head.Shift(-1, 0), 2, area.Height()), colorAccent, 0)
	p.triangle(head.Shift(-6, 0), head.Shift(6, 0), head.Shift(0, 7), colorAccent)
}
