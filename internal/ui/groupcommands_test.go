package ui

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/graph"
	"mote/internal/ui/widget"
)

// insideGroup groups some nodes as "inner", and enters it.
func insideGroup(t *testing.T, nodes string, ids ...string) *driver {
	t.Helper()
	d := drive(t, Options{Document: documentOf(t, nodes)})
	d.model.Clock.Step(0)
	d.model.Canvas.Select(ids...)
	d.press(widget.Ctrl(glfw.KeyG))
	d.enter("inner")
	if d.press(widget.Plain(glfw.KeyI)); d.model.Session.Graph().Inside != "inner" {
		t.Fatalf("the group was not entered: %v", d.model.Session.Problems)
	}
	d.settle()
	return d
}

func TestASmallGroupOpensWithItsRowsShown(t *testing.T) {
	for _, other := range []string{"drops", "fall", "look"} {
		t.Run(other, func(t *testing.T) {
			d := insideGroup(t, smallEffect, "jet", other)
			view, box := &d.model.Canvas.View, d.model.Canvas.Model().Box(other).Rect
			if view.TextSize() < graph.DetailedText || view.Visible().Union(box) != view.Visible() {
				t.Errorf("text is of size %d, and the view shows %v for %v", view.TextSize(), view.Visible(), box)
			}
		})
	}
}

func TestInsideAGroupProblemsGoToItsNodes(t *testing.T) {
	d := insideGroup(t, smallEffect, "jet", "drops")
	d.model.Session.History.Enter("")
	d.model.Session.History.Do(
		effect.AddNode("jet", effect.Node{Type: "emitter.point", Inputs: map[string]effect.Value{"speed": effect.TextOf("fast")}}),
	)
	d.model.Session.History.Enter("inner")
	d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.TextOf("many")))
	d.settle()
	got := d.model.Problems()
	inner := slices.ContainsFunc(got, func(p diag.Problem) bool { return p.Node == "jet" && p.Input == "rate" })
	outer := slices.ContainsFunc(got, func(p diag.Problem) bool {
		return p.Node == "" && strings.HasPrefix(p.Cause, "outside this group, at jet.speed")
	})
	if !inner || !outer {
		t.Errorf("the problems are\n%v", got)
	}
}

func TestInsideAGroupSystemsScriptsAndHandlesAreItsOwn(t *testing.T) {
	d := insideGroup(t, smallEffect+`, "mist": {"type": "system"},
		"pulse": {"type": "script", "inputs": {"source": "def update(time, observer, parameters):\n    return {'jet.rate': 7 + time}\n"}}`, "jet", "drops")
	if got := d.controls.SystemsInReach(); !slices.Equal(got, []string{"drops", "mist"}) {
		t.Errorf("inside, the systems are %q", got)
	}
	d.model.Canvas.Select("jet")
	d.settle()
	d.pull(d.handle(gizmo.Arrow, 0), 0.5)
	d.expectNear("jet", "position", 0.5, 0, 0)
	script, value := d.inspector.ScriptAt("jet", "rate")
	if script != "pulse" || value.String() != "7" {
		t.Fatalf("the rate is set to %s by %q", value, script)
	}
	if d.goToPath(
		script,
	); d.graph.SoleID() != "pulse" ||
		!slices.Equal(d.controls.SystemsInReach(), []string{"inner/drops", "mist"}) {
		t.Errorf("outside, %q is selected and the systems are %q", d.graph.SoleID(), d.controls.SystemsInReach())
	}
}
