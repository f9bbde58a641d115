package viewport_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestASlowPictureIsThinnedUntilAllIsStill(t *testing.T) {
	d := uitest.DriveNodes(t, strings.Replace(uitest.Fountain, "500", "10000", 1))
	d.Press(widget.Plain(glfw.KeyEnd))
	d.Simulate()
	d.Viewport.Afford(viewport.FewestRecords)
	middle := d.Areas().Viewport.Center()
	d.Stroke(widget.LeftButton, middle, middle.Shift(20, 0))
	stride, thinned := d.Viewport.WantedStride(), d.Count(d.Areas().Viewport, uitest.IsGreen)
	if wait, timed := d.IdleFor(d.Time); stride != 2 || !timed || wait > viewport.IdleDelay {
		t.Fatalf("1 in %d after an orbit, and waking in %v (%v)", stride, wait, timed)
	}
	d.Settle()
	if full := d.Count(d.Areas().Viewport, uitest.IsGreen); d.Viewport.ShownStride() != 1 || full <= thinned {
		t.Errorf("1 in %d when still, with %d green pixels after %d", d.Viewport.ShownStride(), full, thinned)
	}
}

func TestAStillPictureThatWouldStallIsDrawnInFullOnlyOnRequest(t *testing.T) {
	d := uitest.DriveNodes(t, strings.Replace(uitest.Fountain, "500", "10000", 1))
	d.Viewport.Afford(1500)
	d.Press(widget.Plain(glfw.KeyEnd))
	d.Simulate()
	d.Settle()
	if d.Viewport.WantedStride() != 4 {
		t.Errorf("1 in %d of %d particles when still", d.Viewport.WantedStride(), d.Viewport.Picture.Frame.Particles)
	}
	d.Press(widget.Shift(glfw.KeyP))
	if d.Viewport.WantedStride() != 1 {
		t.Errorf("1 in %d on request", d.Viewport.WantedStride())
	}
}

func TestTheInterfaceGoesOnWhileAPictureIsDrawn(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	area := d.Areas().Viewport
	d.Viewport.HideGrid()
	d.Settle()
	green, view, frame := d.Count(d.Middle(), uitest.IsGreen), d.Viewport.GizmoView(area), d.Viewport.Picture.Frame.Number
	d.Viewport.Patience = time.Nanosecond
	release := sync.OnceFunc(d.Viewport.HoldThread())
	defer release()

	d.Stroke(widget.LeftButton, area.Center(), area.Center().Shift(90, 40))
	for _, later := range []int{7, 14, 21} {
		d.Model.Clock.Seek(frame + later)
		d.Simulate()
	}
	if d.Count(d.Middle(), uitest.IsGreen) != green || d.Viewport.Picture.Frame.Number != frame {
		t.Error("the picture or its frame changed while the next was being drawn")
	}
	if d.Viewport.GizmoView(area) != view || *d.Viewport.Camera() == view.Camera || !d.Viewport.HoldsPlayback() {
		t.Error("the camera did not move, or the handles or playback ran ahead of the picture")
	}

	release()
	pictures := map[uint64]bool{}
	d.Until("the newest picture", func() bool {
		d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
		pictures[d.Viewport.WantedSerial()] = true
		return !d.Viewport.Drawing() && d.Viewport.GizmoView(area) != view
	})
	if d.Viewport.Picture.Frame.Number != frame+21 || len(pictures) > 2 || d.Count(d.Middle(), uitest.IsGreen) == green {
		t.Errorf("it shows frame %d, by way of %d pictures", d.Viewport.Picture.Frame.Number, len(pictures))
	}
	d.Settle()
	if _, timed := d.IdleFor(d.Time); timed || d.Viewport.Drawing() {
		t.Error("the editor does not come to rest")
	}
}

func TestAQuickPictureIsShownWithTheInputThatLedToIt(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	area := d.Areas().Viewport
	d.Viewport.Patience = time.Hour
	before := d.Count(d.Middle(), uitest.IsGreen)
	d.Stroke(widget.RightButton, area.Center(), area.Center().Shift(150, 0))
	if d.Count(d.Middle(), uitest.IsGreen) == before || d.Viewport.Drawing() {
		t.Error("the picture is a frame behind the pointer")
	}
}

func TestAnEditIsMarkedUntilItsSlowPictureIsShown(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
	d.Viewport.Patience = time.Nanosecond
	release := d.Viewport.HoldThread()
	d.Model.Edit(effect.SetInput("jet", "rate", effect.NumberOf(900)))
	if d.Simulate(); !d.Viewport.Picture.IsOutdated() {
		t.Error("the picture from before the edit has no mark")
	}
	release()
	d.Until("the mark to go", func() bool {
		d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
		return !d.Viewport.Picture.Marked()
	})
}

func TestTheViewportSaysWhyItIsNotCurrent(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	expect := func(want string) {
		t.Helper()
		if got := d.Viewport.Note(); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("the note is %q, not %q", got, want)
		}
	}
	d.Press(widget.Plain(glfw.KeyEnd))
	d.Simulate()
	d.Model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(600)))
	for d.Settle(); d.Model.Player.Status().Pending; {
		<-d.Woken
	}
	d.Settle() // the one update that the player's call brings
	expect("")

	d.Model.Session.History.Do(effect.SetInput("jet", "burst", effect.NumberOf(2e9)))
	d.Simulate()
	expect("Showing the last version")

	d.Open(uitest.DocumentOf(t, `"jet": {"type": "emitter.piont"}`), "")
	d.Settle()
	expect("Nothing can play")
}
