package effect

import (
	"cmp"
	"strings"
)

// OuterStream is the Stream of a group node that leaves the group's nodes with the streams that they would have outside it.
const OuterStream = "."

// StreamOf returns the name that seeds a node's random numbers within its graph.
func StreamOf(id string, node *Node) string { return cmp.Or(node.Stream, id) }

// FreeStream returns the Stream that gives a new node random numbers of its own. It is "" unless a node that has been
// renamed or grouped still uses the id as its stream.
func (d *Document) FreeStream(id string) string {
	taken := map[string]bool{}
	note := func(nodes map[string]*Node) {
		for id, node := range nodes {
			first, _, _ := strings.Cut(StreamOf(id, node), "/")
			taken[first] = true
		}
	}
	note(d.Nodes)
	if taken[OuterStream] || d.Inside != "" {
		for name, group := range d.Groups {
			if name != d.Inside {
				note(group.Nodes)
			}
		}
	}
	if !taken[id] {
		return ""
	}
	return FreeName(id+"~", func(name string) bool { return taken[name] })
}
