package weave

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"mote/internal/sim"
)

// HighestRate is the most substeps a second.
const HighestRate = 20_000

// Check returns an error unless a solver from elsewhere is safe to run at so many steps a second, given sound kernels.
func (s *Solver) Check(fps float64) error {
	if len(s.Grids) == 0 {
		return errors.New("there is no grid")
	}
	if s.Substeps < 1 || float64(s.Substeps) > HighestRate/fps+1 {
		return fmt.Errorf("a step cannot have %d substeps", s.Substeps)
	}
	// Only such a rule has a stride that is positive, and so within a patch's margins.
	for _, o := range s.Rules {
		if cmp.Or(o[2], o[1], o[0]) <= 0 || slices.Min(o[:]) < -math.MaxInt32 || slices.Max(o[:]) > math.MaxInt32 {
			return fmt.Errorf("the rule %v does not lead to a later cell", o)
		}
	}
	for _, pass := range slices.Concat(s.Before, s.Substep, s.After) {
		if pass.Rule < NoRule || pass.Rule >= len(s.Rules) || pass.Kernel == nil && pass.Rule == NoRule {
			return fmt.Errorf("a pass has rule %d, of %d", pass.Rule, len(s.Rules))
		}
	}
	return nil
}

// checkPatch returns an error unless a patch can be laid out. Its size comes from the particles' attributes, which
// kernels write, so it cannot be checked any sooner.
func (s *cpuSolver) checkPatch(b *clothPatch) error {
	most := float64(math.MaxInt32)
	if s.instances != nil {
		most = min(most, float64(s.instances.MostEach)*float64(len(s.instances.Steps())))
	}
	// If one grid is within the bound, then the sum of them all has not overflowed.
	points := float64(b.counts[0]) * float64(b.counts[1]) * float64(b.counts[2])
	if slices.Min(b.counts[:]) >= 1 && max(points, float64(b.members)) <= most {
		return nil
	}
	g := s.gridOf(b.counts)
	return &sim.TooManyError{Type: g.System, Emitter: g.Emitter, Memory: fmt.Errorf("its grids of %v points have no room", b.counts)}
}
