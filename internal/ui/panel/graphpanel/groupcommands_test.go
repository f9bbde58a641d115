package graphpanel_test

import (
	"slices"
	"strings"
	"testing"

	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/ui/graph"
	"mote/internal/ui/uitest"
)

func TestASmallGroupOpensWithItsRowsShown(t *testing.T) {
	for _, other := range []string{"drops", "fall", "look"} {
		t.Run(other, func(t *testing.T) {
			d := uitest.InsideGroup(t, uitest.SmallEffect, "jet", other)
			view, box := &d.Model.Canvas.View, d.Model.Canvas.Model().Box(other).Rect
			if view.TextSize() < graph.DetailedText || view.Visible().Union(box) != view.Visible() {
				t.Errorf("text is of size %d, and the view shows %v for %v", view.TextSize(), view.Visible(), box)
			}
		})
	}
}

func TestInsideAGroupProblemsGoToItsNodes(t *testing.T) {
	d := uitest.InsideGroup(t, uitest.SmallEffect, "jet", "drops")
	d.Model.Session.History.Enter("")
	d.Model.Session.History.Do(
		effect.AddNode("jet", effect.Node{Type: "emitter.point", Inputs: map[string]effect.Value{"speed": effect.TextOf("fast")}}),
	)
	d.Model.Session.History.Enter("inner")
	d.Model.Session.History.Do(effect.SetInput("jet", "rate", effect.TextOf("many")))
	d.Settle()
	got := d.Model.Problems()
	inner := slices.ContainsFunc(got, func(p diag.Problem) bool { return p.Node == "jet" && p.Input == "rate" })
	outer := slices.ContainsFunc(got, func(p diag.Problem) bool {
		return p.Node == "" && strings.HasPrefix(p.Cause, "outside this group, at jet.speed")
	})
	if !inner || !outer {
		t.Errorf("the problems are\n%v", got)
	}
}
