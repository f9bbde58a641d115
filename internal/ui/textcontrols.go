package ui

import (
	"maps"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// textControl edits a string: typed, picked from a list, or either.
func (e *editor) textControl(area geom.Rect, s slot) {
	set := func(text string) { s.set(effect.TextOf(text)) }
	kind, choices, list := s.input.Kind, e.choicesFor(s.input), area
	if kind != schema.Choice && kind != schema.SystemID {
		cutButton := func() (button geom.Rect) {
			button, area = area.CutRight(theme.FieldHeight)
			area.Max.X -= 2
			return button
		}
		if asset, isFile := assetKinds[kind]; isFile {
			browse := cutButton()
			e.ui.Paint().Fill(browse, theme.Field, theme.Rounding)
			if e.ui.IconButton(asset.title, browse, widget.IconFolder, theme.TextSoft) {
				e.chooseAsset(s.input, s.value.Text, set)
			}
			e.assetButton(cutButton(), s, set)
			choices = nil
		}
		if len(choices) > 0 {
			list = cutButton()
		}
		if e.ui.Fields.TextField(s.key, area, s.value.Text, set); widget.Hovering(area) && e.ui.TextWidth(s.value.Text) > area.Width()-16 {
			e.ui.Tooltip(s.value.Text)
		}
		if len(choices) == 0 {
			return
		}
	}
	if picked, ok := e.ui.Dropdown("choices", list, s.value.Text, choices); ok {
		set(picked)
	}
}

func (e *editor) choicesFor(input *schema.Input) []string {
	switch doc := e.model.Session.Document(); input.Kind {
	case schema.SystemID:
		return e.systemsInReach()
	case schema.GroupName:
		ready := slices.DeleteFunc(slices.Clone(input.Choices), func(name string) bool { return doc.Groups[name] != nil })
		return append(slices.Sorted(maps.Keys(doc.Groups)), ready...)
	default:
		return input.Choices
	}
}

// systemsInReach lists the systems that the graph being edited can name: its own, and then those around it.
func (e *editor) systemsInReach() (names []string) {
	doc := e.model.Session.Document()
	var gather func(graph map[string]*effect.Node, prefix string, open []string)
	gather = func(graph map[string]*effect.Node, prefix string, open []string) {
		for _, id := range slices.Sorted(maps.Keys(graph)) {
			switch node, of := graph[id], graph[id].Inputs["of"].Text; {
			case node.Type == "system" && !slices.Contains(names, prefix+id):
				names = append(names, prefix+id)
			case node.Type == "group" && doc.Groups[of] != nil && !slices.Contains(open, of):
				gather(doc.Groups[of].Nodes, prefix+id+"/", append(slices.Clip(open), of))
			}
		}
	}
	var entered []string
	for _, v := range slices.Backward(e.graph.trail) {
		if group := doc.Groups[v.group]; group != nil {
			entered = append(entered, v.group)
			gather(group.Nodes, "", entered)
		}
	}
	gather(doc.Nodes, "", entered)
	return names
}
