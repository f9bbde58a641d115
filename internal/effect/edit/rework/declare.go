package rework

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Redeclare changes the range, the slider, the unit and the help of an input of the group being viewed.
// A number that a new range leaves out is brought into it, both in the default and in the nodes that place the group.
func (g Graph) Redeclare(declared effect.GroupInput) (effect.Edit, error) {
	d := g.draft()
	group := d.Groups[d.Inside]
	i := inputIndex(group, declared.Name)
	low, high := math.Inf(-1), math.Inf(1)
	if declared.Min != nil {
		low = *declared.Min
	}
	if declared.Max != nil {
		high = *declared.Max
	}
	if declared.Kind == string(schema.Int) {
		low, high = math.Ceil(low), math.Floor(high)
	}
	switch {
	case i < 0:
		return effect.Edit{}, fmt.Errorf("the group has no input %q", declared.Name)
	case low >= high:
		return effect.Edit{}, errors.New("the minimum must be below the maximum")
	case declared.Slider != [2]float64{} && declared.Slider[0] >= declared.Slider[1]:
		return effect.Edit{}, errors.New("a slider must start below its end")
	}
	limit := func(graph map[string]*effect.Node, id string) {
		if node := graph[id]; node != nil && node.Inputs[declared.Name].Kind != effect.Null {
			graph[id] = copyOf(node)
			graph[id].Inputs[declared.Name] = clamped(node.Inputs[declared.Name], low, high)
		}
	}
	if old := group.Inputs[i]; !sameBound(old.Min, declared.Min) || !sameBound(old.Max, declared.Max) {
		limit(d.Nodes, d.terminal(effect.InputsType))
		for _, graph := range d.graphs() {
			for _, id := range placers(graph, d.Inside) {
				limit(graph, id)
			}
		}
	}
	group.Inputs[i] = declared
	return d.edit("Change " + declared.Name), nil
}

func sameBound(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

// clamped limits a number, or each one within a value.
func clamped(value effect.Value, low, high float64) effect.Value {
	if value.Kind == effect.Number && (value.Number < low || value.Number > high) {
		limited := effect.NumberOf(min(max(value.Number, low), high))
		limited.Comment = value.Comment
		return limited
	}
	value.Items = slices.Clone(value.Items)
	for i, item := range value.Items {
		value.Items[i] = clamped(item, low, high)
	}
	value.Fields = slices.Clone(value.Fields)
	for i, field := range value.Fields {
		value.Fields[i].Value = clamped(field.Value, low, high)
	}
	return value
}

// SetGroupHelp changes the help of the group being viewed.
func (g Graph) SetGroupHelp(text string) effect.Edit {
	d := g.draft()
	d.Groups[d.Inside].Doc = text
	return d.edit("Change help")
}

// explainInputs gives each input of a new group the help, the unit and the slider of the first input that it feeds.
// It takes no range, which would limit the value for the others.
func (g Graph) explainInputs(group *effect.Group) {
	for _, id := range slices.Backward(sorted(group.Nodes)) {
		for _, in := range slices.Backward(g.describe(g.Nodes, id).Inputs) {
			for _, target := range group.Nodes[id].Inputs[in.Name].Links() {
				name, isInput := strings.CutPrefix(target, inputPrefix)
				if i := inputIndex(group, name); isInput && i >= 0 {
					group.Inputs[i].Doc, group.Inputs[i].Unit, group.Inputs[i].Slider = in.Help, in.Unit, in.Slider
				}
			}
		}
	}
}
