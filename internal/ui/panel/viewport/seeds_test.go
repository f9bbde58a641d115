package viewport_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/runner"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// expectSeeds waits for the four pictures, and checks that they are of some seeds at the playhead.
func expectSeeds(d *uitest.Driver, want ...int64) (frames []*runner.Frame) {
	d.T.Helper()
	var seeds []int64
	d.Until("the seeds", func() bool {
		seeds, frames = d.Viewport.SeedsShown()
		return seeds != nil
	})
	d.Settle()
	if !slices.Equal(seeds, want) {
		d.T.Fatalf("the seeds are %v, not %v", seeds, want)
	}
	for i, frame := range frames {
		if frame.Number != d.Model.Clock.Frame {
			d.T.Errorf("picture %d is of frame %d, not %d", i, frame.Number, d.Model.Clock.Frame)
		}
	}
	return frames
}

// heightSum tells one take from another, whatever the order of its records.
func heightSum(frame *runner.Frame) (sum float32) {
	for i := range frame.Records {
		sum += frame.Records[i].Position[1]
	}
	return sum
}

func TestAClickTakesTheSeedThatItShowed(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	d.Click(viewport.SeedsButtonArea(d.Areas().Viewport).Center())
	frames, cells := expectSeeds(d, 1, 2, 3, 4), viewport.SeedCells(d.Areas().Viewport)
	shown := heightSum(frames[2])
	for i, cell := range cells {
		if d.Count(cell, uitest.IsGreen) == 0 || i != 2 && heightSum(frames[i]) == shown {
			t.Errorf("picture %d is empty, or the same as another", i)
		}
	}
	d.Stroke(widget.LeftButton, cells[1].Center(), cells[1].Center().Shift(30, 0))
	if !d.Viewport.Seeds.On() {
		t.Fatal("orbiting took a seed")
	}
	d.Click(cells[2].Center())
	d.Simulate()
	if off := heightSum(d.Viewport.Picture.Frame) - shown; d.Model.Session.Document().Seed != 3 || max(off, -off) > 0.01 {
		t.Errorf("the seed is %d, and its particles are %v m off", d.Model.Session.Document().Seed, off)
	}
	if d.Count(d.Middle(), uitest.IsGreen) == 0 || d.Viewport.Seeds.On() || d.Viewport.SeedTextures() {
		t.Error("the viewport has not gone back to one picture")
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document().Seed != 1 {
		t.Error("one undo did not bring the seed back")
	}
}

func TestTheSeedsFollowTimeAndEditsUntilTheyAreLeft(t *testing.T) {
	d, _ := uitest.PausedFountain(t, "cpu")
	d.Press(widget.Plain(glfw.Key4), widget.Shift(glfw.Key4))
	expectSeeds(d, 1, 5, 6, 7)
	d.Model.Session.History.Do(effect.Together("", effect.SetInput("jet", "rate", effect.NumberOf(20)), effect.SetSeed(6)))
	d.Press(widget.Plain(glfw.KeyLeft))
	for i, frame := range expectSeeds(d, 6, 7, 8, 9) {
		if frame.Particles == 0 || frame.Particles > 20 {
			t.Errorf("picture %d has %d particles after the edit", i, frame.Particles)
		}
	}
	d.Press(widget.Plain(glfw.KeySpace))
	for from := d.Model.Clock.Frame; d.Model.Clock.Frame < from+5; expectSeeds(d, 6, 7, 8, 9) {
		d.Tick(d.Time)
		d.Tick(d.Time.Add(20 * time.Millisecond))
	}
	edited := d.Model.Session.Document()
	d.Press(widget.Plain(glfw.KeyEscape))
	d.Model.Background.Wait() // the players have ended
	if d.Viewport.Seeds.On() || d.Model.Session.Document() != edited {
		t.Error("Escape did not leave, or changed the document")
	}
	d.Press(widget.Plain(glfw.Key4), widget.Plain(glfw.KeyF5), widget.Plain(glfw.Key4))
	if d.Viewport.Seeds.On() {
		t.Error("four seeds are on show in a play-test")
	}
}
