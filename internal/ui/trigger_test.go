package ui

import (
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget"
)

const gun = `
	"gun": {"type": "emitter.pushed", "inputs": {"rate": 0, "speed": 20, "lifetime": 10}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.4, "color": [0, 1, 0, 1]}},
	"bullets": {"type": "system", "inputs": {"emitters": [{"link": "gun"}], "renderers": [{"link": "look"}]}},`

// shotsFired lets a quarter of a second pass for the effect, and counts its particles.
func (d *driver) shotsFired() int {
	d.t.Helper()
	d.model.Clock.Step(15)
	d.simulate()
	return d.viewport.Frame.Particles
}

func pausedGun(t *testing.T, backend string) *driver {
	t.Helper()
	d := drive(t, Options{Document: documentOf(t, gun), Backend: backend})
	d.model.Clock.Step(5)
	d.simulate()
	return d
}

func TestAClickFiresAtThePointerAndStartsPlayback(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d := pausedGun(t, backend)
			at := d.areas().viewport.Center().Shift(110, -70)
			d.stroke(widget.LeftButton, at.Shift(1, 0), at) // a hand is never quite still
			if !d.model.Clock.Playing {
				t.Error("playback did not start")
			}
			if shots := d.shotsFired(); shots != 1 || d.model.Status.Pushed != 1 || d.model.Session.History.Dirty() ||
				d.model.Status.OnGPU != (backend == "gpu") {
				t.Fatalf("%d particles of %d pushes, with %+v", shots, d.model.Status.Pushed, d.model.Status)
			}
			if green := d.count(geom.Sized(at.Shift(-2, -2), 4, 4), isGreen); green != 16 {
				t.Errorf("%d of the 16 pixels under the pointer are green", green)
			}
		})
	}
}

func TestOnlyAPlainClickInTheViewportFires(t *testing.T) {
	d := pausedGun(t, "cpu")
	middle := d.areas().viewport.Center()
	d.stroke(widget.LeftButton, middle, middle.Shift(40, 0), middle)
	d.stroke(widget.RightButton, middle)
	d.clickBackend("CPU")
	d.click(d.header("gun"))
	d.click(d.field("gun", "speed", ""))
	d.press(widget.Plain(viewport.FireKey), widget.Plain(glfw.KeyEscape))
	if playing, shots := d.model.Clock.Playing, d.shotsFired(); playing || shots != 0 {
		t.Errorf("%d shots, and playing: %v", shots, playing)
	}
}

func TestAHeldKeyFiresAtItsOwnPace(t *testing.T) {
	d := pausedGun(t, "cpu")
	for range 7 { // the press, and the desktop's repeats
		d.ui.Input.Key(viewport.FireKey, true, 0)
		d.time = d.time.Add(viewport.ShotInterval / 2)
		d.update(d.time, d.ui.Size)
	}
	if wait, timed := d.idleFor(d.time); !timed || wait > viewport.ShotInterval {
		t.Errorf("the next shot is in %v (%v)", wait, timed)
	}
	d.ui.Input.Key(viewport.FireKey, false, 0)
	d.time = d.time.Add(time.Millisecond)
	d.update(d.time, d.ui.Size)
	if shots := d.shotsFired(); shots != 4 {
		t.Errorf("%d shots in three intervals, want 4", shots)
	}
}

func TestAShotAtTheEndIsKeptAsPlaybackStartsAgain(t *testing.T) {
	d := pausedGun(t, "cpu")
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.press(widget.Plain(viewport.FireKey))
	if shots := d.shotsFired(); shots != 1 || d.viewport.Frame.Number != 15 {
		t.Errorf("%d shots at frame %d", shots, d.viewport.Frame.Number)
	}
}

func TestAnEffectThatTakesNoPushesIgnoresTheTrigger(t *testing.T) {
	d, _ := pausedFountain(t, "cpu")
	d.click(d.areas().viewport.Center())
	if d.press(widget.Plain(viewport.FireKey)); d.model.Clock.Playing {
		t.Error("playback started")
	}
}
