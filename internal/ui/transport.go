package ui

import (
	"slices"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// transportRow is the timeline's controls. Those at the right give way in a narrow window, and are in the menu too.
func (e *editor) transportRow(row geom.Rect) {
	buttons, row := row.CutLeft(180)
	e.playbackButtons(buttons)
	row = e.timeReading(row)
	speed, row := row.CutLeft(72)
	e.ui.WithRegular(theme.SmallText, func() {
		e.speedChoice(speed.Inset(0, 2))
		if keying, rest := row.CutLeft(136); rest.Width() >= 0 {
			keying.Min.X += 10
			e.keyButtons(keying)
			row = rest
		}
		whole, rest := row.CutRight(30)
		ink := theme.TextFaint.Alpha(0.5)
		if e.timeline.view.Zoomed() {
			ink = theme.Accent
		}
		if whole.Min.X >= row.Min.X && e.ui.IconButton("Show the whole timeline (Shift+F)", whole, widget.IconFit, ink) {
			e.timeline.view.ShowAll()
		}
		if units, note := rest.CutRight(138); note.Width() > 8 {
			e.unitSwitch(units.Inset(4, 2))
			e.cacheNote(note.Inset(12, 0))
		}
	})
}

func (e *editor) playbackButtons(row geom.Rect) {
	clock := &e.model.Clock
	next := func() (cell geom.Rect) {
		cell, row = row.CutLeft(30)
		return cell
	}
	play := func(help string, symbol widget.Icon, ink theme.Color, reverse bool) {
		if e.model.Session.Effect == nil {
			ink = theme.TextFaint
		} else if clock.Playing && clock.Reverse == reverse {
			symbol, ink = widget.IconPause, theme.Text
		}
		if e.ui.IconButton(help, next(), symbol, ink) && e.model.Session.Effect != nil {
			clock.ToggleDirection(reverse)
		}
	}
	if e.ui.IconButton("Go to start (Home)", next(), widget.IconStart, theme.TextSoft) {
		clock.Seek(0)
	}
	if e.ui.IconButton("Previous frame (Left)", next(), widget.IconBack, theme.TextSoft) {
		clock.Step(-1)
	}
	play("Play backwards (Shift+Space)", widget.IconReverse, theme.TextSoft, true)
	play("Play or pause (Space)", widget.IconPlay, theme.Text, false)
	if e.ui.IconButton("Next frame (Right)", next(), widget.IconForward, theme.TextSoft) {
		clock.Step(1)
	}
	loopInk := theme.TextFaint
	if clock.Loop {
		loopInk = theme.Accent
	}
	if e.ui.IconButton("Loop (L)", next(), widget.IconLoop, loopInk) {
		clock.Loop = !clock.Loop
	}
}

// timeReading gives each number room for its longest, so that the row holds still. It returns the rest of the row.
func (e *editor) timeReading(row geom.Rect) geom.Rect {
	p, last := e.ui.Paint(), float64(e.model.Clock.Last())
	now, row := row.CutLeft(e.ui.TextWidth(e.model.TimeText(last)) + 12)
	p.Text(now, widget.AlignRight, theme.Text, e.model.TimeText(e.model.Clock.Position()))
	e.ui.WithRegular(theme.SmallText, func() {
		var end geom.Rect
		text := "/ " + e.model.TimeText(last)
		end, row = row.CutLeft(e.ui.TextWidth(text) + 20)
		p.Text(end.Inset(6, 0), widget.AlignLeft, theme.TextFaint, text)
	})
	return row
}

func speedName(speed float64) string { return format.Number(speed) + "×" }

func (e *editor) speedChoice(area geom.Rect) {
	names := make([]string, len(session.Speeds))
	for i, speed := range session.Speeds {
		names[i] = speedName(speed)
	}
	if widget.Hovering(area) {
		e.ui.Tooltip("Playback speed (- and =)")
	}
	if picked, ok := e.ui.Dropdown("speed", area, speedName(e.model.Clock.Speed()), names); ok {
		e.model.Clock.SetSpeed(session.Speeds[slices.Index(names, picked)])
	}
}

func (e *editor) unitSwitch(area geom.Rect) {
	p := e.ui.Paint()
	p.Fill(area, theme.Well, theme.Rounding+1)
	for i, half := range widget.Cells(area, 2, 0) {
		name, inFrames := [...]string{"Seconds", "Frames"}[i], i == 1
		t, ink := widget.Sense(name, half), theme.TextFaint
		if t.Clicked {
			e.model.InFrames = inFrames
		}
		if inFrames == e.model.InFrames {
			ink = theme.Text
			p.Fill(half.Inset(2, 2), theme.FieldHot, theme.Rounding)
		} else if t.Hovered {
			ink = theme.TextSoft
		}
		p.Text(half, widget.AlignCenter, ink, name)
	}
}
