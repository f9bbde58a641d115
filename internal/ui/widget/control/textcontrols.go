package control

import (
	"cmp"
	"maps"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// textControl edits a string: typed, picked from a list, or either.
func (cs *Set) textControl(area geom.Rect, s Slot) {
	set := func(text string) { s.Set(effect.TextOf(text)) }
	kind, choices, list := s.Input.Kind, cs.ChoicesFor(s.Input), area
	if kind != schema.Choice && kind != schema.SystemID {
		choices = append(slices.Clip(choices), cs.RiggingFor(s.Box, s.Input)...)
		cutButton := func() (button geom.Rect) {
			button, area = area.CutRight(theme.FieldHeight)
			area.Max.X -= 2
			return button
		}
		if asset, isFile := AssetKinds[kind]; isFile {
			browse := cutButton()
			cs.ui.Paint().Fill(browse, theme.Field, theme.Rounding)
			if cs.ui.IconButton(asset.Title, browse, widget.IconFolder, theme.TextSoft) {
				cs.host.ChooseAsset(s.Input, s.Value.Text, set)
			}
			cs.assetButton(cutButton(), s, set)
			choices = nil
		}
		if len(choices) > 0 {
			list = cutButton()
		}
		cs.ui.Fields.TextField(s.Key, area, s.Value.Text, set)
		if widget.Hovering(area) && cs.ui.TextWidth(s.Value.Text) > area.Width()-16 {
			cs.ui.Tooltip(s.Value.Text)
		}
		if len(choices) == 0 {
			return
		}
	}
	if picked, ok := cs.ui.Dropdown("choices", list, s.Value.Text, choices); ok {
		set(picked)
	}
}

// ChoicesFor returns the names that an input may be set to.
func (cs *Set) ChoicesFor(input *schema.Input) []string {
	switch doc := cs.model.Session.Document(); input.Kind {
	case schema.SystemID:
		return cs.systemsInReach()
	case schema.GroupName:
		ready := slices.DeleteFunc(slices.Clone(input.Choices), func(name string) bool { return doc.Groups[name] != nil })
		return append(slices.Sorted(maps.Keys(doc.Groups)), ready...)
	default:
		return input.Choices
	}
}

// RiggingFor lists the clips or the bones of a node's mesh, for an input that names one. It has none until the mesh is read.
func (cs *Set) RiggingFor(box *graph.Box, input *schema.Input) []string {
	if box == nil || input.Kind != schema.Text || input.Name != schema.ClipInput && input.Name != schema.BoneInput {
		return nil
	}
	file, node := box.Type.Input("mesh"), cs.model.Session.History.Graph().Nodes[box.ID]
	if file == nil || file.Kind != schema.MeshPath || node == nil {
		return nil
	}
	name := cmp.Or(node.Inputs[file.Name].Text, file.Default.Text)
	if name == "" {
		return nil
	}
	rigging := cs.assetPicture(file, name).rigging
	if input.Name == schema.BoneInput {
		return rigging.Bones
	}
	return rigging.Clips
}

// systemsInReach lists the systems that the graph being edited can name: its own, and then those around it.
func (cs *Set) systemsInReach() (names []string) {
	doc := cs.model.Session.Document()
	var gather func(graph map[string]*effect.Node, prefix string, open []string)
	gather = func(graph map[string]*effect.Node, prefix string, open []string) {
		for _, id := range slices.Sorted(maps.Keys(graph)) {
			switch node, of := graph[id], graph[id].Inputs["of"].Text; {
			case node.Type == schema.SystemType && !slices.Contains(names, prefix+id):
				names = append(names, prefix+id)
			case node.Type == schema.GroupType && doc.Groups[of] != nil && !slices.Contains(open, of):
				gather(doc.Groups[of].Nodes, prefix+id+"/", append(slices.Clip(open), of))
			}
		}
	}
	var entered []string
	for _, v := range slices.Backward(cs.model.Trail) {
		if group := doc.Groups[v.Group]; group != nil {
			entered = append(entered, v.Group)
			gather(group.Nodes, "", entered)
		}
	}
	gather(doc.Nodes, "", entered)
	return names
}
