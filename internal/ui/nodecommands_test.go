package ui

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
)

func TestNodesAreRenamedCopiedGroupedAndKept(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	d := drive(t, Options{Document: documentOf(t, `"jet": {"type": "emitter.point"}, "drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)})
	d.clipboard = &pasteboard{}
	d.canvas.Select("jet")
	d.press(plain(glfw.KeyF2))
	d.enter("spout")
	d.expect("drops", "emitters", `[{"link": "spout"}]`)
	d.press(ctrl(glfw.KeyG))
	d.enter("spray")
	d.expect("drops", "emitters", `[{"link": "spray.spout"}]`)

	d.press(plain(glfw.KeyI))
	d.canvas.Select("spout")
	d.session.History.Do(effect.SetInput("spout", "rate", effect.NumberOf(7)))
	d.press(ctrlShift(glfw.KeyE))
	d.enter("rate")
	d.press(plain(glfw.KeyU))
	d.saveToLibrary()
	d.settle()
	d.enter("zest")
	d.press(plain(glfw.KeyTab))
	d.enter("zest")
	d.expect("zest", "of", `"spray"`)
	d.press(ctrl(glfw.KeyC), ctrl(glfw.KeyV), plain(glfw.KeyM), ctrlShift(glfw.KeyG))
	d.expect("spout", "rate", "7")
	if doc := d.session.Document(); !doc.Nodes["spout"].Muted || len(doc.Groups["spray"].Inputs) != 1 || len(doc.Nodes) != 4 {
		t.Errorf("got\n%s", doc.Marshal())
	}
}
