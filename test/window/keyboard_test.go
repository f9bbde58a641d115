//go:build window

package window

import (
	"math"
	"os/exec"
	"testing"

	"mote/internal/ui/scene"
)

func setLayout(t *testing.T, layout string) {
	t.Helper()
	if out, err := exec.Command("setxkbmap", layout).CombinedOutput(); err != nil {
		t.Fatalf("setxkbmap %s: %v\n%s", layout, err, out)
	}
}

func TestTheInterfaceIsScaledInEveryLayout(t *testing.T) {
	t.Cleanup(func() { setLayout(t, "us") })
	u := newUser(t)
	u.write("jet.mote", jet(1))
	e := u.start("jet.mote")
	e.pause()
	// The graph starts under bars of a fixed height, so its top follows the scale.
	normal := e.find(scene.Graph).Min.Y
	for _, layout := range []string{"us", "de", "se", "fr", "ch"} {
		setLayout(t, layout)
		for _, step := range []struct {
			key   string
			scale float32
		}{{"plus", 1.1}, {"0", 1}, {"minus", 0.9}, {"KP_Insert", 1}, {"KP_Add", 1.1}, {"KP_Subtract", 1}} {
			e.press("ctrl+" + step.key)
			e.await("the scale after Ctrl+"+step.key+" in the layout "+layout, func(s scene.Scene) bool {
				return math.Abs(float64(s.Places[scene.Graph].Min.Y/normal-step.scale)) < 0.04
			})
		}
	}
}

func TestTheSignsGoFromKeyToKeyInEveryLayout(t *testing.T) {
	t.Cleanup(func() { setLayout(t, "us") })
	u := newUser(t)
	u.write("keyed.mote", `{"format": 1, "fps": 10, "nodes": {
		"keys": {"type": "value.keyframes", "inputs": {"keys": [[1, 0], [2, 1]]}},
		"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "keys"}}},
		"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}}`)
	e := u.start("keyed.mote")
	e.pause()
	e.press("End")
	for _, layout := range []string{"de", "se", "fr"} {
		setLayout(t, layout)
		e.press("comma", "comma")
		e.await("the first key in the layout "+layout, func(s scene.Scene) bool { return s.Frame == 10 })
		e.press("period")
		e.await("the second key in the layout "+layout, func(s scene.Scene) bool { return s.Frame == 20 })
	}
}
