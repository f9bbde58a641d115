package model

import (
	"slices"
	"strconv"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
)

// Problems returns the errors and then the warnings, of the compiler and of the running simulation or play-test.
// An empty graph has no problems worth listing: the canvas says how to begin.
func (m *Model) Problems() diag.Problems {
	if len(m.Session.Document().Nodes) == 0 {
		return nil
	}
	var all diag.Problems
	seen := map[diag.Problem]bool{} // each placing of a group reports the same
	running := m.Status.Problems
	if m.PlayTest != nil {
		running = m.PlayTest.Problems()
	}
	for _, problem := range slices.Concat(m.Session.Problems, running) {
		problem = onCanvas(m.Session.Graph(), inGroup(m.Session.Document(), m.Session.Graph().Inside, problem))
		if !seen[problem] {
			seen[problem], all = true, append(all, problem)
		}
	}
	errors := slices.DeleteFunc(slices.Clone(all), func(p diag.Problem) bool { return p.Warning })
	return append(errors, slices.DeleteFunc(all, func(p diag.Problem) bool { return !p.Warning })...)
}

// inGroup names a problem's node as the inside of a group does. One that lies elsewhere is left with no node.
func inGroup(doc *effect.Document, group string, problem diag.Problem) diag.Problem {
	if group == "" || problem.Node == "" {
		return problem
	}
	for graph, path := doc.Nodes, problem.Node; ; {
		id := FirstNode(graph, path)
		if id == "" || id == path || graph[id].Type != schema.GroupType {
			break
		}
		placed := graph[id].Inputs["of"].Text
		path = path[len(id)+1:]
		if placed == group {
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

// FirstNode returns the node of a graph with which a path such as "outer/inner" starts, or "".
func FirstNode(graph map[string]*effect.Node, path string) string {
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
func relocated(problem diag.Problem, node, preamble, place string) diag.Problem {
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
func onCanvas(doc *effect.Document, problem diag.Problem) diag.Problem {
	if outer := FirstNode(doc.Nodes, problem.Node); outer != "" && outer != problem.Node {
		return relocated(problem, outer, "inside, at ", problem.Node[len(outer)+1:])
	}
	return problem
}

// SeverityColor returns the colour of the worst of some problems.
func SeverityColor(problems diag.Problems) theme.Color {
	if problems.Fatal() {
		return theme.Error
	}
	return theme.Warning
}

// DescribeProblem leaves out the file and the line, which mean little once the document has been edited.
func DescribeProblem(problem diag.Problem) string {
	if problem.TextLine > 0 {
		return "Line " + strconv.Itoa(problem.TextLine) + ": " + problem.Cause
	}
	if problem.Input != "" {
		return graph.Label(problem.Input) + ": " + problem.Cause
	}
	return format.Sentence(problem.Cause)
}
