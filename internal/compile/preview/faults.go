package preview

import (
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/diag"
)

// faults tells which nodes are spoilt by some problems.
type faults struct {
	blamed  map[string]bool // by id; a group node is blamed for what is inside it
	reached map[*resolve.Node]bool
}

func newFaults(problems diag.Problems) faults {
	f := faults{map[string]bool{}, map[*resolve.Node]bool{}}
	for _, problem := range problems {
		for id := problem.Node; id != "" && !problem.Warning; id = id[:max(strings.LastIndexByte(id, '/'), 0)] {
			f.blamed[id] = true
		}
	}
	return f
}

// reach reports whether a node is at fault, or any that feeds it.
func (f faults) reach(n *resolve.Node) bool {
	reached, known := f.reached[n]
	if !known && len(f.blamed) > 0 {
		// The node that passes a value into a group has the group node's id, but none of its faults.
		reached = f.blamed[n.ID] && n.Passes == nil || slices.ContainsFunc(sources(n), f.reach)
		for _, bound := range n.Inputs {
			reached = reached || bound.Faulty
		}
		f.reached[n] = reached
	}
	return reached
}
