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
	ip.inspectorTitle(col, "Effect", format.Counted(len(doc.Nodes), "node"), theme.Accent)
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
	ip.cameraRows(doc.Camera, row)
	buttons := col.Take(theme.FieldHeight + 2)
	buttons.Max.X -= control.ResetWidth
	pair := widget.Cells(buttons, 2, 6)
	if ip.ui.Button("Use this view", pair[0], theme.Field) {
		ip.host.KeepViewAsCamera()
	}
	if ip.ui.Button("Look through it", pair[1], theme.Field) {
		ip.host.LookThroughCamera()
	}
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

// cameraRows edits the effect's own camera, and shows each change in the viewport.
func (ip *Panel) cameraRows(saved *effect.Camera, row func(label, help string) geom.Rect) {
	camera := effect.DefaultCamera()
	if saved != nil {
		camera = *saved
	}
	change := func(change func(*effect.Camera)) {
		changed := camera
		change(&changed)
		if changed.Position == changed.Target {
			ip.model.Warn("The camera cannot be at its own target, so nothing changed")
			return
		}
		ip.model.Edit(effect.SetCamera(&changed))
		ip.host.LookThroughCamera()
	}
	metres := widget.Scale{Min: -1e9, Max: 1e9}
	ip.ui.Fields.Numbers("camera position", row("Position", "Where rendered pictures are seen from"), camera.Position[:], metres,
		func(v []float64) { change(func(c *effect.Camera) { c.Position = [3]float64(v) }) })
	ip.ui.Fields.Numbers("camera target", row("Target", "The point in the middle of the picture"), camera.Target[:], metres,
		func(v []float64) { change(func(c *effect.Camera) { c.Target = [3]float64(v) }) })
	if camera.Ortho > 0 {
		ip.ui.Fields.Number("camera ortho", row("View height", "The height of the orthographic view"), camera.Ortho,
			widget.Scale{Min: 0.001, Max: 1e9, Unit: "m"}, func(n float64) { change(func(c *effect.Camera) { c.Ortho = n }) })
		return
	}
	ip.ui.Fields.Number("camera fov", row("Field of view", "From the top of the picture to the bottom"), camera.FOV,
		widget.Scale{Min: 1, Max: effect.MaxFOV, Slider: [2]float64{1, 120}, Unit: "°"},
		func(n float64) { change(func(c *effect.Camera) { c.FOV = n }) })
}
