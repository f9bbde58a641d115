package playfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim/plan"
)

// Each kernel, texture and model is checked as it is read. This file checks that the parts fit together, once all are there.

// The ranges of an effect's settings. All but mostPrewarmSteps are those of the editor.
const (
	leastFPS, mostFPS = 0.01, 100_000
	longestDuration   = 1_000_000 // seconds
	longestPrewarm    = 3600      // seconds
	mostPrewarmSteps  = 1 << 18   // one update has to take them all
)

func check(p *program.Playable) error {
	if p.Prewarm > mostPrewarmSteps {
		return fmt.Errorf("%w: its prewarm takes %d steps, and the most is %d", ErrTooLarge, p.Prewarm, mostPrewarmSteps)
	}
	for _, part := range []func(*program.Playable) error{
		checkTime, checkPlans, checkParameters, checkReports, checkSampling, (*program.Playable).CheckScripts,
		func(p *program.Playable) error { return p.Look.Check(len(p.Plan.Types)) },
	} {
		if err := part(p); err != nil {
			return fmt.Errorf("%w: %w", ErrUnsound, err)
		}
	}
	if err := checkCost(p); err != nil {
		return fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	return nil
}

func checkTime(p *program.Playable) error {
	switch {
	case !(p.Plan.FPS >= leastFPS && p.Plan.FPS <= mostFPS):
		return fmt.Errorf("it cannot take %v steps a second", p.Plan.FPS)
	case !(p.Duration >= 0 && p.Duration <= longestDuration):
		return fmt.Errorf("it cannot last %v seconds", p.Duration)
	case p.Prewarm < 0 || float64(p.Prewarm) > longestPrewarm*p.Plan.FPS+1:
		return fmt.Errorf("its prewarm cannot take %d steps", p.Prewarm)
	}
	return nil
}

// checkPlans holds the two to each other, as an instance takes its particles and its emitters' memory from one to the other.
func checkPlans(p *program.Playable) error {
	steady, changing := p.Plan, p.Changing
	sameType := func(a, b *plan.Type) bool { return a.Name == b.Name && slices.Equal(a.Attributes, b.Attributes) }
	sameKey := func(a, b *plan.Schedule) bool { return a.Key == b.Key }
	if err := steady.Check(); err != nil {
		return fmt.Errorf("steady plan: %w", err)
	}
	if steady.FPS != changing.FPS || !slices.EqualFunc(steady.Types, changing.Types, sameType) ||
		!slices.EqualFunc(steady.Schedules, changing.Schedules, sameKey) ||
		!slices.EqualFunc(steady.Triggered, changing.Triggered, sameKey) {
		return errors.New("its two plans differ in their rate, their systems or their schedules")
	}
	if err := changing.Check(); err != nil {
		return fmt.Errorf("changing plan: %w", err)
	}
	if len(p.Rebase) != len(steady.Types) || len(p.Reports) != len(steady.Types) {
		return fmt.Errorf("it has %d systems, but rebases %d and reports %d", len(steady.Types), len(p.Rebase), len(p.Reports))
	}
	return nil
}

func checkParameters(p *program.Playable) error {
	for i, parameter := range p.Parameters {
		bone, isTurn := strings.CutPrefix(parameter.Name, program.BoneTurnPrefix)
		switch width := parameter.Width; {
		case isTurn && (i == 0 || p.Parameters[i-1].Name != program.BonePlacePrefix+bone):
			return fmt.Errorf("bone %q has a turn but no place", bone)
		case width != 3 && (width != 1 && width != 4 || parameter.Name == program.Observer):
			return fmt.Errorf("parameter %q cannot have %d components", parameter.Name, width)
		case !(parameter.Min <= parameter.Max):
			return fmt.Errorf("parameter %q has an empty range", parameter.Name)
		case slices.ContainsFunc(parameter.Value[:], math.IsNaN):
			return fmt.Errorf("parameter %q is not a number", parameter.Name)
		}
	}
	return nil
}

func checkReports(p *program.Playable) error {
	widths := []int{1, 1, 3, 3} // the age, the lifetime, the position and the velocity
	fits := func(column program.ReportColumn, width int) bool { return len(column.Ports) == width }
	for i, r := range p.Reports {
		if r.Kernel == nil || !slices.EqualFunc(r.Columns[:min(len(r.Columns), len(widths))], widths, fits) {
			return fmt.Errorf("report %d lacks its kernel, or one of its first four columns", i+1)
		}
	}
	return nil
}

// checkSampling keeps the reading of textures to shaders, whose kernels are not among the program's own.
func checkSampling(p *program.Playable) error {
	for k := range p.Kernels() {
		if slices.ContainsFunc(k.Calls, func(c kernel.Call) bool { return c.Intrinsic.Name() == look.SamplingName }) {
			return errors.New("a kernel that is no shader's reads a texture")
		}
	}
	return nil
}
