package timelinepanel

import (
	"slices"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// transportRow is the timeline's controls. Those at the right give way in a narrow window, and are in the menu too.
func (tl *Panel) transportRow(row geom.Rect) {
	buttons, row := row.CutLeft(180)
	tl.playbackButtons(buttons)
	row = tl.timeReading(row)
	speed, row := row.CutLeft(72)
	tl.ui.WithRegular(theme.SmallText, func() {
		tl.speedChoice(speed.Inset(0, 2))
		if keying, rest := row.CutLeft(206); rest.Width() >= 0 {
			keying.Min.X += 10
			tl.keyButtons(keying)
			row = rest
		}
		whole, rest := row.CutRight(30)
		ink := theme.TextFaint.Alpha(0.5)
		if tl.view.Zoomed() {
			ink = theme.Accent
		}
		if whole.Min.X >= row.Min.X && tl.ui.IconButton("Show the whole timeline (Shift+F)", whole, widget.IconFit, ink) {
			tl.view.ShowAll()
		}
		if units, note := rest.CutRight(138); note.Width() > 8 {
			tl.unitSwitch(units.Inset(4, 2))
			tl.cache.note(note.Inset(12, 0))
		}
	})
}

func (tl *Panel) playbackButtons(row geom.Rect) {
	clock := &tl.model.Clock
	next := func() (cell geom.Rect) {
		cell, row = row.CutLeft(30)
		return cell
	}
	play := func(help string, symbol widget.Icon, ink theme.Color, reverse bool) {
		if tl.model.Session.Effect == nil {
			ink = theme.TextFaint
		} else if clock.Playing && clock.Reverse == reverse {
			symbol, ink = widget.IconPause, theme.Text
		}
		if tl.ui.IconButton(help, next(), symbol, ink) && tl.model.Session.Effect != nil {
			clock.ToggleDirection(reverse)
		}
	}
	if tl.ui.IconButton("Go to start (Home)", next(), widget.IconStart, theme.TextSoft) {
		clock.Seek(0)
	}
	if tl.ui.IconButton("Previous frame (Left)", next(), widget.IconBack, theme.TextSoft) {
		clock.Step(-1)
	}
	play("Play backwards (Shift+Space)", widget.IconReverse, theme.TextSoft, true)
	play("Play or pause (Space)", widget.IconPlay, theme.Text, false)
	if tl.ui.IconButton("Next frame (Right)", next(), widget.IconForward, theme.TextSoft) {
		clock.Step(1)
	}
	loopInk := theme.TextFaint
	if clock.Loop {
		loopInk = theme.Accent
	}
	if tl.ui.IconButton("Loop (L)", next(), widget.IconLoop, loopInk) {
		clock.Loop = !clock.Loop
	}
}

// timeReading gives each number room for its longest, so that the row holds still. It returns the rest of the row.
func (tl *Panel) timeReading(row geom.Rect) geom.Rect {
	p, last := tl.ui.Paint(), float64(tl.model.Clock.Last())
	now, row := row.CutLeft(tl.ui.TextWidth(tl.model.TimeText(last)) + 12)
	p.Text(now, widget.AlignRight, theme.Text, tl.model.TimeText(tl.model.Clock.Position()))
	tl.ui.WithRegular(theme.SmallText, func() {
		var end geom.Rect
		text := "/ " + tl.model.TimeText(last)
		end, row = row.CutLeft(tl.ui.TextWidth(text) + 20)
		p.Text(end.Inset(6, 0), widget.AlignLeft, theme.TextFaint, text)
	})
	return row
}

func speedName(speed float64) string { return format.Number(speed) + "×" }

func (tl *Panel) speedChoice(area geom.Rect) {
	names := make([]string, len(session.Speeds))
	for i, speed := range session.Speeds {
		names[i] = speedName(speed)
	}
	if widget.Hovering(area) {
		tl.ui.Tooltip("Playback speed (- and =)")
	}
	if picked, ok := tl.ui.Dropdown("speed", area, speedName(tl.model.Clock.Speed()), names); ok {
		tl.model.Clock.SetSpeed(session.Speeds[slices.Index(names, picked)])
	}
}

func (tl *Panel) unitSwitch(area geom.Rect) {
	p := tl.ui.Paint()
	p.Fill(area, theme.Well, theme.Rounding+1)
	for i, half := range widget.Cells(area, 2, 0) {
		name, inFrames := [...]string{"Seconds", "Frames"}[i], i == 1
		t, ink := widget.Sense(name, half), theme.TextFaint
		if t.Clicked {
			tl.model.InFrames = inFrames
		}
		if inFrames == tl.model.InFrames {
			ink = theme.Text
			p.Fill(half.Inset(2, 2), theme.FieldHot, theme.Rounding)
		} else if t.Hovered {
			ink = theme.TextSoft
		}
		p.Text(half, widget.AlignCenter, ink, name)
	}
}

// keyButtons go to the keys either side of the playhead, and open the layers or the curve editor.
func (tl *Panel) keyButtons(row geom.Rect) {
	jump := func(help string, symbol widget.Icon, direction int) {
		var cell geom.Rect
		ink := theme.TextFaint.Alpha(0.5)
		if _, found := tl.Tracks.neighborKey(direction); found {
			ink = theme.Key
		}
		cell, row = row.CutLeft(28)
		if tl.ui.IconButton(help, cell, symbol, ink) {
			tl.Tracks.JumpToKey(direction)
		}
	}
	jump("Previous key (,)", iconPreviousKey, -1)
	jump("Next key (.)", iconNextKey, 1)
	page := func(label, help string, cell geom.Rect, open bool) bool {
		fill := theme.Field
		if open {
			fill = theme.Selection
		}
		if widget.Hovering(cell) {
			tl.ui.Tooltip(help)
		}
		return tl.ui.Button(label, cell, fill)
	}
	cells := widget.Cells(row.Inset(4, 2), 2, 4)
	if page("Layers", "Layers (Shift+T)", cells[0], tl.ShowsLayers()) {
		tl.ToggleLayers()
	}
	if page("Curves", "Curve editor (Shift+C)", cells[1], *tl.host.CurvesOpen) {
		*tl.host.CurvesOpen = !*tl.host.CurvesOpen
	}
}

func iconPreviousKey(p widget.Painter, at geom.Point, c theme.Color) {
	p.Diamond(at.Shift(4, 0), 4.5, c)
	p.Path(c, 1.5, at.Shift(-3, -4), at.Shift(-7, 0), at.Shift(-3, 4))
}

func iconNextKey(p widget.Painter, at geom.Point, c theme.Color) {
	p.Diamond(at.Shift(-4, 0), 4.5, c)
	p.Path(c, 1.5, at.Shift(3, -4), at.Shift(7, 0), at.Shift(3, 4))
}
