package rework

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Exposable lists the inputs of a node in a group that could become the group's.
func (g Graph) Exposable(id string) []*schema.Input {
	node := g.pick([]string{id})[id]
	if node == nil || g.Inside == "" || g.terminal(effect.InputsType) == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.describe(g.Nodes, id).Inputs), func(in *schema.Input) bool {
		value := node.Inputs[in.Name] // a formula that names the group's inputs means nothing outside it
		return !in.Kind.CanBeGroupInput() || !in.List && value.Kind == effect.Link || inputMention.MatchString(value.Text)
	})
}

func (g Graph) terminal(kind string) string {
	for id, node := range g.Nodes {
		if node.Type == kind {
			return id
		}
	}
	return ""
}

// Expose gives the group being viewed a new input that feeds one of a node's. Its default is the value now, so nothing changes.
func (g Graph) Expose(id string, in *schema.Input) effect.Edit {
	d := g.draft()
	group := d.Groups[d.Inside]
	declared := effect.GroupInput{Kind: string(in.Kind), Doc: in.Help, Unit: in.Unit}
	if in.Slider != [2]float64{in.Min, in.Max} {
		declared.Slider = in.Slider
	}
	taken := func(name string) bool { return name == schema.OfInput || inputIndex(group, name) >= 0 }
	declared.Name = effect.FreeName(in.Name, taken)
	if in.Kind.IsValue() && !math.IsInf(in.Min, 0) {
		declared.Min = new(in.Min)
	}
	if in.Kind.IsValue() && !math.IsInf(in.Max, 0) {
		declared.Max = new(in.Max)
	}
	group.Inputs = append(group.Inputs, declared)
	if in.List {
		return effect.Together("Expose "+in.Name, d.edit(""), effect.ConnectList(id, in.Name, inputPrefix+declared.Name))
	}
	edits := []effect.Edit{d.edit(""), effect.Connect(id, in.Name, inputPrefix+declared.Name)}
	value, set := d.Nodes[id].Inputs[in.Name]
	if !set && in.Unset == "" {
		value = in.Default
	}
	if value.Kind != effect.Null {
		edits = append(edits, effect.SetInput(effect.InputsID, declared.Name, value))
	}
	return effect.Together("Expose "+in.Name, edits...)
}

func inputIndex(group *effect.Group, name string) int {
	return slices.IndexFunc(group.Inputs, func(in effect.GroupInput) bool { return in.Name == name })
}

func checkSocketName(name string, taken bool) error {
	if name != socketName(name) || name == "" {
		return errors.New("a socket's name has only letters, digits and underscores")
	}
	if taken {
		return fmt.Errorf("the name %q is taken", name)
	}
	return nil
}

// moveInput gives one of a node's values a new name, or with none drops it.
func moveInput(graph map[string]*effect.Node, id, old, name string) {
	if node := graph[id]; node != nil && node.Inputs[old].Kind != effect.Null {
		graph[id] = copyOf(node)
		delete(graph[id].Inputs, old)
		if name != "" {
			graph[id].Inputs[name] = keepingDraw(node.Inputs[old], old, name)
		}
	}
}

// keepingDraw returns the value for an input that is renamed. A random range goes on drawing the same numbers.
func keepingDraw(v effect.Value, old, name string) effect.Value {
	r, err := effect.ReadRange(v)
	if err != nil {
		return v
	}
	r.Stream = cmp.Or(r.Stream, old)
	if r.Stream == name {
		r.Stream = ""
	}
	kept := r.Value()
	kept.Comment = v.Comment
	return kept
}

// RenameInput renames an input of the group being viewed. Its links and formulas follow, as do the nodes that
// place the group and the scripts that set them.
func (g Graph) RenameInput(old, name string) (effect.Edit, error) {
	d := g.draft()
	group := d.Groups[d.Inside]
	if err := checkSocketName(name, name == schema.OfInput || name != old && inputIndex(group, name) >= 0); err != nil {
		return effect.Edit{}, err
	}
	d.rewrite(d.Nodes, func(kind schema.Kind, text string) string {
		return inputMention.ReplaceAllStringFunc(text, func(mention string) string {
			if !canMentionInputs(kind) || inputMention.FindStringSubmatch(mention)[1] != old {
				return mention
			}
			return inputPrefix + name
		})
	})
	for _, graph := range d.graphs() {
		ids := placers(graph, d.Inside)
		d.rewrite(graph, func(kind schema.Kind, text string) string {
			return scriptKey.ReplaceAllStringFunc(text, func(key string) string {
				parts := scriptKey.FindStringSubmatch(key)
				if kind != schema.ScriptText || !slices.Contains(ids, parts[2]) || parts[3] != "."+old+parts[1] {
					return key
				}
				return parts[1] + parts[2] + "." + name + parts[1]
			})
		})
	}
	d.replaceInput(old, name, effect.LinkTo(inputPrefix+name))
	renamed := &group.Inputs[inputIndex(group, old)]
	renamed.Name, renamed.Default = name, keepingDraw(renamed.Default, old, name)
	return d.edit("Rename input"), nil
}

// RemoveInput removes an input of the group being viewed. What it fed takes its default.
func (g Graph) RemoveInput(name string) effect.Edit {
	d := g.draft()
	group := d.Groups[d.Inside]
	i := inputIndex(group, name)
	for id, node := range d.Nodes {
		d.Nodes[id] = copyOf(node)
		carryArguments(d.Nodes[id], g.describe(g.Nodes, id), map[string]effect.Value{name: group.Inputs[i].Default})
	}
	d.replaceInput(name, "", group.Inputs[i].Default)
	group.Inputs = slices.Delete(group.Inputs, i, i+1)
	return d.edit("Remove input")
}

func (g Graph) replaceInput(old, name string, feed effect.Value) {
	relink(g.Nodes, g.Nodes, func(link effect.Value, _, _ string) effect.Value {
		if link.Text == inputPrefix+old {
			return feed
		}
		return link
	})
	moveInput(g.Nodes, g.terminal(effect.InputsType), old, name)
	for _, graph := range g.graphs() {
		for _, id := range placers(graph, g.Inside) {
			moveInput(graph, id, old, name)
		}
	}
}

// RenameOutput renames an output of the group being viewed. The links to it follow.
func (g Graph) RenameOutput(old, name string) (effect.Edit, error) {
	d := g.draft()
	group := d.Groups[d.Inside]
	if err := checkSocketName(name, name != old && outputIndex(group, name) >= 0); err != nil {
		return effect.Edit{}, err
	}
	d.replaceOutput(old, name)
	group.Outputs[outputIndex(group, old)].Name = name
	return d.edit("Rename output"), nil
}

// RemoveOutput removes an output of the group being viewed, and the links to it.
func (g Graph) RemoveOutput(name string) effect.Edit {
	d := g.draft()
	group := d.Groups[d.Inside]
	d.replaceOutput(name, "")
	i := outputIndex(group, name)
	group.Outputs = slices.Delete(group.Outputs, i, i+1)
	return d.edit("Remove output")
}

func (g Graph) replaceOutput(old, name string) {
	isFirst := outputIndex(g.Groups[g.Inside], old) == 0
	moveInput(g.Nodes, g.terminal(effect.OutputsType), old, name)
	for _, graph := range g.graphs() {
		ids := placers(graph, g.Inside)
		relink(graph, graph, func(link effect.Value, id, output string) effect.Value {
			switch {
			case !slices.Contains(ids, id) || output != old && (output != "" || !isFirst):
				return link
			case name == "":
				return effect.Value{}
			}
			return retarget(link, id, name)
		})
	}
}
