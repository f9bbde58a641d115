package effect

import (
	"maps"
	"slices"
	"strings"
)

// A view of a group's inside has two nodes that no file holds, which stand for the group's inputs and outputs.
const (
	InputsType  = "group.inputs" // its inputs are the defaults
	OutputsType = "group.outputs"
	InputsID    = "inputs" // so that a link to "inputs.NAME" leads to it
	// SpareOutput is the socket that makes a new output of whatever is linked to it.
	SpareOutput = "+"
)

// IsTerminal reports whether the node stands for a group's inputs or outputs.
func (n *Node) IsTerminal() bool { return n.Type == InputsType || n.Type == OutputsType }

// Enter returns a view of the document whose nodes are those of one group, or the document itself if it has no such group.
// The effect's own nodes become the group with no name, so that an edit of every group still reaches them.
func (d *Document) Enter(name string) *Document {
	group := d.Groups[name]
	if group == nil {
		return d
	}
	view := *d
	view.Inside, view.Nodes, view.Groups = name, cloneMap(group.Nodes), cloneMap(d.Groups)
	view.Frames, view.Groups[""] = group.Frames, &Group{Nodes: d.Nodes, Frames: d.Frames}
	inputs := &Node{Type: InputsType, At: group.InputsAt, Inputs: map[string]Value{}}
	for _, input := range group.Inputs {
		if input.Default.Kind != Null {
			inputs.Inputs[input.Name] = input.Default
		}
	}
	outputs := &Node{Type: OutputsType, At: group.OutputsAt, Inputs: map[string]Value{}}
	for _, output := range group.Outputs {
		outputs.Inputs[output.Name] = output.Value
	}
	if view.Nodes[InputsID] == nil {
		view.Nodes[InputsID] = inputs
	}
	view.Nodes[view.FreeID("outputs")] = outputs
	return &view
}

// Leave returns the whole document that a view is of, with the view's edits.
func (d *Document) Leave() *Document {
	if d.Inside == "" {
		return d
	}
	whole, group := *d, *d.Groups[d.Inside]
	group.Nodes = map[string]*Node{}
	for id, node := range d.Nodes {
		node = d.withInputsNamed(node)
		switch node.Type {
		case InputsType:
			group.InputsAt, group.Inputs = node.At, slices.Clone(group.Inputs)
			for i, input := range group.Inputs {
				group.Inputs[i].Default = node.Inputs[input.Name]
			}
		case OutputsType:
			group.OutputsAt, group.Outputs = node.At, outputsOf(group.Outputs, node.Inputs)
		default:
			group.Nodes[id] = node
		}
	}
	whole.Inside, whole.Nodes, whole.Groups = "", d.Groups[""].Nodes, maps.Clone(d.Groups)
	whole.Frames, group.Frames = d.Groups[""].Frames, d.Frames
	delete(whole.Groups, "")
	whole.Groups[d.Inside] = &group
	return &whole
}

// withInputsNamed turns a link to "inputs" into one to "inputs.NAME" of the group's first input.
// A file may leave out the name of a node's first output, but not that of a group's input.
func (d *Document) withInputsNamed(node *Node) *Node {
	declared := d.Groups[d.Inside].Inputs
	if terminal := d.Nodes[InputsID]; terminal == nil || terminal.Type != InputsType || len(declared) == 0 {
		return node
	}
	return node.Relinked(func(link Value) Value {
		if link.Text == InputsID {
			link.Text += "." + declared[0].Name
		}
		return link
	})
}

func outputsOf(declared []Field, linked map[string]Value) []Field {
	outputs := slices.Clone(declared)
	for i, output := range outputs {
		outputs[i].Value = linked[output.Name]
	}
	for _, target := range linked[SpareOutput].Links() {
		name := FreeName(strings.ReplaceAll(target, ".", "_"), func(name string) bool {
			return slices.ContainsFunc(outputs, func(f Field) bool { return f.Name == name })
		})
		outputs = append(outputs, Field{name, LinkTo(target)})
	}
	return outputs
}

// Relinked returns the node with each of its links replaced, or the node itself if none changes. See Value.Relinked.
func (n *Node) Relinked(replace func(link Value) Value) *Node {
	changed := false
	relink := func(values map[string]Value) map[string]Value {
		result, own := values, false
		for name, old := range values {
			if value := old.Relinked(replace); !value.Equal(old) {
				if !own {
					result, own, changed = cloneMap(values), true, true
				}
				result[name] = value
				if value.Kind == Null {
					delete(result, name)
				}
			}
		}
		return result
	}
	node := *n
	node.Inputs, node.Attributes = relink(n.Inputs), relink(n.Attributes)
	if changed {
		return &node
	}
	return n
}

// Relinked replaces a link, or each link of a list. In a list, a replacement that is a list is spliced in, and Null is left out.
func (v Value) Relinked(replace func(link Value) Value) Value {
	if v.Kind == Link {
		return replace(v)
	}
	if len(v.Links()) == 0 {
		return v
	}
	var items []Value
	for _, item := range v.Items {
		if item.Kind != Link {
			items = append(items, item)
			continue
		}
		if replacement := replace(item); replacement.Kind == List {
			items = append(items, replacement.Items...)
		} else if replacement.Kind != Null {
			items = append(items, replacement)
		}
	}
	v.Items = items
	if len(items) == 0 {
		return Value{}
	}
	return v
}

// Enter makes edits go to the inside of a group, or with "" to the effect's own nodes.
func (h *History) Enter(group string) {
	h.EndGesture()
	h.inside, h.viewed = group, nil
}

// Graph returns what edits are applied to: the document, or a view of the group that has been entered.
func (h *History) Graph() *Document {
	if doc := h.Document(); doc != h.viewed {
		h.viewed, h.view = doc, doc.Enter(h.inside)
	}
	return h.view
}

// GraphHistory is a history whose document is the graph being edited.
type GraphHistory struct{ *History }

// Document returns the graph being edited.
func (h GraphHistory) Document() *Document { return h.Graph() }

// Inside returns the group that has been entered, or "".
func (h *History) Inside() string { return h.inside }
