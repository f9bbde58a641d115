package ui

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/glutil"
	"mote/internal/sim/gpu"
	"mote/internal/timeline"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget"
)

func TestTheBackendFollowsTheFlagAndTheDriver(t *testing.T) {
	card := glutil.Info{Major: 4, Minor: 6, Renderer: "NVIDIA GeForce RTX 3060/PCIe/SSE2"}
	software := glutil.Info{Major: 4, Minor: 5, Renderer: "llvmpipe (LLVM 15.0.6, 256 bits)", Software: true}
	old := glutil.Info{Major: 4, Minor: 1, Renderer: "Apple M1"}
	for _, c := range []struct {
		asked  string
		info   glutil.Info
		gpu    bool
		reason string
	}{
		{"", card, true, ""},
		{"cpu", card, false, ""},
		{"", software, false, "llvmpipe is a software renderer"},
		{"gpu", software, true, ""},
		{"", old, false, "4.3"},
		{"gpu", old, false, "4.3"},
	} {
		got, err := viewport.ChooseBackend(c.asked, c.info, gpu.Unavailable(c.info))
		if err != nil || got.GPU != c.gpu || !strings.Contains(got.Reason.Text, c.reason) ||
			(got.Reason.Text == "") != (c.reason == "") {
			t.Errorf("%q with %v gives %+v, %v", c.asked, c.info, got, err)
		}
	}
	if _, err := viewport.ChooseBackend("tpu", card, nil); err == nil || !strings.Contains(err.Error(), "tpu") {
		t.Errorf("an unknown back end gives %v", err)
	}
}

func (d *driver) clickBackend(name string) {
	d.t.Helper()
	area := viewport.BackendSwitchArea(d.areas().viewport)
	d.click(area.Center().Shift(map[string]float32{"CPU": -20, "GPU": 20}[name], 0))
	d.simulate()
}

// fineFountain is cached so closely that a frame covers the same pixels whether it was read or simulated.
func fineFountain(t *testing.T) *effect.Document {
	t.Helper()
	return effect.SetCache(effect.Cache{Tolerance: 1e-6, MaxGap: 16}).Apply(documentOf(t, fountain))
}

// pausedFountain shows frame 30, and returns how many of the viewport's pixels are green.
func pausedFountain(t *testing.T, backend string) (*driver, int) {
	t.Helper()
	d := drive(t, Options{Document: fineFountain(t), Backend: backend})
	d.model.Clock.Step(30)
	d.simulate()
	green := d.count(d.areas().viewport, isGreen)
	if green < 200 {
		t.Fatalf("only %d green pixels", green)
	}
	return d, green
}

func (d *driver) expectFountain(onGPU bool, green int) {
	d.t.Helper()
	frame, got := d.viewport.Frame, d.count(d.areas().viewport, isGreen)
	// A frame read from the cache has its records on the CPU, whichever back end simulated it.
	fromCache := frame.Device.Buffer == 0 && d.timeline.Profile.Count(30) == frame.Particles
	if d.model.Status.OnGPU != onGPU || (frame.Device.Buffer != 0) != onGPU && !fromCache ||
		strings.Contains(d.viewport.StepCaption(), "the GPU") != onGPU {
		d.t.Fatalf("want the GPU: %v; the caption is %q and the status %+v", onGPU, d.viewport.StepCaption(), d.model.Status)
	}
	if frame.Number != 30 || math.Abs(float64(got-green)) > 2 || d.viewport.Note.Text != "" {
		d.t.Fatalf("frame %d has %d green pixels, not %d, and the note %q", frame.Number, got, green, d.viewport.Note.Text)
	}
}

func TestOneClickSwitchesTheBackendAndKeepsThePicture(t *testing.T) {
	d, green := pausedFountain(t, "cpu")
	camera := d.viewport.Camera
	d.clickBackend("GPU")
	d.expectFountain(true, green)
	d.clickBackend("CPU")
	d.expectFountain(false, green)
	if d.model.Session.History.Dirty() || d.viewport.Camera != camera {
		t.Error("the switch changed the document or the view")
	}
}

func TestTheChosenBackendOutlivesTheDocument(t *testing.T) {
	d, green := pausedFountain(t, "gpu")
	d.open(fineFountain(t), "")
	d.model.Clock.Step(30)
	d.simulate()
	d.expectFountain(true, green)
}

func TestAGPUThatCannotComputeSaysWhyWhenClicked(t *testing.T) {
	d, green := pausedFountain(t, "cpu")
	d.graphics.noCompute = errors.New("it needs OpenGL 4.3")
	d.clickBackend("GPU")
	d.expectFountain(false, green)
	if note := d.viewport.BackendNote().Text; d.viewport.GpuChosen() || !strings.Contains(note, "4.3") {
		t.Errorf("the note is %q", note)
	}
}

func TestAFrameThatTheGPUCannotDrawIsMadeAgainOnTheCPU(t *testing.T) {
	d, green := pausedFountain(t, "gpu")
	// Only a frame that is not cached stays on the GPU.
	d.stopPlayer()
	d.model.Player = timeline.NewPlayer(timeline.Options{Uncached: true, OnFrame: d.model.Wake, GPU: d.graphics.simulator})
	d.model.Player.UseGPU(true)
	d.model.Player.SetEffect(d.model.Session.Effect)
	d.seek()
	d.simulate()
	tooMany := *d.viewport.Frame
	tooMany.Device.Most = math.MaxInt32
	d.viewport.Frame, d.viewport.Shown = &tooMany, viewport.Picture{}
	d.draw(screenWidth, screenHeight)
	d.simulate()
	d.draw(screenWidth, screenHeight)
	d.settle()
	if note := d.viewport.BackendNote().Text; !strings.Contains(note, "storage block") {
		t.Errorf("the note is %q", note)
	}
	d.expectFountain(false, green)
}

func TestALostContextIsReplacedAndTheWorkKept(t *testing.T) {
	d, green := pausedFountain(t, "gpu")
	d.model.Session.History.Do(effect.SetInput("jet", "lifetime", effect.NumberOf(3)))
	d.simulate()
	edited := d.model.Session.Document()
	d.ui.Input.Move(d.areas().viewport.Center())
	d.ui.Input.Button(widget.LeftButton, true, 0) // its release goes with the window
	d.settle()

	glfw.DetachCurrentContext() // GL then ignores every call, as it does after a reset
	if d.draw(screenWidth, screenHeight); !d.contextLost {
		t.Fatal("the loss went unnoticed")
	}
	var err error
	if d.window, err = d.recoverFromReset(d.window); err != nil {
		t.Fatal(err)
	}
	d.ui.Input.Move(geom.Pt(50, 300))
	d.simulate()
	d.expectFountain(false, green)
	if note := d.viewport.BackendNote().Text; !strings.Contains(note, "was reset") || d.model.Session.Document() != edited ||
		!d.model.Session.History.Dirty() {
		t.Errorf("the note is %q, and the document\n%s", note, d.model.Session.Document().Marshal())
	}
	d.clickBackend("GPU")
	d.expectFountain(true, green)
}

func TestUnsavedWorkIsRescuedWhenNoWindowIsLeft(t *testing.T) {
	d, folder := drive(t, Options{Document: documentOf(t, fountain)}), t.TempDir()
	t.Setenv("TMPDIR", folder)
	if err := d.rescueDocument(); err != nil {
		t.Errorf("with nothing to lose: %v", err)
	}
	d.model.Session.History.Do(effect.SetSeed(7))
	message := d.rescueDocument()
	files, err := os.ReadDir(folder)
	if err != nil || len(files) != 1 || message == nil {
		t.Fatalf("%v, %v, %v", files, err, message)
	}
	path := filepath.Join(folder, files[0].Name())
	if saved, err := effect.Load(
		path,
	); err != nil || !saved.Equal(d.model.Session.Document()) ||
		!strings.Contains(message.Error(), path) {
		t.Errorf("%v, with the message %q", err, message)
	}
}

func TestTheViewportsStepTimeIsThatOfTheStatistics(t *testing.T) {
	d, _ := pausedFountain(t, "cpu")
	for _, change := range []func(){func() { d.model.Session.History.Do(effect.SetSeed(5)) }, func() { d.model.Session.History.Undo() }} {
		change()
		d.simulate()
		took := func() string {
			return format.StepTime(int64(d.model.Player.Statistics(d.viewport.Frame)[0].StepTime)) + " a step on the CPU"
		}
		// The cache may be filling this very span meanwhile.
		if before, got, after := took(), d.viewport.StepCaption(), took(); got != before && got != after {
			t.Errorf("the viewport says %q, and the statistics %q", got, after)
		}
	}
}

func TestTheInterfaceIsPaintedBeforeTheFirstPicture(t *testing.T) {
	d := drive(t, Options{Document: fineFountain(t)})
	d.viewport.Starting = true
	d.settle()
	if text := d.count(
		d.areas().inspector,
		func(r, _, _ uint8) bool { return r > 150 },
	); text < 100 || d.viewport.Scale != 0 ||
		d.ui.RedrawAt.IsZero() {
		t.Errorf(
			"the first paint has %d pixels of text, drew the picture at scale %v, and is followed at %v",
			text,
			d.viewport.Scale,
			d.ui.RedrawAt,
		)
	}
	d.model.Clock.Step(30)
	if d.simulate(); d.count(d.areas().viewport, isGreen) < 200 {
		t.Error("the picture never came")
	}
}
