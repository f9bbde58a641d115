package graph

import (
	"maps"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// passage returns the input through which a node takes a wire, and the node's inputs once those that it leaves unset
// are neutral. The input is nil if its type declares no passage for its mode.
func passage(t *schema.Type, given map[string]effect.Value) (*schema.Input, map[string]effect.Value) {
	i := slices.IndexFunc(t.Passages, func(p schema.Passage) bool {
		mode, chosen := given[p.Mode]
		if !chosen && len(given) > 0 { // the artist has given values to the default mode
			mode, chosen = t.Input(p.Mode).Default, true
		}
		return !chosen || mode.Text == p.Choice
	})
	if i < 0 {
		return nil, given
	}
	p := t.Passages[i]
	inputs := map[string]effect.Value{p.Mode: effect.TextOf(p.Choice)}
	for name, number := range p.Values {
		inputs[name] = effect.NumberOf(number)
	}
	maps.Copy(inputs, given)
	return t.Input(p.Input), inputs
}

// neutralAt returns a new node as it starts at the end of a loose wire, where it should change nothing yet.
// One that will feed an input, which fed declares, takes over that input's value.
func neutralAt(loose Socket, fed *schema.Input, doc *effect.Document, t *schema.Type, node effect.Node) effect.Node {
	through, inputs := passage(t, node.Inputs)
	node.Inputs = inputs
	if through != nil && !loose.Output && fed != nil {
		value, set := doc.Nodes[loose.Node].Inputs[loose.Name]
		if !set {
			value = fed.Default
		}
		if value.Kind == effect.Null {
			value = effect.NumberOf(1)
		}
		node.Inputs[through.Name] = value
	}
	return node
}

// spliceInput returns the input through which a wire would run into a box, or nil, and the edit that makes the box neutral.
func spliceInput(doc *effect.Document, box *Box, from Socket) (*schema.Input, effect.Edit) {
	node := doc.Nodes[box.ID]
	// An instance has its original's values, which are not for the wire to change.
	if through, inputs := passage(box.Type, node.Inputs); through != nil && node.Type != schema.InstanceType &&
		Fits(from.Kind, through) {
		var edits []effect.Edit
		for name, value := range inputs {
			edits = append(edits, effect.SetInput(box.ID, name, value))
		}
		return through, effect.Together("", edits...)
	}
	for _, input := range box.Type.Inputs {
		if Fits(from.Kind, input) && !input.Fixed && !input.List && box.Type.Uses(input, node.Inputs) {
			return input, effect.Together("")
		}
	}
	return nil, effect.Together("")
}
