package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// problems returns what the compiler and the running simulation object to, errors first.
// An empty graph has none worth telling: the canvas says how to begin.
func (e *editor) problems() effect.Problems {
	if len(e.session.Document().Nodes) == 0 {
		return nil
	}
	var all effect.Problems
	seen := map[effect.Problem]bool{} // each placing of a group reports the same
	for _, problem := range slices.Concat(e.session.Problems, e.status.Problems) {
		problem = onCanvas(e.session.Graph(), inGroup(e.session.Document(), e.session.Graph().Inside, problem))
		if !seen[problem] {
			seen[problem], all = true, append(all, problem)
		}
	}
	errors := slices.DeleteFunc(slices.Clone(all), func(p effect.Problem) bool { return p.Warning })
	return append(errors, slices.DeleteFunc(all, func(p effect.Problem) bool { return !p.Warning })...)
}

// inGroup names a problem's node as the inside of a group does. One that lies elsewhere is left with no node.
func inGroup(doc *effect.Document, group string, problem effect.Problem) effect.Problem {
	if group == "" || problem.Node == "" {
		return problem
	}
	for graph, path := doc.Nodes, problem.Node; ; {
		id := firstNode(graph, path)
		if id == "" || id == path || graph[id].Type != "group" {
			break
		}
		placed := graph[id].Inputs["of"].Text
		if path = path[len(id)+1:]; placed == group {
			problem.Node = path
			return problem
		}
		if doc.Groups[placed] == nil {
			break
		}
		graph = doc.Groups[placed].Nodes
	}
	return relocated(problem, "", "outside this group, at ", problem.Node)
}

// firstNode returns the node of a graph with which a path such as "outer/inner" starts, or "".
func firstNode(graph map[string]*effect.Node, path string) string {
	for graph[path] == nil { // an id may itself hold slashes
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 {
			return ""
		}
		path = path[:slash]
	}
	return path
}

// relocated gives a problem to another node, and keeps its true place in its cause.
func relocated(problem effect.Problem, node, preamble, place string) effect.Problem {
	if problem.Input != "" {
		place += "." + problem.Input
	}
	if problem.TextLine > 0 {
		place += ", line " + strconv.Itoa(problem.TextLine)
	}
	problem.Node, problem.Input, problem.TextLine, problem.Cause = node, "", 0, preamble+place+": "+problem.Cause
	return problem
}

// onCanvas gives a problem inside a group, whose node reads "outer/inner", to the outer node.
func onCanvas(doc *effect.Document, problem effect.Problem) effect.Problem {
	if outer := firstNode(doc.Nodes, problem.Node); outer != "" && outer != problem.Node {
		return relocated(problem, outer, "inside, at ", problem.Node[len(outer)+1:])
	}
	return problem
}

func inputProblems(problems effect.Problems, input string) effect.Problems {
	return slices.DeleteFunc(slices.Clone(problems), func(p effect.Problem) bool { return p.Input != input })
}

func severityColor(problems effect.Problems) theme.Color {
	if problems.Fatal() {
		return theme.Error
	}
	return theme.Warning
}

// describeProblem leaves out the file and the line, which mean little once the document has been edited.
func describeProblem(problem effect.Problem) string {
	if problem.TextLine > 0 {
		return "Line " + strconv.Itoa(problem.TextLine) + ": " + problem.Cause
	}
	if problem.Input != "" {
		return graph.Label(problem.Input) + ": " + problem.Cause
	}
	return format.Sentence(problem.Cause)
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
		row.lines = e.ui.Wrap(describeProblem(problem), width-row.indent)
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
	t, p, box := widget.Sense(id, area), e.ui.Paint(), e.canvas.Model().Box(row.problem.Node)
	if t.Hovered && box != nil {
		p.Fill(area, theme.Field, theme.Rounding)
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if t.Clicked && box != nil {
		e.goTo(box.ID, row.problem.Input)
	}
	line, _ := area.CutTop(theme.FieldHeight)
	symbol, line := line.CutLeft(problemIconWidth)
	widget.IconAlert(p, symbol.Center().Round(), severityColor(effect.Problems{row.problem}))
	e.ui.WithMedium(theme.BodyText, func() { p.Text(line, widget.AlignLeft, theme.Text, row.subject) })
	line.Min.X += row.indent
	for _, text := range row.lines {
		p.Text(line, widget.AlignLeft, theme.TextSoft, text)
		line = geom.Sized(line.Min.Shift(0, problemLineHeight), line.Width(), theme.FieldHeight)
	}
}
