package viewport

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile"
	"mote/internal/ui/extent"
	"mote/internal/ui/geom"
	"mote/internal/ui/job"
	"mote/internal/ui/theme"
)

// framing brings the whole effect into view. It plays the effect through in the background to find where that is,
// so the result is the same on every frame and either back end.
type framing struct {
	*stage
	picture *Picture

	work   job.Job[outline]
	cancel context.CancelFunc
	began  time.Time
	known  outline
}

// outline is where an effect goes in a range of frames.
type outline struct {
	of          *compile.Effect
	first, last int
	balls       []extent.Ball
	whole       bool
}

// start frames the effect at once if it has not changed since the last time.
func (f *framing) start() {
	wanted := outline{of: f.model.Session.Effect, last: f.model.Clock.Last()}
	if f.model.Clock.Loop && f.model.PlayTest == nil {
		wanted.first, wanted.last = f.model.Clock.LoopRange()
	}
	f.ui.RedrawBy(f.ui.Now)
	if f.known.of == wanted.of && f.known.first == wanted.first && f.known.last == wanted.last {
		f.apply()
		return
	}
	f.stop()
	ctx, cancel := context.WithCancel(context.Background())
	f.cancel, f.began = cancel, f.ui.Now
	survey := extent.Survey{
		Program: wanted.of.Program, First: wanted.first, Last: wanted.last, Threads: f.model.Threads, Patience: 2 * time.Second,
	}
	f.work.Start(f.model.Worker(), func() outline {
		wanted.balls, wanted.whole = survey.Run(ctx)
		return wanted
	})
}

// stop abandons any work, and forgets the last result.
func (f *framing) stop() {
	if f.cancel != nil {
		f.cancel()
	}
	*f = framing{stage: f.stage, picture: f.picture}
}

// collect moves the view once the work is done.
func (f *framing) collect() {
	if done, ready := f.work.Collect(); ready {
		f.known = done
		f.apply()
	}
}

// mark says that the view is about to move, if that takes a while.
func (f *framing) mark(area geom.Rect) {
	const noticeable = 200 * time.Millisecond
	switch due := f.began.Add(noticeable); {
	case !f.work.Busy():
	case f.ui.Now.Before(due):
		f.ui.RedrawBy(due)
	default:
		f.badge(area, 132, theme.Accent, "Framing the effect…")
	}
}

func (f *framing) apply() {
	balls := f.balls()
	if len(balls) == 0 {
		f.model.Notify("The effect draws nothing, so there is nothing to frame")
		return
	}
	c := &f.camera
	slope, shortest := math.Tan(mgl64.DegToRad(c.FOV)/2), max(min(c.size.X, c.size.Y), 1) // see Lens
	lens := extent.Lens{
		Axes: c.View().Mat3(), Flat: c.Ortho > 0,
		Slopes: [2]float64{slope * float64(max(c.size.X/shortest, 1)), slope * float64(max(c.size.Y/shortest, 1))},
	}
	back := c.Position.Sub(c.Target).Normalize()
	target, distance := lens.Fit(balls)
	if lens.Flat {
		c.Ortho, lens.Flat = 2*distance*slope, false
		_, distance = lens.Fit(balls) // far enough that nothing is behind the camera
	}
	c.Position, c.Target = target.Add(back.Mul(distance)), target
}

// balls is the outline as it stands in the viewport, with what is on show if playing the document cannot have found that.
func (f *framing) balls() []extent.Ball {
	balls, test := slices.Clone(f.known.balls), f.model.PlayTest
	if test != nil {
		balls = nil
		for _, ball := range f.known.balls {
			for _, at := range test.Reach(ball.At) {
				balls = append(balls, extent.Ball{At: at, Radius: ball.Radius * test.Scale})
			}
		}
	}
	if frame := f.picture.Frame; frame != nil && (!f.known.whole || len(balls) == 0 || f.canFire()) {
		var shown extent.Tally
		shown.Add(&frame.Content)
		balls = append(balls, shown.Balls()...)
	}
	return balls
}
