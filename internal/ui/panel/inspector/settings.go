package inspector

import (
	"errors"
	"strconv"
	"strings"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// settings is the inspector's page for the effect as a whole.
func (ip *Panel) settings(col *widget.Column) {
	doc := ip.model.Session.Document()
	ip.commentedTitle(col, "", "Effect", format.Counted(len(doc.Nodes), "node"), theme.Accent)
	ip.ui.Note(col, "Select a node to edit its inputs.", theme.TextSoft)
	ip.ui.Rule(col)
	row := func(label, help string) geom.Rect {
		cell, _ := ip.controls.Labelled(col, label, help, theme.Text)
		col.Take(control.RowSpacing)
		return cell
	}
	ip.ui.Fields.Number("duration", row("Duration", "How long the effect plays"), doc.Duration,
		widget.Scale{Min: 0.01, Max: effect.MaxDuration, Slider: [2]float64{0, 30}, Unit: "s"},
		func(n float64) { ip.model.Edit(effect.SetTiming(doc.FPS, n)) })
	ip.ui.Fields.Number("fps", row("Frame rate", "Steps of simulation in a second"), doc.FPS,
		widget.Scale{Min: 1, Max: effect.MaxFPS, Slider: [2]float64{0, 250}, Unit: "fps"},
		func(n float64) { ip.model.Edit(effect.SetTiming(n, doc.Duration)) })
	ip.ui.Fields.Number(
		"prewarm",
		row("Prewarm", "Time simulated before the start, so that the effect begins in full flow"),
		doc.Prewarm,
		widget.Scale{
			Max:    effect.MaxPrewarm,
			Slider: [2]float64{0, 10},
			Unit:   "s",
		},
		func(n float64) { ip.model.Edit(effect.SetPrewarm(n)) },
	)
	// A seed is typed as text, since it has more digits than a number field holds.
	ip.ui.Fields.TextField(
		"seed",
		row("Seed", "Another seed gives another take of the same effect"),
		strconv.FormatInt(doc.Seed, 10),
		func(text string) {
			if seed, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
				ip.ui.Report("That is not a seed", errors.New("a seed is a whole number of up to 18 digits"))
			} else {
				ip.model.Edit(effect.SetSeed(seed))
			}
		},
	)

	ip.section(col, "Cache")
	ip.cacheRows(doc.Cache, row)

	ip.section(col, "Camera")
	ip.cameraRows(col)
}

// section draws a heading, and returns its row.
func (ip *Panel) section(col *widget.Column, title string) geom.Rect {
	ip.ui.Rule(col)
	row := col.Take(20)
	ip.ui.WithMedium(theme.BodyText, func() { ip.ui.Paint().Text(row, widget.AlignLeft, theme.Text, title) })
	col.Take(8)
	return row
}

// cacheRows shows the tolerance in millimetres, since in metres it is mostly zeros.
func (ip *Panel) cacheRows(cache effect.Cache, row func(label, help string) geom.Rect) {
	const perMetre, finest = 1000, 1e-12
	ip.ui.Fields.Number(
		"tolerance",
		row("Tolerance", "How far a cached particle may be from the simulated one. More makes the cache smaller"),
		ramp.Round(cache.Tolerance*perMetre, finest*perMetre),
		widget.Scale{Min: effect.MinTolerance * perMetre, Max: effect.MaxTolerance * perMetre, Slider: [2]float64{0, 10}, Unit: "mm"},
		func(n float64) {
			ip.model.Edit(effect.SetCache(effect.Cache{Tolerance: ramp.Round(n/perMetre, finest), MaxGap: cache.MaxGap}))
		},
	)
	ip.ui.Fields.Number(
		"max gap",
		row("Max gap", "The most frames between a particle's keys in the cache. More makes the cache smaller, and slower to read"),
		float64(cache.MaxGap),
		widget.Scale{Min: 1, Max: effect.MaxMaxGap, Slider: [2]float64{0, 64}, Whole: true, Unit: "frames"},
		func(n float64) {
			ip.model.Edit(effect.SetCache(effect.Cache{Tolerance: cache.Tolerance, MaxGap: int(n)}))
		},
	)
}
