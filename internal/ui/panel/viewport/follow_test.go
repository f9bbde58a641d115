package viewport_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestFollowingTheCameraStartsFromTheParticlesOnShow(t *testing.T) {
	d := uitest.DriveNodes(t, `"far": {"type": "value.formula", "inputs": {"formula": "1 + abs(observer.z)"}},
		"jet": {"type": "emitter.point", "inputs": {"rate": 60, "size": {"link": "far"}, "lifetime": 9}},
		"look": {"type": "render.billboard"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}`)
	d.Model.Clock.Step(30 - d.Model.Clock.Frame)
	d.Simulate()
	d.Viewport.Camera().Position[2] = 4
	d.Press(widget.Plain(glfw.KeyV))
	d.Simulate()
	playTo(d, 50, func() {})
	d.Viewport.Camera().Position[2] = 9
	playTo(d, 60, func() {})
	d.Model.Clock.Step(0)
	d.Simulate()
	bySize := map[float32]int{}
	for _, record := range d.Viewport.Picture.Frame.Records {
		bySize[record.Size]++
	}
	if bySize[1] != 31 || bySize[5] != 20 || bySize[10] != 10 {
		t.Errorf("the particles by size are %v", bySize)
	}
}

func TestAStrayKeyRecordsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		doc *effect.Document
		key widget.Chord
	}{"a bare R": {uitest.DocumentOf(t, watchedJet), widget.Plain(glfw.KeyR)},
		"with no observer": {effect.New(), widget.Ctrl(glfw.KeyR)}} {
		t.Run(name, func(t *testing.T) {
			d := uitest.Drive(t, ui.Options{Document: c.doc})
			playing := d.Model.Clock.Playing
			d.Press(c.key)
			if d.Viewport.Recording() || d.Model.Clock.Playing != playing || d.Model.Session.Document() != c.doc {
				t.Error("it records")
			}
		})
	}
}
