package rework

import (
	"testing"

	"mote/internal/effect"
)

const commented = `{"format": 1, "nodes": {
	"life": {"type": "value.random"},
	// The jet.
	//
	//   Indented.
	"jet": {"type": "emitter.point", "inputs": {"rate": 500, "lifetime": {"link": "life"}}}}}`

func (g *Graph) apply(t *testing.T) func(effect.Edit, error) {
	return func(edit effect.Edit, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		g.Document = edit.Apply(g.Document)
	}
}

func TestACommentGoesWhereItsNodeGoes(t *testing.T) {
	g := Graph{Document: parse(t, commented)}
	want := g.Nodes["jet"].Comment
	g.apply(t)(g.Rename("jet", "spout"))
	g.apply(t)(g.Group("inner", "spout"))
	edit, _, err := g.Ungroup("inner")
	g.apply(t)(edit, err)
	clip, err := ReadClip(string(g.Copy("spout").Marshal()))
	if err != nil {
		t.Fatal(err)
	}
	edit, ids := g.Paste(Graph{Document: clip}, [2]float64{})
	if got := edit.Apply(g.Document).Nodes[ids[0]].Comment; got != want || want == "" {
		t.Errorf("%q became %q", want, got)
	}
}

func TestAGroupsInputTakesOverWhatItFeeds(t *testing.T) {
	g := Graph{Document: parse(t, commented)}
	jet := g.describe(g.Nodes, "jet")
	g.apply(t)(g.Group("inner", "jet"))
	g.Document = g.Enter("inner")
	g.apply(t)(g.Expose("jet", jet.Input("rate")), nil)
	g.Document = g.Leave()
	for name, from := range map[string]string{"life": "lifetime", "rate": "rate"} {
		got, want := g.describe(g.Nodes, "inner").Input(name), jet.Input(from)
		if got.Unit != want.Unit || got.Help != want.Help || got.Slider != want.Slider || got.Unit == "" {
			t.Errorf("%s is %+v", name, got)
		}
	}

	g.Document = effect.SetInput("inner", "rate", effect.NumberOf(900)).Apply(g.Document).Enter("inner")
	rate := g.Groups["inner"].Inputs[1]
	rate.Max = new(-1.0)
	if _, err := g.Redeclare(rate); err == nil {
		t.Error("an empty range was taken")
	}
	rate.Max = new(100.0)
	g.apply(t)(g.Redeclare(rate))
	doc := g.Leave()
	if placed, usual := doc.Nodes["inner"].Inputs["rate"], doc.Groups["inner"].Inputs[1].Default; placed.Number != 100 ||
		usual.Number != 100 {
		t.Errorf("the rate is %s, and its default %s", placed, usual)
	}
}
