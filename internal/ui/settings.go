package ui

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
)

// settings is the inspector's page for the effect as a whole.
func (e *editor) settings(col *widget.Column) {
	doc := e.model.Session.Document()
	e.inspectorTitle(col, "Effect", format.Counted(len(doc.Nodes), "node"), theme.Accent)
	e.ui.Note(col, "Select a node to edit its inputs.", theme.TextSoft)
	e.ui.Rule(col)
	row := func(label, help string) geom.Rect {
		control, _ := e.labelled(col, label, help, theme.Text)
		col.Take(rowSpacing)
		return control
	}
	e.ui.Fields.Number("duration", row("Duration", "How long the effect plays"), doc.Duration,
		widget.Scale{Min: 0.01, Max: effect.MaxDuration, Slider: [2]float64{0, 30}, Unit: "s"},
		func(n float64) { e.model.Edit(effect.SetTiming(doc.FPS, n)) })
	e.ui.Fields.Number("fps", row("Frame rate", "Steps of simulation in a second"), doc.FPS,
		widget.Scale{Min: 1, Max: effect.MaxFPS, Slider: [2]float64{0, 250}, Unit: "fps"},
		func(n float64) { e.model.Edit(effect.SetTiming(n, doc.Duration)) })
	e.ui.Fields.Number("prewarm", row("Prewarm", "Time simulated before the start, so that the effect begins in full flow"), doc.Prewarm,
		widget.Scale{Max: effect.MaxPrewarm, Slider: [2]float64{0, 10}, Unit: "s"}, func(n float64) { e.model.Edit(effect.SetPrewarm(n)) })
	// A seed is typed as text, since it has more digits than a number field holds.
	e.ui.Fields.TextField("seed", row("Seed", "Another seed gives another take of the same effect"), strconv.FormatInt(doc.Seed, 10),
		func(text string) {
			if seed, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
				e.report("That is not a seed", errors.New("a seed is a whole number of up to 18 digits"))
			} else {
				e.model.Edit(effect.SetSeed(seed))
			}
		})

	e.section(col, "Cache")
	e.cacheRows(doc.Cache, row)

	e.section(col, "Camera")
	e.cameraRows(doc.Camera, row)
	buttons := col.Take(theme.FieldHeight + 2)
	buttons.Max.X -= resetWidth
	pair := widget.Cells(buttons, 2, 6)
	if e.ui.Button("Use this view", pair[0], theme.Field) {
		e.viewport.KeepViewAsCamera()
	}
	if e.ui.Button("Look through it", pair[1], theme.Field) {
		e.viewport.LookThroughCamera()
	}
}

// section draws a heading, and returns its row.
func (e *editor) section(col *widget.Column, title string) geom.Rect {
	e.ui.Rule(col)
	row := col.Take(20)
	e.ui.WithMedium(theme.BodyText, func() { e.ui.Paint().Text(row, widget.AlignLeft, theme.Text, title) })
	col.Take(8)
	return row
}

// cacheRows shows the tolerance in millimetres, since in metres it is mostly zeros.
func (e *editor) cacheRows(cache effect.Cache, row func(label, help string) geom.Rect) {
	const perMetre, finest = 1000, 1e-12
	e.ui.Fields.Number("tolerance", row("Tolerance", "How far a cached particle may be from the simulated one. More makes the cache smaller"),
		ramp.Round(cache.Tolerance*perMetre, finest*perMetre),
		widget.Scale{Min: effect.MinTolerance * perMetre, Max: effect.MaxTolerance * perMetre, Slider: [2]float64{0, 10}, Unit: "mm"},
		func(n float64) {
			e.model.Edit(effect.SetCache(effect.Cache{Tolerance: ramp.Round(n/perMetre, finest), MaxGap: cache.MaxGap}))
		})
	e.ui.Fields.Number("max gap", row("Max gap", "The most frames between a particle's keys in the cache. More makes the cache smaller, and slower to read"),
		float64(cache.MaxGap), widget.Scale{Min: 1, Max: effect.MaxMaxGap, Slider: [2]float64{0, 64}, Whole: true, Unit: "frames"},
		func(n float64) {
			e.model.Edit(effect.SetCache(effect.Cache{Tolerance: cache.Tolerance, MaxGap: int(n)}))
		})
}

// cameraRows edits the effect's own camera, and shows each change in the viewport.
func (e *editor) cameraRows(saved *effect.Camera, row func(label, help string) geom.Rect) {
	camera := effect.DefaultCamera()
	if saved != nil {
		camera = *saved
	}
	change := func(change func(*effect.Camera)) {
		changed := camera
		if change(&changed); changed.Position == changed.Target {
			e.model.Warn("The camera cannot be at its own target, so nothing changed")
			return
		}
		e.model.Edit(effect.SetCamera(&changed))
		e.viewport.LookThroughCamera()
	}
	metres := widget.Scale{Min: -1e9, Max: 1e9}
	e.ui.Fields.Numbers("camera position", row("Position", "Where rendered pictures are seen from"), camera.Position[:], metres,
		func(v []float64) { change(func(c *effect.Camera) { c.Position = [3]float64(v) }) })
	e.ui.Fields.Numbers("camera target", row("Target", "The point in the middle of the picture"), camera.Target[:], metres,
		func(v []float64) { change(func(c *effect.Camera) { c.Target = [3]float64(v) }) })
	if camera.Ortho > 0 {
		e.ui.Fields.Number("camera ortho", row("View height", "The height of the orthographic view"), camera.Ortho,
			widget.Scale{Min: 0.001, Max: 1e9, Unit: "m"}, func(n float64) { change(func(c *effect.Camera) { c.Ortho = n }) })
		return
	}
	e.ui.Fields.Number("camera fov", row("Field of view", "From the top of the picture to the bottom"), camera.FOV,
		widget.Scale{Min: 1, Max: effect.MaxFOV, Slider: [2]float64{1, 120}, Unit: "°"},
		func(n float64) { change(func(c *effect.Camera) { c.FOV = n }) })
}
