package ui

import (
	"errors"
	"strconv"
	"strings"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
)

// settings is the inspector's page for the effect as a whole.
func (e *editor) settings(col *column) {
	doc := e.session.Document()
	e.inspectorTitle(col, "Effect", counted(len(doc.Nodes), "node"), colorAccent)
	e.note(col, "Select a node to edit its inputs.", colorTextSoft)
	col.rule()
	row := func(label, help string) geom.Rect {
		control, _ := e.labelled(col, label, help, colorText)
		col.take(rowSpacing)
		return control
	}
	e.fields.number("duration", row("Duration", "How long the effect plays"), doc.Duration,
		scale{min: 0.01, max: effect.MaxDuration, slider: [2]float64{0, 30}, unit: "s"},
		func(n float64) { e.edit(effect.SetTiming(doc.FPS, n)) })
	e.fields.number("fps", row("Frame rate", "Steps of simulation in a second"), doc.FPS,
		scale{min: 1, max: effect.MaxFPS, slider: [2]float64{0, 250}, unit: "fps"},
		func(n float64) { e.edit(effect.SetTiming(n, doc.Duration)) })
	e.fields.number("prewarm", row("Prewarm", "Time simulated before the start, so that the effect begins in full flow"), doc.Prewarm,
		scale{max: effect.MaxPrewarm, slider: [2]float64{0, 10}, unit: "s"}, func(n float64) { e.edit(effect.SetPrewarm(n)) })
	// A seed is typed as text, since it has more digits than a number field holds.
	e.fields.textField("seed", row("Seed", "Another seed gives another take of the same effect"), strconv.FormatInt(doc.Seed, 10),
		func(text string) {
			if seed, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
				e.report("That is not a seed", errors.New("a seed is a whole number of up to 18 digits"))
			} else {
				e.edit(effect.SetSeed(seed))
			}
		})

	e.section(col, "Cache")
	e.cacheRows(doc.Cache, row)

	e.section(col, "Camera")
	e.cameraRows(doc.Camera, row)
	buttons := col.take(fieldHeight + 2)
	buttons.Max.X -= resetWidth
	pair := cells(buttons, 2, 6)
	if button("Use this view", pair[0], colorField) {
		e.keepViewAsCamera()
	}
	if button("Look through it", pair[1], colorField) {
		e.lookThroughCamera()
	}
}

// section draws a heading, and returns its row.
func (e *editor) section(col *column, title string) geom.Rect {
	col.rule()
	row := col.take(20)
	withFont(e.fonts.medium[bodyText], func() { paint().text(row, alignLeft, colorText, title) })
	col.take(8)
	return row
}

// cacheRows shows the tolerance in millimetres, since in metres it is mostly zeros.
func (e *editor) cacheRows(cache effect.Cache, row func(label, help string) geom.Rect) {
	const perMetre, finest = 1000, 1e-12
	e.fields.number("tolerance", row("Tolerance", "How far a cached particle may be from the simulated one. More makes the cache smaller"),
		ramp.Round(cache.Tolerance*perMetre, finest*perMetre),
		scale{min: effect.MinTolerance * perMetre, max: effect.MaxTolerance * perMetre, slider: [2]float64{0, 10}, unit: "mm"},
		func(n float64) {
			e.edit(effect.SetCache(effect.Cache{Tolerance: ramp.Round(n/perMetre, finest), MaxGap: cache.MaxGap}))
		})
	e.fields.number("max gap", row("Max gap", "The most frames between a particle's keys in the cache. More makes the cache smaller, and slower to read"),
		float64(cache.MaxGap), scale{min: 1, max: effect.MaxMaxGap, slider: [2]float64{0, 64}, whole: true, unit: "frames"},
		func(n float64) { e.edit(effect.SetCache(effect.Cache{Tolerance: cache.Tolerance, MaxGap: int(n)})) })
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
			e.warn("The camera cannot be at its own target, so nothing changed")
			return
		}
		e.edit(effect.SetCamera(&changed))
		e.lookThroughCamera()
	}
	metres := scale{min: -1e9, max: 1e9}
	e.fields.numbers("camera position", row("Position", "Where rendered pictures are seen from"), camera.Position[:], metres,
		func(v []float64) { change(func(c *effect.Camera) { c.Position = [3]float64(v) }) })
	e.fields.numbers("camera target", row("Target", "The point in the middle of the picture"), camera.Target[:], metres,
		func(v []float64) { change(func(c *effect.Camera) { c.Target = [3]float64(v) }) })
	if camera.Ortho > 0 {
		e.fields.number("camera ortho", row("View height", "The height of the orthographic view"), camera.Ortho,
			scale{min: 0.001, max: 1e9, unit: "m"}, func(n float64) { change(func(c *effect.Camera) { c.Ortho = n }) })
		return
	}
	e.fields.number("camera fov", row("Field of view", "From the top of the picture to the bottom"), camera.FOV,
		scale{min: 1, max: effect.MaxFOV, slider: [2]float64{1, 120}, unit: "°"},
		func(n float64) { change(func(c *effect.Camera) { c.FOV = n }) })
}
