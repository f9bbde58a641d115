package control

import (
	"fmt"
	"strings"

	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// formulaInset is where imgui puts the text within the box.
var formulaInset = geom.Pt(8, (theme.FieldHeight-theme.BodyText)/2.0)

// formulaControl is a box as wide as the inspector, with the column of each problem marked.
func (cs *Set) formulaControl(col *widget.Column, s Slot) {
	lines := foldFormula(cs.ui, s.Value.Text, col.Rest.Width()-4*formulaInset.X)
	area := col.Take(float32(max(len(lines), 3)+1) * theme.BodyText)
	cs.ui.Paint().Fill(area, theme.Well, theme.Rounding)
	cs.ui.Paint().Outline(area, theme.Line, theme.Rounding, 1)
	if cs.ui.Fields.Typing != s.Key {
		for _, problem := range s.Problems {
			markColumn(cs.ui, area.Min.Add(formulaInset), lines, problem)
		}
	}
	cs.ui.Fields.TextBox(s.Key, area, strings.Join(lines, "\n"), func(text string) {
		s.Set(effect.TextOf(strings.ReplaceAll(text, "\n", "")))
	})
}

// foldFormula breaks a formula into lines, since imgui's box does not. Every character keeps its column.
func foldFormula(ui *widget.Context, formula string, width float32) []string {
	var lines []string
	rest := []rune(strings.ReplaceAll(formula, "\n", " "))
	for end, lastBreak := 1, 0; end < len(rest); end++ {
		if strings.ContainsRune(" ,+-*/(", rest[end-1]) && rest[end] != ' ' {
			lastBreak = end
		}
		if ui.TextWidth(string(rest[:end+1])) > width {
			if lastBreak > 0 {
				end = lastBreak
			}
			lines, rest, end, lastBreak = append(lines, string(rest[:end])), rest[end:], 0, 0
		}
	}
	return append(lines, string(rest))
}

// markColumn highlights the character that a problem points at, if it points at one.
func markColumn(ui *widget.Context, corner geom.Point, lines []string, problem diag.Problem) {
	var column int
	if _, err := fmt.Sscanf(problem.Cause, "column %d:", &column); err != nil || column < 1 {
		return
	}
	for i, line := range lines {
		runes := []rune(line)
		if column > len(runes) && i < len(lines)-1 {
			column -= len(runes)
			continue
		}
		from, to := ui.TextWidth(string(runes[:min(column-1, len(runes))])), ui.TextWidth(string(runes[:min(column, len(runes))]))
		mark := geom.Sized(corner.Shift(from-1, float32(i*theme.BodyText)).Round(), max(to-from, 6)+1, theme.BodyText+1)
		ui.Paint().Fill(mark, model.SeverityColor(diag.Problems{problem}).Alpha(0.6), 2)
		return
	}
}
