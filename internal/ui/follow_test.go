package ui

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/widget"
)

func TestFollowingTheCameraStartsFromTheParticlesOnShow(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"far": {"type": "value.formula", "inputs": {"formula": "1 + abs(observer.z)"}},
		"jet": {"type": "emitter.point", "inputs": {"rate": 60, "size": {"link": "far"}, "lifetime": 9}},
		"look": {"type": "render.billboard"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}`)})
	d.model.Clock.Step(30 - d.model.Clock.Frame)
	d.simulate()
	d.viewport.Camera.Position[2] = 4
	d.press(widget.Plain(glfw.KeyV))
	d.simulate()
	d.playTo(50, func() {})
	d.viewport.Camera.Position[2] = 9
	d.playTo(60, func() {})
	d.model.Clock.Step(0)
	d.simulate()
	bySize := map[float32]int{}
	for _, record := range d.viewport.Frame.Records {
		bySize[record.Size]++
	}
	if bySize[1] != 31 || bySize[5] != 20 || bySize[10] != 10 {
		t.Errorf("the particles by size are %v", bySize)
	}
}
