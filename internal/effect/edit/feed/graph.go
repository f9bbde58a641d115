package feed

import (
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// linked returns the nodes that an input links to.
func linked(doc *effect.Document, id, input string) (sources []string) {
	for _, target := range doc.Nodes[id].Inputs[input].Links() {
		if source, _ := effect.SplitLink(doc.Nodes, target); doc.Nodes[source] != nil {
			sources = append(sources, source)
		}
	}
	return sources
}

// consumers returns the nodes that link to one, in order.
func consumers(doc *effect.Document, source string) []string {
	isSource := func(target string) bool { id, _ := effect.SplitLink(doc.Nodes, target); return id == source }
	return slices.DeleteFunc(doc.IDs(), func(id string) bool {
		for _, values := range []map[string]effect.Value{doc.Nodes[id].Inputs, doc.Nodes[id].Attributes} {
			for _, v := range values {
				if slices.ContainsFunc(v.Links(), isSource) {
					return false
				}
			}
		}
		return true
	})
}

// downstream returns all the nodes that one feeds, directly or not.
func downstream(doc *effect.Document, id string) []string {
	found := []string{id}
	for i := 0; i < len(found); i++ {
		for _, next := range consumers(doc, found[i]) {
			if !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found[1:]
}

// typeOf returns a node's type, or for an instance its original's.
func typeOf(doc *effect.Document, id string) string {
	// The limit ends the search if instances follow each other in a loop.
	for left := len(doc.Nodes); left > 0 && doc.Nodes[id].Type == schema.InstanceType; left-- {
		for _, original := range linked(doc, id, schema.OfInput) {
			id = original
		}
	}
	return doc.Nodes[id].Type
}

// systemsOf returns the systems that an emitter's particles join.
func systemsOf(doc *effect.Document, emitter string) (systems []string) {
	for _, id := range consumers(doc, emitter) {
		if doc.Nodes[id].Type == schema.SystemType {
			systems = append(systems, id)
		} else if target := doc.Nodes[id].Inputs["system"].Text; doc.Nodes[target] != nil {
			systems = append(systems, target)
		}
	}
	return systems
}
