package control

import (
	"slices"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const customRules = "custom"

// matrixSizes names a matrix by its rows, from two up.
var matrixSizes = []string{"2 × 2", "3 × 3"}

// rulesControl offers the ready-made rules, and lists custom ones below. It reports false for a value that is neither.
func (cs *Set) rulesControl(col *widget.Column, area geom.Rect, s Slot) bool {
	current, rules := customRules, s.Value.Items
	if s.Value.Kind == effect.Text {
		current = s.Value.Text
	} else if s.Value.Kind != effect.List ||
		slices.ContainsFunc(rules, func(rule effect.Value) bool { return offsetOf(rule) == nil }) {
		return false
	}
	picked, ok := cs.ui.Dropdown("rules", area, current, append(slices.Clone(s.Input.Choices), customRules))
	if ok && picked != current {
		if picked == customRules {
			s.Set(effect.ListOf(unusedOffset(nil)))
		} else {
			s.Set(effect.TextOf(picked))
		}
	}
	for i := range rules {
		imgui.PushIDInt(i)
		cs.ruleRows(col, area, s, i)
		imgui.PopID()
	}
	if current == customRules && cs.ui.Button("Add rule", rowBelow(cs.ui, col, area, "", theme.TextSoft), theme.Field) {
		s.Set(effect.ListOf(append(slices.Clone(rules), unusedOffset(rules))...))
	}
	return true
}

// ruleRows edits a rule's offset, and any stiffness and damping of its own.
func (cs *Set) ruleRows(col *widget.Column, area geom.Rect, s Slot, i int) {
	rule, key := s.Value.Items[i], s.Key+strconv.Itoa(i)
	set := func(name string, value effect.Value) {
		changed := slices.Clone(s.Value.Items)
		if at := slices.IndexFunc(rule.Fields, func(f effect.Field) bool { return f.Name == name }); at >= 0 {
			changed[i].Fields = slices.Clone(rule.Fields)
			changed[i].Fields[at].Value = value
		} else {
			changed[i] = value
		}
		s.Set(effect.ListOf(changed...))
	}
	wholeCells := widget.Unbounded()
	wholeCells.Whole = true
	row := rowBelow(cs.ui, col, area, "Offset "+strconv.Itoa(i+1), theme.TextSoft)
	cs.ui.Fields.Numbers(key, row, offsetOf(rule), wholeCells, func(offset []float64) { set("offset", effect.NumbersOf(offset...)) })
	if cs.ui.IconButton(
		"Give this rule its own stiffness and damping, or take them away",
		DiamondCell(row),
		widget.IconDown,
		theme.TextFaint,
	) {
		changed := slices.Clone(s.Value.Items)
		changed[i] = toggleOwnValues(rule, s.Box.Type)
		s.Set(effect.ListOf(changed...))
	}
	row.Min.X, row.Max.X = row.Max.X+2, col.Rest.Max.X
	if cs.ui.IconButton("Remove this rule", row, widget.IconCross, theme.TextFaint) {
		s.Set(effect.ListOf(slices.Delete(slices.Clone(s.Value.Items), i, i+1)...))
	}
	for _, field := range rule.Fields {
		if input := s.Box.Type.Input(field.Name); input != nil && field.Value.Kind == effect.Number {
			row := rowBelow(cs.ui, col, area, format.Sentence(field.Name), theme.TextFaint)
			cs.ui.Fields.Number(
				key+field.Name,
				row,
				field.Value.Number,
				widget.ScaleOf(input),
				func(n float64) { set(field.Name, effect.NumberOf(n)) },
			)
		}
	}
}

// toggleOwnValues switches a rule between a bare offset and one with its own stiffness and damping.
func toggleOwnValues(rule effect.Value, weave *schema.Type) effect.Value {
	offset := effect.NumbersOf(offsetOf(rule)...)
	if rule.Kind != effect.List {
		return offset
	}
	fields := []effect.Field{{Name: "offset", Value: offset}}
	for _, name := range []string{"stiffness", "damping"} {
		fields = append(fields, effect.Field{Name: name, Value: weave.Input(name).Default})
	}
	return effect.Value{Kind: effect.Object, Fields: fields}
}

// offsetOf returns nil for a rule that has no offset.
func offsetOf(rule effect.Value) []float64 {
	for _, field := range rule.Fields {
		if field.Name == "offset" {
			rule = field.Value
		}
	}
	if offset, _ := rule.Numbers(); rule.Kind == effect.List && len(offset) >= 1 && len(offset) <= 3 {
		return offset
	}
	return nil
}

// unusedOffset returns the shortest offset along an axis that no rule has.
func unusedOffset(rules []effect.Value) effect.Value {
	for n := 0; ; n++ {
		offset := make([]float64, 3)
		offset[n%3] = float64(n/3 + 1)
		if !slices.ContainsFunc(rules, func(rule effect.Value) bool { return slices.Equal(offsetOf(rule), offset) }) {
			return effect.NumbersOf(offset...)
		}
	}
}

// matrixControl offers the two sizes, and lists the rows below. It reports false for a value of another shape.
func (cs *Set) matrixControl(col *widget.Column, area geom.Rect, s Slot) bool {
	size := len(s.Value.Items)
	rows := make([][]float64, size)
	for i, item := range s.Value.Items {
		rows[i], _ = item.Numbers()
		if len(rows[i]) != size {
			return false
		}
	}
	if size != 2 && size != 3 {
		return false
	}
	if picked, ok := cs.ui.Dropdown("size", area, matrixSizes[size-2], matrixSizes); ok && picked != matrixSizes[size-2] {
		s.Set(identityMatrix(slices.Index(matrixSizes, picked) + 2))
	}
	for i, row := range rows {
		control := rowBelow(cs.ui, col, area, "Row "+strconv.Itoa(i+1), theme.TextSoft)
		cs.ui.Fields.Numbers(s.Key+strconv.Itoa(i), control, row, widget.Unbounded(), func(numbers []float64) {
			changed := slices.Clone(s.Value.Items)
			changed[i] = effect.NumbersOf(numbers...)
			s.Set(effect.ListOf(changed...))
		})
	}
	return true
}

func identityMatrix(size int) effect.Value {
	rows := make([]effect.Value, size)
	for i := range rows {
		row := make([]float64, size)
		row[i] = 1
		rows[i] = effect.NumbersOf(row...)
	}
	return effect.ListOf(rows...)
}

// rowBelow labels a further row of an input, and returns the part that lines up with the control above.
func rowBelow(ui *widget.Context, col *widget.Column, above geom.Rect, label string, c theme.Color) geom.Rect {
	col.Take(3)
	left, control := col.Take(theme.FieldHeight).CutLeft(above.Min.X - col.Rest.Min.X)
	ui.Paint().Text(left.Inset(12, 0), widget.AlignLeft, c, label)
	control.Max.X = above.Max.X
	return control
}
