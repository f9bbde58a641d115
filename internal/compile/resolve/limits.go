package resolve

import (
	"fmt"
	"maps"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
)

const (
	deepestNesting = 64
	mostNodes      = effect.MaxNodes
	// DeepestValue bounds the stack. Each link and each level of a formula on the way to a value counts 1.
	DeepestValue = 100_000
	// mostHints is how many unknown names are compared with all the others, which would otherwise take quadratic time.
	mostHints = 20
)

var tooManyNodes = fmt.Sprintf("an effect may have at most %d nodes, counting each placing of a group", mostNodes)

// withinNodeLimit counts the nodes that groups would expand to, without making any.
func (g *Graph) withinNodeLimit() bool {
	sizes, root, total := groupSizes{}, g.Root(), 0
	for _, id := range slices.Sorted(maps.Keys(root.written)) {
		total += sizes.of(root, root.written[id], 0)
		if total > mostNodes {
			g.add(diag.Problem{File: root.file.String(), Line: root.written[id].Line, Node: id, Cause: tooManyNodes})
			return false
		}
	}
	g.hints = 0 // none has been shown
	return true
}

// groupSizes holds how many nodes each group expands to, up to just past the limit.
type groupSizes map[*effect.Group]int

// of counts a node with all that it places. A faulty group counts as empty, and is reported when it is expanded.
func (sizes groupSizes) of(s *Namespace, written *effect.Node, depth int) int {
	if written.Type != schema.GroupType || written.Inputs[schema.OfInput].Text == "" || depth >= deepestNesting {
		return 1
	}
	use, _ := s.findGroup(written.Inputs[schema.OfInput].Text)
	size, known := sizes[use.written]
	if !known && use.written != nil {
		sizes[use.written] = 0
		inner := &Namespace{Graph: s.Graph, Doc: use.doc, file: use.file}
		for _, member := range use.written.Nodes {
			size = min(size+sizes.of(inner, member, depth+1), mostNodes)
		}
		sizes[use.written] = size
	}
	return 1 + size
}

// hint suggests the key of which a name may be a misspelling.
func hint[T any](g *Graph, name string, among map[string]T, others ...string) string {
	g.hints++
	if g.hints > mostHints {
		return ""
	}
	return schema.Suggestion(name, append(slices.Sorted(maps.Keys(among)), others...))
}
