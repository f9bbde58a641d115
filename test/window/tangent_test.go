//go:build window

package window

import (
	"testing"

	"mote/internal/effect"
	"mote/internal/ui/scene"
)

func TestATangentIsDragged(t *testing.T) {
	const level = "[[0, 5], [4, 5]]"
	u := newUser(t)
	u.write("a.mote", `{"format": 1, "duration": 4, "nodes": {"flow": {"type": "value.keyframes", "inputs": {"keys": `+level+`}}}}`)
	e := u.start("a.mote")
	e.pause()
	e.press("shift+c")
	plot := e.find(scene.Curves)
	e.drag(plot.Center().Shift(0, 30), plot.Min.Shift(2, 20)) // a box around the first key
	knob := e.find(scene.Tangent(0)).Center()
	e.drag(knob, knob.Shift(0, -10), knob.Shift(0, -30))
	e.await("a rising tangent", func(s scene.Scene) bool {
		keys, _ := effect.ReadKeys(documentIn(s).Nodes["flow"].Inputs["keys"])
		return len(keys) == 2 && len(keys[0].Shape.Out) == 1 && keys[0].Shape.Out[0] > 0
	})
	e.press("ctrl+z")
	e.awaitInput("flow", "keys", level)
}
