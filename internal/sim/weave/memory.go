package weave

import (
	"fmt"
	"slices"

	"mote/internal/sim"
	"mote/internal/sysmem"
)

// Grid is an emitter whose particles are woven.
type Grid struct {
	System, Emitter string
	Counts          [3]int // zeros if they can differ between emissions
}

func (g Grid) checkRoom(words int) error {
	if err := sysmem.CheckLarge(int64(words) * wordBytes); err != nil {
		return &sim.TooManyError{Type: g.System, Emitter: g.Emitter, Memory: fmt.Errorf("with its springs, %w", err)}
	}
	return nil
}

// Fits implements sim.Coupling. Particles count twice, since whatever reads them takes a copy.
func (s *cpuSolver) Fits(source string, births int) error {
	i := slices.IndexFunc(s.Grids, func(g Grid) bool { return g.Emitter == source })
	if i < 0 {
		return nil
	}
	return s.Grids[i].checkRoom(births * (2*len(s.layout.Ports) + len(s.rows)))
}

// gridOf finds one whose emissions can have a size.
func (s *Solver) gridOf(counts [3]int) Grid {
	i := slices.IndexFunc(s.Grids, func(g Grid) bool { return g.Counts == counts })
	if i < 0 {
		i = slices.IndexFunc(s.Grids, func(g Grid) bool { return g.Counts == [3]int{} })
	}
	return s.Grids[max(i, 0)]
}
