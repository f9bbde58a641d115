package viewport_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/session"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

const watchedJet = `"near": {"type": "value.formula", "inputs": {"formula": "abs(observer.z) * 10"}},
	"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "near"}, "lifetime": 9}},
	"look": {"type": "render.billboard"},
	"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}`

// dragObserver takes the X arrow by its tip, and moves it by some metres in two goes.
func dragObserver(d *uitest.Driver, metres float64) {
	d.T.Helper()
	view, at := d.Viewport.GizmoView(d.Areas().Viewport), d.Model.Session.ObserverAt(d.Model.Clock.Seconds())
	for _, h := range d.Viewport.ObserverHandles() {
		if h.Shape == gizmo.Arrow && h.Axis == 0 {
			grip, _ := view.Ray(h.Outline[1]).OnLine(at, h.Direction)
			to, _ := view.Project(grip.Add(mgl64.Vec3{metres, 0, 0}))
			d.Stroke(widget.LeftButton, h.Outline[1], to.Shift(-9, 20), to)
			return
		}
	}
	d.T.Fatal("the observer has no X arrow")
}

func TestTheObserverIsDraggedInOneStep(t *testing.T) {
	opened := effect.SetParameter(session.Observer, effect.NumbersOf(0, 0.123456, 1)).Apply(uitest.DocumentOf(t, watchedJet))
	d := uitest.Drive(t, ui.Options{Document: opened})
	camera := *d.Viewport.Camera()
	dragObserver(d, -1.5)
	at := d.Model.Session.ObserverAt(0)
	if math.Abs(at[0]+1.5) > 0.03 || at[1] != 0.123456 || at[2] != 1 || *d.Viewport.Camera() != camera {
		t.Errorf("the observer is at %v, and the camera at %v", at, d.Viewport.Camera().Position)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != opened {
		t.Errorf("one step back is\n%s", d.Model.Session.Document().Marshal())
	}
}

func TestDraggingAKeyedObserverSetsAKey(t *testing.T) {
	keys := effect.KeysOf(effect.Key{Value: effect.NumbersOf(0, 0, 1)})
	d := uitest.Drive(t, ui.Options{Document: effect.SetParameterKeys(session.Observer, keys,
		"").Apply(uitest.DocumentOf(t, watchedJet))})
	d.Model.Clock.Seek(60)
	dragObserver(d, 1)
	if len(d.Model.Session.ObserverKeys()) != 2 || d.Model.Session.ObserverAt(0)[0] != 0 ||
		math.Abs(d.Model.Session.ObserverAt(1)[0]-1) > 0.03 ||
		d.Model.Clock.Playing {
		t.Errorf("the keys are %s", d.Model.Session.Document().Parameters[session.Observer].Keys)
	}
}

func TestTheObserverIsShownOnlyIfItIsRead(t *testing.T) {
	d := uitest.DriveNodes(t, `"s": {"type": "script"}`)
	if len(d.Viewport.ObserverHandles()) > 0 {
		t.Error("a script that ignores the observer shows it")
	}
	d.Model.Session.History.Do(
		effect.SetInput("s", "source", effect.TextOf("def update(t, player, p):\n  x = player[0]\n  return {}")),
	)
	d.Simulate()
	if d.Count(d.Areas().Viewport, func(r, g, b uint8) bool { return r == 0xff && g == 0xd7 && b == 0x6a }) < 100 {
		t.Error("a script that reads the observer does not show it")
	}
}

// playTo lets playback run, a frame at a time, and calls each before every frame.
func playTo(d *uitest.Driver, frame int, each func()) {
	for d.Tick(d.Time); d.Model.Clock.Frame < frame; {
		for d.Model.Player.Status().Pending {
			<-d.Woken
		}
		each()
		d.Time = d.Time.Add(time.Second/60 + time.Microsecond)
		d.Tick(d.Time)
		d.Update(d.Time, geom.Pt(uitest.ScreenWidth, uitest.ScreenHeight))
	}
}

func TestFollowingTheCameraIsLiveAndLeavesTheDocument(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) { followCamera(t, backend) })
	}
}

func followCamera(t *testing.T, backend string) {
	opened := uitest.DocumentOf(t, watchedJet)
	d := uitest.Drive(t, ui.Options{Document: opened, Backend: backend})
	d.Press(widget.Plain(glfw.KeyV))
	d.Simulate()
	if d.Model.Status.OnGPU != (backend == "gpu") {
		t.Fatalf("the preview is not on the %s: %s", backend, d.Model.Status.GPUFailure)
	}
	playTo(d, 30, func() {})
	d.Viewport.Camera().Position[2] = 80
	playTo(d, 60, func() {})
	d.Model.Clock.Step(0)
	d.Simulate()
	if got := d.Viewport.Picture.Frame.Particles; got < 439 || got > 442 || len(d.Model.Status.Cached) > 0 ||
		d.Model.Session.Document() != opened {
		t.Errorf("half a second each at 80 and 800 made %d particles, with %d stretches cached", got, len(d.Model.Status.Cached))
	}
	d.Press(widget.Plain(glfw.KeyV))
	d.Simulate()
	if d.Viewport.Picture.Frame.Particles != 0 {
		t.Errorf("%d particles outlast the preview", d.Viewport.Picture.Frame.Particles)
	}
}

func TestTheCameraIsRecordedAsFewKeysInOneStep(t *testing.T) {
	opened := uitest.DocumentOf(t, watchedJet)
	d := uitest.Drive(t, ui.Options{Document: opened})
	d.Press(widget.Ctrl(glfw.KeyR))
	path := []mgl64.Vec3{d.Viewport.Camera().Position}
	playTo(d, 60, func() {
		d.Viewport.Camera().Orbit(0.005, 0)
		path = append(path, d.Viewport.Camera().Position)
	})
	d.Press(widget.Ctrl(glfw.KeyR))
	if count := len(d.Model.Session.ObserverKeys()); count < 3 || count > 15 || d.Viewport.Follow.On() {
		t.Errorf("the arc is %d keys", count)
	}
	for frame, want := range path {
		if got := d.Model.Session.ObserverAt(float64(frame) / 60); got.Sub(want).Len() > 0.02 {
			t.Fatalf("on frame %d the observer is at %v, and the camera was at %v", frame, got, want)
		}
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != opened {
		t.Errorf("one step back is\n%s", d.Model.Session.Document().Marshal())
	}
}
