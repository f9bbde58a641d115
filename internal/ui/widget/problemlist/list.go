// Package problemlist lists the problems of an effect under the graph.
package problemlist

import (
	"cmp"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/diag"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Sizes, in units of layout.
const (
	Margin            = 6
	problemIconWidth  = 28
	problemLineHeight = theme.BodyText + 4
	tallestProblems   = 6.5 * theme.FieldHeight // the half row shows that the list scrolls
)

// List draws problems.
type List struct {
	ui    *widget.Context
	model *model.Model
	goTo  func(node, input string)
}

// New returns a list that calls goTo when a problem is clicked.
func New(ui *widget.Context, m *model.Model, goTo func(node, input string)) *List {
	return &List{ui: ui, model: m, goTo: goTo}
}

// Row is a problem, laid out for a list of some width.
type Row struct {
	problem diag.Problem
	subject string
	indent  float32 // of the lines, from the subject's start
	lines   []string
}

func (r Row) height() float32 {
	return theme.FieldHeight + float32(max(len(r.lines)-1, 0))*problemLineHeight
}

// Rows lays problems out for a list of some width.
func (l *List) Rows(problems diag.Problems, width float32) []Row {
	const gap, scrollbar = 12, 10
	width -= 2*Margin + problemIconWidth + scrollbar
	rows := make([]Row, len(problems))
	for i, problem := range problems {
		row := Row{problem: problem}
		l.ui.WithMedium(theme.BodyText, func() { row.subject, row.indent = l.ui.Fit(cmp.Or(problem.Node, "Effect"), width/3) })
		row.indent += gap
		row.lines = l.ui.Wrap(model.DescribeProblem(problem), width-row.indent)
		rows[i] = row
	}
	return rows
}

// Height returns the room that a list of rows asks for.
func Height(rows []Row) float32 {
	if len(rows) == 0 {
		return 0
	}
	var height float32
	for _, row := range rows {
		height += row.height()
	}
	return min(height, tallestProblems) + 2*Margin
}

// Show shows each problem in full. A click goes to its node.
func (l *List) Show(area geom.Rect, rows []Row) {
	if len(rows) == 0 {
		return
	}
	l.ui.Paint().Fill(area, theme.Panel, 0)
	widget.Scrolling("problems", area.Inset(Margin, Margin), func(col *widget.Column) {
		for i, row := range rows {
			if place := col.Take(row.height()); place.Overlaps(area) {
				l.showProblem(strconv.Itoa(i), place, row)
			}
		}
	})
}

func (l *List) showProblem(id string, area geom.Rect, row Row) {
	t, p, box := widget.Sense(id, area), l.ui.Paint(), l.model.Canvas.Model().Box(row.problem.Node)
	if t.Hovered && box != nil {
		p.Fill(area, theme.Field, theme.Rounding)
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if t.Clicked && box != nil {
		l.goTo(box.ID, row.problem.Input)
	}
	line, _ := area.CutTop(theme.FieldHeight)
	symbol, line := line.CutLeft(problemIconWidth)
	widget.IconAlert(p, symbol.Center().Round(), model.SeverityColor(diag.Problems{row.problem}))
	l.ui.WithMedium(theme.BodyText, func() { p.Text(line, widget.AlignLeft, theme.Text, row.subject) })
	line.Min.X += row.indent
	for _, text := range row.lines {
		p.Text(line, widget.AlignLeft, theme.TextSoft, text)
		line = geom.Sized(line.Min.Shift(0, problemLineHeight), line.Width(), theme.FieldHeight)
	}
}
