package resolve

import (
	"cmp"
	"fmt"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
)

// ForgetAfter drops all but the first problems, so that a later pass can find them anew.
func (c *Graph) ForgetAfter(kept int) {
	for _, problem := range c.Problems[kept:] {
		delete(c.reported, problem)
	}
	c.Problems = c.Problems[:kept]
	if c.FirstFatal > kept {
		c.FirstFatal = 0
	}
}

func (c *Graph) warnOfExtra(n *Node, extra []effect.Field, known ...string) {
	for _, field := range extra {
		c.Warn(n, "", field.Value.Line, fmt.Sprintf("the key %q is ignored%s", field.Name, schema.Suggestion(field.Name, known)))
	}
}

// Warn notes a problem that leaves the effect able to run. The node may be nil, and the line 0 for the node's own.
func (c *Graph) Warn(n *Node, input string, line int, cause string) {
	problem := c.problemAt(n, input, line, cause)
	problem.Warning = true
	c.add(problem)
}

// Report is Warn for a fatal problem.
func (c *Graph) Report(n *Node, input string, line int, cause string) {
	c.add(c.problemAt(n, input, line, cause))
}

func (c *Graph) problemAt(n *Node, input string, line int, cause string) diag.Problem {
	problem := diag.Problem{File: c.Settings.File, Line: line, Input: input, Cause: cause}
	if n != nil {
		problem.File, problem.Node, problem.Line = n.Space.file.String(), n.ID, cmp.Or(line, n.line)
	}
	return problem
}

func (c *Graph) add(problem diag.Problem) {
	if c.ProblemCount++; !c.reported[problem] {
		c.reported[problem] = true
		if c.Problems = append(c.Problems, problem); c.FirstFatal == 0 && !problem.Warning {
			c.FirstFatal = len(c.Problems)
		}
	}
}
