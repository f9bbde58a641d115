package ui

import (
	"slices"
	"strconv"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// inspection is what the inspector remembers between frames.
type inspection struct {
	firstKeyRow int             // of the keys that are listed
	folded      map[string]bool // by a section's title, for all nodes alike
	reveal      string          // the key of an input to unfold and scroll to
}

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
		{"Look", "mesh texture size color blend *"}, {"Placement", "position facing axis stretch aspect fit scale rotation pivot"},
		{"Strand", "u jag flicker stride per_emission longest"}, {"Flipbook", "columns rows frame_rate frame random_frame frame_blend"},
		{"Shading", "lighting gloss softness erosion erosion_edge distortion sort_bias"},
		{"Bloom", "bloom bloom_threshold bloom_spread"}, {"Light", "light_direction light ambient"}, {"Backplate", "backplate backplate_export"},
	},
	"Systems": {{"Parts", "emitters behaviors renderers *"}, {"Transform", "position rotation scale space"}},
}

// inputSection is some of a node's inputs. It has no title if they are all of them.
type inputSection struct {
	title  string
	inputs []*schema.Input
}

// sectionsOf divides a long list of inputs. An instance's original and faulty inputs come first, under no heading.
func sectionsOf(t *schema.Type) []inputSection {
	const longestPlain = 7
	plans := sectionPlans[t.Family]
	if len(t.Inputs) <= longestPlain || plans == nil {
		return []inputSection{{inputs: t.Inputs}}
	}
	sections := make([]inputSection, len(plans)+1)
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
	sections[0].inputs = take(func(in *schema.Input) bool { return in.Name == originalInput || in.Kind == graph.Unknown })
	var others, othersAt int
	for i, plan := range plans {
		s := &sections[i+1]
		s.title = plan.title
		for name := range strings.FieldsSeq(plan.inputs) {
			if name == otherInputs {
				others, othersAt = i+1, len(s.inputs)
			}
			s.inputs = append(s.inputs, take(func(in *schema.Input) bool { return in.Name == name })...)
		}
	}
	sections[others].inputs = slices.Insert(sections[others].inputs, othersAt, rest...)
	return slices.DeleteFunc(sections, func(s inputSection) bool { return len(s.inputs) == 0 })
}

// sectionHeading reports whether the section is open. A folded one says how much it hides.
func (e *editor) sectionHeading(col *widget.Column, title string, slots []slot) bool {
	if e.inspection.folded == nil {
		e.inspection.folded = map[string]bool{}
	}
	folded, set, faulty := e.inspection.folded, 0, false
	for _, s := range slots {
		if s.key == e.inspection.reveal || strings.HasPrefix(e.ui.Fields.Wanted, s.key) {
			folded[title] = false
		}
		if faulty = faulty || len(s.problems) > 0; s.given {
			set++
		}
	}
	row := col.Take(22).Inset(-4, 0)
	t, p := widget.Sense("section "+title, row), e.ui.Paint()
	if t.Clicked {
		folded[title] = !folded[title]
	}
	p.Fill(row, t.Shade(theme.Node), theme.Rounding)
	arrow, label := row.CutLeft(22)
	label.Max.X -= 8
	e.ui.WithMedium(theme.SmallText, func() { p.Text(label, widget.AlignLeft, theme.Text, title) })
	col.Take(rowSpacing)
	if !folded[title] {
		widget.IconDown(p, arrow.Center().Round(), theme.TextFaint)
		return true
	}
	iconRight(p, arrow.Center().Round(), theme.TextFaint)
	e.ui.WithRegular(theme.SmallText, func() {
		if faulty {
			p.Text(label, widget.AlignRight, theme.Error, "has a problem")
		} else if set > 0 {
			p.Text(label, widget.AlignRight, theme.TextFaint, strconv.Itoa(set)+" set")
		}
	})
	return false
}

func iconRight(p widget.Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-2, -4), at.Shift(2, 0), at.Shift(-2, 4))
}
