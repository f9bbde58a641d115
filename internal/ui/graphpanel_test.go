package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/graphpanel"
	"mote/internal/ui/widget"
)

// onNode returns the middle of an input's first field on a node.
func (d *driver) onNode(id, input string) geom.Point {
	d.t.Helper()
	for _, row := range d.model.Canvas.Model().Box(id).Rows {
		if rects := graphpanel.FieldRects(&row, graphpanel.FieldKindOf(&row)); row.Socket.Name == input && len(rects) > 0 {
			return d.model.Canvas.View.ToScreen(rects[0].Center())
		}
	}
	d.t.Fatalf("%s has no field for %s", id, input)
	return geom.Point{}
}

func TestValuesAreEditedOnTheNode(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `
		"jet": {"type": "emitter.point", "at": [0, 0], "inputs": {"rate": 500, "velocity": [0, 4, 0]}},
		"on": {"type": "value.constant", "at": [220, 0], "inputs": {"value": true}},
		"tint": {"type": "value.constant", "at": [220, 70], "inputs": {"value": [1, 0, 0, 1]}},
		"ramp": {"type": "value.curve", "at": [0, 200]},
		"sum": {"type": "value.math", "at": [220, 140]}`)})
	rate := d.onNode("jet", "rate")
	d.stroke(widget.LeftButton, rate, rate.Shift(10, 0), rate.Shift(30, 0))
	if jet := d.model.Session.Document().Nodes["jet"]; jet.Inputs["rate"].Number <= 500 || jet.At[0] != 0 {
		t.Errorf("a drag made the rate %v, and put the node at %v", jet.Inputs["rate"], jet.At)
	}
	if d.press(widget.Ctrl(glfw.KeyZ)); d.model.Session.History.Dirty() {
		t.Error("one undo did not take the drag back")
	}
	d.click(d.onNode("jet", "velocity"))
	d.ui.Input.Char('2')
	d.press(widget.Plain(glfw.KeyTab))
	d.enter("7.5")
	d.expect("jet", "velocity", "[2, 7.5, 0]")
	d.click(rate)
	d.ui.Input.Char('9')
	d.press(widget.Plain(glfw.KeyEscape))
	d.expect("jet", "rate", "500")
	d.click(rate)
	d.ui.Input.Char('8')
	d.click(d.header("sum"))
	d.expect("jet", "rate", "8")

	d.click(d.onNode("on", "value"))
	d.expect("on", "value", "false")
	d.click(d.onNode("tint", "value"))
	d.click(d.graph.Popup.Corner.Shift(60, 60))
	if d.press(widget.Plain(glfw.KeyEscape)); d.model.Session.Document().Nodes["tint"].Inputs["value"].String() == "[1, 0, 0, 1]" {
		t.Error("the picker did not change the colour")
	}
	d.click(d.onNode("sum", "operation"))
	d.enter("divide")
	d.expect("sum", "operation", `"divide"`)
	d.click(d.onNode("ramp", "interpolation"))
	d.click(d.graph.Popup.Corner.Shift(30, 42))
	d.expect("ramp", "interpolation", fmt.Sprintf("%q", nodes.Lookup("value.curve").Input("interpolation").Choices[1]))
}

func TestSavingAppliesAValueBeingTypedOnANode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "jet.mote")
	d := drive(
		t,
		Options{Path: path, Document: documentOf(t, `"jet": {"type": "emitter.point", "at": [0, 0], "inputs": {"rate": 500}}`)},
	)
	d.click(d.onNode("jet", "rate"))
	d.ui.Input.Char('7')
	d.press(widget.Ctrl(glfw.KeyS))
	d.expect("jet", "rate", "7")
	saved, err := os.ReadFile(path)
	if err != nil || string(saved) != string(d.model.Session.Document().Marshal()) {
		t.Fatalf("the file holds %s (%v)", saved, err)
	}
	d.press(widget.Ctrl(glfw.KeyZ))
	d.expect("jet", "rate", "500")
}

func TestUndoWorksWhileAPickerIsOpen(t *testing.T) {
	d := drive(
		t,
		Options{Document: documentOf(t, `"tint": {"type": "value.constant", "at": [0, 0], "inputs": {"value": [1, 0, 0, 1]}}`)},
	)
	d.click(d.onNode("tint", "value"))
	if d.click(d.graph.Popup.Corner.Shift(60, 60)); !d.model.Session.History.Dirty() {
		t.Fatal("the picker did not change the colour")
	}
	d.press(widget.Ctrl(glfw.KeyZ))
	d.expect("tint", "value", "[1, 0, 0, 1]")
	if d.press(widget.Plain(glfw.KeySpace)); d.model.Clock.Playing {
		t.Error("the picker still holds the keyboard")
	}
}

func TestSearchKnowsSynonymsOperationsAndSlips(t *testing.T) {
	for _, node := range nodes.Types() {
		if node.SearchWords == "" {
			t.Errorf("%s has no search words", node.Name)
		}
	}
	d := drive(t, Options{})
	for query, want := range map[string]string{
		"sprite": "render.billboard", "tornado": "force.vortex", "ground": "shape.plane", "turbulance": "force.turbulence", "multiply": "value.math",
	} {
		d.press(widget.Plain(glfw.KeyTab))
		d.enter(query)
		if added := d.model.Canvas.Selection(); len(added) != 1 || added[0].Type.Name != want {
			t.Errorf("%q did not add %s", query, want)
		}
	}
	d.expect("multiply", "operation", `"multiply"`)
}

func TestAFrameIsAddedTitledAndFramed(t *testing.T) {
	d := drive(
		t,
		Options{Document: documentOf(t, `"a": {"type": "value.random", "at": [0, 0]}, "b": {"type": "value.random", "at": [4000, 0]}`)},
	)
	d.press(widget.Ctrl(glfw.KeyF))
	d.click(d.model.Canvas.View.ToScreen(d.model.Canvas.Model().Box("a").Rect.Center()))
	if d.press(widget.Plain(glfw.KeyF)); d.model.Canvas.View.Zoom() != 1 || !d.model.Canvas.View.Area.Contains(d.header("a")) {
		t.Fatal("F did not frame the selection")
	}
	d.press(widget.Ctrl(glfw.KeyJ))
	d.enter("Sparks")
	if frames := d.model.Session.Document().Frames; len(frames) != 1 || frames[0].Title != "Sparks" {
		t.Fatalf("the frames are %+v", frames)
	}
	minimap, _ := d.model.Canvas.Minimap()
	if d.click(minimap.ToScreen(d.model.Canvas.Model().Box("b").Rect).Center()); !d.model.Canvas.View.Area.Contains(d.header("b")) {
		t.Error("the minimap did not lead to the far node")
	}
}
