package ui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/ramp"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

// control draws the widget for a literal in area, and below it if it needs more room.
func (e *editor) control(col *column, area geom.Rect, s slot) {
	switch kind := s.input.Kind; {
	case kind.IsPart() && (!s.given || s.value.Equal(effect.ListOf())):
		paint().text(area.Inset(8, 0), alignLeft, colorTextFaint, cmp.Or(sentence(unsetLabel(s.input)), "Not connected"))
	case s.value.Kind == effect.Null && !s.given && (!kind.IsText() || kind == nodes.Choice):
		e.unsetControl(area, s)
	case kind == nodes.Any:
		e.anyControl(col, area, s)
	case !e.typedControl(col, area, s, kind):
		e.rawControl(area, s)
	}
}

// typedControl draws the widget of a kind, or reports false if the value is not of that kind.
func (e *editor) typedControl(col *column, area geom.Rect, s slot, kind nodes.Kind) bool {
	setNumbers := func(numbers []float64) { s.set(ramp.Literal(numbers)) }
	switch kind {
	case nodes.Float, nodes.Int:
		if s.value.Kind == effect.Number {
			e.fields.number(s.key, area, s.value.Number, scaleOf(s.input), func(n float64) { s.set(effect.NumberOf(n)) })
			return true
		}
	case nodes.Bool:
		if s.value.Kind == effect.Bool {
			if checkbox("on", area, s.value.Bool) {
				s.set(effect.BoolOf(!s.value.Bool))
			}
			return true
		}
	case nodes.Vector:
		if vector, ok := ramp.Widen(s.value, 3); ok {
			e.fields.numbers(s.key, area, vector, scaleOf(s.input), setNumbers)
			return true
		}
	case nodes.Color:
		if linear, ok := ramp.Widen(s.value, 4); ok {
			e.colorControl(s.key, area, linear, setNumbers)
			return true
		}
	case nodes.Points:
		if points, ok := parsePoints(s.value); ok {
			e.pointsControl(col, area, s, points)
			return true
		}
	case nodes.Offsets:
		return e.rulesControl(col, area, s)
	case nodes.Matrix:
		return e.matrixControl(col, area, s)
	case nodes.Formula:
		if s.value.Kind == effect.Text || !s.given {
			e.formulaControl(col, s)
			return true
		}
	case nodes.Source:
		if s.value.Kind == effect.Text {
			e.sourceControl(area, s)
			return true
		}
	case nodes.Text, nodes.Choice, nodes.SystemID, nodes.MeshPath, nodes.ImagePath, nodes.GroupName:
		if s.value.Kind == effect.Text || !s.given {
			e.textControl(area, s)
			return true
		}
	case nodes.Curve:
		if curve, ok := ramp.Parse(s.value, 1); ok {
			e.presetButtons(area, curvePresets, s.set)
			e.curveControl(col, s, curve)
			return true
		}
	case nodes.Gradient:
		if gradient, ok := ramp.Parse(s.value, 4); ok {
			e.presetButtons(area, gradientPresets, s.set)
			e.gradientControl(col, s, gradient)
			return true
		}
	case nodes.Keys:
		if track, ok := e.listedTrack(keys.ID{Node: s.box.ID}); ok {
			e.keysControl(col, area, s, track)
			return true
		}
	}
	return false
}

func scaleOf(input *nodes.Input) scale {
	s := scale{min: input.Min, max: input.Max, slider: input.Slider, whole: input.Kind == nodes.Int, unit: input.Unit}
	if s.min >= s.max {
		s.min, s.max = math.Inf(-1), math.Inf(1)
	}
	return s
}

// startingValue is what an input of some kind holds when it is first given a value.
func startingValue(input *nodes.Input, kind nodes.Kind) effect.Value {
	white := effect.NumbersOf(1, 1, 1, 1)
	switch kind {
	case nodes.Bool:
		return effect.BoolOf(true)
	case nodes.Vector:
		return effect.NumbersOf(0, 0, 0)
	case nodes.Color:
		return white
	case nodes.Curve:
		return effect.ListOf(effect.NumbersOf(0, 0), effect.NumbersOf(1, 1))
	case nodes.Gradient:
		return effect.ListOf(effect.ListOf(effect.NumberOf(0), white))
	case nodes.Points:
		return pointsValue(extendPath([][]float64{{0, 0, 0}}))
	case nodes.Matrix:
		return identityMatrix(3)
	case nodes.Choice:
		return effect.TextOf(cmp.Or(input.Choices...))
	default:
		s := scaleOf(input)
		if s.slider[1] > s.slider[0] {
			return effect.NumberOf(s.clamp(s.slider[0] + (s.slider[1]-s.slider[0])/4))
		}
		return effect.NumberOf(s.clamp(1))
	}
}

// unsetLabel is the first clause of what having no value means. The input's help has the whole.
func unsetLabel(input *nodes.Input) string {
	clause, _, _ := strings.Cut(prose(input.Unset), ", ")
	if clause == "" && input.Kind.IsValue() {
		return "not set"
	}
	return clause
}

// unsetControl says what having no value means. A click gives the input one.
func (e *editor) unsetControl(area geom.Rect, s slot) {
	t, p := sense("unset", area), paint()
	p.outline(area, t.shade(colorLine), rounding, 1)
	p.text(area.Inset(8, 0), alignCenter, colorTextFaint, unsetLabel(s.input))
	if t.hovered {
		e.tooltip("Click to give it a value")
	}
	if t.clicked {
		s.set(startingValue(s.input, s.input.Kind))
	}
}

// anyControl edits a literal whose kind the user chooses.
func (e *editor) anyControl(col *column, area geom.Rect, s slot) {
	kind := kindOf(s.value)
	current := valueKindNames[slices.Index(valueKinds, kind)]
	if picked, ok := e.dropdown("kind", area, current, valueKindNames); ok && picked != current {
		s.set(convert(s, valueKinds[slices.Index(valueKindNames, picked)]))
	}
	col.take(3)
	row := col.take(fieldHeight)
	area.Min.Y, area.Max.Y = row.Min.Y, row.Max.Y
	if !e.typedControl(col, area, s, kind) {
		e.rawControl(area, s)
	}
}

// convert keeps as much of a value as another kind can hold.
func convert(s slot, kind nodes.Kind) effect.Value {
	numbers, ok := ramp.Widen(s.value, 4)
	if width, numeric := map[nodes.Kind]int{nodes.Float: 1, nodes.Vector: 3, nodes.Color: 4}[kind]; ok && numeric {
		return ramp.Literal(numbers[:width])
	}
	return startingValue(s.input, kind)
}

// rawControl edits as JSON a value that no other widget can show, so that a faulty file can be mended here.
func (e *editor) rawControl(area geom.Rect, s slot) {
	e.fields.textField(s.key, area, s.value.String(), func(text string) {
		if value, err := effect.ParseValue(text); err != nil {
			e.report("That is not a value", err)
		} else {
			s.set(value)
		}
	})
}
