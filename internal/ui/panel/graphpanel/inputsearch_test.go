package graphpanel_test

import (
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/graph"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/picker"
)

func TestSearchesFindTheirNodeFirst(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	d.Graph.OfferNodes(nil)
	for query, want := range map[string]string{
		"system": "system", "point": "emitter.point", "billboard": "render.billboard", "ring": "render.ring",
		"gravity": "force.gravity", "bounce": "event.collision", "ground": "shape.plane", "gradient": "value.gradient",
		"gradient map": "value.gradient_map", "gradient_map": "value.gradient_map", "glow": "scene.picture",
		"picture": "scene.picture", "dissolve": "value.dissolve", "scroll": "value.scroll",
		"size": "input: Size", "erosion": "input: Erosion", "erosion_edge": "input: Erosion edge",
		"size over life": "input: Size over life", "size_over_life": "input: Size over life",
		"ribbon size": "input: Size",
	} {
		if found := picker.Search(d.Graph.Picker.Choices, query); len(found) == 0 {
			t.Errorf("%q finds nothing", query)
		} else if found[0].Detail != want {
			t.Errorf("%q finds %s (%s), not %s", query, found[0].Title, found[0].Detail, want)
		}
	}
	if found := picker.Search(d.Graph.Picker.Choices, "size"); found[0].Title != "Billboard" {
		t.Errorf("size finds %s before the billboard", found[0].Title)
	}
}

func TestALibraryGroupIsFoundByItsFullName(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	d.Model.Canvas.Select("jet")
	d.Press(widget.Ctrl(glfw.KeyG))
	d.Enter("hit_sparks")
	d.Graph.SaveToLibrary()
	d.Settle()
	d.Enter("hit_sparks")
	d.Graph.OfferNodes(nil)
	for _, query := range []string{"hit_sparks", "hit sparks", "Hit_Sp"} {
		if found := picker.Search(d.Graph.Picker.Choices, query); len(found) == 0 || found[0].Title != "Hit sparks" {
			t.Errorf("%q does not find it first", query)
		}
	}
}

func inspects(d *uitest.Driver, id, input string) bool {
	for _, f := range d.UI.Fields.Drawn {
		if f.Key == control.InputKey(id, input) {
			return true
		}
	}
	return false
}

func TestANodeFoundByAnInputShowsIt(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	for _, input := range []string{"erosion", "stretch"} {
		d.Press(widget.Plain(glfw.KeyTab))
		d.Enter("billboard " + input)
		d.Settle()
		box := d.Model.Canvas.Selection()[0]
		if !slices.ContainsFunc(box.Rows, func(r graph.Row) bool { return r.Socket.Name == input }) || !inspects(d, box.ID, input) {
			t.Errorf("%s does not show %s", box.ID, input)
		}
	}
	d.Expect("billboard2", "facing", `"velocity"`)
}

func TestTheInspectorHidesWhatAnOperationDoesNotUse(t *testing.T) {
	d := uitest.DriveNodes(t, `"wave": {"type": "value.math", "inputs": {"operation": "sin"}}`)
	d.Model.Canvas.Select("wave")
	d.Settle()
	if !inspects(d, "wave", "a") || inspects(d, "wave", "b") {
		t.Errorf("the fields are %v", d.UI.Fields.Drawn)
	}
}

func TestAReadyMadeGroupIsFoundByAnInput(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("jaggedness")
	d.Settle()
	d.Expect("lightning", "of", `"lightning"`)
	box := d.Model.Canvas.Model().Box("lightning")
	if !slices.ContainsFunc(box.Rows, func(r graph.Row) bool { return r.Socket.Name == "jaggedness" }) {
		t.Errorf("its rows are %v", box.Rows)
	}
}
