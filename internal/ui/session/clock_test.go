package session

import (
	"math"
	"testing"
	"time"
)

func playing(loop bool) *Clock {
	c := &Clock{Playing: true, Loop: loop}
	c.SetRange(50, 100)
	return c
}

func TestTheClockKeepsRealTime(t *testing.T) {
	c := playing(true)
	for range 143 {
		c.Tick(7*time.Millisecond, false)
	}
	if c.Frame != 50 {
		t.Errorf("frame %d after a second", c.Frame)
	}
}

func TestTheClockWaitsForASlowSimulation(t *testing.T) {
	c := playing(true)
	c.Tick(time.Minute, true)
	if c.Frame != 0 {
		t.Errorf("ran on to frame %d", c.Frame)
	}
	c.Tick(0, false)
	if c.Frame != 5 {
		t.Errorf("made up %d frames, want a tenth of a second's", c.Frame)
	}
}

func TestTheClockShowsTheLastFrameThenLoopsOrStops(t *testing.T) {
	for loop, want := range map[bool]int{true: 0, false: 100} {
		c := playing(loop)
		c.Seek(98)
		c.Tick(time.Second, false)
		if c.Frame != 100 {
			t.Errorf("skipped the last frame for %d", c.Frame)
		}
		c.Tick(time.Second, false)
		if c.Frame != want || c.Playing != loop {
			t.Errorf("loop %v: frame %d, playing %v", loop, c.Frame, c.Playing)
		}
	}
}

func TestEverySpeedKeepsItsTimeBothWays(t *testing.T) {
	for _, speed := range Speeds {
		for reverse, sign := range map[bool]float64{false: 1, true: -1} {
			c := playing(true)
			c.SetRange(50, 1000)
			c.Seek(500)
			c.SetSpeed(speed)
			c.Play(reverse)
			moves := 0
			for range 50 {
				before := c.Position()
				c.Tick(20*time.Millisecond+time.Microsecond, false)
				if c.Position() != before {
					moves++
				}
			}
			if math.Abs(c.Position()-500-sign*50*speed) > 0.01 || moves != 50 {
				t.Errorf("at %v times, reverse %v: %d moves to %v", speed, reverse, moves, c.Position())
			}
			c.Toggle()
			if c.Phase != 0 {
				t.Errorf("paused between frames, at %v", c.Position())
			}
		}
	}
}

func TestPlaybackKeepsToTheLoopRangeAndShowsBothEnds(t *testing.T) {
	for reverse, want := range map[bool][]int{false: {20, 25, 28, 20}, true: {28, 23, 20, 28}} {
		c := playing(false)
		c.SetIn(20)
		c.SetOut(28)
		c.Play(reverse)
		for _, frame := range want {
			if c.Frame != frame {
				t.Errorf("reverse %v: frame %d, not %d", reverse, c.Frame, frame)
			}
			c.Tick(time.Second, false)
		}
	}
}

func TestTheLoopRangeIsNeverEmptyOrBeyondTheEffect(t *testing.T) {
	c := playing(true)
	expect := func(wantIn, wantOut int) {
		t.Helper()
		if in, out := c.LoopRange(); in != wantIn || out != wantOut {
			t.Errorf("%d to %d, not %d to %d", in, out, wantIn, wantOut)
		}
	}
	c.SetOut(40)
	c.SetIn(60)
	expect(60, 100)
	c.SetOut(80)
	c.SetRange(50, 30)
	expect(29, 30)
	c.SetRange(50, 100)
	expect(60, 80)
	c.SetOut(0)
	expect(0, 1)
	c.SetOut(100)
	c.SetRange(50, 200)
	expect(0, 200)
}
