package ui

import (
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/ui/graph"
	"mote/internal/ui/panel/inspector"
)

// sectionPlan names the inputs under a heading, in their order.
type sectionPlan struct{ title, inputs string }

// otherInputs stands for those that no section names, such as the ones of an emitter's shape.
const otherInputs = "*"

var sectionPlans = map[string][]sectionPlan{
	"Emitters": {
		{"Emission", "rate burst batch"}, {"Particles", "lifetime size color"}, {"Shape", "* position rotation"},
		{"Motion", "velocity spread speed motion inherit_velocity"}, {"Timing", "enabled start stop repeat per_meter endless"},
		{"Matter", "mass density seed"}, {"Behaviour", "initializers behaviors"},
	},
	"Renderers": {
		{"Look", "mesh texture size color blend *"},
		{"Placement", "position facing axis stretch aspect fit scale rotation pivot"},
		{"Strand", "u jag flicker stride per_emission longest"},
		{"Flipbook", "columns rows frame_rate frame random_frame frame_blend"},
		{"Shading", "lighting gloss softness erosion erosion_edge distortion sort_bias"},
		{
			"Bloom",
			"bloom bloom_threshold bloom_spread",
		},
		{"Light", "light_direction light ambient"},
		{"Backplate", "backplate backplate_export"},
	},
	"Systems": {{"Parts", "emitters behaviors renderers *"}, {"Transform", "position rotation scale space"}},
}

// sectionsOf divides a long list of inputs. An instance's original and faulty inputs come first, under no heading.
func sectionsOf(t *schema.Type) []inspector.InputSection {
	const longestPlain = 7
	plans := sectionPlans[t.Family]
	if len(t.Inputs) <= longestPlain || plans == nil {
		return []inspector.InputSection{{Inputs: t.Inputs}}
	}
	sections := make([]inspector.InputSection, len(plans)+1)
	rest := slices.Clone(t.Inputs)
	take := func(wanted func(*schema.Input) bool) (taken []*schema.Input) {
		rest = slices.DeleteFunc(rest, func(in *schema.Input) bool {
			if wanted(in) {
				taken = append(taken, in)
			}
			return wanted(in)
		})
		return taken
	}
	sections[0].Inputs = take(func(in *schema.Input) bool { return in.Name == inspector.OriginalInput || in.Kind == graph.Unknown })
	var others, othersAt int
	for i, plan := range plans {
		s := &sections[i+1]
		s.Title = plan.title
		for name := range strings.FieldsSeq(plan.inputs) {
			if name == otherInputs {
				others, othersAt = i+1, len(s.Inputs)
			}
			s.Inputs = append(s.Inputs, take(func(in *schema.Input) bool { return in.Name == name })...)
		}
	}
	sections[others].Inputs = slices.Insert(sections[others].Inputs, othersAt, rest...)
	return slices.DeleteFunc(sections, func(s inspector.InputSection) bool { return len(s.Inputs) == 0 })
}
