package ui

import (
	"cmp"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// control draws the widget for a literal in area, and below it if it needs more room.
func (e *editor) control(col *widget.Column, area geom.Rect, s slot) {
	switch kind := s.input.Kind; {
	case kind.IsPart() && (!s.given || s.value.Equal(effect.ListOf())):
		e.ui.Paint().Text(area.Inset(8, 0), widget.AlignLeft, theme.TextFaint, cmp.Or(format.Sentence(unsetLabel(s.input)), "Not connected"))
	case s.value.Kind == effect.Null && !s.given && (!kind.IsText() || kind == schema.Choice):
		e.unsetControl(area, s)
	case kind == schema.Any:
		e.anyControl(col, area, s)
	case !e.typedControl(col, area, s, kind):
		e.rawControl(area, s)
	}
}

// typedControl draws the widget of a kind, or reports false if the value is not of that kind.
func (e *editor) typedControl(col *widget.Column, area geom.Rect, s slot, kind schema.Kind) bool {
	setNumbers := func(numbers []float64) { s.set(ramp.Literal(numbers)) }
	switch kind {
	case schema.Float, schema.Int:
		if s.value.Kind == effect.Number {
			e.ui.Fields.Number(s.key, area, s.value.Number, widget.ScaleOf(s.input), func(n float64) { s.set(effect.NumberOf(n)) })
			return true
		}
	case schema.Bool:
		if s.value.Kind == effect.Bool {
			if e.ui.Checkbox("on", area, s.value.Bool) {
				s.set(effect.BoolOf(!s.value.Bool))
			}
			return true
		}
	case schema.Vector:
		if vector, ok := ramp.Widen(s.value, 3); ok {
			e.ui.Fields.Numbers(s.key, area, vector, widget.ScaleOf(s.input), setNumbers)
			return true
		}
	case schema.Color:
		if linear, ok := ramp.Widen(s.value, 4); ok {
			e.colorControl(s.key, area, linear, setNumbers)
			return true
		}
	case schema.Points:
		if points, ok := parsePoints(s.value); ok {
			e.pointsControl(col, area, s, points)
			return true
		}
	case schema.Offsets:
		return e.rulesControl(col, area, s)
	case schema.Matrix:
		return e.matrixControl(col, area, s)
	case schema.Formula:
		if s.value.Kind == effect.Text || !s.given {
			e.formulaControl(col, s)
			return true
		}
	case schema.Source:
		if s.value.Kind == effect.Text {
			e.sourceControl(area, s)
			return true
		}
	case schema.Text, schema.Choice, schema.SystemID, schema.MeshPath, schema.ImagePath, schema.GroupName:
		if s.value.Kind == effect.Text || !s.given {
			e.textControl(area, s)
			return true
		}
	case schema.Curve:
		if curve, ok := ramp.Parse(s.value, 1); ok {
			e.presetButtons(area, curvePresets, s.set)
			e.curveControl(col, s, curve)
			return true
		}
	case schema.Gradient:
		if gradient, ok := ramp.Parse(s.value, 4); ok {
			e.presetButtons(area, gradientPresets, s.set)
			e.gradientControl(col, s, gradient)
			return true
		}
	case schema.Keys:
		if track, ok := e.timeline.Track(keys.ID{Node: s.box.ID}); ok {
			e.keysControl(col, area, s, track)
			return true
		}
	}
	return false
}

// startingValue is what an input of some kind holds when it is first given a value.
func startingValue(input *schema.Input, kind schema.Kind) effect.Value {
	white := effect.NumbersOf(1, 1, 1, 1)
	switch kind {
	case schema.Bool:
		return effect.BoolOf(true)
	case schema.Vector:
		return effect.NumbersOf(0, 0, 0)
	case schema.Color:
		return white
	case schema.Curve:
		return effect.ListOf(effect.NumbersOf(0, 0), effect.NumbersOf(1, 1))
	case schema.Gradient:
		return effect.ListOf(effect.ListOf(effect.NumberOf(0), white))
	case schema.Points:
		return pointsValue(extendPath([][]float64{{0, 0, 0}}))
	case schema.Matrix:
		return identityMatrix(3)
	case schema.Choice:
		return effect.TextOf(cmp.Or(input.Choices...))
	default:
		s := widget.ScaleOf(input)
		if s.Slider[1] > s.Slider[0] {
			return effect.NumberOf(s.Clamp(s.Slider[0] + (s.Slider[1]-s.Slider[0])/4))
		}
		return effect.NumberOf(s.Clamp(1))
	}
}

// unsetLabel is the first clause of what having no value means. The input's help has the whole.
func unsetLabel(input *schema.Input) string {
	clause, _, _ := strings.Cut(format.Prose(input.Unset), ", ")
	if clause == "" && input.Kind.IsValue() {
		return "not set"
	}
	return clause
}

// unsetControl says what having no value means. A click gives the input one.
func (e *editor) unsetControl(area geom.Rect, s slot) {
	t, p := widget.Sense("unset", area), e.ui.Paint()
	p.Outline(area, t.Shade(theme.Line), theme.Rounding, 1)
	p.Text(area.Inset(8, 0), widget.AlignCenter, theme.TextFaint, unsetLabel(s.input))
	if t.Hovered {
		e.ui.Tooltip("Click to give it a value")
	}
	if t.Clicked {
		s.set(startingValue(s.input, s.input.Kind))
	}
}

// anyControl edits a literal whose kind the user chooses.
func (e *editor) anyControl(col *widget.Column, area geom.Rect, s slot) {
	kind := kindOf(s.value)
	current := valueKindNames[slices.Index(valueKinds, kind)]
	if picked, ok := e.ui.Dropdown("kind", area, current, valueKindNames); ok && picked != current {
		s.set(convert(s, valueKinds[slices.Index(valueKindNames, picked)]))
	}
	col.Take(3)
	row := col.Take(theme.FieldHeight)
	area.Min.Y, area.Max.Y = row.Min.Y, row.Max.Y
	if !e.typedControl(col, area, s, kind) {
		e.rawControl(area, s)
	}
}

// convert keeps as much of a value as another kind can hold.
func convert(s slot, kind schema.Kind) effect.Value {
	numbers, ok := ramp.Widen(s.value, 4)
	if width, numeric := map[schema.Kind]int{schema.Float: 1, schema.Vector: 3, schema.Color: 4}[kind]; ok && numeric {
		return ramp.Literal(numbers[:width])
	}
	return startingValue(s.input, kind)
}

// rawControl edits as JSON a value that no other widget can show, so that a faulty file can be mended here.
func (e *editor) rawControl(area geom.Rect, s slot) {
	e.ui.Fields.TextField(s.key, area, s.value.String(), func(text string) {
		if value, err := effect.ParseValue(text); err != nil {
			e.report("That is not a value", err)
		} else {
			s.set(value)
		}
	})
}

// sourceControl stands for the text in the inspector, which is too narrow for code.
func (e *editor) sourceControl(area geom.Rect, s slot) {
	lines := strings.Count(strings.TrimRight(s.value.Text, "\n"), "\n") + 1
	if e.ui.Button("Edit "+format.Counted(lines, "line"), area, theme.Field) {
		e.script.Focus()
	}
}
