package resolve

import (
	"maps"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// instantiate turns an instance into a copy of its original. It reports false if it has none.
func (s *Namespace) instantiate(n *Node, written *effect.Node) bool {
	bound := s.bind(n, n.Type.Input(schema.OfInput), written.Inputs[schema.OfInput])
	if bound == nil || len(bound.Links) == 0 {
		n.incomplete = bound == nil || !bound.Faulty
		return false
	}
	original := bound.Links[0].Node
	n.Type, n.original = original.Type, original
	maps.Copy(n.Inputs, original.Inputs)
	maps.Copy(n.Attributes, original.Attributes)
	s.redrawRanges(n)
	return true
}

// Describe returns the sockets of one node of a document, or nil if its type is unknown. An instance's
// follow its original, whose values are their defaults, and a group node's follow its group.
// The settings say where groups in other files are found.
func Describe(library schema.Library, doc *effect.Document, id string, settings Settings) *schema.Type {
	written := doc.Nodes[id]
	if written == nil {
		return nil
	}
	if written.IsTerminal() && doc.Inside != "" {
		return describeTerminal(library, doc, written.Type)
	}
	declared := library[written.Type]
	if written.Type != schema.InstanceType && written.Type != schema.GroupType {
		return declared
	}
	n := NewGraph(library, doc, settings, nil).Root().resolve(id)
	if n == nil || n.incomplete {
		return declared
	}
	described := *n.Type
	described.Name, described.Inputs = declared.Name, []*schema.Input{declared.Input(schema.OfInput)}
	for _, in := range n.Type.Inputs {
		shown := *in
		if n.original != nil && n.original.Inputs[in] != nil {
			if bound := n.original.Inputs[in]; bound.Range.IsRange() {
				shown.Default = bound.Range
			} else if len(bound.Links) > 0 {
				shown.Default, shown.Unset = effect.Value{}, "as in "+n.original.ID
			} else {
				shown.Default = bound.Literal
			}
		}
		described.Inputs = append(described.Inputs, &shown)
	}
	if n.original != nil {
		described.Title += " instance"
	}
	return &described
}

// Original returns the node that an instance places again, or nil for any other node.
func (n *Node) Original() *Node { return n.original }
