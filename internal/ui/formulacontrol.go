package ui

import (
	"fmt"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// formulaInset is where imgui puts the text within the box.
var formulaInset = geom.Pt(8, (fieldHeight-bodyText)/2.0)

// formulaControl is a box as wide as the inspector, with the column of each problem marked.
func (e *editor) formulaControl(col *column, s slot) {
	lines := foldFormula(s.value.Text, col.rest.Width()-4*formulaInset.X)
	area := col.take(float32(max(len(lines), 3)+1) * bodyText)
	paint().fill(area, colorWell, rounding)
	paint().outline(area, colorLine, rounding, 1)
	if e.fields.typing != s.key {
		for _, problem := range s.problems {
			markColumn(area.Min.Add(formulaInset), lines, problem)
		}
	}
	e.fields.textBox(s.key, area, strings.Join(lines, "\n"), func(text string) {
		s.set(effect.TextOf(strings.ReplaceAll(text, "\n", "")))
	})
}

// foldFormula breaks a formula into lines, since imgui's box does not. Every character keeps its column.
func foldFormula(formula string, width float32) []string {
	var lines []string
	rest := []rune(strings.ReplaceAll(formula, "\n", " "))
	for end, lastBreak := 1, 0; end < len(rest); end++ {
		if strings.ContainsRune(" ,+-*/(", rest[end-1]) && rest[end] != ' ' {
			lastBreak = end
		}
		if textWidth(string(rest[:end+1])) > width {
			if lastBreak > 0 {
				end = lastBreak
			}
			lines, rest, end, lastBreak = append(lines, string(rest[:end])), rest[end:], 0, 0
		}
	}
	return append(lines, string(rest))
}

// markColumn highlights the character that a problem points at, if it points at one.
func markColumn(corner geom.Point, lines []string, problem effect.Problem) {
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
		from, to := textWidth(string(runes[:min(column-1, len(runes))])), textWidth(string(runes[:min(column, len(runes))]))
		mark := geom.Sized(corner.Shift(from-1, float32(i*bodyText)).Round(), max(to-from, 6)+1, bodyText+1)
		paint().fill(mark, severityColor(effect.Problems{problem}).alpha(0.6), 2)
		return
	}
}

// textBox is a field of several lines in which a click places the caret. Enter ends the typing.
func (f *fields) textBox(key string, area geom.Rect, initial string, commit func(text string)) {
	f.drawn = append(f.drawn, field{key, area})
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	if f.claim(key, area) {
		imgui.SetKeyboardFocusHere()
	}
	text := initial
	if f.typing == key {
		text = f.text
	}
	imgui.PushStyleColor(imgui.StyleColorFrameBg, imgui.Vec4{}) // the caller's marks lie behind the text
	throughBox(&text, func(held *string) bool {
		return imgui.InputTextMultilineV("##box "+key, held, imgui.Vec2(area.Size()), imgui.InputTextFlagsCtrlEnterForNewLine, nil)
	})
	imgui.PopStyleColor()
	switch {
	case imgui.IsItemActive():
		paint().outline(area, colorAccent, rounding, 1)
		// Another field that is still being typed in has yet to commit its text.
		if f.typing == "" || f.typing == key {
			f.typing, f.text = key, text
		}
	case f.typing == key:
		f.committed = true
		if !f.input.take(glfw.KeyEscape) && text != initial {
			commit(text)
		}
	}
}
