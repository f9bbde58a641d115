package resolve

import (
	"cmp"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// drawFrom links an input of a node to a random node that no file holds, or says why it cannot. That one has the
// node's id, so that every message names what the artist wrote.
func (bound *Binding) drawFrom(n *Node, in *schema.Input, written effect.Value) string {
	if cause := schema.CheckWritten(in, written); cause != "" {
		return cause
	}
	r, _ := effect.ReadRange(written)
	random := &Node{
		ID: n.ID, Type: n.Space.Graph.library[schema.RandomType], Inputs: map[*schema.Input]*Binding{},
		Draws: in, Identity: n.Identity + ":" + cmp.Or(r.Stream, in.Name), line: n.line, Space: n.Space,
	}
	if n.inner != nil && n.inner.identityPrefix == n.Space.identityPrefix {
		n.inner.ranges = append(n.inner.ranges, random)
	}
	random.Stream = hashText(random.Identity)
	ends := schema.EndsFor(in.Kind, r)
	for name, v := range map[string]effect.Value{"min": ends[0], "max": ends[1], "together": effect.BoolOf(r.Together)} {
		random.Inputs[random.Type.Input(name)] = &Binding{Literal: v, Key: bound.Key + ":" + name, Space: bound.Space, Line: bound.Line}
	}
	bound.Range, bound.Links = written, []Link{{Node: random}}
	return ""
}

// WrittenRange returns the random range that is written for an input, which may be a group node's, or else Null.
func (bound *Binding) WrittenRange() effect.Value {
	if len(bound.Links) > 0 {
		if from := bound.Links[0].Node; from.Passes != nil && from.Space == bound.Space {
			return from.Inputs[from.Passes].Range
		}
	}
	return bound.Range
}

// bindRangeDefaults draws for the inputs of a group node that are left at a random default.
func (s *Namespace) bindRangeDefaults(n *Node) {
	for _, in := range n.Type.Inputs {
		if n.Inputs[in] == nil && in.Default.IsRange() {
			n.Inputs[in] = s.bind(n, in, in.Default)
		}
	}
}

// redrawRanges gives an instance its own draws from the ranges of its original.
func (s *Namespace) redrawRanges(n *Node) {
	for in, bound := range n.Inputs {
		if bound.Range.IsRange() {
			n.Inputs[in] = s.bind(n, in, bound.Range)
		}
	}
	for name, bound := range n.Attributes {
		if bound.Range.IsRange() {
			n.Attributes[name] = s.bind(n, schema.AttributeInput(name), bound.Range)
		}
	}
}

// tellRangesApart seeds the ranges of a group node that has no stream of its own. All such nodes have one identity, so it
// borrows that of a node within.
func (s *Namespace) tellRangesApart() {
	for _, random := range s.ranges {
		random.Identity = s.leastIdentity() + ":" + random.Identity[len(s.Owner.Identity):]
		random.Stream = hashText(random.Identity)
	}
}

func (s *Namespace) leastIdentity() (least string) {
	for _, n := range s.Resolved {
		identity := ""
		if n != nil && n.inner != nil {
			identity = n.inner.leastIdentity()
		} else if n != nil {
			identity = n.Identity
		}
		if identity != "" && (least == "" || identity < least) {
			least = identity
		}
	}
	return least
}

// RangeStreams returns, for each input of a group node that has a random range, the stream with which a random node
// in the same graph would draw the same numbers.
func RangeStreams(library schema.Library, doc *effect.Document, id string, settings Settings) map[string]string {
	streams := map[string]string{}
	n := NewGraph(library, doc, settings, nil).Root().resolve(id)
	if n == nil {
		return streams
	}
	for in, bound := range n.Inputs {
		if len(bound.Links) == 0 || bound.Links[0].Node.Passes != in {
			continue
		}
		if given := bound.Links[0].Node.Inputs[in]; given.Range.IsRange() {
			streams[in.Name] = given.Links[0].Node.Identity
		}
	}
	return streams
}
