package session

import "time"

// maxLag is the most playback time that one tick may make up. Past it, playback slows instead.
const maxLag = 0.1 // seconds

// Clock decides which frame to show.
type Clock struct {
	Frame   int
	Playing bool
	Loop    bool

	fps  float64
	last int
	owed float64 // frames of real time that have passed and not been played
}

// SetRange gives the clock the effect's frame rate and last frame.
func (c *Clock) SetRange(fps float64, last int) {
	c.fps, c.last, c.Frame = fps, last, min(c.Frame, last)
}

// Last returns the last frame.
func (c *Clock) Last() int { return c.last }

// Seconds returns the time of the current frame.
func (c *Clock) Seconds() float64 { return float64(c.Frame) / c.fps }

// Tick lets real time pass. While the current frame is still awaited the clock holds,
// so that it never runs away from a slow simulation.
func (c *Clock) Tick(elapsed time.Duration, awaited bool) {
	if !c.Playing {
		return
	}
	c.owed = min(c.owed+elapsed.Seconds()*c.fps, max(maxLag*c.fps, 1))
	if awaited || c.owed < 1 {
		return
	}
	frames := int(c.owed)
	c.owed -= float64(frames)
	switch {
	case c.Frame < c.last:
		c.Frame = min(c.Frame+frames, c.last)
	case c.Loop:
		c.Frame = 0
	default:
		c.Playing = false
	}
}

// UntilNext returns how soon the next frame is due.
func (c *Clock) UntilNext() time.Duration {
	return time.Duration(max(1-c.owed, 0) / c.fps * float64(time.Second))
}

// Toggle plays or pauses. Playing from the end starts again.
func (c *Clock) Toggle() {
	c.Playing, c.owed = !c.Playing, 0
	if c.Playing && c.Frame == c.last {
		c.Frame = 0
	}
}

// Seek goes to a frame, or to the nearest that there is.
func (c *Clock) Seek(frame int) { c.Frame, c.owed = min(max(frame, 0), c.last), 0 }

// Step pauses, and moves by some frames.
func (c *Clock) Step(frames int) {
	c.Playing = false
	c.Seek(c.Frame + frames)
}
