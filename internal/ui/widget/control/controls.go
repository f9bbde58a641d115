// Package control draws the control for each kind of value, such as a colour, a curve or a file, in the inspector or on a node.
package control

import (
	"cmp"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Set draws controls, and keeps what they remember between frames.
type Set struct {
	ui    *widget.Context
	model *model.Model
	host  Host

	ramps         ramps
	assetPicker   assetPicker
	assetPictures assetPictures
	FirstKeyRow   int // of the keys that are listed
}

// Host is what controls ask of the window around them.
type Host struct {
	Track       func(keys.ID) (LimitedTrack, bool)
	EditTrack   func(label string, track keys.Track)
	ChooseCurve func(keys.ID)
	OpenCurves  func()
	FocusScript func()
	ChooseAsset func(input *schema.Input, current string, set func(path string))
}

// LimitedTrack is a track with the numbers that its keys may hold.
type LimitedTrack struct {
	keys.Track
	Limits widget.Scale
}

// New returns the controls of one window.
func New(ui *widget.Context, m *model.Model, host Host) *Set {
	return &Set{ui: ui, model: m, host: host}
}

// Show draws the widget for a literal in area, and below it if it needs more room.
func (cs *Set) Show(col *widget.Column, area geom.Rect, s Slot) {
	switch kind := s.Input.Kind; {
	case kind.IsPart() && (!s.Given || s.Value.Equal(effect.ListOf())):
		cs.ui.Paint().Text(
			area.Inset(8, 0),
			widget.AlignLeft,
			theme.TextFaint,
			cmp.Or(format.Sentence(UnsetLabel(s.Input)), "Not connected"),
		)
	case s.Value.Kind == effect.Null && !s.Given && (!kind.IsText() || kind == schema.Choice):
		cs.unsetControl(area, s)
	case s.Value.IsRange():
		if !cs.rangeControl(col, area, s) {
			cs.rawControl(area, s)
		}
	case kind == schema.Any:
		cs.anyControl(col, area, s)
	case !cs.typedControl(col, area, s, kind):
		cs.rawControl(area, s)
	}
}

// typedControl draws the widget of a kind, or reports false if the value is not of that kind.
func (cs *Set) typedControl(col *widget.Column, area geom.Rect, s Slot, kind schema.Kind) bool {
	setNumbers := func(numbers []float64) { s.Set(ramp.Literal(numbers)) }
	switch kind {
	case schema.Float, schema.Int:
		if s.Value.Kind == effect.Number {
			cs.ui.Fields.Number(s.Key, area, s.Value.Number, widget.ScaleOf(s.Input), func(n float64) { s.Set(effect.NumberOf(n)) })
			return true
		}
	case schema.Bool:
		if s.Value.Kind == effect.Bool {
			if cs.ui.Checkbox("on", area, s.Value.Bool) {
				s.Set(effect.BoolOf(!s.Value.Bool))
			}
			return true
		}
	case schema.Vector:
		if vector, ok := ramp.Widen(s.Value, 3); ok {
			cs.ui.Fields.Numbers(s.Key, area, vector, widget.ScaleOf(s.Input), setNumbers)
			return true
		}
	case schema.Color:
		if linear, ok := ramp.Widen(s.Value, 4); ok {
			cs.colorControl(s.Key, area, linear, setNumbers)
			return true
		}
	case schema.Points:
		if points, ok := parsePoints(s.Value); ok {
			cs.pointsControl(col, area, s, points)
			return true
		}
	case schema.Offsets:
		return cs.rulesControl(col, area, s)
	case schema.Matrix:
		return cs.matrixControl(col, area, s)
	case schema.Formula:
		if s.Value.Kind == effect.Text || !s.Given {
			cs.formulaControl(col, s)
			return true
		}
	case schema.ScriptText:
		if s.Value.Kind == effect.Text {
			cs.sourceControl(area, s)
			return true
		}
	case schema.Text, schema.Choice, schema.SystemID, schema.MeshPath, schema.ImagePath, schema.GroupName:
		if s.Value.Kind == effect.Text || !s.Given {
			cs.textControl(area, s)
			return true
		}
	case schema.Curve:
		if curve, ok := ramp.Parse(s.Value, 1); ok {
			cs.presetButtons(area, curvePresets, s.Set)
			below := col.Take(theme.FieldHeight)
			below.Min.X, below.Max.X = area.Min.X, area.Max.X
			cs.presetButtons(below, sharpPresets, s.Set)
			cs.curveControl(col, s, curve)
			return true
		}
	case schema.Gradient:
		if gradient, ok := ramp.Parse(s.Value, 4); ok {
			cs.presetButtons(area, gradientPresets, s.Set)
			cs.gradientControl(col, s, gradient)
			return true
		}
	case schema.Keys:
		if track, ok := cs.host.Track(keys.ID{Node: s.Box.ID}); ok {
			cs.keysControl(col, area, s, track)
			return true
		}
	}
	return false
}

// StartingValue is what an input of some kind holds when it is first given a value.
func StartingValue(input *schema.Input, kind schema.Kind) effect.Value {
	white := effect.NumbersOf(1, 1, 1, 1)
	if input.Extra && (kind == schema.Curve || kind == schema.Gradient) {
		return feed.Level(kind)
	}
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

// UnsetLabel is the first clause of what having no value means. The input's help has the whole.
func UnsetLabel(input *schema.Input) string {
	clause, _, _ := strings.Cut(format.Prose(input.Unset), ", ")
	if clause == "" && input.Kind.IsValue() {
		return "not set"
	}
	return clause
}

// unsetControl says what having no value means. A click gives the input one.
func (cs *Set) unsetControl(area geom.Rect, s Slot) {
	t, p := widget.Sense("unset", area), cs.ui.Paint()
	p.Outline(area, t.Shade(theme.Line), theme.Rounding, 1)
	p.Text(area.Inset(8, 0), widget.AlignCenter, theme.TextFaint, UnsetLabel(s.Input))
	if t.Hovered {
		cs.ui.Tooltip("Click to give it a value")
	}
	if t.Clicked {
		s.Set(StartingValue(s.Input, s.Input.Kind))
	}
}

// anyControl edits a literal whose kind the user chooses.
func (cs *Set) anyControl(col *widget.Column, area geom.Rect, s Slot) {
	kind := KindOf(s.Value)
	current := ValueKindNames[slices.Index(ValueKinds, kind)]
	if picked, ok := cs.ui.Dropdown("kind", area, current, ValueKindNames); ok && picked != current {
		s.Set(convert(s, ValueKinds[slices.Index(ValueKindNames, picked)]))
	}
	col.Take(3)
	row := col.Take(theme.FieldHeight)
	area.Min.Y, area.Max.Y = row.Min.Y, row.Max.Y
	if !cs.typedControl(col, area, s, kind) {
		cs.rawControl(area, s)
	}
}

// convert keeps as much of a value as another kind can hold.
func convert(s Slot, kind schema.Kind) effect.Value {
	numbers, ok := ramp.Widen(s.Value, 4)
	if width, numeric := map[schema.Kind]int{schema.Float: 1, schema.Vector: 3, schema.Color: 4}[kind]; ok && numeric {
		return ramp.Literal(numbers[:width])
	}
	return StartingValue(s.Input, kind)
}

// rawControl edits as JSON a value that no other widget can show, so that a faulty file can be mended here.
func (cs *Set) rawControl(area geom.Rect, s Slot) {
	cs.ui.Fields.TextField(s.Key, area, s.Value.String(), func(text string) {
		if value, err := effect.ParseValue(text); err != nil {
			cs.ui.Report("That is not a value", err)
		} else {
			s.Set(value)
		}
	})
}

// sourceControl stands for the text in the inspector, which is too narrow for code.
func (cs *Set) sourceControl(area geom.Rect, s Slot) {
	lines := strings.Count(strings.TrimRight(s.Value.Text, "\n"), "\n") + 1
	if cs.ui.Button("Edit "+format.Counted(lines, "line"), area, theme.Field) {
		cs.host.FocusScript()
	}
}
