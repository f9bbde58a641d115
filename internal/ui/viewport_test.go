package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget"
)

func TestASlowPictureIsThinnedUntilAllIsStill(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, strings.Replace(fountain, "500", "10000", 1))})
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.viewport.Budget.Affordable = viewport.FewestRecords
	middle := d.areas().viewport.Center()
	d.stroke(widget.LeftButton, middle, middle.Shift(20, 0))
	stride, thinned := d.viewport.Wanted.Stride, d.count(d.areas().viewport, isGreen)
	if wait, timed := d.idleFor(d.time); stride != 2 || !timed || wait > viewport.IdleDelay {
		t.Fatalf("1 in %d after an orbit, and waking in %v (%v)", stride, wait, timed)
	}
	d.settle()
	if full := d.count(d.areas().viewport, isGreen); d.viewport.Shown.Stride != 1 || full <= thinned {
		t.Errorf("1 in %d when still, with %d green pixels after %d", d.viewport.Shown.Stride, full, thinned)
	}
}

func TestAStillPictureThatWouldStallIsDrawnInFullOnlyOnRequest(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, strings.Replace(fountain, "500", "10000", 1))})
	d.viewport.Budget.Affordable = 1500
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	if d.settle(); d.viewport.Wanted.Stride != 4 {
		t.Errorf("1 in %d of %d particles when still", d.viewport.Wanted.Stride, d.viewport.Frame.Particles)
	}
	if d.press(widget.Shift(glfw.KeyP)); d.viewport.Wanted.Stride != 1 {
		t.Errorf("1 in %d on request", d.viewport.Wanted.Stride)
	}
}

func TestInputComesBeforeANewerFrame(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.viewport.RestUntil = d.time.Add(time.Hour)
	planned := d.viewport.Wanted
	d.model.Clock.Step(-1)
	for d.syncPlayer(); d.model.Player.Status().Pending; {
		<-d.woken
	}
	d.ui.LastInput = d.time
	if d.update(d.time, d.ui.Size); d.viewport.Wanted != planned {
		t.Error("a new frame is drawn in the time left for input")
	}
	if d.settle(); d.viewport.Wanted.Serial != d.viewport.Frame.Serial || d.viewport.Frame.Number != 299 {
		t.Error("the new frame is not drawn once the input stops")
	}
}

func TestTheViewportSaysWhyItIsNotCurrent(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	expect := func(want string) {
		t.Helper()
		if got := d.viewport.Note.Text; !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("the note is %q, not %q", got, want)
		}
	}
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(600)))
	for d.settle(); d.model.Player.Status().Pending; {
		<-d.woken
	}
	d.settle() // the one update that the player's call brings
	expect("")

	d.model.Session.History.Do(effect.SetInput("jet", "burst", effect.NumberOf(2e9)))
	d.simulate()
	expect("Showing the last version")

	d.open(documentOf(t, `"jet": {"type": "emitter.piont"}`), "")
	d.settle()
	expect("Nothing can play")
}
