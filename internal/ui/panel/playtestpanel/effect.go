package playtestpanel

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/playtest"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/play"
)

// This file has the sections that depend on the effect: its parameters and its triggers.

func (pg *Page) parameterSection(col *widget.Column, test *playtest.Test) {
	pg.heading(col, "Parameters")
	listed := false
	for _, p := range test.Info.Parameters {
		// The observer has a section of its own, unless it cannot be set.
		if p.Name != session.Observer || p.Structure != "" {
			pg.parameterRow(col, test, p)
			listed = true
		}
	}
	if !listed && test.Status.State != playtest.Loading {
		pg.note(col, "The effect has none. To add one that a game can set, go to the Graph tab and look under the inspector.")
	}
}

func (pg *Page) parameterRow(col *widget.Column, test *playtest.Test, p play.Parameter) {
	value, chosen := test.Parameter(p)
	cell := pg.row(col, p.Name, p.Name)
	if p.Structure != "" {
		symbol, text := cell.CutLeft(20)
		iconLock(pg.ui.Paint(), symbol.Center().Shift(-3, 0).Round(), theme.Warning)
		pg.ui.Paint().Text(text, widget.AlignLeft, theme.TextFaint, numbersText(value[:p.Width]))
		pg.note(col, "Locked: "+p.Structure+" takes it once, to build the effect, so a game cannot set it.")
		return
	}
	corner, cell := cell.CutRight(control.ResetWidth)
	name := "parameter " + p.Name // apart from the page's own settings
	pg.value(col, cell, pg.inputOf(name, p), value[:p.Width], func(to [4]float32) { test.SetParameter(p.Name, to) })
	pg.Places["Reset "+p.Name] = corner
	imgui.PushID(name)
	if chosen && pg.ui.IconButton("Back to the document's value", corner, widget.IconReset, theme.TextSoft) {
		test.ResetParameter(p.Name)
	}
	imgui.PopID()
}

func (pg *Page) inputOf(name string, p play.Parameter) *schema.Input {
	bounds := widened([]float32{p.Min, p.Max})
	input := &schema.Input{Name: name, Kind: schema.Float, Min: bounds[0], Max: bounds[1]}
	switch {
	case p.Width == 3:
		input.Kind = schema.Vector
	case p.Width == 4:
		input.Kind = schema.Color
	case pg.model.Session.Document().Parameters[p.Name].Value.Kind == effect.Bool: // a game sets it as 0 or 1
		input.Kind = schema.Bool
	}
	if !math.IsInf(input.Max-input.Min, 0) {
		input.Slider = [2]float64(bounds)
	}
	return input
}

func iconLock(p widget.Painter, at geom.Point, c theme.Color) {
	p.Outline(geom.Sized(at.Shift(-3.5, -7), 7, 10), c, 3.5, 1.5)
	p.Fill(geom.Sized(at.Shift(-5, -2), 10, 8), c, 1.5)
}

func (pg *Page) triggerSection(col *widget.Column, test *playtest.Test) {
	if len(test.Info.Triggers) == 0 {
		return
	}
	pg.heading(col, "Triggers")
	for _, name := range test.Info.Triggers {
		fire, choice := col.Take(theme.FieldHeight).CutRight(64)
		choice.Max.X -= 4
		col.Take(control.RowSpacing)
		imgui.PushID(name)
		if pg.choice(choice, name, test.Aim.Emitter == name) {
			test.Aim.Emitter = name
		}
		if pg.button("Fire", "Fire towards the middle of the view", fire, false) {
			test.Aim.Emitter = name
			pg.host.Fire()
		}
		pg.Places["Fire "+name] = fire
		imgui.PopID()
	}
	starts, current := []string{"At the camera", "On the ground"}, 0
	if test.Aim.OnGround {
		current = 1
	}
	cell := pg.row(col, "Starts", "A shot flies from the camera towards the pointer, or points up from the ground under it.")
	if picked, ok := pg.ui.Dropdown("starts", cell, starts[current], starts); ok {
		test.Aim.OnGround = picked == starts[1]
	}
	cell = pg.row(col, "Values", "The emitter's formulas read these as trigger.x, y, z and w.")
	pg.ui.Fields.Numbers(FieldKey("Values"), cell, widened(test.Aim.Values[:]), widget.Unbounded(), func(to []float64) {
		test.Aim.Values = narrowed(to)
	})
}

// choice draws one of the emitters that a click in the viewport can fire, and reports whether it was clicked.
func (pg *Page) choice(area geom.Rect, name string, chosen bool) bool {
	t, p := widget.Sense("aim", area), pg.ui.Paint()
	dot, label := area.CutLeft(22)
	at, ink := dot.Center().Shift(-3, 0).Round(), theme.TextSoft
	p.Disc(at, 7, t.Shade(theme.FieldHot))
	if chosen {
		p.Disc(at, 4, theme.PlayTest)
		ink = theme.Text
	}
	p.Text(label, widget.AlignLeft, ink, name)
	if t.Hovered {
		pg.ui.Tooltip("A click in the viewport, or B, fires the emitter that is chosen here")
	}
	return t.Clicked
}
