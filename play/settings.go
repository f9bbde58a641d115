package play

import (
	"cmp"
	"fmt"

	"mote/internal/sim"
)

// Settings are fixed for the life of a [World]. The zero value suits a right-handed game with Y up, in metres.
type Settings struct {
	// Threads is the number that step the particles, the caller's included. 0 means one for each core.
	// The result is the same for any number.
	Threads int
	// Axes says which way is up, and whether the game is right-handed.
	Axes Axes
	// UnitsPerMeter is how many of the game's units make a metre, such as 100 for centimetres. 0 means 1.
	UnitsPerMeter float64
	// LongestUpdate is the most seconds that one update counts for; the rest of a stall is skipped. 0 means a quarter.
	LongestUpdate float64
	// MostParticlesEach is the most that one instance may have. One that asks for more has run away, and is ended with a
	// [Failed] event. 0 means four million.
	MostParticlesEach int
	// MostEvents is how many may wait to be read. Later ones are counted in a [Lost] event. 0 means 65,536.
	MostEvents int
}

func (s *Settings) check() error {
	switch {
	case s.Threads < 0 || s.Threads > 1024:
		return fmt.Errorf("the number of threads is %d, and must be from 0 to 1024", s.Threads)
	case s.Axes < 0 || int(s.Axes) >= len(axesToMote):
		return fmt.Errorf("there are no axes numbered %d", s.Axes)
	case s.UnitsPerMeter != 0 && !(s.UnitsPerMeter >= 1e-6 && s.UnitsPerMeter <= 1e6):
		return fmt.Errorf("the units to a metre are %v, and must be from 1e-6 to 1e6", s.UnitsPerMeter)
	case !(s.LongestUpdate >= 0 && s.LongestUpdate <= 60):
		return fmt.Errorf("the longest update is %v seconds, and must be from 0 to 60", s.LongestUpdate)
	case s.MostParticlesEach < 0 || s.MostParticlesEach > sim.DefaultMaxParticles:
		return fmt.Errorf("an instance's most particles are %d, and must be from 0 to %d", s.MostParticlesEach, sim.DefaultMaxParticles)
	case s.MostEvents < 0:
		return fmt.Errorf("the most events are %d, and cannot be negative", s.MostEvents)
	}
	s.UnitsPerMeter, s.LongestUpdate = cmp.Or(s.UnitsPerMeter, 1), cmp.Or(s.LongestUpdate, 0.25)
	s.MostParticlesEach, s.MostEvents = cmp.Or(s.MostParticlesEach, 4_000_000), cmp.Or(s.MostEvents, 1<<16)
	return nil
}
