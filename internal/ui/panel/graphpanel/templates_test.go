package graphpanel_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/runner"
	"mote/internal/ui/graph"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestEachTemplateStartsAWorkingEffectInOneStep(t *testing.T) {
	d := uitest.DriveNodes(t, "")
	if len(graph.Templates()) != len(assets.Templates()) {
		t.Fatalf("only %d templates can be read", len(graph.Templates()))
	}
	for i, template := range graph.Templates() {
		d.Click(d.Graph.TemplateCards()[i].Center())
		d.Until("it is compiled", func() bool { return !d.Model.Session.Compiling() })
		session := d.Model.Session
		if doc := session.Document(); doc.Nodes[template.Name] == nil || doc.Duration > 4 || len(session.Problems) > 0 {
			t.Fatalf("%s gave the problems %v, and\n%s", template.Name, session.Problems, doc.Marshal())
		}
		s := runner.NewSimulation(session.Effect.Program, 1)
		if snapshot, err := s.At(0.1); err != nil || len(snapshot.AppendRecords(nil)) == 0 {
			t.Errorf("%s draws nothing: %v", template.Name, err)
		}
		s.Close()
		if _, found := assets.Picture(assets.TemplatePicture(template.Name)); !found || template.Help == "" {
			t.Errorf("%s lacks its picture or its help", template.Name)
		}
		d.Press(widget.Ctrl(glfw.KeyZ))
		if session.History.Dirty() {
			t.Fatalf("one undo does not take %s back", template.Name)
		}
	}
}

func TestTheAddMenuGivesEachFurtherLayerAFrameOfItsOwn(t *testing.T) {
	d := uitest.DriveNodes(t, "")
	for _, name := range []string{"burst", "flash", "ring layer", "burst"} {
		d.Press(widget.Plain(glfw.KeyTab))
		d.Enter(name)
	}
	shown := d.Model.Canvas.Model()
	if len(shown.Boxes) != 15 || len(shown.Frames) != 4 || len(d.Model.Session.Problems) > 0 {
		t.Fatalf("the problems are %v, in\n%s", d.Model.Session.Problems, d.Model.Session.Document().Marshal())
	}
	framed := 0
	for _, frame := range shown.Frames {
		framed += len(shown.Within(frame))
	}
	if framed != 15 {
		t.Errorf("the frames hold %d nodes, and want all 15", framed)
	}
}
