package ui

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/nodes"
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
	// A seed is typed as text, since it has more digits than a number field holds.
	e.fields.textField("seed", row("Seed", "Another seed gives another take of the same effect"), strconv.FormatInt(doc.Seed, 10),
		func(text string) {
			if seed, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
				e.report("That is not a seed", errors.New("a seed is a whole number of up to 18 digits"))
			} else {
				e.edit(effect.SetSeed(seed))
			}
		})

	if len(doc.Parameters) > 0 {
		e.section(col, "Parameters")
		for _, name := range slices.Sorted(maps.Keys(doc.Parameters)) {
			e.parameterRow(col, name, doc.Parameters[name])
		}
	}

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

func (e *editor) section(col *column, title string) {
	col.rule()
	withFont(e.fonts.medium[bodyText], func() { paint().text(col.take(20), alignLeft, colorText, title) })
	col.take(8)
}

func (e *editor) parameterRow(col *column, name string, parameter effect.Parameter) {
	input := &nodes.Input{Name: name, Kind: nodes.Float, Min: math.Inf(-1), Max: math.Inf(1)}
	switch {
	case parameter.Value.Kind == effect.Bool:
		input.Kind = nodes.Bool
	case len(parameter.Value.Items) == 3:
		input.Kind = nodes.Vector
	case len(parameter.Value.Items) == 4:
		input.Kind = nodes.Color
	}
	if parameter.Min != nil {
		input.Min = *parameter.Min
	}
	if parameter.Max != nil {
		input.Max = *parameter.Max
	}
	if parameter.Min != nil && parameter.Max != nil {
		input.Slider = [2]float64{input.Min, input.Max}
	}
	s := slot{input: input, key: inputKey("", name), value: parameter.Value, given: true, set: func(value effect.Value) {
		if parameter.Check(value) == nil { // or the saved file would not open
			e.edit(effect.SetParameter(name, value))
		}
	}}
	imgui.PushID(s.key)
	e.inputRow(col, s)
	imgui.PopID()
	col.take(rowSpacing)
}

// cameraRows edits the effect's own camera, and shows each change in the viewport.
func (e *editor) cameraRows(saved *effect.Camera, row func(label, help string) geom.Rect) {
	camera := effect.DefaultCamera()
	if saved != nil {
		camera = *saved
	}
	change := func(change func(*effect.Camera)) {
		changed := camera
		if change(&changed); changed.Position != changed.Target {
			e.edit(effect.SetCamera(&changed))
			e.lookThroughCamera()
		}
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
