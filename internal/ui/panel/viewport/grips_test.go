package viewport_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/gizmo"
	"mote/internal/ui/widget"
)

func TestEachLengthOfARoundEmitterHasAKnob(t *testing.T) {
	type knob struct {
		grip  int
		input string
		want  float64
	}
	for shape, knobs := range map[string][]knob{
		"cylinder": {{0, "radius", 1.25}, {2, "top_radius", 1.5}, {4, "height", 1.25}},
		"torus":    {{0, "radius", 1.25}, {2, "thickness", 0.5}},
	} {
		t.Run(shape, func(t *testing.T) {
			d := stage(t, onlyJet, `"jet": {"type": "emitter.`+shape+`"}`)
			d.Click(onScreen(d, mgl64.Vec3{}))
			d.Press(widget.Shift(glfw.KeyS))
			for _, k := range knobs {
				for _, h := range d.Viewport.Handles() {
					if h.Grip == k.grip {
						pull(d, h, 0.25)
					}
				}
				expectNear(d, "jet", k.input, k.want)
			}
		})
	}
}

func TestALinesEndMovesUnlessAWireDrivesIt(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.line", "inputs": {"from": {"link": "start"}}},
		"start": {"type": "value.formula", "inputs": {"formula": "vec(-2, 0, 0)"}}`)
	d.Click(onScreen(d, mgl64.Vec3{-1.5, 0, 0}))
	for _, h := range d.Viewport.Handles() {
		if h.Shape == gizmo.Bead && h.Axis == 0 {
			t.Error("the driven end has a handle")
		}
	}
	d.Click(handle(d, gizmo.Bead, 1).Outline[0])
	pull(d, handle(d, gizmo.Arrow, 1), 0.5)
	expectNear(d, "jet", "to", 1, 0.5, 0)
}
