package timelinepanel

import (
	"fmt"
	"math"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// cacheLanes shows which frames are cached or near a checkpoint, and how many particles each has.
type cacheLanes struct {
	*timeScale

	profile  timeaxis.Profile
	outdated bool // the viewport's picture is from before an edit
}

// ink is grey while what the player reports may be of an effect other than the document.
func (c *cacheLanes) ink() theme.Color {
	if c.outdated || c.model.Session.Problems.Fatal() {
		return theme.TextFaint.Mix(theme.Well, 0.3)
	}
	return theme.Cached
}

func (c *cacheLanes) cachedLane(area geom.Rect, axis timeaxis.Axis) {
	p := c.ui.Paint()
	bar := func(first, last int, ink theme.Color) {
		left := pixel(axis, float64(first))
		p.Fill(geom.Rect{Min: geom.Pt(left, area.Min.Y+1), Max: geom.Pt(max(pixel(axis, float64(last)), left+1), area.Max.Y-1)}, ink, 0)
	}
	gaps := theme.Field
	if c.model.Status.Full != "" {
		gaps = theme.Warning.Alpha(0.35)
	}
	bar(0, c.model.Clock.Last(), gaps)
	if scouted := c.model.Status.Scouted; scouted > 0 {
		bar(0, min(scouted, c.model.Clock.Last()), c.ink().Mix(gaps, 0.6))
	}
	for _, run := range c.profile.Runs {
		bar(run.First, run.Last, c.ink())
	}
}

// countLane plots the live particles, from none to the most that are cached.
func (c *cacheLanes) countLane(area geom.Rect) {
	p, profile, ink := c.ui.Paint(), &c.profile, c.ink()
	floor, columns := area.Max.Y-2, profile.Columns
	top := func(column int) float32 {
		return floor - float32(math.Round(columns[column]/float64(max(profile.Peak, 1))*float64(area.Height()-7)*4))/4
	}
	fill, line := ink.Alpha(0.14), ink.Mix(theme.Well, 0.25)
	// Level columns are drawn as one.
	var last int
	for first := 0; first < len(columns); first = last + 1 {
		last = first
		if columns[first] == timeaxis.Uncached {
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
func (c *cacheLanes) countReading(area geom.Rect, axis timeaxis.Axis) {
	frame, profile := c.nearestFrame(axis.At(widget.Pointer().X)), &c.profile
	c.ui.Paint().Fill(geom.Sized(geom.Pt(pixel(axis, float64(frame)), area.Min.Y), 1, area.Height()), theme.TextFaint, 0)
	text := "not cached"
	if count := profile.Count(frame); count != timeaxis.Uncached {
		text = format.Counted(count, "particle")
	}
	c.ui.Hint(c.model.TimeText(float64(frame))+"  ·  "+text, theme.Text)
}

// note sums the cache up at the right of a row, with the details in a tooltip.
func (c *cacheLanes) note(row geom.Rect) {
	status, profile, frames := &c.model.Status, &c.profile, c.model.Clock.Last()+1
	if c.model.Session.Effect == nil || profile.Frames == 0 && !status.Filling && status.Full == "" {
		return
	}
	text, ink, dot := "Cached", theme.TextFaint, c.ink()
	switch percent := 100 * profile.Frames / frames; {
	case c.model.Session.Problems.Fatal():
		text = "Last version that worked"
	case c.outdated:
		text = "Updating"
	case status.Scouting:
		text = fmt.Sprintf("Simulating %d%%", min(100*status.Scouted/frames, 99))
	case status.Full != "":
		text, ink, dot = fmt.Sprintf("Cache full at %d%%", percent), theme.Warning, theme.Warning
	case status.Filling && percent < 100:
		text = fmt.Sprintf("Caching %d%%", percent)
	case percent < 100:
		text = fmt.Sprintf("Cached %d%%", percent)
	}
	const dotRoom = 14
	switch longer := text + "  ·  " + format.Bytes(status.Memory+status.Disk); {
	case row.Width() < dotRoom:
		return
	case c.ui.TextWidth(longer)+dotRoom <= row.Width():
		text = longer
	case c.ui.TextWidth(text)+dotRoom > row.Width():
		text = ""
	}
	p := c.ui.Paint()
	row, _ = row.CutRight(c.ui.TextWidth(text) + dotRoom)
	p.Disc(geom.Pt(row.Min.X+4, row.Center().Y), 3, dot)
	p.Text(row, widget.AlignRight, ink, text)
	if widget.Hovering(row) {
		c.ui.Tooltip(c.details())
	}
}

func (c *cacheLanes) details() string {
	status, profile := &c.model.Status, &c.profile
	text := fmt.Sprintf(
		"%s cached, of %s\n%s at the most\n%s in memory, %s on disk",
		format.Counted(profile.Frames, "frame"),
		format.Grouped(c.model.Clock.Last()+1),
		format.Counted(profile.Peak, "particle"),
		format.Bytes(status.Memory),
		format.Bytes(status.Disk),
	)
	if profile.Frames <= c.model.Clock.Last() && status.Scouted > 0 {
		text += "\nWhere the bar is dim, frames are not cached, but are only a few steps away."
	}
	if status.Full != "" {
		text += "\n" + format.Sentence(status.Full) + ". Other frames are simulated when you go to them."
	}
	return text
}
