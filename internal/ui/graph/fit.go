package graph

import (
	"cmp"
	"strings"

	"mote/internal/compile/schema"
)

func wirable(input *schema.Input) bool {
	return input.Kind.IsValue() || input.Kind.IsPart() || input.Kind == Unknown
}

// Fits reports whether an output of some kind may feed an input.
func Fits(from schema.Kind, input *schema.Input) bool {
	return wirable(input) && (from == Unknown || input.Kind == Unknown || input.Accepts(from))
}

// Refusal says why an output cannot feed an input of a node, or returns "".
func (m *Model) Refusal(from Socket, node string, input *schema.Input) string {
	if !Fits(from.Kind, input) {
		return Label(input.Name) + " takes " + noun(input.Kind) + ", not " + noun(from.Kind)
	}
	if m.feeds(node, from.Node) {
		return "This would make a loop"
	}
	return ""
}

func noun(kind schema.Kind) string {
	word := cmp.Or(string(kind), "link")
	if kind.IsValue() {
		word = "value"
	} else if kind == schema.AnyPart {
		word = "whole node"
	}
	if strings.ContainsAny(word[:1], "aeiou") {
		return "an " + word
	}
	return "a " + word
}

// sources returns, for each node, the nodes that it links to, from top to bottom.
func (m *Model) sources() map[string][]string {
	sources := map[string][]string{}
	for _, wire := range m.Wires {
		sources[wire.To.Node] = append(sources[wire.To.Node], wire.From.Node)
	}
	return sources
}

// feeds reports whether source is consumer, or lies anywhere upstream of it.
func (m *Model) feeds(source, consumer string) bool {
	sources, seen := m.sources(), map[string]bool{consumer: true}
	for queue := []string{consumer}; len(queue) > 0; queue = queue[1:] {
		for _, id := range sources[queue[0]] {
			if !seen[id] {
				seen[id], queue = true, append(queue, id)
			}
		}
	}
	return seen[source]
}
