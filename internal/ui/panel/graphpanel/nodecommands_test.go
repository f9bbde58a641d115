package graphpanel_test

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/model"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestNodesAreRenamedCopiedGroupedAndKept(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	d := uitest.DriveNodes(t, `"jet": {"type": "emitter.point"},
		"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)
	d.UI.Clipboard = &uitest.Pasteboard{}
	d.Model.Canvas.Select("jet")
	d.Press(widget.Plain(glfw.KeyF2))
	d.Enter("spout")
	d.Expect("drops", "emitters", `[{"link": "spout"}]`)
	d.Press(widget.Ctrl(glfw.KeyG))
	d.Enter("spray")
	d.Expect("drops", "emitters", `[{"link": "spray.spout"}]`)

	d.Press(widget.Plain(glfw.KeyI))
	d.Model.Canvas.Select("spout")
	d.Model.Session.History.Do(effect.SetInput("spout", "rate", effect.NumberOf(7)))
	d.Press(widget.CtrlShift(glfw.KeyE))
	d.Enter("rate")
	d.Press(widget.Plain(glfw.KeyU))
	d.Graph.SaveToLibrary()
	d.Settle()
	d.Enter("zest")
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("zest")
	d.Expect("zest", "of", `"spray"`)
	d.Press(widget.Ctrl(glfw.KeyC), widget.Ctrl(glfw.KeyV), widget.Plain(glfw.KeyM), widget.CtrlShift(glfw.KeyG))
	d.Expect("spout", "rate", "7")
	if doc := d.Model.Session.Document(); !doc.Nodes["spout"].Muted || len(doc.Groups["spray"].Inputs) != 1 || len(doc.Nodes) != 4 {
		t.Errorf("got\n%s", doc.Marshal())
	}
}

func TestCopiesLandInFreeSpaceAndInView(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	d.UI.Clipboard = &uitest.Pasteboard{}
	d.Press(widget.Ctrl(glfw.KeyL))
	d.Model.Canvas.Select("jet")
	for _, key := range []glfw.Key{glfw.KeyD, glfw.KeyC, glfw.KeyV, glfw.KeyV, glfw.KeyA, glfw.KeyD} {
		before := d.Model.Canvas.Model()
		d.UI.Input.Move(d.Header("fall"))
		d.Press(widget.Ctrl(key))
		for _, box := range d.Model.Canvas.Model().Boxes {
			old, at := before.Box(box.ID), d.Model.Session.Document().Nodes[box.ID].At
			if old != nil && old.Rect != box.Rect || float32(at[1]) != box.Rect.Min.Y {
				t.Fatalf("%s pushed %s to %v", widget.Ctrl(key), box.ID, box.Rect)
			}
			if old == nil && len(d.Model.Canvas.Selection()) == 1 && !d.Model.Canvas.View.Visible().Contains(box.Rect.Center()) {
				t.Fatalf("%s put %s out of view", widget.Ctrl(key), box.ID)
			}
		}
	}
	if count := len(d.Model.Session.Document().Nodes); count != 14 {
		t.Errorf("there are %d nodes", count)
	}
}

func TestSoloIsForWhatIsDrawnAndSaysSo(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	d.Model.Canvas.Select("jet")
	d.Press(widget.Shift(glfw.KeyM))
	if d.Model.Session.History.Dirty() || !strings.Contains(d.Model.Notice.Text, "select a system") {
		t.Errorf("solo on an emitter says %q", d.Model.Notice.Text)
	}
	d.Model.Canvas.Select("jet", "look", "drops")
	for _, want := range []bool{true, false} {
		d.Press(widget.Shift(glfw.KeyM))
		if all := d.Model.Session.Document().Nodes; all["jet"].Solo || all["look"].Solo != want || all["drops"].Solo != want {
			t.Errorf("want solo %v in\n%s", want, d.Model.Session.Document().Marshal())
		}
	}
}

func TestABadClipboardIsRefusedWithAReason(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.SmallEffect)
	for text, want := range map[string]string{
		"": "holds no nodes", "a shopping list": "holds no nodes", `{"format": 1, "nodes": {}}`: "holds no nodes",
		`{"format": 1, "nodes": {"a": {"ty`: "cannot be read", `{"format": 1, "nodes": 7}`: "cannot be read",
	} {
		d.UI.Clipboard, d.Model.Notice = &uitest.Pasteboard{Held: text}, model.Notice{}
		d.Press(widget.Ctrl(glfw.KeyV))
		if d.Model.Session.History.Dirty() || !strings.Contains(d.Model.Notice.Text, want) {
			t.Errorf("pasting %q says %q", text, d.Model.Notice.Text)
		}
	}
}
