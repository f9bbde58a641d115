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
		all[i] = onCanvas(e.session.Document(), all[i])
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
	if problem.Input != "" {
		return graph.Label(problem.Input) + ": " + problem.Cause
	}
	return sentence(problem.Cause)
}

const problemMargin = 6

func problemsHeight(problems effect.Problems) float32 {
	if len(problems) == 0 {
		return 0
	}
	return min(float32(len(problems)), 4.5)*fieldHeight + 2*problemMargin
}

// problemList shows a line for each problem. A click goes to its node.
func (e *editor) problemList(area geom.Rect, problems effect.Problems) {
	if len(problems) == 0 {
		return
	}
	paint().fill(area, colorPanel, 0)
	scrolling("problems", area.Inset(problemMargin, problemMargin), func(col *column) {
		for i, problem := range problems {
			if row := col.take(fieldHeight); row.Overlaps(area) {
				e.problemRow(strconv.Itoa(i), row, problem)
			}
		}
	})
}

func (e *editor) problemRow(id string, row geom.Rect, problem effect.Problem) {
	t, p, box := sense(id, row), paint(), e.canvas.Model().Box(problem.Node)
	if t.hovered && box != nil {
		p.fill(row, colorField, rounding)
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if t.clicked && box != nil {
		e.canvas.Select(box.ID)
		e.canvas.View.Reveal(box)
	}
	symbol, row := row.CutLeft(28)
	iconAlert(p, symbol.Center().Round(), severityColor(effect.Problems{problem}))
	withFont(e.fonts.medium[bodyText], func() { row.Min.X += p.text(row, alignLeft, colorText, cmp.Or(problem.Node, "Effect")) + 12 })
	text := describeProblem(problem)
	if p.text(row, alignLeft, colorTextSoft, text); t.hovered && textWidth(text) > row.Width() {
		e.tooltip(text)
	}
}
