package resolve

import (
	"cmp"
	"fmt"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
)

// ForgetAfter drops all but the first problems, so that a later pass can find them anew.
func (g *Graph) ForgetAfter(kept int) {
	for _, problem := range g.Problems[kept:] {
		delete(g.reported, problem)
	}
	g.Problems = g.Problems[:kept]
	if g.FirstFatal > kept {
		g.FirstFatal = 0
	}
}

func (g *Graph) warnOfExtra(n *Node, extra []effect.Field, known ...string) {
	for _, field := range extra {
		g.Warn(n, "", field.Value.Line, fmt.Sprintf("the key %q is ignored%s", field.Name, schema.Suggestion(field.Name, known)))
	}
}

// Warn notes a problem that leaves the effect able to run. The node may be nil, and the line 0 for the node's own.
func (g *Graph) Warn(n *Node, input string, line int, cause string) {
	problem := g.problemAt(n, input, line, cause)
	problem.Warning = true
	g.add(problem)
}

// Report is Warn for a fatal problem.
func (g *Graph) Report(n *Node, input string, line int, cause string) {
	g.add(g.problemAt(n, input, line, cause))
}

func (g *Graph) problemAt(n *Node, input string, line int, cause string) diag.Problem {
	problem := diag.Problem{File: g.Settings.File, Line: line, Input: input, Cause: cause}
	if n != nil {
		problem.File, problem.Node, problem.Line = n.Space.file.String(), n.ID, cmp.Or(line, n.line)
	}
	return problem
}

func (g *Graph) add(problem diag.Problem) {
	g.ProblemCount++
	if g.reported[problem] {
		return
	}
	g.reported[problem] = true
	g.Problems = append(g.Problems, problem)
	if g.FirstFatal == 0 && !problem.Warning {
		g.FirstFatal = len(g.Problems)
	}
}
