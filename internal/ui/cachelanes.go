package ui

import (
	"fmt"
	"math"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// cacheInk is grey while what the player reports may be of an effect other than the document.
func (e *editor) cacheInk() theme.Color {
	if e.freshness.mark == outdated || e.model.Session.Problems.Fatal() {
		return theme.TextFaint.Mix(theme.Well, 0.3)
	}
	return theme.Cached
}

func (e *editor) cacheLane(area geom.Rect, axis timeaxis.Axis) {
	p := e.ui.Paint()
	bar := func(first, last int, c theme.Color) {
		left := pixel(axis, float64(first))
		p.Fill(geom.Rect{Min: geom.Pt(left, area.Min.Y+1), Max: geom.Pt(max(pixel(axis, float64(last)), left+1), area.Max.Y-1)}, c, 0)
	}
	gaps := theme.Field
	if e.model.Status.Full != "" {
		gaps = theme.Warning.Alpha(0.35)
	}
	bar(0, e.model.Clock.Last(), gaps)
	for _, run := range e.timeline.profile.Runs {
		bar(run.First, run.Last, e.cacheInk())
	}
}

// countLane plots the live particles, from none to the most that are cached.
func (e *editor) countLane(area geom.Rect, _ timeaxis.Axis) {
	p, profile, ink := e.ui.Paint(), &e.timeline.profile, e.cacheInk()
	floor, columns := area.Max.Y-2, profile.Columns
	top := func(column int) float32 {
		return floor - float32(math.Round(columns[column]/float64(max(profile.Peak, 1))*float64(area.Height()-7)*4))/4
	}
	fill, line := ink.Alpha(0.14), ink.Mix(theme.Well, 0.25)
	// Level columns are drawn as one.
	var last int
	for first := 0; first < len(columns); first = last + 1 {
		if last = first; columns[first] == timeaxis.Uncached {
			continue
		}
		y := top(first)
		for last+1 < len(columns) && columns[last+1] != timeaxis.Uncached && top(last+1) == y {
			last++
		}
		from, to := geom.Pt(area.Min.X+float32(first), y), geom.Pt(area.Min.X+float32(last+1), y)
		p.Fill(geom.Rect{Min: from, Max: geom.Pt(to.X, area.Max.Y)}, fill, 0)
		if last+1 < len(columns) && columns[last+1] != timeaxis.Uncached {
			to.Y = top(last + 1)
		}
		p.Path(line, 1.2, from, to)
	}
}

// countReading gives the count under the pointer.
func (e *editor) countReading(area geom.Rect, axis timeaxis.Axis) {
	frame, profile := e.nearestFrame(axis.At(widget.Pointer().X)), &e.timeline.profile
	e.ui.Paint().Fill(geom.Sized(geom.Pt(pixel(axis, float64(frame)), area.Min.Y), 1, area.Height()), theme.TextFaint, 0)
	text := "not cached"
	if count := profile.Count(frame); count != timeaxis.Uncached {
		text = format.Counted(count, "particle")
	}
	e.ui.Hint(e.model.TimeText(float64(frame))+"  ·  "+text, theme.Text)
}

// cacheNote sums the cache up at the right of a row, with the details in a tooltip.
func (e *editor) cacheNote(row geom.Rect) {
	status, profile, frames := &e.model.Status, &e.timeline.profile, e.model.Clock.Last()+1
	if e.model.Session.Effect == nil || profile.Frames == 0 && !status.Filling && status.Full == "" {
		return
	}
	text, ink, dot := "Cached", theme.TextFaint, e.cacheInk()
	switch percent := 100 * profile.Frames / frames; {
	case e.model.Session.Problems.Fatal():
		text = "Last version that worked"
	case e.freshness.mark == outdated:
		text = "Updating"
	case status.Full != "":
		text, ink, dot = fmt.Sprintf("Cache full at %d%%", percent), theme.Warning, theme.Warning
	case status.Filling && percent < 100:
		text = fmt.Sprintf("Caching %d%%", percent)
	case percent < 100:
		text = fmt.Sprintf("Cached %d%%", percent)
	}
	if longer := text + "  ·  " + format.Bytes(status.Memory+status.Disk); e.ui.TextWidth(longer)+14 <= row.Width() {
		text = longer
	} else if e.ui.TextWidth(text)+14 > row.Width() {
		text = ""
	}
	p := e.ui.Paint()
	row, _ = row.CutRight(e.ui.TextWidth(text) + 14)
	p.Disc(geom.Pt(row.Min.X+4, row.Center().Y), 3, dot)
	if p.Text(row, widget.AlignRight, ink, text); widget.Hovering(row) {
		e.ui.Tooltip(e.cacheDetails())
	}
}

func (e *editor) cacheDetails() string {
	status, profile := &e.model.Status, &e.timeline.profile
	text := fmt.Sprintf("%s cached, of %s\n%s at the most\n%s in memory, %s on disk", format.Counted(profile.Frames, "frame"),
		format.Grouped(e.model.Clock.Last()+1), format.Counted(profile.Peak, "particle"), format.Bytes(status.Memory), format.Bytes(status.Disk))
	if status.Full != "" {
		text += "\n" + format.Sentence(status.Full) + ". Other frames are simulated when you go to them."
	}
	return text
}
