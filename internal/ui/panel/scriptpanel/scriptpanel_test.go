package scriptpanel_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/scriptpanel"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func driveScript(t *testing.T) *uitest.Driver {
	t.Helper()
	d := uitest.DriveNodes(t, `"jet": {"type": "emitter.point"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)
	d.Model.Canvas.Add(nodes.Lookup("script"), geom.Pt(0, 400), nil)
	d.Settle()
	d.Click(d.Script.Cell(0, 0, 1).Center())
	return d
}

func source(d *uitest.Driver) string {
	return d.Model.Session.Document().Nodes["script"].Inputs["source"].Text
}

// pauseTyping waits until what was typed has been applied.
func pauseTyping(d *uitest.Driver) {
	for d.Settle(); d.Script.Unapplied(); d.Settle() {
		<-d.Woken
	}
	d.Settle()
}

func TestTheTemplatesExampleWorks(t *testing.T) {
	d := driveScript(t)
	d.Click(d.Script.Cell(6, 8, 8).Center())
	d.Press(widget.Plain(glfw.KeyDelete), widget.Plain(glfw.KeyDelete))
	pauseTyping(d)
	d.Model.Clock.Step(60)
	d.Simulate()
	if d.Model.Problems().Fatal() || d.Viewport.Picture.Frame.Particles != 1001 {
		t.Errorf("%d particles and %v from\n%s", d.Viewport.Picture.Frame.Particles, d.Model.Problems(), source(d))
	}
}

func TestAnEndlessLoopIsMarkedAtItsLine(t *testing.T) {
	d := driveScript(t)
	template := source(d)
	d.Pace = scriptpanel.ApplyDelay / 2
	d.Press(widget.Ctrl(glfw.KeyA))
	d.Enter("def update(t, o, p):")
	d.Press(widget.Shift(glfw.KeyTab), widget.Plain(glfw.KeyTab))
	d.Enter("while True: x = 1 + 1 # 😀")
	if source(d) != template {
		t.Error("the text was applied in the middle of typing")
	}
	d.Pace = time.Second
	pauseTyping(d)
	if want := "def update(t, o, p):\n    while True: x = 1 + 1 # 😀\n    "; source(d) != want {
		t.Fatalf("the source is %q", source(d))
	}
	for line, want := range []bool{false, true, false} {
		row := d.Script.Cell(line, 0, 0)
		row.Min.X = d.Areas().Graph.Min.X
		if marked := d.Count(row, func(r, g, _ uint8) bool { return r > 200 && g < 130 }) > 0; marked != want {
			t.Errorf("line %d is marked: %v, for %v", line+1, marked, d.Model.Problems())
		}
	}
	d.Press(widget.Plain(glfw.KeyEscape), widget.Ctrl(glfw.KeyZ))
	if d.Script.Buffer().String() != template {
		t.Errorf("after undo the panel shows %q", d.Script.Buffer())
	}
}

func TestKeysGoToTheScriptAndLeavingItAppliesIt(t *testing.T) {
	d := driveScript(t)
	if at := d.Header("script"); at.Y > d.Script.Origin().Y-40 {
		t.Errorf("the panel covers its node, at %v", at)
	}
	template := source(d)
	d.UI.Clipboard = &uitest.Pasteboard{}
	d.Press(
		widget.Plain(glfw.KeyHome),
		widget.Shift(glfw.KeyDown),
		widget.Ctrl(glfw.KeyX),
		widget.Ctrl(glfw.KeyEnd),
		widget.Ctrl(glfw.KeyV),
		widget.Plain(glfw.KeyBackspace),
		widget.Plain(glfw.KeyG),
	)
	d.Click(d.Areas().Graph.Min.Shift(6, 6))
	first, rest, _ := strings.Cut(template, "\n")
	if source(d) != rest+first || !d.Viewport.GuideCommands()[0].Checked() || d.Script.Buffer() != nil {
		t.Errorf("the source is %q", source(d))
	}
}
