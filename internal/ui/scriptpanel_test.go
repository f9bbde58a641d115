package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/scriptpanel"
	"mote/internal/ui/widget"
)

func driveScript(t *testing.T) *driver {
	t.Helper()
	d := drive(t, Options{Document: documentOf(t, `"jet": {"type": "emitter.point"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)})
	d.model.Canvas.Add(nodes.Lookup("script"), geom.Pt(0, 400), nil)
	d.settle()
	d.click(d.script.Cell(0, 0, 1).Center())
	return d
}

func (d *driver) source() string {
	return d.model.Session.Document().Nodes["script"].Inputs["source"].Text
}

// pauseTyping waits until what was typed has been applied.
func (d *driver) pauseTyping() {
	for d.settle(); d.script.Unapplied(); d.settle() {
		<-d.woken
	}
	d.settle()
}

func TestTheTemplatesExampleWorks(t *testing.T) {
	d := driveScript(t)
	d.click(d.script.Cell(6, 8, 8).Center())
	d.press(widget.Plain(glfw.KeyDelete), widget.Plain(glfw.KeyDelete))
	d.pauseTyping()
	d.model.Clock.Step(60)
	if d.simulate(); d.model.Problems().Fatal() || d.viewport.Frame.Particles != 1001 {
		t.Errorf("%d particles and %v from\n%s", d.viewport.Frame.Particles, d.model.Problems(), d.source())
	}
}

func TestAnEndlessLoopIsMarkedAtItsLine(t *testing.T) {
	d := driveScript(t)
	template := d.source()
	d.pace = scriptpanel.ApplyDelay / 2
	d.press(widget.Ctrl(glfw.KeyA))
	d.enter("def update(t, o, p):")
	d.press(widget.Shift(glfw.KeyTab), widget.Plain(glfw.KeyTab))
	if d.enter("while True: x = 1 + 1 # 😀"); d.source() != template {
		t.Error("the text was applied in the middle of typing")
	}
	d.pace = time.Second
	d.pauseTyping()
	if want := "def update(t, o, p):\n    while True: x = 1 + 1 # 😀\n    "; d.source() != want {
		t.Fatalf("the source is %q", d.source())
	}
	for line, want := range []bool{false, true, false} {
		row := d.script.Cell(line, 0, 0)
		row.Min.X = d.areas().graph.Min.X
		if marked := d.count(row, func(r, g, _ uint8) bool { return r > 200 && g < 130 }) > 0; marked != want {
			t.Errorf("line %d is marked: %v, for %v", line+1, marked, d.model.Problems())
		}
	}
	if d.press(widget.Plain(glfw.KeyEscape), widget.Ctrl(glfw.KeyZ)); d.script.Buffer.String() != template {
		t.Errorf("after undo the panel shows %q", d.script.Buffer)
	}
}

type pasteboard struct{ text string }

func (p *pasteboard) Text() (string, error) { return p.text, nil }
func (p *pasteboard) SetText(text string)   { p.text = text }

func TestKeysGoToTheScriptAndLeavingItAppliesIt(t *testing.T) {
	d := driveScript(t)
	if at := d.header("script"); at.Y > d.script.Origin.Y-40 {
		t.Errorf("the panel covers its node, at %v", at)
	}
	template := d.source()
	d.ui.Clipboard = &pasteboard{}
	d.press(
		widget.Plain(glfw.KeyHome),
		widget.Shift(glfw.KeyDown),
		widget.Ctrl(glfw.KeyX),
		widget.Ctrl(glfw.KeyEnd),
		widget.Ctrl(glfw.KeyV),
		widget.Plain(glfw.KeyBackspace),
		widget.Plain(glfw.KeyG),
	)
	d.click(d.areas().graph.Min.Shift(6, 6))
	first, rest, _ := strings.Cut(template, "\n")
	if d.source() != rest+first || !d.viewport.Options.Grid || d.script.Buffer != nil {
		t.Errorf("the source is %q", d.source())
	}
}
