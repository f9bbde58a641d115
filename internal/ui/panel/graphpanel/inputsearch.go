package graphpanel

import (
	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/widget/picker"
)

// inputParts lets the add menu find a type by its inputs. The node that is added then shows that input, as does the inspector.
func (gp *Panel) inputParts(t *schema.Type, place geom.Point, loose *graph.Socket) []picker.Part {
	parts := make([]picker.Part, len(t.Inputs))
	for i, input := range t.Inputs {
		parts[i] = picker.Part{Title: graph.Label(input.Name), Help: input.Help, Pick: func() {
			gp.host.GoTo(gp.model.Canvas.AddShowing(t, input, place, loose), input.Name)
		}}
	}
	return parts
}

// presetParts is inputParts for a ready-made group.
func (gp *Panel) presetParts(preset graph.Preset, place geom.Point) []picker.Part {
	parts := make([]picker.Part, len(preset.Inputs))
	for i, input := range preset.Inputs {
		parts[i] = picker.Part{Title: graph.Label(input.Name), Help: input.Doc, Pick: func() {
			gp.host.GoTo(gp.model.Canvas.AddPreset(preset, input.Name, place), input.Name)
		}}
	}
	return parts
}
