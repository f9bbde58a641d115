package ui

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
)

func TestNodesAreRenamedCopiedGroupedAndKept(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	d := drive(
		t,
		Options{
			Document: documentOf(
				t,
				`"jet": {"type": "emitter.point"}, "drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`,
			),
		},
	)
	d.ui.Clipboard = &pasteboard{}
	d.model.Canvas.Select("jet")
	d.press(widget.Plain(glfw.KeyF2))
	d.enter("spout")
	d.expect("drops", "emitters", `[{"link": "spout"}]`)
	d.press(widget.Ctrl(glfw.KeyG))
	d.enter("spray")
	d.expect("drops", "emitters", `[{"link": "spray.spout"}]`)

	d.press(widget.Plain(glfw.KeyI))
	d.model.Canvas.Select("spout")
	d.model.Session.History.Do(effect.SetInput("spout", "rate", effect.NumberOf(7)))
	d.press(widget.CtrlShift(glfw.KeyE))
	d.enter("rate")
	d.press(widget.Plain(glfw.KeyU))
	d.graph.SaveToLibrary()
	d.settle()
	d.enter("zest")
	d.press(widget.Plain(glfw.KeyTab))
	d.enter("zest")
	d.expect("zest", "of", `"spray"`)
	d.press(widget.Ctrl(glfw.KeyC), widget.Ctrl(glfw.KeyV), widget.Plain(glfw.KeyM), widget.CtrlShift(glfw.KeyG))
	d.expect("spout", "rate", "7")
	if doc := d.model.Session.Document(); !doc.Nodes["spout"].Muted || len(doc.Groups["spray"].Inputs) != 1 || len(doc.Nodes) != 4 {
		t.Errorf("got\n%s", doc.Marshal())
	}
}

const smallEffect = `"jet": {"type": "emitter.point"}, "fall": {"type": "force.gravity"}, "look": {"type": "render.billboard"},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "fall"}], "renderers": [{"link": "look"}]}}`

func TestCopiesLandInFreeSpaceAndInView(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, smallEffect)})
	d.ui.Clipboard = &pasteboard{}
	d.press(widget.Ctrl(glfw.KeyL))
	d.model.Canvas.Select("jet")
	for _, key := range []glfw.Key{glfw.KeyD, glfw.KeyC, glfw.KeyV, glfw.KeyV, glfw.KeyA, glfw.KeyD} {
		before := d.model.Canvas.Model()
		d.ui.Input.Move(d.header("fall"))
		d.press(widget.Ctrl(key))
		for _, box := range d.model.Canvas.Model().Boxes {
			old, at := before.Box(box.ID), d.model.Session.Document().Nodes[box.ID].At
			if old != nil && old.Rect != box.Rect || float32(at[1]) != box.Rect.Min.Y {
				t.Fatalf("%s pushed %s to %v", widget.Ctrl(key), box.ID, box.Rect)
			}
			if old == nil && len(d.model.Canvas.Selection()) == 1 && !d.model.Canvas.View.Visible().Contains(box.Rect.Center()) {
				t.Fatalf("%s put %s out of view", widget.Ctrl(key), box.ID)
			}
		}
	}
	if count := len(d.model.Session.Document().Nodes); count != 14 {
		t.Errorf("there are %d nodes", count)
	}
}

func TestSoloIsForWhatIsDrawnAndSaysSo(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, smallEffect)})
	d.model.Canvas.Select("jet")
	if d.press(
		widget.Shift(glfw.KeyM),
	); d.model.Session.History.Dirty() ||
		!strings.Contains(d.model.Notice.Text, "select a system") {
		t.Errorf("solo on an emitter says %q", d.model.Notice.Text)
	}
	d.model.Canvas.Select("jet", "look", "drops")
	for _, want := range []bool{true, false} {
		d.press(widget.Shift(glfw.KeyM))
		if all := d.model.Session.Document().Nodes; all["jet"].Solo || all["look"].Solo != want || all["drops"].Solo != want {
			t.Errorf("want solo %v in\n%s", want, d.model.Session.Document().Marshal())
		}
	}
}

func TestABadClipboardIsRefusedWithAReason(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, smallEffect)})
	for text, want := range map[string]string{
		"": "holds no nodes", "a shopping list": "holds no nodes", `{"format": 1, "nodes": {}}`: "holds no nodes",
		`{"format": 1, "nodes": {"a": {"ty`: "cannot be read", `{"format": 1, "nodes": 7}`: "cannot be read",
	} {
		d.ui.Clipboard, d.model.Notice = &pasteboard{text}, model.Notice{}
		if d.press(widget.Ctrl(glfw.KeyV)); d.model.Session.History.Dirty() || !strings.Contains(d.model.Notice.Text, want) {
			t.Errorf("pasting %q says %q", text, d.model.Notice.Text)
		}
	}
}
