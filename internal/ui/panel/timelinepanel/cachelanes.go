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

// cacheInk is grey while what the player reports may be of an effect other than the document.
func (tl *Panel) cacheInk() theme.Color {
	if tl.picture.Outdated || tl.model.Session.Problems.Fatal() {
		return theme.TextFaint.Mix(theme.Well, 0.3)
	}
	return theme.Cached
}

func (tl *Panel) cacheLane(area geom.Rect, axis timeaxis.Axis) {
	p := tl.ui.Paint()
	bar := func(first, last int, c theme.Color) {
		left := Pixel(axis, float64(first))
		p.Fill(geom.Rect{Min: geom.Pt(left, area.Min.Y+1), Max: geom.Pt(max(Pixel(axis, float64(last)), left+1), area.Max.Y-1)}, c, 0)
	}
	gaps := theme.Field
	if tl.model.Status.Full != "" {
		gaps = theme.Warning.Alpha(0.35)
	}
	bar(0, tl.model.Clock.Last(), gaps)
	for _, run := range tl.Profile.Runs {
		bar(run.First, run.Last, tl.cacheInk())
	}
}

// countLane plots the live particles, from none to the most that are cached.
func (tl *Panel) countLane(area geom.Rect, _ timeaxis.Axis) {
	p, profile, ink := tl.ui.Paint(), &tl.Profile, tl.cacheInk()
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
func (tl *Panel) countReading(area geom.Rect, axis timeaxis.Axis) {
	frame, profile := tl.nearestFrame(axis.At(widget.Pointer().X)), &tl.Profile
	tl.ui.Paint().Fill(geom.Sized(geom.Pt(Pixel(axis, float64(frame)), area.Min.Y), 1, area.Height()), theme.TextFaint, 0)
	text := "not cached"
	if count := profile.Count(frame); count != timeaxis.Uncached {
		text = format.Counted(count, "particle")
	}
	tl.ui.Hint(tl.model.TimeText(float64(frame))+"  ·  "+text, theme.Text)
}

// cacheNote sums the cache up at the right of a row, with the details in a tooltip.
func (tl *Panel) cacheNote(row geom.Rect) {
	status, profile, frames := &tl.model.Status, &tl.Profile, tl.model.Clock.Last()+1
	if tl.model.Session.Effect == nil || profile.Frames == 0 && !status.Filling && status.Full == "" {
		return
	}
	text, ink, dot := "Cached", theme.TextFaint, tl.cacheInk()
	switch percent := 100 * profile.Frames / frames; {
	case tl.model.Session.Problems.Fatal():
		text = "Last version that worked"
	case tl.picture.Outdated:
		text = "Updating"
	case status.Full != "":
		text, ink, dot = fmt.Sprintf("Cache full at %d%%", percent), theme.Warning, theme.Warning
	case status.Filling && percent < 100:
		text = fmt.Sprintf("Caching %d%%", percent)
	case percent < 100:
		text = fmt.Sprintf("Cached %d%%", percent)
	}
	if longer := text + "  ·  " + format.Bytes(status.Memory+status.Disk); tl.ui.TextWidth(longer)+14 <= row.Width() {
		text = longer
	} else if tl.ui.TextWidth(text)+14 > row.Width() {
		text = ""
	}
	p := tl.ui.Paint()
	row, _ = row.CutRight(tl.ui.TextWidth(text) + 14)
	p.Disc(geom.Pt(row.Min.X+4, row.Center().Y), 3, dot)
	p.Text(row, widget.AlignRight, ink, text)
	if widget.Hovering(row) {
		tl.ui.Tooltip(tl.cacheDetails())
	}
}

func (tl *Panel) cacheDetails() string {
	status, profile := &tl.model.Status, &tl.Profile
	text := fmt.Sprintf(
		"%s cached, of %s\n%s at the most\n%s in memory, %s on disk",
		format.Counted(profile.Frames, "frame"),
		format.Grouped(
			tl.model.Clock.Last()+1,
		),
		format.Counted(profile.Peak, "particle"),
		format.Bytes(status.Memory),
		format.Bytes(status.Disk),
	)
	if status.Full != "" {
		text += "\n" + format.Sentence(status.Full) + ". Other frames are simulated when you go to them."
	}
	return text
}
