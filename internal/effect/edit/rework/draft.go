// Package rework makes the edits that reshape a graph: renaming, copying, grouping and ungrouping.
//
// They need to know what an input means, which package effect does not. Each is worked out on a Graph, and
// gives an edit for that same graph, or says why it cannot be made.
package rework

import (
	"maps"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// inputPrefix starts the name of a group's input, in a link or a formula.
const inputPrefix = effect.InputsID + "."

// Graph is a document, or a view of one of its groups, with the file that its paths start from.
type Graph struct {
	*effect.Document
	File string
}

// draft returns a copy whose maps and groups may be changed. Its nodes are still shared.
func (g Graph) draft() Graph {
	doc := *g.Document
	doc.Nodes, doc.Parameters, doc.Groups = clone(doc.Nodes), clone(doc.Parameters), clone(doc.Groups)
	for name, group := range doc.Groups {
		own := *group
		own.Nodes, own.Inputs, own.Outputs = clone(own.Nodes), slices.Clone(own.Inputs), slices.Clone(own.Outputs)
		doc.Groups[name] = &own
	}
	return Graph{&doc, g.File}
}

func clone[V any](from map[string]V) map[string]V {
	to := make(map[string]V, len(from))
	maps.Copy(to, from)
	return to
}

func sorted[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func copyOf(node *effect.Node) *effect.Node {
	own := *node
	own.Inputs, own.Attributes = clone(node.Inputs), clone(node.Attributes)
	return &own
}

func (g Graph) edit(label string) effect.Edit { return effect.ReplaceGraphs(label, g.Document) }

// graphs returns the nodes of every group by its name, and the effect's own under "".
func (g Graph) graphs() map[string]map[string]*effect.Node {
	all := map[string]map[string]*effect.Node{}
	for name, group := range g.Groups {
		all[name] = group.Nodes
	}
	all[g.Inside] = g.Nodes
	return all
}

// GroupOf returns the name of the document's own group that a node places, or "".
func (g Graph) GroupOf(node *effect.Node) string {
	if node == nil || node.Type != schema.GroupType || g.Groups[node.Inputs[schema.OfInput].Text] == nil {
		return ""
	}
	return node.Inputs[schema.OfInput].Text
}

// placers returns the ids of a graph's nodes that place a group.
func placers(graph map[string]*effect.Node, group string) []string {
	return slices.DeleteFunc(sorted(graph), func(id string) bool {
		return group == "" || graph[id].Type != schema.GroupType || graph[id].Inputs[schema.OfInput].Text != group
	})
}

// Placings counts the nodes that place a group, in the effect and in its groups.
func (g Graph) Placings(group string) (count int) {
	for _, graph := range g.graphs() {
		count += len(placers(graph, group))
	}
	return count
}

// groupNameTaken counts the ready-made groups in use, which a group of the same name would hide.
func (g Graph) groupNameTaken(name string) bool { return g.Groups[name] != nil || g.Placings(name) > 0 }

// describe returns the sockets of a node in one of the document's graphs. An unknown node has none.
func (g Graph) describe(graph map[string]*effect.Node, id string) *schema.Type {
	doc := *g.Document
	doc.Nodes = graph
	if t := resolve.Describe(nodes.All, &doc, id, resolve.Settings{File: g.File, Placeholders: true}); t != nil {
		return t
	}
	return &schema.Type{}
}

// rewriter returns the text to put in place of one of some kind.
type rewriter func(kind schema.Kind, text string) string

// rewrite passes each text input of a graph through a function.
func (g Graph) rewrite(graph map[string]*effect.Node, change rewriter) {
	before := clone(graph) // a node whose group has just been renamed could not be described
	for id, node := range before {
		var t *schema.Type
		for name, value := range node.Inputs {
			if value.Kind != effect.Text {
				continue
			}
			if t == nil {
				t = g.describe(before, id)
			}
			if in := t.Input(name); in != nil {
				if text := change(in.Kind, value.Text); text != value.Text {
					graph[id], value.Text = copyOf(graph[id]), text
					graph[id].Inputs[name] = value
				}
			}
		}
	}
}

// rewriteGroup rewrites a group's nodes and the defaults of its inputs.
func (g Graph) rewriteGroup(name string, change rewriter) {
	g.rewrite(g.graphs()[name], change)
	for i, input := range g.Groups[name].Inputs {
		if input.Default.Kind == effect.Text {
			g.Groups[name].Inputs[i].Default.Text = change(schema.Kind(input.Kind), input.Default.Text)
		}
	}
}

// relink replaces each link of a graph. The function is told the node and output that the link names among some nodes.
func relink(graph, among map[string]*effect.Node, replace func(link effect.Value, id, output string) effect.Value) {
	among = clone(among)
	for id, node := range graph {
		graph[id] = node.Relinked(func(link effect.Value) effect.Value {
			source, output := effect.SplitLink(among, link.Text)
			return replace(link, source, output)
		})
	}
}

// retarget returns a link that leads elsewhere, and keeps its comment.
func retarget(link effect.Value, id, output string) effect.Value {
	link.Text = id
	if output != "" {
		link.Text += "." + output
	}
	return link
}

// links returns the targets of all a node's links.
func links(node *effect.Node) (targets []string) {
	for _, values := range []map[string]effect.Value{node.Inputs, node.Attributes} {
		for _, name := range sorted(values) {
			targets = append(targets, values[name].Links()...)
		}
	}
	return targets
}

// pick returns those of some nodes that exist, and that a file can hold.
func (g Graph) pick(ids []string) map[string]*effect.Node {
	picked := map[string]*effect.Node{}
	for _, id := range ids {
		if node := g.Nodes[id]; node != nil && !node.IsTerminal() {
			picked[id] = node
		}
	}
	return picked
}

// extent returns the least and the greatest corner of the nodes that have a place, or nil if none has.
func extent(graph map[string]*effect.Node) (low, high *[2]float64) {
	for _, node := range graph {
		if node.At == nil {
			continue
		}
		if low == nil {
			low, high = new(*node.At), new(*node.At)
		}
		for axis, x := range node.At {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

// shifted moves a place by the offset from one point to another. It returns nil if any of the three is nil.
func shifted(at, from, to *[2]float64) *[2]float64 {
	if at == nil || from == nil || to == nil {
		return nil
	}
	return &[2]float64{at[0] + to[0] - from[0], at[1] + to[1] - from[1]}
}
