package rework

import (
	"fmt"
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// Localize makes a group node place a group of the document's own, which is a copy if it was ready-made or in another file.
func (g Graph) Localize(id string) (effect.Edit, error) {
	d := g.draft()
	return d.edit("Copy group into the effect"), d.localize(id)
}

func (g Graph) localize(id string) error {
	node := g.Nodes[id]
	if node == nil || node.Type != schema.GroupType {
		return fmt.Errorf("%q is not a group", id)
	}
	if node.Inputs[schema.OfInput].Text == "" {
		return fmt.Errorf("%q does not say which group it places", id)
	}
	if g.GroupOf(node) != "" {
		return nil
	}
	home, file, name, err := resolve.FindGroup(nodes.All, g.Document, node.Inputs[schema.OfInput].Text, g.File)
	if err != nil {
		return err
	}
	from := Graph{home, file}.draft()
	from.rebase(file, g.File)
	node = copyOf(node)
	node.Inputs[schema.OfInput] = effect.TextOf(name)
	placing := map[string]*effect.Node{id: node}
	delete(g.Nodes, id) // so that the copy may take the name, if no other node uses it
	g.adoptGroups(from, placing, map[string]string{})
	g.Nodes[id] = placing[id]
	return nil
}

// Ungroup replaces a group node with the group's nodes and frames, and returns the nodes' ids. No particle changes.
// A group that nothing places any more is removed.
func (g Graph) Ungroup(id string) (effect.Edit, []string, error) {
	d := g.draft()
	if err := d.localize(id); err != nil {
		return effect.Edit{}, nil, err
	}
	if len(d.Nodes[id].Attributes) > 0 {
		return effect.Edit{}, nil, fmt.Errorf("%q has attributes, which no node would be left to carry", id)
	}
	name := d.GroupOf(d.Nodes[id])
	group := d.Groups[name]
	ids, inward := d.freeIDs(group.Nodes)
	outward := slices.Clone(inward)
	for i := range outward {
		outward[i].from = id + "/" + outward[i].from
	}
	d.follow(d.Inside, outward, nil)

	streams := resolve.RangeStreams(nodes.All, d.Document, id, resolve.Settings{File: d.File})
	placing, inner := d.Nodes[id], clone(group.Nodes)
	d.rewrite(inner, inward.rewrite)
	d.followInwards(inner, inward, map[string]bool{name: true, d.Inside: true})
	arguments, limiters := d.arguments(placing, group, inward, ids, streams)
	lift := func(link effect.Value) effect.Value {
		if source, output := effect.SplitLink(group.Nodes, link.Text); ids[source] != "" {
			return retarget(link, ids[source], output)
		}
		if input, ok := strings.CutPrefix(link.Text, inputPrefix); ok {
			return arguments[input]
		}
		return link
	}
	relink(d.Nodes, d.Nodes, func(link effect.Value, source, output string) effect.Value {
		if source != id {
			return link
		}
		if i := outputIndex(group, output); i >= 0 || output == "" && len(group.Outputs) > 0 {
			return unwrapped(group.Outputs[max(i, 0)].Value.Relinked(lift))
		}
		return effect.Value{}
	})
	delete(d.Nodes, id)
	var added []string
	from := anchor(inner)
	for _, old := range sorted(inner) {
		node := withStream(
			inner[old].Relinked(lift),
			ids[old],
			joinStreams(effect.StreamOf(id, placing), effect.StreamOf(old, inner[old])),
		)
		node.At, node.Muted, node.Solo = shifted(node.At, from, placing.At), node.Muted || placing.Muted, node.Solo || placing.Solo
		carryArguments(node, d.describe(inner, old), arguments)
		d.Nodes[ids[old]], added = node, append(added, ids[old])
	}
	for _, frame := range group.Frames {
		if at := shifted(&frame.At, from, placing.At); at != nil {
			frame.At = *at
			d.Frames = append(slices.Clip(d.Frames), frame)
		}
	}
	d.handOnComment(placing.Comment, added)
	for _, limiter := range sorted(limiters) {
		d.Nodes[limiter], added = limiters[limiter], append(added, limiter)
	}
	if d.Placings(name) == 0 && name != d.Inside {
		delete(d.Groups, name)
	}
	return d.edit("Ungroup"), added, g.checkStillWorks(d)
}

// handOnComment puts a group node's comment above that of one of the nodes that replace it: a system, or else a
// node that none of the others reads.
func (g Graph) handOnComment(comment string, ids []string) {
	if comment == "" || len(ids) == 0 {
		return
	}
	read := map[string]bool{}
	for _, id := range ids {
		for _, target := range links(g.Nodes[id]) {
			source, _ := effect.SplitLink(g.Nodes, target)
			read[source] = true
		}
	}
	heir := slices.IndexFunc(ids, func(id string) bool { return g.Nodes[id].Type == schema.SystemType })
	if heir < 0 {
		heir = max(slices.IndexFunc(ids, func(id string) bool { return !read[id] }), 0)
	}
	node := g.Nodes[ids[heir]]
	node.Comment = strings.TrimSuffix(comment+"\n"+node.Comment, "\n")
}

// anchor returns the point among a group's nodes that matches its node's place: their top right, where Group puts it.
func anchor(inner map[string]*effect.Node) *[2]float64 {
	low, high := extent(inner)
	if low == nil {
		return nil
	}
	return &[2]float64{high[0], low[1]}
}

func joinStreams(outer, inner string) string {
	switch effect.OuterStream {
	case outer:
		return inner
	case inner:
		return outer
	}
	return outer + "/" + inner
}

// unwrapped turns a list of one link into that link, since every input takes a link but only some take a list.
func unwrapped(v effect.Value) effect.Value {
	if len(v.Items) == 1 && v.Items[0].Kind == effect.Link {
		return v.Items[0]
	}
	return v
}

// arguments returns what feeds each of a group's inputs, and new nodes that hold linked values within the inputs' ranges.
// A random range becomes a node too, with one of the streams, so that all that it feeds still share its draw.
func (g Graph) arguments(
	placing *effect.Node,
	group *effect.Group,
	inward moves,
	ids, streams map[string]string,
) (map[string]effect.Value, map[string]*effect.Node) {
	arguments, limiters := map[string]effect.Value{}, map[string]*effect.Node{}
	taken := func(id string) bool {
		return g.Nodes[id] != nil || limiters[id] != nil || ids[id] != "" ||
			slices.ContainsFunc(inward, func(m move) bool { return m.to == id })
	}
	for _, input := range group.Inputs {
		value := unwrapped(placing.Inputs[input.Name])
		if value.Kind == effect.Null {
			value = input.Default
			value.Text = inward.rewrite(schema.Kind(input.Kind), value.Text)
		}
		formula := "given"
		if r, err := effect.ReadRange(value); err == nil && streams[input.Name] != "" {
			id, ends := effect.FreeName(socketName(input.Name)+"_random", taken), schema.EndsFor(schema.Kind(input.Kind), r)
			limiters[id] = &effect.Node{
				Type: schema.RandomType, At: placing.At, Stream: streams[input.Name],
				Inputs: map[string]effect.Value{"min": ends[0], "max": ends[1], "together": effect.BoolOf(r.Together)},
			}
			value = effect.LinkTo(id)
			if input.Kind == string(schema.Int) {
				formula = "floor(given)"
			}
		}
		if value.Kind == effect.Link && (input.Min != nil || input.Max != nil || formula != "given") {
			if input.Min != nil {
				formula = fmt.Sprintf("max(%s, %s)", formula, effect.NumberOf(*input.Min))
			}
			if input.Max != nil {
				formula = fmt.Sprintf("min(%s, %s)", formula, effect.NumberOf(*input.Max))
			}
			id := effect.FreeName(socketName(input.Name)+"_range", taken)
			limiters[id] = &effect.Node{
				Type: "value.formula", At: placing.At,
				Inputs: map[string]effect.Value{"formula": effect.TextOf(formula)}, Attributes: map[string]effect.Value{"given": value},
			}
			value = effect.LinkTo(id)
		}
		arguments[input.Name] = value
	}
	return arguments, limiters
}

// carryArguments turns the group's inputs that a node's formula names into attributes of the node.
func carryArguments(node *effect.Node, t *schema.Type, arguments map[string]effect.Value) {
	for _, in := range t.Inputs {
		value := node.Inputs[in.Name]
		if value.Kind != effect.Text || !canMentionInputs(in.Kind) {
			continue
		}
		value.Text = inputMention.ReplaceAllStringFunc(value.Text, func(mention string) string {
			input := inputMention.FindStringSubmatch(mention)[1]
			argument := arguments[input]
			if argument.Kind == effect.Null {
				return mention
			}
			name := effect.FreeName("input_"+input, func(name string) bool {
				held, has := node.Attributes[name]
				return has && !held.Equal(argument)
			})
			node.Attributes[name] = argument
			return name
		})
		node.Inputs[in.Name] = value
	}
}
