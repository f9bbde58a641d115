package ui

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// fillCache waits until the player has cached all that it will.
func (d *driver) fillCache() {
	d.t.Helper()
	for d.simulate(); d.model.Status.Filling; d.settle() {
		select {
		case <-d.woken:
		case <-time.After(30 * time.Second):
			d.t.Fatal("the cache never filled")
		}
	}
	d.settle()
}

func (d *driver) onRuler(frame float64) geom.Point {
	a := timelinepanel.Divide(d.areas().timeline)
	return geom.Pt(timelinepanel.Pixel(d.timeline.Axis(a.Track), frame), a.Ruler.Center().Y)
}

func (d *driver) onLanes(frame float64) geom.Point {
	return d.onRuler(frame).Shift(0, 34+timelinepanel.KeyLaneHeight)
}

func exactly(c theme.Color) func(r, g, b uint8) bool {
	return func(r, g, b uint8) bool { return theme.Color(r)<<24|theme.Color(g)<<16|theme.Color(b)<<8|0xff == c }
}

func TestTheTimelineZoomsPansAndComesBack(t *testing.T) {
	d, _ := pausedFountain(t, "cpu")
	at := d.onRuler(200)
	d.ui.Input.Move(at)
	d.ui.Input.Scroll(geom.Pt(0, 6))
	if d.click(at); d.model.Clock.Frame != 200 || d.timeline.View.Shows(100) {
		t.Fatalf("frame %d is under the pointer, in %+v", d.model.Clock.Frame, d.timeline.View)
	}
	at = d.onRuler(200)
	d.stroke(widget.RightButton, at, at.Shift(-100, 0))
	if moved := d.onRuler(200).X - at.X; math.Abs(float64(moved+100)) > 1 || d.model.Clock.Frame != 200 {
		t.Errorf("a pan moved the ruler by %v, and the playhead to %d", moved, d.model.Clock.Frame)
	}
	if d.press(widget.Plain(glfw.KeyHome)); !d.timeline.View.Shows(0) || !d.timeline.View.Zoomed() {
		t.Errorf("the view did not follow the playhead: %+v", d.timeline.View)
	}
	if d.press(widget.Shift(glfw.KeyF)); d.timeline.View.Zoomed() {
		t.Error("it is still zoomed")
	}
}

func TestTheLoopRangeIsSetByKeysAndHandles(t *testing.T) {
	d, _ := pausedFountain(t, "cpu")
	expect := func(wantIn, wantOut int) {
		t.Helper()
		if in, out := d.model.Clock.LoopRange(); in != wantIn || out != wantOut || d.model.Clock.Frame != 30 {
			t.Errorf("%d to %d, not %d to %d, with the playhead at %d", in, out, wantIn, wantOut, d.model.Clock.Frame)
		}
	}
	d.press(widget.Plain(glfw.KeyLeftBracket))
	d.stroke(widget.LeftButton, d.onLanes(300).Shift(3, 0), d.onLanes(200), d.onLanes(120).Shift(3, 0))
	expect(30, 120)
	d.stroke(widget.LeftButton, d.onLanes(30).Shift(-3, 0), d.onLanes(250), d.onLanes(260))
	expect(119, 120)
	d.press(widget.Shift(glfw.KeyL), widget.Plain(glfw.KeyRightBracket))
	expect(0, 30)
}

func TestSlowMotionShowsTimesBetweenFrames(t *testing.T) {
	d, _ := pausedFountain(t, "cpu")
	d.fillCache()
	d.press(widget.Plain(glfw.KeyMinus), widget.Plain(glfw.KeyMinus), widget.Shift(glfw.KeySpace))
	d.tick(d.time)
	d.tick(d.time.Add(time.Second / 30))
	if d.simulate(); d.viewport.Frame.Number != 29 || math.Abs(d.viewport.Frame.Phase-0.5) > 0.01 {
		t.Errorf("frame %d and %v, not 29 and a half", d.viewport.Frame.Number, d.viewport.Frame.Phase)
	}
}

func TestTheCacheAndItsPlotFollowAnEditAndItsUndo(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d, _ := pausedFountain(t, backend)
			d.fillCache()
			profile, track := &d.timeline.Profile, timelinepanel.Divide(d.areas().timeline).Track
			peak, bar := profile.Peak, d.count(track, exactly(theme.Cached))
			if profile.Frames != 301 || bar < 2*int(track.Width()) {
				t.Fatalf("%d frames are cached, and the bar has %d pixels", profile.Frames, bar)
			}
			d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(1000)))
			if d.settle(); d.viewport.Frame.Particles < 400 && (!d.viewport.IsOutdated() || d.count(track, exactly(theme.Cached)) > 0) {
				t.Error("the old frame or the old cache looks current")
			}
			if d.fillCache(); d.viewport.Marked() || profile.Frames != 301 || profile.Peak < 2*peak-2 {
				t.Errorf("marked: %v, with %d frames and a peak of %d after %d", d.viewport.Marked(), profile.Frames, profile.Peak, peak)
			}
			d.press(widget.Ctrl(glfw.KeyZ))
			if d.simulate(); profile.Frames != 301 || profile.Peak != peak {
				t.Errorf("undo finds %d frames and a peak of %d", profile.Frames, profile.Peak)
			}
			d.fillCache()
			if wait, timed := d.idleFor(d.time); timed {
				t.Errorf("with a full cache it wakes in %v", wait)
			}
		})
	}
}

func TestTheCacheSettingsAreEdited(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	d.clickBeside("tolerance", -20, 10)
	d.enter("0.7 mm")
	d.clickBeside("max gap", -20, 10)
	d.enter("0")
	if got := d.model.Session.Document().Cache; got != (effect.Cache{Tolerance: 0.0007, MaxGap: 1}) {
		t.Errorf("the settings are %+v", got)
	}
}
