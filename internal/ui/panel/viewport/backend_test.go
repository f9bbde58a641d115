package viewport_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/sim/gpu"
	"mote/internal/timeline"
	"mote/internal/ui"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func clickBackend(d *uitest.Driver, name string) {
	d.T.Helper()
	area := viewport.BackendSwitchArea(d.Areas().Viewport)
	d.Click(area.Center().Shift(map[string]float32{"CPU": -20, "GPU": 20}[name], 0))
	d.Simulate()
}

func expectFountain(d *uitest.Driver, onGPU bool, green int) {
	d.T.Helper()
	frame, got := d.Viewport.Picture.Frame, d.Count(d.Areas().Viewport, uitest.IsGreen)
	// A frame read from the cache has its records on the CPU, whichever back end simulated it.
	var whole timeaxis.View
	var cached timeaxis.Profile
	whole.SetLast(d.Model.Clock.Last())
	cached.Update(d.Model.Status.Cached, whole.Across(0, 100))
	fromCache := frame.Device.Buffer == 0 && cached.Count(30) == frame.Particles
	if d.Model.Status.OnGPU != onGPU || (frame.Device.Buffer != 0) != onGPU && !fromCache ||
		strings.Contains(d.Viewport.StepCaption(), "the GPU") != onGPU {
		d.T.Fatalf("want the GPU: %v; the caption is %q and the status %+v", onGPU, d.Viewport.StepCaption(), d.Model.Status)
	}
	if frame.Number != 30 || math.Abs(float64(got-green)) > 2 || d.Viewport.Note() != "" {
		d.T.Fatalf("frame %d has %d green pixels, not %d, and the note %q", frame.Number, got, green, d.Viewport.Note())
	}
}

func TestOneClickSwitchesTheBackendAndKeepsThePicture(t *testing.T) {
	d, green := uitest.PausedFountain(t, "cpu")
	camera := *d.Viewport.Camera()
	clickBackend(d, "GPU")
	expectFountain(d, true, green)
	clickBackend(d, "CPU")
	expectFountain(d, false, green)
	if d.Model.Session.History.Dirty() || *d.Viewport.Camera() != camera {
		t.Error("the switch changed the document or the view")
	}
}

func TestTheChosenBackendOutlivesTheDocument(t *testing.T) {
	d, green := uitest.PausedFountain(t, "gpu")
	d.Open(uitest.FineFountain(t), "")
	d.Model.Clock.Step(30)
	d.Simulate()
	expectFountain(d, true, green)
}

func TestAGPUThatCannotComputeSaysWhyWhenClicked(t *testing.T) {
	d, green := uitest.PausedFountain(t, "cpu")
	d.Viewport.Host().NoCompute = func() error { return errors.New("it needs OpenGL 4.3") }
	clickBackend(d, "GPU")
	expectFountain(d, false, green)
	if note := d.Viewport.BackendNote(); d.Viewport.GPUChosen() || !strings.Contains(note, "4.3") {
		t.Errorf("the note is %q", note)
	}
}

func TestAFrameThatTheGPUCannotDrawIsMadeAgainOnTheCPU(t *testing.T) {
	d, green := uitest.PausedFountain(t, "gpu")
	// Only a frame that is not cached stays on the GPU.
	stepping, err := d.Window.Share()
	compiling, err2 := d.Window.Share()
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	d.Model.Player.Close()
	d.Viewport.ForgetPlayer()
	d.Model.Player = timeline.NewPlayer(timeline.Options{Uncached: true, OnFrame: d.Model.Wake,
		GPU: gpu.Opener(stepping, compiling)})
	t.Cleanup(func() {
		d.Model.Player.Close()
		d.Model.Player = nil
		stepping.Close()
		compiling.Close()
	})
	d.Model.Player.UseGPU(true)
	d.Model.Player.SetEffect(d.Model.Session.Effect)
	d.Model.Player.Seek(30)
	d.Simulate()
	tooMany := *d.Viewport.Picture.Frame
	tooMany.Device.Most = math.MaxInt32
	d.Viewport.Picture.Frame = &tooMany
	d.Viewport.ForgetShown()
	d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
	d.Simulate()
	d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
	d.Settle()
	if note := d.Viewport.BackendNote(); !strings.Contains(note, "storage block") {
		t.Errorf("the note is %q", note)
	}
	expectFountain(d, false, green)
}

func TestALostContextIsReplacedAndTheWorkKept(t *testing.T) {
	d, green := uitest.PausedFountain(t, "gpu")
	d.Model.Session.History.Do(effect.SetInput("jet", "lifetime", effect.NumberOf(3)))
	d.Simulate()
	edited := d.Model.Session.Document()
	d.UI.Input.Move(d.Areas().Viewport.Center())
	d.UI.Input.Button(widget.LeftButton, true, 0) // its release goes with the window
	d.Settle()

	glfw.DetachCurrentContext() // GL then ignores every call, as it does after a reset
	d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
	if !d.ContextLost() {
		t.Fatal("the loss went unnoticed")
	}
	var err error
	d.Window, err = d.RecoverFromReset(d.Window)
	if err != nil {
		t.Fatal(err)
	}
	d.UI.Input.Move(geom.Pt(50, 300))
	d.Simulate()
	expectFountain(d, false, green)
	if note := d.Viewport.BackendNote(); !strings.Contains(note, "was reset") || d.Model.Session.Document() != edited ||
		!d.Model.Session.History.Dirty() {
		t.Errorf("the note is %q, and the document\n%s", note, d.Model.Session.Document().Marshal())
	}
	clickBackend(d, "GPU")
	expectFountain(d, true, green)
}

func TestTheViewportsStepTimeIsThatOfTheStatistics(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	history := d.Model.Session.History
	for _, change := range []func(){func() { history.Do(effect.SetSeed(5)) }, func() { history.Undo() }} {
		change()
		d.Simulate()
		took := func() string {
			return format.StepTime(int64(d.Model.Player.Statistics(d.Viewport.Picture.Frame)[0].StepTime)) + " a step on the CPU"
		}
		// The cache may be filling this very span meanwhile.
		if before, got, after := took(), d.Viewport.StepCaption(), took(); got != before && got != after {
			t.Errorf("the viewport says %q, and the statistics %q", got, after)
		}
	}
}

func TestTheInterfaceIsPaintedBeforeTheFirstPicture(t *testing.T) {
	d := uitest.Drive(t, ui.Options{Document: uitest.FineFountain(t)})
	d.SkipFirstPicture()
	d.Settle()
	text := d.Count(d.Areas().Inspector, func(r, _, _ uint8) bool { return r > 150 })
	if text < 100 || d.Viewport.ShownScale() != 0 || d.UI.RedrawAt.IsZero() {
		t.Errorf(
			"the first paint has %d pixels of text, drew the picture at scale %v, and is followed at %v",
			text,
			d.Viewport.ShownScale(),
			d.UI.RedrawAt,
		)
	}
	d.Model.Clock.Step(30)
	d.Simulate()
	if d.Count(d.Areas().Viewport, uitest.IsGreen) < 200 {
		t.Error("the picture never came")
	}
}
