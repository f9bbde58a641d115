package session

import (
	"math"
	"slices"
	"time"
)

const (
	// maxLag is the most real time that one tick may make up. Past it, playback slows instead.
	maxLag = 0.1 // seconds
	// smoothRate is how many pictures a second slow motion shows.
	smoothRate = 60
)

// Speeds are those that playback offers, as multiples of real time.
var Speeds = []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4}

// Clock decides which time to show. It starts at real time, with a loop range of the whole effect.
type Clock struct {
	Frame   int
	Phase   float64 // how far it is towards the next frame; 0 except in slow motion
	Playing bool
	Reverse bool
	Loop    bool // within the loop range

	fps     float64
	last    int
	speed   float64 // 0 for real time
	in, out int     // an out of 0 follows the effect's end
	owed    float64 // frames that have come due and not been played
}

// SetRange gives the clock the effect's frame rate and last frame.
func (c *Clock) SetRange(fps float64, last int) {
	c.fps, c.last = fps, last
	if c.Frame >= last {
		c.Frame, c.Phase = last, 0
	}
}

// Last returns the last frame.
func (c *Clock) Last() int { return c.last }

// Position returns the current time in frames.
func (c *Clock) Position() float64 { return float64(c.Frame) + c.Phase }

// Seconds returns the current time.
func (c *Clock) Seconds() float64 { return c.Position() / c.fps }

// Speed returns the multiple of real time that it plays at.
func (c *Clock) Speed() float64 {
	if c.speed == 0 {
		return 1
	}
	return c.speed
}

// SetSpeed takes a multiple of real time, above 0.
func (c *Clock) SetSpeed(speed float64) { c.speed, c.Phase, c.owed = speed, 0, 0 }

// ShiftSpeed moves up or down the list of Speeds.
func (c *Clock) ShiftSpeed(places int) {
	at, _ := slices.BinarySearch(Speeds, c.Speed())
	c.SetSpeed(Speeds[min(max(at+places, 0), len(Speeds)-1)])
}

// LoopRange returns the first and last frames of the loop. An effect that is cut short and lengthened again keeps them.
func (c *Clock) LoopRange() (in, out int) {
	out = c.last
	if c.out > 0 {
		out = min(c.out, out)
	}
	return max(min(c.in, out-1), 0), out
}

// SetIn starts the loop at a frame, and turns it on. An end at or before that frame goes back to the effect's end.
func (c *Clock) SetIn(frame int) {
	c.in, c.Loop = max(min(frame, c.last-1), 0), true
	if c.out <= c.in {
		c.out = 0
	}
}

// SetOut ends the loop at a frame, and turns it on. A start at or after that frame goes back to 0.
func (c *Clock) SetOut(frame int) {
	c.out, c.Loop = max(frame, 1), true
	if c.in >= c.out {
		c.in = 0
	}
	if c.out >= c.last {
		c.out = 0
	}
}

// ClearLoopRange makes the loop the whole effect.
func (c *Clock) ClearLoopRange() { c.in, c.out = 0, 0 }

// playRange returns the frames at which playback starts and ends, in the direction that it plays.
func (c *Clock) playRange() (from, to int) {
	to = c.last
	if c.Loop {
		from, to = c.LoopRange()
	}
	if c.Reverse {
		return to, from
	}
	return from, to
}

// canPlayOn reports whether the clock is inside playRange, and short of its end.
func (c *Clock) canPlayOn() bool {
	from, to := c.playRange()
	at := c.Position()
	return at != float64(to) && at >= float64(min(from, to)) && at <= float64(max(from, to))
}

// rate is in frames a second.
func (c *Clock) rate() float64 { return c.fps * c.Speed() }

// stride is the least that a tick moves by, in frames.
func (c *Clock) stride() float64 {
	if c.Speed() >= 1 {
		return 1
	}
	return min(c.rate()/smoothRate, 1)
}

// Tick lets real time pass. While the current frame is still awaited the clock holds,
// so that it never runs away from a slow simulation.
func (c *Clock) Tick(elapsed time.Duration, awaited bool) {
	if !c.Playing {
		return
	}
	c.owed = min(c.owed+elapsed.Seconds()*c.rate(), max(maxLag*c.rate(), c.stride()))
	if awaited || c.owed < c.stride() {
		return
	}
	frames := c.owed
	if c.stride() == 1 {
		frames = math.Floor(frames)
	}
	c.owed -= frames
	switch from, to := c.playRange(); {
	case c.canPlayOn() && c.Reverse:
		c.moveTo(max(c.Position()-frames, float64(to)))
	case c.canPlayOn():
		c.moveTo(min(c.Position()+frames, float64(to)))
	case c.Loop:
		c.moveTo(float64(from))
	default:
		c.Playing = false
	}
}

func (c *Clock) moveTo(position float64) {
	frame, phase := math.Modf(position)
	c.Frame, c.Phase = int(frame), phase
}

// UntilNext returns how soon the next picture is due.
func (c *Clock) UntilNext() time.Duration {
	return time.Duration(max(c.stride()-c.owed, 0) / c.rate() * float64(time.Second))
}

// Play plays one way. From the end, or from outside the loop, it starts again.
func (c *Clock) Play(reverse bool) {
	c.Playing, c.Reverse, c.owed = true, reverse, 0
	if !c.canPlayOn() {
		from, _ := c.playRange()
		c.Seek(from)
	}
}

// Toggle pauses, or else plays forwards.
func (c *Clock) Toggle() {
	if c.Playing {
		c.Step(0)
	} else {
		c.Play(false)
	}
}

// ToggleDirection plays one way, or pauses if it is doing so.
func (c *Clock) ToggleDirection(reverse bool) {
	if c.Playing && c.Reverse == reverse {
		c.Step(0)
	} else {
		c.Play(reverse)
	}
}

// Seek goes to a frame, or to the nearest that there is.
func (c *Clock) Seek(frame int) { c.Frame, c.Phase, c.owed = min(max(frame, 0), c.last), 0, 0 }

// Step pauses, and moves by some frames.
func (c *Clock) Step(frames int) {
	c.Playing = false
	c.Seek(c.Frame + frames)
}
