package timelinepanel_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// fillCache waits until the player has cached all that it will.
func fillCache(d *uitest.Driver) {
	d.T.Helper()
	for d.Simulate(); d.Model.Status.Filling; d.Settle() {
		select {
		case <-d.Woken:
		case <-time.After(30 * time.Second):
			d.T.Fatal("the cache never filled")
		}
	}
	d.Settle()
}

func onRuler(d *uitest.Driver, frame float64) geom.Point {
	a := timelinepanel.Divide(d.Areas().Timeline)
	return geom.Pt(timelinepanel.Pixel(d.Timeline.Axis(a.Track), frame), a.Ruler.Center().Y)
}

func onLanes(d *uitest.Driver, frame float64) geom.Point {
	return onRuler(d, frame).Shift(0, 34+timelinepanel.KeyLaneHeight)
}

func TestTheTimelineZoomsPansAndComesBack(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	at := onRuler(d, 200)
	d.UI.Input.Move(at)
	d.UI.Input.Scroll(geom.Pt(0, 6))
	d.Click(at)
	if d.Model.Clock.Frame != 200 || d.Timeline.View().Shows(100) {
		t.Fatalf("frame %d is under the pointer, in %+v", d.Model.Clock.Frame, d.Timeline.View())
	}
	at = onRuler(d, 200)
	d.Stroke(widget.RightButton, at, at.Shift(-100, 0))
	if moved := onRuler(d, 200).X - at.X; math.Abs(float64(moved+100)) > 1 || d.Model.Clock.Frame != 200 {
		t.Errorf("a pan moved the ruler by %v, and the playhead to %d", moved, d.Model.Clock.Frame)
	}
	d.Press(widget.Plain(glfw.KeyHome))
	if !d.Timeline.View().Shows(0) || !d.Timeline.View().Zoomed() {
		t.Errorf("the view did not follow the playhead: %+v", d.Timeline.View())
	}
	d.Press(widget.Shift(glfw.KeyF))
	if d.Timeline.View().Zoomed() {
		t.Error("it is still zoomed")
	}
}

func TestTheLoopRangeIsSetByKeysAndHandles(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	expect := func(wantIn, wantOut int) {
		t.Helper()
		if in, out := d.Model.Clock.LoopRange(); in != wantIn || out != wantOut || d.Model.Clock.Frame != 30 {
			t.Errorf("%d to %d, not %d to %d, with the playhead at %d", in, out, wantIn, wantOut, d.Model.Clock.Frame)
		}
	}
	d.Press(widget.Plain(glfw.KeyLeftBracket))
	d.Stroke(widget.LeftButton, onLanes(d, 300).Shift(3, 0), onLanes(d, 200), onLanes(d, 120).Shift(3, 0))
	expect(30, 120)
	d.Stroke(widget.LeftButton, onLanes(d, 30).Shift(-3, 0), onLanes(d, 250), onLanes(d, 260))
	expect(119, 120)
	d.Press(widget.Shift(glfw.KeyL), widget.Plain(glfw.KeyRightBracket))
	expect(0, 30)
}

func TestSlowMotionShowsTimesBetweenFrames(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	fillCache(d)
	d.Press(widget.Plain(glfw.KeyMinus), widget.Plain(glfw.KeyMinus), widget.Shift(glfw.KeySpace))
	d.Tick(d.Time)
	d.Tick(d.Time.Add(time.Second / 30))
	d.Simulate()
	if d.Viewport.Picture.Frame.Number != 29 || math.Abs(d.Viewport.Picture.Frame.Phase-0.5) > 0.01 {
		t.Errorf("frame %d and %v, not 29 and a half", d.Viewport.Picture.Frame.Number, d.Viewport.Picture.Frame.Phase)
	}
}

func TestTheCacheAndItsPlotFollowAnEditAndItsUndo(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d, _ := uitest.PausedFountain(t, backend)
			fillCache(d)
			profile, track := d.Timeline.Profile(), timelinepanel.Divide(d.Areas().Timeline).Track
			peak, bar := profile.Peak, d.Count(track, uitest.Exactly(theme.Cached))
			if profile.Frames != 301 || bar < 2*int(track.Width()) {
				t.Fatalf("%d frames are cached, and the bar has %d pixels", profile.Frames, bar)
			}
			d.Model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(1000)))
			d.Settle()
			if d.Viewport.Picture.Frame.Particles < 400 && (!d.Viewport.Picture.IsOutdated() ||
				d.Count(track, uitest.Exactly(theme.Cached)) > 0) {
				t.Error("the old frame or the old cache looks current")
			}
			fillCache(d)
			if d.Viewport.Picture.Marked() || profile.Frames != 301 || profile.Peak < 2*peak-2 {
				t.Errorf("marked: %v, with %d frames and a peak of %d after %d", d.Viewport.Picture.Marked(), profile.Frames,
					profile.Peak, peak)
			}
			d.Press(widget.Ctrl(glfw.KeyZ))
			d.Simulate()
			if profile.Frames != 301 || profile.Peak != peak {
				t.Errorf("undo finds %d frames and a peak of %d", profile.Frames, profile.Peak)
			}
			fillCache(d)
			if wait, timed := d.IdleFor(d.Time); timed {
				t.Errorf("with a full cache it wakes in %v", wait)
			}
		})
	}
}

func TestTheCacheSettingsAreEdited(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.ClickBeside("tolerance", -20, 10)
	d.Enter("0.7 mm")
	d.ClickBeside("max gap", -20, 10)
	d.Enter("0")
	if got := d.Model.Session.Document().Cache; got != (effect.Cache{Tolerance: 0.0007, MaxGap: 1}) {
		t.Errorf("the settings are %+v", got)
	}
}
