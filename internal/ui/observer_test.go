package ui

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
)

const watchedJet = `"near": {"type": "value.formula", "inputs": {"formula": "abs(observer.z) * 10"}},
	"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "near"}, "lifetime": 9}},
	"look": {"type": "render.billboard"},
	"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}`

// dragObserver takes the X arrow by its tip, and moves it by some metres in two goes.
func (d *driver) dragObserver(metres float64) {
	d.t.Helper()
	view, at := d.viewport.GizmoView(d.areas().viewport), d.model.Session.ObserverAt(d.model.Clock.Seconds())
	for _, h := range d.viewport.Observer.Handles {
		if h.Shape == gizmo.Arrow && h.Axis == 0 {
			grip, _ := view.Ray(h.Outline[1]).OnLine(at, h.Direction)
			to, _ := view.Project(grip.Add(mgl64.Vec3{metres, 0, 0}))
			d.stroke(widget.LeftButton, h.Outline[1], to.Shift(-9, 20), to)
			return
		}
	}
	d.t.Fatal("the observer has no X arrow")
}

func TestTheObserverIsDraggedInOneStep(t *testing.T) {
	opened := effect.SetParameter(session.Observer, effect.NumbersOf(0, 0.123456, 1)).Apply(documentOf(t, watchedJet))
	d := drive(t, Options{Document: opened})
	camera := d.viewport.Camera
	d.dragObserver(-1.5)
	if at := d.model.Session.ObserverAt(
		0,
	); math.Abs(at[0]+1.5) > 0.03 || at[1] != 0.123456 || at[2] != 1 ||
		d.viewport.Camera != camera {
		t.Errorf("the observer is at %v, and the camera at %v", at, d.viewport.Camera.Position)
	}
	if d.press(widget.Ctrl(glfw.KeyZ)); d.model.Session.Document() != opened {
		t.Errorf("one step back is\n%s", d.model.Session.Document().Marshal())
	}
}

func TestDraggingAKeyedObserverSetsAKey(t *testing.T) {
	keys := effect.KeysOf(effect.Key{Value: effect.NumbersOf(0, 0, 1)})
	d := drive(t, Options{Document: effect.SetParameterKeys(session.Observer, keys, "").Apply(documentOf(t, watchedJet))})
	d.model.Clock.Seek(60)
	d.dragObserver(1)
	if len(d.model.Session.ObserverKeys()) != 2 || d.model.Session.ObserverAt(0)[0] != 0 ||
		math.Abs(d.model.Session.ObserverAt(1)[0]-1) > 0.03 ||
		d.model.Clock.Playing {
		t.Errorf("the keys are %s", d.model.Session.Document().Parameters[session.Observer].Keys)
	}
}

func TestTheObserverIsShownOnlyIfItIsRead(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"s": {"type": "script"}`)})
	if len(d.viewport.Observer.Handles) > 0 {
		t.Error("a script that ignores the observer shows it")
	}
	d.model.Session.History.Do(
		effect.SetInput("s", "source", effect.TextOf("def update(t, player, p):\n  x = player[0]\n  return {}")),
	)
	d.simulate()
	if d.count(d.areas().viewport, func(r, g, b uint8) bool { return r == 0xff && g == 0xd7 && b == 0x6a }) < 100 {
		t.Error("a script that reads the observer does not show it")
	}
}

// playTo lets playback run, a frame at a time, and calls each before every frame.
func (d *driver) playTo(frame int, each func()) {
	for d.tick(d.time); d.model.Clock.Frame < frame; {
		for d.model.Player.Status().Pending {
			<-d.woken
		}
		each()
		d.time = d.time.Add(time.Second/60 + time.Microsecond)
		d.tick(d.time)
		d.update(d.time, geom.Pt(screenWidth, screenHeight))
	}
}

func TestFollowingTheCameraIsLiveAndLeavesTheDocument(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) { followCamera(t, backend) })
	}
}

func followCamera(t *testing.T, backend string) {
	opened := documentOf(t, watchedJet)
	d := drive(t, Options{Document: opened, Backend: backend})
	d.press(widget.Plain(glfw.KeyV))
	if d.simulate(); d.model.Status.OnGPU != (backend == "gpu") {
		t.Fatalf("the preview is not on the %s: %s", backend, d.model.Status.GPUFailure)
	}
	d.playTo(30, func() {})
	d.viewport.Camera.Position[2] = 80
	d.playTo(60, func() {})
	d.model.Clock.Step(0)
	d.simulate()
	if got := d.viewport.Frame.Particles; got < 439 || got > 442 || len(d.model.Status.Cached) > 0 ||
		d.model.Session.Document() != opened {
		t.Errorf("half a second each at 80 and 800 made %d particles, with %d stretches cached", got, len(d.model.Status.Cached))
	}
	d.press(widget.Plain(glfw.KeyV))
	if d.simulate(); d.viewport.Frame.Particles != 0 {
		t.Errorf("%d particles outlast the preview", d.viewport.Frame.Particles)
	}
}

func TestTheCameraIsRecordedAsFewKeysInOneStep(t *testing.T) {
	opened := documentOf(t, watchedJet)
	d := drive(t, Options{Document: opened})
	d.press(widget.Ctrl(glfw.KeyR))
	path := []mgl64.Vec3{d.viewport.Camera.Position}
	d.playTo(60, func() {
		d.viewport.Camera.Orbit(0.005, 0)
		path = append(path, d.viewport.Camera.Position)
	})
	d.press(widget.Ctrl(glfw.KeyR))
	if count := len(d.model.Session.ObserverKeys()); count < 3 || count > 15 || d.viewport.Follow.On {
		t.Errorf("the arc is %d keys", count)
	}
	for frame, want := range path {
		if got := d.model.Session.ObserverAt(float64(frame) / 60); got.Sub(want).Len() > 0.02 {
			t.Fatalf("on frame %d the observer is at %v, and the camera was at %v", frame, got, want)
		}
	}
	if d.press(widget.Ctrl(glfw.KeyZ)); d.model.Session.Document() != opened {
		t.Errorf("one step back is\n%s", d.model.Session.Document().Marshal())
	}
}
