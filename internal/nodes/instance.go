package nodes

import (
	"maps"

	"mote/internal/effect"
)

// ofInput names the input that says what an instance or a group node places.
const ofInput = "of"

var _ = declare(instanceType, "Instance", "Places an emitter, behaviour, action, shape or renderer again. It has that node's inputs and "+
	"attributes: those that it sets override, and the rest follow the original. It has random numbers of its own.", func(n *definition) {
	n.part(ofInput, AnyPart, "The original.")
	n.provides(AnyPart)
})

// instantiate turns an instance into a copy of its original. It reports false if it has none.
func (s *namespace) instantiate(n *node, written *effect.Node) bool {
	bound := s.bind(n, n.def.Input(ofInput), written.Inputs[ofInput])
	if bound == nil || len(bound.links) == 0 {
		n.incomplete = bound == nil || !bound.faulty
		return false
	}
	original := bound.links[0].node
	n.def, n.original = original.def, original
	maps.Copy(n.inputs, original.inputs)
	maps.Copy(n.attributes, original.attributes)
	return true
}

// Describe returns the sockets of one node of a document, or nil if its type is unknown. An instance's
// follow its original, whose values are their defaults, and a group node's follow its group.
func Describe(doc *effect.Document, id string) *Type { return DescribeIn(doc, id, Options{}) }

// DescribeIn is Describe for a document whose file is known, so that groups in other files are found.
func DescribeIn(doc *effect.Document, id string, options Options) *Type {
	written := doc.Nodes[id]
	if written == nil {
		return nil
	}
	if written.IsTerminal() && doc.Inside != "" {
		return describeTerminal(doc, written.Type)
	}
	declared := Lookup(written.Type)
	if written.Type != instanceType && written.Type != groupType {
		return declared
	}
	n := newCompiler(doc, options).root().resolve(id)
	if n == nil || n.incomplete {
		return declared
	}
	described := n.def.Type
	described.Name, described.Inputs = declared.Name, []*Input{declared.Input(ofInput)}
	for _, in := range n.def.Inputs {
		shown := *in
		if n.original != nil && n.original.inputs[in] != nil {
			if bound := n.original.inputs[in]; len(bound.links) > 0 {
				shown.Default, shown.Unset = effect.Value{}, "as in "+n.original.id
			} else {
				shown.Default = bound.literal
			}
		}
		described.Inputs = append(described.Inputs, &shown)
	}
	if n.original != nil {
		described.Title += " instance"
	}
	return &described
}
