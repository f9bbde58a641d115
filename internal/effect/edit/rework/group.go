package rework

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// inputMention matches a group's input in a formula, or in the name of an attribute to read.
var inputMention = regexp.MustCompile(`\binputs\s*\.\s*([\pL\pN_$]+)`)

func canMentionInputs(kind schema.Kind) bool { return kind == schema.Formula || kind == schema.Text }

// FreeGroupName returns a name for a new group that no node or group has.
func (g Graph) FreeGroupName() string {
	return effect.FreeName("group", func(name string) bool { return g.Nodes[name] != nil || g.groupNameTaken(name) })
}

// Group moves some nodes into a new group, and places it as a node of the same name. The wires that cross its edge
// become its inputs and outputs. No particle changes.
func (g Graph) Group(name string, ids ...string) (effect.Edit, error) {
	d := g.draft()
	inner := d.withoutOuterScripts(d.pick(ids))
	switch err := cmp.Or(checkName(name), d.checkClosed(inner)); {
	case len(inner) == 0:
		return effect.Edit{}, errors.New("select the nodes to group; a script goes in only with the nodes that it sets")
	case err != nil:
		return effect.Edit{}, err
	case d.Nodes[name] != nil || d.groupNameTaken(name):
		return effect.Edit{}, fmt.Errorf("there is already a node or a group called %q", name)
	}
	group := &effect.Group{Nodes: inner}
	placing := &effect.Node{
		Type:   schema.GroupType,
		Stream: effect.OuterStream,
		Inputs: map[string]effect.Value{schema.OfInput: effect.TextOf(name)},
	}
	if low, high := extent(inner); low != nil {
		const gap = 270 // a node and its wire
		placing.At = &[2]float64{high[0], low[1]}
		group.InputsAt, group.OutputsAt = &[2]float64{low[0] - gap, low[1]}, &[2]float64{high[0] + gap, low[1]}
	}
	var ms moves
	for _, id := range sorted(inner) {
		ms = append(ms, move{id, name + "/" + id, inner[id].Type == schema.SystemType})
		delete(d.Nodes, id)
	}
	g.cutInputs(group, placing)
	g.cutOutputs(group, name, d.Nodes)
	d.Groups[name], d.Nodes[name] = group, placing
	// Texts outside the group now name the moved nodes through it. Those inside need no change.
	d.follow(d.Inside, ms, nil)
	return d.edit("Group"), g.checkStillWorks(d)
}

// withoutOuterScripts leaves scripts out of a selection unless all of them can go in, since a script cannot
// set a node outside its group, and one outside wins over one within.
func (g Graph) withoutOuterScripts(inner map[string]*effect.Node) map[string]*effect.Node {
	stay := false
	for id, node := range g.Nodes {
		if node.Type != schema.ScriptType {
			continue
		}
		stay = stay || inner[id] == nil
		for _, key := range scriptKey.FindAllStringSubmatch(node.Inputs["source"].Text, -1) {
			first, _, _ := strings.Cut(key[2], "/")
			stay = stay || g.Nodes[first] != nil && inner[first] == nil
		}
	}
	for id, node := range inner {
		if stay && node.Type == schema.ScriptType {
			delete(inner, id)
		}
	}
	return inner
}

// checkClosed refuses a selection that feeds itself through a node outside it, which would make a loop.
func (g Graph) checkClosed(inner map[string]*effect.Node) error {
	seen := map[string]bool{}
	for queue := sorted(inner); len(queue) > 0; queue = queue[1:] {
		for _, target := range links(g.Nodes[queue[0]]) {
			switch id, _ := effect.SplitLink(g.Nodes, target); {
			case inner[id] != nil && inner[queue[0]] == nil:
				return fmt.Errorf("%q lies between the selected nodes, so select it too", queue[0])
			case inner[id] == nil && g.Nodes[id] != nil && !seen[id]:
				seen[id], queue = true, append(queue, id)
			}
		}
	}
	return nil
}

// cutInputs gives a new group an input for each outer socket that its nodes read.
func (g Graph) cutInputs(group *effect.Group, placing *effect.Node) {
	names := map[string]string{} // by target
	declare := func(target string) {
		if names[target] != "" {
			return
		}
		id, output := effect.SplitLink(g.Nodes, target)
		name := effect.FreeName(
			socketName(cmp.Or(output, id)),
			func(name string) bool { return placing.Inputs[name].Kind != effect.Null },
		)
		kind, link := g.outputKind(id, output), effect.LinkTo(target)
		if kind.IsValue() || !kind.CanBeGroupInput() {
			kind = schema.Any // which passes a value on just as it is
		} else if kind.IsPart() && kind != schema.Shape {
			link = effect.ListOf(link)
		}
		group.Inputs = append(group.Inputs, effect.GroupInput{Name: name, Kind: string(kind)})
		names[target], placing.Inputs[name] = name, link
	}
	for _, id := range sorted(group.Nodes) { // first, so that these keep their names
		for _, name := range sorted(group.Nodes[id].Inputs) {
			if value := group.Nodes[id].Inputs[name]; value.Kind == effect.Text && g.Inside != "" {
				for _, mention := range inputMention.FindAllStringSubmatch(value.Text, -1) {
					declare(inputPrefix + mention[1])
				}
			}
		}
	}
	for _, id := range sorted(group.Nodes) {
		for _, target := range links(group.Nodes[id]) {
			if source, _ := effect.SplitLink(g.Nodes, target); g.Nodes[source] != nil && group.Nodes[source] == nil {
				declare(target)
			}
		}
	}
	relink(group.Nodes, g.Nodes, func(link effect.Value, _, _ string) effect.Value {
		if names[link.Text] == "" {
			return link
		}
		return retarget(link, effect.InputsID, names[link.Text])
	})
	g.explainInputs(group)
}

// cutOutputs gives a new group an output for each socket that outer nodes read, and for each node that nothing reads yet.
func (g Graph) cutOutputs(group *effect.Group, placing string, outer map[string]*effect.Node) {
	names, read := map[string]string{}, map[string]bool{}
	declare := func(target string) {
		if names[target] == "" {
			names[target] = effect.FreeName(socketName(target), func(name string) bool { return outputIndex(group, name) >= 0 })
			group.Outputs = append(group.Outputs, effect.Field{Name: names[target], Value: effect.LinkTo(target)})
		}
	}
	for _, id := range g.IDs() {
		for _, target := range links(g.Nodes[id]) {
			source, _ := effect.SplitLink(g.Nodes, target)
			read[source] = true
			if group.Nodes[source] != nil && group.Nodes[id] == nil {
				declare(target)
			}
		}
	}
	for _, id := range sorted(group.Nodes) {
		if !read[id] && len(g.describe(g.Nodes, id).Outputs) > 0 {
			declare(id)
		}
	}
	relink(outer, g.Nodes, func(link effect.Value, _, _ string) effect.Value {
		if names[link.Text] == "" {
			return link
		}
		return retarget(link, placing, names[link.Text])
	})
}

func socketName(from string) string {
	return cmp.Or(strings.Join(word.FindAllString(from, -1), "_"), "value")
}

func outputIndex(group *effect.Group, name string) int {
	return slices.IndexFunc(group.Outputs, func(f effect.Field) bool { return f.Name == name })
}

func (g Graph) outputKind(id, name string) schema.Kind {
	for _, output := range g.describe(g.Nodes, id).Outputs {
		if name == "" || output.Name == name {
			return output.Kind
		}
	}
	return schema.Any
}

// checkStillWorks refuses a draft that breaks an effect which worked, as when a script computes its keys.
func (g Graph) checkStillWorks(d Graph) error {
	options := compile.Options{File: g.File, Placeholders: true}
	_, problems := compile.Compile(nodes.All, d.Leave(), options)
	if !problems.Fatal() {
		return nil
	}
	if _, before := compile.Compile(nodes.All, g.Leave(), options); before.Fatal() {
		return nil
	}
	first := problems[slices.IndexFunc(problems, func(p diag.Problem) bool { return !p.Warning })]
	first.File, first.Line = "", 0
	return fmt.Errorf("that would break the effect: %w", first)
}
