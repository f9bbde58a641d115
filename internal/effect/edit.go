package effect

import (
	"maps"
	"slices"
	"strconv"
)

// Edit is a command that makes a new document from an old one. One that names a missing node does nothing.
type Edit struct {
	Label  string // for the Undo menu: "Move"
	change func(draft *Document)
}

// Apply returns the edited document and leaves doc as it is.
func (e Edit) Apply(doc *Document) *Document {
	draft := *doc
	draft.Nodes = cloneMap(doc.Nodes)
	e.change(&draft)
	return &draft
}

func cloneMap[K comparable, V any](from map[K]V) map[K]V {
	to := make(map[K]V, len(from)+1)
	maps.Copy(to, from)
	return to
}

// changeNode replaces a node of a draft with a changed copy.
func (d *Document) changeNode(id string, change func(*Node)) {
	if old := d.Nodes[id]; old != nil {
		node := *old
		node.Inputs = cloneMap(old.Inputs)
		change(&node)
		d.Nodes[id] = &node
	}
}

// Together makes several edits one.
func Together(label string, edits ...Edit) Edit {
	return Edit{label, func(d *Document) {
		for _, edit := range edits {
			edit.change(d)
		}
	}}
}

// FreeID returns base if no node has that id, or else base with the lowest free number after it.
func (d *Document) FreeID(base string) string {
	return FreeName(base, func(id string) bool { return d.Nodes[id] != nil })
}

// FreeName returns base, or if that is taken, base with the lowest free number after it.
func FreeName(base string, taken func(name string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// ReplaceGraphs takes the nodes, frames, groups and parameters of another version of the document.
func ReplaceGraphs(label string, from *Document) Edit {
	return Edit{label, func(d *Document) {
		d.Nodes, d.Frames, d.Groups, d.Parameters = cloneMap(from.Nodes), from.Frames, from.Groups, from.Parameters
	}}
}

// SetMuted mutes nodes, or brings them back.
func SetMuted(muted bool, ids ...string) Edit {
	return Edit{"Mute", func(d *Document) {
		for _, id := range ids {
			d.changeNode(id, func(n *Node) { n.Muted = muted })
		}
	}}
}

// SetSolo adds nodes to those that alone are drawn, or takes them out.
func SetSolo(solo bool, ids ...string) Edit {
	return Edit{"Solo", func(d *Document) {
		for _, id := range ids {
			d.changeNode(id, func(n *Node) { n.Solo = solo })
		}
	}}
}

// AddNode adds a node, unless the id is taken.
func AddNode(id string, node Node) Edit {
	return Edit{"Add node", func(d *Document) {
		if added := node; d.Nodes[id] == nil {
			added.Stream = d.FreeStream(id)
			d.Nodes[id] = &added
		}
	}}
}

// DeleteNodes removes nodes, and every link to them.
func DeleteNodes(ids ...string) Edit {
	return Edit{"Delete", func(d *Document) {
		doomed := map[string]bool{}
		for _, id := range ids {
			doomed[id] = d.Nodes[id] != nil && !d.Nodes[id].IsTerminal()
		}
		leadsToDoomed := func(target string) bool {
			id, _ := SplitLink(d.Nodes, target)
			return doomed[id]
		}
		for id, node := range d.Nodes {
			inputs, cutInput := withoutLinks(node.Inputs, leadsToDoomed)
			attributes, cutAttribute := withoutLinks(node.Attributes, leadsToDoomed)
			if cutInput || cutAttribute {
				d.changeNode(id, func(n *Node) { n.Inputs, n.Attributes = inputs, attributes })
			}
		}
		maps.DeleteFunc(d.Nodes, func(id string, _ *Node) bool { return doomed[id] })
	}}
}

func withoutLinks(values map[string]Value, cut func(target string) bool) (map[string]Value, bool) {
	changed := false
	for name, value := range values {
		if slices.ContainsFunc(value.Links(), cut) {
			if !changed {
				values, changed = cloneMap(values), true
			}
			cutLinks(values, name, cut)
		}
	}
	return values, changed
}

// cutLinks removes links from one value, and the value itself when nothing is left of it.
func cutLinks(values map[string]Value, name string, cut func(target string) bool) {
	value := values[name]
	if !slices.ContainsFunc(value.Links(), cut) {
		return
	}
	value.Items = slices.DeleteFunc(slices.Clone(value.Items), func(v Value) bool { return v.Kind == Link && cut(v.Text) })
	values[name] = value
	if len(value.Items) == 0 {
		delete(values, name)
	}
}

// MoveNodes puts nodes at new places on the canvas.
func MoveNodes(places map[string][2]float64) Edit {
	return Edit{"Move", func(d *Document) {
		for id, at := range places {
			d.changeNode(id, func(n *Node) { n.At = &at })
		}
	}}
}

// SetInput gives an input a value. A comment on the input stays.
func SetInput(id, input string, value Value) Edit {
	return Edit{"Set " + input, func(d *Document) {
		d.changeNode(id, func(n *Node) {
			if old, set := n.Inputs[input]; set {
				value.Comment = allComments(old)
			}
			n.Inputs[input] = value
		})
	}}
}

// ResetInput returns an input to its default.
func ResetInput(id, input string) Edit {
	return Edit{"Reset " + input, func(d *Document) {
		d.changeNode(id, func(n *Node) { delete(n.Inputs, input) })
	}}
}

// SetType changes a node's type and keeps its inputs, which mends a misspelt one.
func SetType(id, name string) Edit {
	return Edit{"Change type", func(d *Document) {
		d.changeNode(id, func(n *Node) { n.Type = name })
	}}
}

// Connect links an input to a target, in place of whatever it held.
func Connect(id, input, target string) Edit {
	return Together("Connect", SetInput(id, input, LinkTo(target)))
}

// ConnectList adds a link to the end of a list input, unless the list has it already.
func ConnectList(id, input, target string) Edit {
	return Edit{"Connect", func(d *Document) {
		d.changeNode(id, func(n *Node) {
			old := n.Inputs[input]
			if slices.Contains(old.Links(), target) {
				return
			}
			items := slices.Clone(old.Items)
			if old.Kind == Link {
				items = []Value{LinkTo(old.Text)}
			}
			n.Inputs[input] = Value{Kind: List, Items: append(items, LinkTo(target)), Comment: old.Comment}
		})
	}}
}

// Disconnect removes an input's link to a target. An input left with nothing returns to its default.
func Disconnect(id, input, target string) Edit {
	return Edit{"Disconnect", func(d *Document) {
		d.changeNode(id, func(n *Node) { cutLinks(n.Inputs, input, func(t string) bool { return t == target }) })
	}}
}

// SetTiming sets the frame rate and the duration.
func SetTiming(fps, duration float64) Edit {
	return Edit{"Set timing", func(d *Document) { d.FPS, d.Duration = fps, duration }}
}

// SetPrewarm sets how many seconds are simulated before frame 0.
func SetPrewarm(seconds float64) Edit {
	return Edit{"Set prewarm", func(d *Document) { d.Prewarm = seconds }}
}

// SetCache sets how closely the point cache follows the simulation.
func SetCache(cache Cache) Edit {
	return Edit{"Set cache", func(d *Document) { d.Cache = cache }}
}

// SetSeed sets the seed of all randomness.
func SetSeed(seed int64) Edit {
	return Edit{"Set seed", func(d *Document) { d.Seed = seed }}
}

// SetCamera sets the effect's own view; nil removes it.
func SetCamera(camera *Camera) Edit {
	return Edit{"Set camera", func(d *Document) { d.Camera = camera }}
}

// SetParameter sets a parameter's value, making the parameter if there is none. Its keys stay.
func SetParameter(name string, value Value) Edit {
	return Edit{"Set " + name, func(d *Document) {
		parameter := d.Parameters[name]
		parameter.Value = value
		d.Parameters = cloneMap(d.Parameters)
		d.Parameters[name] = parameter
	}}
}

// RemoveParameter removes a parameter. Nodes that read it are left for the compiler to point out.
func RemoveParameter(name string) Edit {
	return Edit{"Remove " + name, func(d *Document) {
		d.Parameters = cloneMap(d.Parameters)
		delete(d.Parameters, name)
	}}
}

// SetAttribute sets one of a node's attributes, making it if there is none. A comment on it stays.
func SetAttribute(id, name string, value Value) Edit {
	return Edit{"Set " + name, func(d *Document) {
		d.changeNode(id, func(n *Node) {
			value.Comment = allComments(n.Attributes[name])
			n.Attributes = cloneMap(n.Attributes)
			n.Attributes[name] = value
		})
	}}
}

// RemoveAttribute removes one of a node's attributes.
func RemoveAttribute(id, name string) Edit {
	return Edit{"Remove " + name, func(d *Document) {
		d.changeNode(id, func(n *Node) {
			n.Attributes = cloneMap(n.Attributes)
			delete(n.Attributes, name)
		})
	}}
}
