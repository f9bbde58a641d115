package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

// problems returns what the compiler and the running simulation object to, errors first.
// An empty graph has none worth telling: the canvas says how to begin.
func (e *editor) problems() effect.Problems {
	if len(e.session.Document().Nodes) == 0 {
		return nil
	}
	all := slices.Concat(e.session.Problems, e.status.Problems)
	for i := range all {
		all[i] = onCanvas(e.session.Graph(), all[i])
	}
	errors := slices.DeleteFunc(slices.Clone(all), func(p effect.Problem) bool { return p.Warning })
	return append(errors, slices.DeleteFunc(all, func(p effect.Problem) bool { return !p.Warning })...)
}

// onCanvas gives a problem inside a group, whose node reads "outer/inner", to the outer node.
func onCanvas(doc *effect.Document, problem effect.Problem) effect.Problem {
	outer := problem.Node
	for doc.Nodes[outer] == nil { // an id may itself hold slashes
		slash := strings.LastIndexByte(outer, '/')
		if slash < 0 {
			return problem
		}
		outer = outer[:slash]
	}
	if outer != problem.Node {
		place := problem.Node[len(outer)+1:]
		if problem.Input != "" {
			place += "." + problem.Input
		}
		if problem.TextLine > 0 {
			place, problem.TextLine = place+", line "+strconv.Itoa(problem.TextLine), 0
		}
		problem.Node, problem.Input, problem.Cause = outer, "", "inside, at "+place+": "+problem.Cause
	}
	return problem
}

func inputProblems(problems effect.Problems, input string) effect.Problems {
	return slices.DeleteFunc(slices.Clone(problems), func(p effect.Problem) bool { return p.Input != input })
}

func severityColor(problems effect.Problems) color {
	if problems.Fatal() {
		return colorError
	}
	return colorWarning
}

// describeProblem leaves out the file and the line, which mean little once the document has been edited.
func describeProblem(problem effect.Problem) string {
	if problem.TextLine > 0 {
		return "Line " + strconv.Itoa(problem.TextLine) + ": " + problem.Cause
	}
	if problem.Input != "" {
		return graph.Label(problem.Input) + ": " + problem.Cause
	}
	return sentence(problem.Cause)
}

const (
	problemMargin     = 6
	problemIconWidth  = 28
	problemLineHeight = bodyText + 4
	tallestProblems   = 6.5 * fieldHeight // the half row shows that the list scrolls
)

// problemRow is a problem, laid out for a list of some width.
type problemRow struct {
	problem effect.Problem
	subject string
	indent  float32 // of the lines, from the subject's start
	lines   []string
}

func (r problemRow) height() float32 {
	return fieldHeight + float32(max(len(r.lines)-1, 0))*problemLineHeight
}

func (e *editor) problemRows(problems effect.Problems, width float32) []problemRow {
	const gap, scrollbar = 12, 10
	width -= 2*problemMargin + problemIconWidth + scrollbar
	rows := make([]problemRow, len(problems))
	for i, problem := range problems {
		row := problemRow{problem: problem}
		withFont(e.fonts.medium[bodyText], func() { row.subject, row.indent = fit(cmp.Or(problem.Node, "Effect"), width/3) })
		row.indent += gap
		row.lines = wrap(describeProblem(problem), width-row.indent)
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
	paint().fill(area, colorPanel, 0)
	scrolling("problems", area.Inset(problemMargin, problemMargin), func(col *column) {
		for i, row := range rows {
			if place := col.take(row.height()); place.Overlaps(area) {
				e.showProblem(strconv.Itoa(i), place, row)
			}
		}
	})
}

func (e *editor) showProblem(id string, area geom.Rect, row problemRow) {
	t, p, box := sense(id, area), paint(), e.canvas.Model().Box(row.problem.Node)
	if t.hovered && box != nil {
		p.fill(area, colorField, rounding)
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if t.clicked && box != nil {
		e.goTo(box.ID, row.problem.Input)
	}
	line, _ := area.CutTop(fieldHeight)
	symbol, line := line.CutLeft(problemIconWidth)
	iconAlert(p, symbol.Center().Round(), severityColor(effect.Problems{row.problem}))
	withFont(e.fonts.medium[bodyText], func() { p.text(line, alignLeft, colorText, row.subject) })
	line.Min.X += row.indent
	for _, text := range row.lines {
		p.text(line, alignLeft, colorTextSoft, text)
		line = geom.Sized(line.Min.Shift(0, problemLineHeight), line.Width(), fieldHeight)
	}
}
