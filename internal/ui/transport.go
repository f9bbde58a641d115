package ui

import (
	"fmt"
	"slices"

	"mote/internal/ui/geom"
	"mote/internal/ui/session"
)

// transportRow is the timeline's controls. Those at the right give way in a narrow window, and are in the menu too.
func (e *editor) transportRow(row geom.Rect) {
	buttons, row := row.CutLeft(180)
	e.playbackButtons(buttons)
	row = e.timeReading(row)
	speed, row := row.CutLeft(72)
	withFont(e.fonts.regular[smallText], func() {
		e.speedChoice(speed.Inset(0, 2))
		if keying, rest := row.CutLeft(136); rest.Width() >= 0 {
			keying.Min.X += 10
			e.keyButtons(keying)
			row = rest
		}
		whole, rest := row.CutRight(30)
		ink := colorTextFaint.alpha(0.5)
		if e.timeline.view.Zoomed() {
			ink = colorAccent
		}
		if whole.Min.X >= row.Min.X && e.iconButton("Show the whole timeline (Shift+F)", whole, iconFit, ink) {
			e.timeline.view.ShowAll()
		}
		if units, note := rest.CutRight(138); note.Width() > 8 {
			e.unitSwitch(units.Inset(4, 2))
			e.cacheNote(note.Inset(12, 0))
		}
	})
}

func (e *editor) playbackButtons(row geom.Rect) {
	clock := &e.clock
	next := func() (cell geom.Rect) {
		cell, row = row.CutLeft(30)
		return cell
	}
	play := func(help string, symbol icon, ink color, reverse bool) {
		if e.session.Effect == nil {
			ink = colorTextFaint
		} else if clock.Playing && clock.Reverse == reverse {
			symbol, ink = iconPause, colorText
		}
		if e.iconButton(help, next(), symbol, ink) && e.session.Effect != nil {
			clock.ToggleDirection(reverse)
		}
	}
	if e.iconButton("Go to start (Home)", next(), iconStart, colorTextSoft) {
		clock.Seek(0)
	}
	if e.iconButton("Previous frame (Left)", next(), iconBack, colorTextSoft) {
		clock.Step(-1)
	}
	play("Play backwards (Shift+Space)", iconReverse, colorTextSoft, true)
	play("Play or pause (Space)", iconPlay, colorText, false)
	if e.iconButton("Next frame (Right)", next(), iconForward, colorTextSoft) {
		clock.Step(1)
	}
	loopInk := colorTextFaint
	if clock.Loop {
		loopInk = colorAccent
	}
	if e.iconButton("Loop (L)", next(), iconLoop, loopInk) {
		clock.Loop = !clock.Loop
	}
}

// timeReading gives each number room for its longest, so that the row holds still. It returns the rest of the row.
func (e *editor) timeReading(row geom.Rect) geom.Rect {
	p, last := paint(), float64(e.clock.Last())
	now, row := row.CutLeft(textWidth(e.timeText(last)) + 12)
	p.text(now, alignRight, colorText, e.timeText(e.clock.Position()))
	withFont(e.fonts.regular[smallText], func() {
		var end geom.Rect
		text := "/ " + e.timeText(last)
		end, row = row.CutLeft(textWidth(text) + 20)
		p.text(end.Inset(6, 0), alignLeft, colorTextFaint, text)
	})
	return row
}

// timeText gives a time in the ruler's unit.
func (e *editor) timeText(frame float64) string {
	if e.timeline.inFrames {
		return fmt.Sprint(int(frame))
	}
	return fmt.Sprintf("%.2f s", frame/e.session.Document().FPS)
}

func speedName(speed float64) string { return formatNumber(speed) + "×" }

func (e *editor) speedChoice(area geom.Rect) {
	names := make([]string, len(session.Speeds))
	for i, speed := range session.Speeds {
		names[i] = speedName(speed)
	}
	if hovering(area) {
		e.tooltip("Playback speed (- and =)")
	}
	if picked, ok := e.dropdown("speed", area, speedName(e.clock.Speed()), names); ok {
		e.clock.SetSpeed(session.Speeds[slices.Index(names, picked)])
	}
}

func (e *editor) unitSwitch(area geom.Rect) {
	p := paint()
	p.fill(area, colorWell, rounding+1)
	for i, half := range cells(area, 2, 0) {
		name, inFrames := [...]string{"Seconds", "Frames"}[i], i == 1
		t, ink := sense(name, half), colorTextFaint
		if t.clicked {
			e.timeline.inFrames = inFrames
		}
		if inFrames == e.timeline.inFrames {
			ink = colorText
			p.fill(half.Inset(2, 2), colorFieldHot, rounding)
		} else if t.hovered {
			ink = colorTextSoft
		}
		p.text(half, alignCenter, ink, name)
	}
}
