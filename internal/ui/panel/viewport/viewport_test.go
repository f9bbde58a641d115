package viewport_test

import (
	"strings"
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

func TestInputComesBeforeANewerFrame(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.Press(widget.Plain(glfw.KeyEnd))
	d.Simulate()
	d.Viewport.RestUntil(d.Time.Add(time.Hour))
	planned := d.Viewport.Wanted()
	d.Model.Clock.Step(-1)
	for d.Viewport.Host().SyncPlayer(); d.Model.Player.Status().Pending; {
		<-d.Woken
	}
	d.UI.LastInput = d.Time
	d.Update(d.Time, d.UI.Size)
	if d.Viewport.Wanted() != planned {
		t.Error("a new frame is drawn in the time left for input")
	}
	d.Settle()
	if d.Viewport.WantedSerial() != d.Viewport.Picture.Frame.Serial || d.Viewport.Picture.Frame.Number != 299 {
		t.Error("the new frame is not drawn once the input stops")
	}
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
