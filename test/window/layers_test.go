//go:build window

package window

import (
	"testing"

	"mote/internal/ui/scene"
)

func TestALayerIsShiftedWithItsKeys(t *testing.T) {
	u := newUser(t)
	u.write("a.mote", `{"format": 1, "fps": 10, "nodes": {
		"swell": {"type": "value.keyframes", "inputs": {"keys": [[1, 10], [2, 50]]}},
		"jet": {"type": "emitter.point", "inputs": {"start": 1, "stop": 2, "rate": {"link": "swell"}}},
		"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}}`)
	e := u.start("a.mote")
	e.pause()
	bar := e.find(scene.Bar("jet"))
	from, second := bar.Center(), bar.Width()
	e.drag(from, from.Shift(second, 0), from.Shift(1.5*second, 0))
	e.awaitInput("jet", "start", "2.5")
	e.awaitInput("jet", "stop", "3.5")
	e.awaitInput("swell", "keys", "[[2.5, 10], [3.5, 50]]")
	e.press("ctrl+z")
	expectSame(t, e.awaitInput("jet", "start", "1"), u.load("a.mote"))
}
