package graphpanel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/nodes"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/graphpanel"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// onNode returns the middle of an input's first field on a node.
func onNode(d *uitest.Driver, id, input string) geom.Point {
	d.T.Helper()
	for _, row := range d.Model.Canvas.Model().Box(id).Rows {
		if rects := graphpanel.FieldRects(&row, graphpanel.FieldKindOf(&row)); row.Socket.Name == input && len(rects) > 0 {
			return d.Model.Canvas.View.ToScreen(rects[0].Center())
		}
	}
	d.T.Fatalf("%s has no field for %s", id, input)
	return geom.Point{}
}

func TestValuesAreEditedOnTheNode(t *testing.T) {
	d := uitest.DriveNodes(t, `
		"jet": {"type": "emitter.point", "at": [0, 0], "inputs": {"rate": 500, "velocity": [0, 4, 0]}},
		"on": {"type": "value.constant", "at": [220, 0], "inputs": {"value": true}},
		"tint": {"type": "value.constant", "at": [220, 70], "inputs": {"value": [1, 0, 0, 1]}},
		"ramp": {"type": "value.curve", "at": [0, 200]},
		"sum": {"type": "value.math", "at": [220, 140]}`)
	rate := onNode(d, "jet", "rate")
	d.Stroke(widget.LeftButton, rate, rate.Shift(10, 0), rate.Shift(30, 0))
	if jet := d.Model.Session.Document().Nodes["jet"]; jet.Inputs["rate"].Number <= 500 || jet.At[0] != 0 {
		t.Errorf("a drag made the rate %v, and put the node at %v", jet.Inputs["rate"], jet.At)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.History.Dirty() {
		t.Error("one undo did not take the drag back")
	}
	d.Click(onNode(d, "jet", "velocity"))
	d.UI.Input.Char('2')
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("7.5")
	d.Expect("jet", "velocity", "[2, 7.5, 0]")
	d.Click(rate)
	d.UI.Input.Char('9')
	d.Press(widget.Plain(glfw.KeyEscape))
	d.Expect("jet", "rate", "500")
	d.Click(rate)
	d.UI.Input.Char('8')
	d.Click(d.Header("sum"))
	d.Expect("jet", "rate", "8")

	d.Click(onNode(d, "on", "value"))
	d.Expect("on", "value", "false")
	d.Click(onNode(d, "tint", "value"))
	d.Click(d.Graph.PopupCorner().Shift(60, 60))
	d.Press(widget.Plain(glfw.KeyEscape))
	if d.Model.Session.Document().Nodes["tint"].Inputs["value"].String() == "[1, 0, 0, 1]" {
		t.Error("the picker did not change the colour")
	}
	d.Click(onNode(d, "sum", "operation"))
	d.Enter("divide")
	d.Expect("sum", "operation", `"divide"`)
	d.Click(onNode(d, "ramp", "interpolation"))
	d.Click(d.Graph.PopupCorner().Shift(30, 42))
	d.Expect("ramp", "interpolation", fmt.Sprintf("%q", nodes.Lookup("value.curve").Input("interpolation").Choices[1]))
}

func TestSavingAppliesAValueBeingTypedOnANode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "jet.mote")
	d := uitest.Drive(
		t,
		ui.Options{Path: path, Document: uitest.DocumentOf(t, `"jet": {"type": "emitter.point", "at": [0, 0],
			"inputs": {"rate": 500}}`)},
	)
	d.Click(onNode(d, "jet", "rate"))
	d.UI.Input.Char('7')
	d.Press(widget.Ctrl(glfw.KeyS))
	d.Expect("jet", "rate", "7")
	saved, err := os.ReadFile(path)
	if err != nil || string(saved) != string(d.Model.Session.Document().Marshal()) {
		t.Fatalf("the file holds %s (%v)", saved, err)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	d.Expect("jet", "rate", "500")
}

func TestUndoWorksWhileAPickerIsOpen(t *testing.T) {
	d := uitest.DriveNodes(t, `"tint": {"type": "value.constant", "at": [0, 0], "inputs": {"value": [1, 0, 0, 1]}}`)
	d.Click(onNode(d, "tint", "value"))
	d.Click(d.Graph.PopupCorner().Shift(60, 60))
	if !d.Model.Session.History.Dirty() {
		t.Fatal("the picker did not change the colour")
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	d.Expect("tint", "value", "[1, 0, 0, 1]")
	d.Press(widget.Plain(glfw.KeySpace))
	if d.Model.Clock.Playing {
		t.Error("the picker still holds the keyboard")
	}
}

func TestSearchKnowsSynonymsOperationsAndSlips(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	for query, want := range map[string]string{
		"sprite": "render.billboard", "tornado": "force.vortex", "ground": "shape.plane", "turbulance": "force.turbulence",
		"multiply": "value.math",
	} {
		d.Press(widget.Plain(glfw.KeyTab))
		d.Enter(query)
		if added := d.Model.Canvas.Selection(); len(added) != 1 || added[0].Type.Name != want {
			t.Errorf("%q did not add %s", query, want)
		}
	}
	d.Expect("multiply", "operation", `"multiply"`)
}

func TestAFrameIsAddedTitledAndFramed(t *testing.T) {
	d := uitest.DriveNodes(t, `"a": {"type": "value.random", "at": [0, 0]}, "b": {"type": "value.random", "at": [4000, 0]}`)
	d.Press(widget.Ctrl(glfw.KeyF))
	d.Click(d.Model.Canvas.View.ToScreen(d.Model.Canvas.Model().Box("a").Rect.Center()))
	d.Press(widget.Plain(glfw.KeyF))
	if d.Model.Canvas.View.Zoom() != 1 || !d.Model.Canvas.View.Area.Contains(d.Header("a")) {
		t.Fatal("F did not frame the selection")
	}
	d.Press(widget.Ctrl(glfw.KeyJ))
	d.Enter("Sparks")
	if frames := d.Model.Session.Document().Frames; len(frames) != 1 || frames[0].Title != "Sparks" {
		t.Fatalf("the frames are %+v", frames)
	}
	minimap, _ := d.Model.Canvas.Minimap()
	d.Click(minimap.ToScreen(d.Model.Canvas.Model().Box("b").Rect).Center())
	if !d.Model.Canvas.View.Area.Contains(d.Header("b")) {
		t.Error("the minimap did not lead to the far node")
	}
}
