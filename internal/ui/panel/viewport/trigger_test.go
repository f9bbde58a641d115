package viewport_test

import (
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

const gun = `
	"gun": {"type": "emitter.pushed", "inputs": {"rate": 0, "speed": 20, "lifetime": 10}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.4, "color": [0, 1, 0, 1]}},
	"bullets": {"type": "system", "inputs": {"emitters": [{"link": "gun"}], "renderers": [{"link": "look"}]}},`

// shotsFired lets a quarter of a second pass for the effect, and counts its particles.
func shotsFired(d *uitest.Driver) int {
	d.T.Helper()
	d.Model.Clock.Step(15)
	d.Simulate()
	return d.Viewport.Picture.Frame.Particles
}

func pausedGun(t *testing.T, backend string) *uitest.Driver {
	t.Helper()
	d := uitest.Drive(t, ui.Options{Document: uitest.DocumentOf(t, gun), Backend: backend})
	d.Model.Clock.Step(5)
	d.Simulate()
	return d
}

func TestAClickFiresAtThePointerAndStartsPlayback(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d := pausedGun(t, backend)
			at := d.Areas().Viewport.Center().Shift(110, -70)
			d.Stroke(widget.LeftButton, at.Shift(1, 0), at) // a hand is never quite still
			if !d.Model.Clock.Playing {
				t.Error("playback did not start")
			}
			if shots := shotsFired(d); shots != 1 || d.Model.Status.Pushed != 1 || d.Model.Session.History.Dirty() ||
				d.Model.Status.OnGPU != (backend == "gpu") {
				t.Fatalf("%d particles of %d pushes, with %+v", shots, d.Model.Status.Pushed, d.Model.Status)
			}
			if green := d.Count(geom.Sized(at.Shift(-2, -2), 4, 4), uitest.IsGreen); green != 16 {
				t.Errorf("%d of the 16 pixels under the pointer are green", green)
			}
		})
	}
}

func TestOnlyAPlainClickInTheViewportFires(t *testing.T) {
	d := pausedGun(t, "cpu")
	middle := d.Areas().Viewport.Center()
	d.Stroke(widget.LeftButton, middle, middle.Shift(40, 0), middle)
	d.Stroke(widget.RightButton, middle)
	clickBackend(d, "CPU")
	d.Click(d.Header("gun"))
	d.Click(d.Field("gun", "speed", ""))
	d.Press(widget.Plain(viewport.FireKey), widget.Plain(glfw.KeyEscape))
	if playing, shots := d.Model.Clock.Playing, shotsFired(d); playing || shots != 0 {
		t.Errorf("%d shots, and playing: %v", shots, playing)
	}
}

func TestAHeldKeyFiresAtItsOwnPace(t *testing.T) {
	d := pausedGun(t, "cpu")
	for range 7 { // the press, and the desktop's repeats
		d.UI.Input.Key(viewport.FireKey, true, 0)
		d.Time = d.Time.Add(viewport.ShotInterval / 2)
		d.Update(d.Time, d.UI.Size)
	}
	if wait, timed := d.IdleFor(d.Time); !timed || wait > viewport.ShotInterval {
		t.Errorf("the next shot is in %v (%v)", wait, timed)
	}
	d.UI.Input.Key(viewport.FireKey, false, 0)
	d.Time = d.Time.Add(time.Millisecond)
	d.Update(d.Time, d.UI.Size)
	if shots := shotsFired(d); shots != 4 {
		t.Errorf("%d shots in three intervals, want 4", shots)
	}
}

func TestAShotAtTheEndIsKeptAsPlaybackStartsAgain(t *testing.T) {
	d := pausedGun(t, "cpu")
	d.Press(widget.Plain(glfw.KeyEnd))
	d.Simulate()
	d.Press(widget.Plain(viewport.FireKey))
	if shots := shotsFired(d); shots != 1 || d.Viewport.Picture.Frame.Number != 15 {
		t.Errorf("%d shots at frame %d", shots, d.Viewport.Picture.Frame.Number)
	}
}

func TestAnEffectThatTakesNoPushesIgnoresTheTrigger(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	d.Click(d.Areas().Viewport.Center())
	d.Press(widget.Plain(viewport.FireKey))
	if d.Model.Clock.Playing {
		t.Error("playback started")
	}
}
