package ui

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func inputProblems(problems effect.Problems, input string) effect.Problems {
	return slices.DeleteFunc(slices.Clone(problems), func(p effect.Problem) bool { return p.Input != input })
}

const (
	problemMargin     = 6
	problemIconWidth  = 28
	problemLineHeight = theme.BodyText + 4
	tallestProblems   = 6.5 * theme.FieldHeight // the half row shows that the list scrolls
)

// problemRow is a problem, laid out for a list of some width.
type problemRow struct {
	problem effect.Problem
	subject string
	indent  float32 // of the lines, from the subject's start
	lines   []string
}

func (r problemRow) height() float32 {
	return theme.FieldHeight + float32(max(len(r.lines)-1, 0))*problemLineHeight
}

func (e *editor) problemRows(problems effect.Problems, width float32) []problemRow {
	const gap, scrollbar = 12, 10
	width -= 2*problemMargin + problemIconWidth + scrollbar
	rows := make([]problemRow, len(problems))
	for i, problem := range problems {
		row := problemRow{problem: problem}
		e.ui.WithMedium(theme.BodyText, func() { row.subject, row.indent = e.ui.Fit(cmp.Or(problem.Node, "Effect"), width/3) })
		row.indent += gap
		row.lines = e.ui.Wrap(model.DescribeProblem(problem), width-row.indent)
		rows[i] = row
	}
	return rows
}

func problemsHeight(rows []problemRow) float32 {
	if len(rows) == 0 {
		return 0
	}
	var height float32
	for _, row := range rows {
		height += row.height()
	}
	return min(height, tallestProblems) + 2*problemMargin
}

// problemList shows each problem in full. A click goes to its node.
func (e *editor) problemList(area geom.Rect, rows []problemRow) {
	if len(rows) == 0 {
		return
	}
	e.ui.Paint().Fill(area, theme.Panel, 0)
	widget.Scrolling("problems", area.Inset(problemMargin, problemMargin), func(col *widget.Column) {
		for i, row := range rows {
			if place := col.Take(row.height()); place.Overlaps(area) {
				e.showProblem(strconv.Itoa(i), place, row)
			}
		}
	})
}

func (e *editor) showProblem(id string, area geom.Rect, row problemRow) {
	t, p, box := widget.Sense(id, area), e.ui.Paint(), e.model.Canvas.Model().Box(row.problem.Node)
	if t.Hovered && box != nil {
		p.Fill(area, theme.Field, theme.Rounding)
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if t.Clicked && box != nil {
		e.goTo(box.ID, row.problem.Input)
	}
	line, _ := area.CutTop(theme.FieldHeight)
	symbol, line := line.CutLeft(problemIconWidth)
	widget.IconAlert(p, symbol.Center().Round(), model.SeverityColor(effect.Problems{row.problem}))
	e.ui.WithMedium(theme.BodyText, func() { p.Text(line, widget.AlignLeft, theme.Text, row.subject) })
	line.Min.X += row.indent
	for _, text := range row.lines {
		p.Text(line, widget.AlignLeft, theme.TextSoft, text)
		line = geom.Sized(line.Min.Shift(0, problemLineHeight), line.Width(), theme.FieldHeight)
	}
}
