package rework

import (
	"reflect"
	"testing"

	"mote/internal/effect"
)

const ranged = `{"format": 1, "groups": {
	"jets": {"inputs": {"big": {"default": {"random": [1, 2]}, "min": 0}, "count": {"kind": "int"}},
		"outputs": {"out": {"link": "jet"}},
		"nodes": {"twice": {"type": "value.formula", "inputs": {"formula": "inputs.count * a", "a": {"random": [1, 2]}}},
		"jet": {"type": "emitter.point",
			"inputs": {"size": {"link": "inputs.big"}, "speed": {"link": "inputs.big"}, "mass": {"link": "twice"}}}}}},
	"nodes": {
	"first": {"type": "group", "inputs": {"of": "jets", "count": {"random": [1, 4]}}},
	"second": {"type": "group", "stream": ".", "inputs": {"of": "jets", "count": {"random": [1, 4]}}},
	"look": {"type": "render.billboard", "inputs": {"rotation": {"random": [0, 360]}}},
	"all": {"type": "system", "inputs": {"emitters": [{"link": "first"}, {"link": "second"}], "renderers": [{"link": "look"}]}}}}`

func TestReshapingKeepsTheDrawsOfRanges(t *testing.T) {
	ungroup := func(id string) func(g Graph) (effect.Edit, error) {
		return func(g Graph) (effect.Edit, error) { edit, _, err := g.Ungroup(id); return edit, err }
	}
	doc := parse(t, ranged)
	systems, drawn := particles(t, doc, 0.3)
	for _, step := range []struct {
		inside string
		change func(g Graph) (effect.Edit, error)
	}{
		{"", func(g Graph) (effect.Edit, error) { return g.Rename("look", "sprite") }},
		{"", func(g Graph) (effect.Edit, error) { return g.Rename("second", "other") }},
		{"jets", func(g Graph) (effect.Edit, error) { return g.RenameInput("big", "large") }},
		{"jets", func(g Graph) (effect.Edit, error) { return g.RenameInput("count", "many") }},
		{"jets", func(g Graph) (effect.Edit, error) { return g.Group("within", "jet") }},
		{"", ungroup("other")},
		{"", func(g Graph) (effect.Edit, error) { return g.Group("both", "first", "sprite") }},
		{"both", ungroup("first")},
		{"", ungroup("both")},
	} {
		view := doc.Enter(step.inside)
		edit, err := step.change(Graph{Document: view})
		if err != nil {
			t.Fatal(err)
		}
		doc = edit.Apply(view).Leave()
		if now, drawnNow := particles(t, doc, 0.3); !reflect.DeepEqual(now, systems) || drawnNow != drawn {
			t.Fatalf("%s changed the particles:\n%s", edit.Label, doc.Marshal())
		}
	}
}
