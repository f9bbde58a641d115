package play

import (
	"cmp"
	"fmt"

	"mote/internal/instance"
)

// Budget says how much a world may spend on its effects. It can be changed at any time.
type Budget struct {
	// Quality is the share of particles that are born, from 0 to 1. A new world's is 1.
	//
	// Thinning is even, and keeps the first particle of each emitter and each spawn. It spares systems that draw ribbons,
	// tubes or grids, and those that notify the game.
	Quality float64
	// Particles, unless it is 0, is the most that may be alive. Emission is thinned further as the world nears it. If it is
	// passed all the same, whole instances are [Dropped]: first those asleep, then the farthest from the observer, or with
	// no observer the newest.
	Particles int
	// SleepDistance, unless it is 0, puts instances to sleep that are farther than this from the observer.
	SleepDistance float64
	// SleepUnseen, unless it is 0, puts instances to sleep that no draw has had in view for so many seconds.
	//
	// One that sleeps takes no steps, and goes on from where it was when it wakes. So that nothing is missed or left
	// behind, an effect that notifies the game never sleeps, and one that will end is first given its duration to do so.
	SleepUnseen float64
}

// Budget returns the present one.
func (w *World) Budget() Budget { return w.budget }

// SetBudget applies from the next update.
func (w *World) SetBudget(b Budget) error {
	switch {
	case !(b.Quality >= 0 && b.Quality <= 1):
		return fmt.Errorf("the quality is %v, and must be from 0 to 1", b.Quality)
	case b.Particles < 0:
		return fmt.Errorf("the budget is %d particles, and cannot be negative", b.Particles)
	case !(b.SleepDistance >= 0 && b.SleepUnseen >= 0):
		return fmt.Errorf("instances are to sleep at %v units or after %v s, and both must be from 0 up", b.SleepDistance,
			b.SleepUnseen)
	}
	w.budget = b
	for _, e := range w.effects {
		for _, in := range e.pool.Instances {
			in.Asleep = in.Asleep && w.shouldSleep(e, in)
		}
	}
	return nil
}

// shareToKeep is the share of a wave's births that the budget has room for.
func (w *World) shareToKeep(asked int) float64 {
	const (
		// Thinning aims at this share of the budget. The rest is for rounding, and for what cannot be thinned.
		aim = 0.9
		// It sets in this share of the budget sooner, so that emission fades and does not stutter.
		ramp = 0.2
		// Above 0, so that the first particle of a run is still made.
		least = 1e-6
	)
	keep := w.budget.Quality
	if most := float64(w.budget.Particles); most > 0 {
		room := float64(aim*most) - float64(w.particles())
		keep = min(keep, keep*room/(ramp*most), room/float64(max(asked, 1)))
	}
	return max(keep, least)
}

// keepWithinBudget drops the instances that matter least, while thinning has not been enough.
func (w *World) keepWithinBudget() {
	for w.budget.Particles > 0 && w.particles() > w.budget.Particles {
		var least *instance.Instance
		for _, e := range w.effects {
			for _, in := range e.pool.Instances {
				if in.Count() > 0 && (least == nil || w.mattersLess(in, least)) {
					least = in
				}
			}
		}
		if least == nil {
			return
		}
		w.events.add(Event{
			Kind: Dropped, Instance: w.Instance(ID(least.ID)), Name: "the world passed its budget of particles",
			Time: least.Time(), Position: w.space.out(instance.Narrow(least.Pose().Origin)),
		})
		least.Kill()
	}
}

func (w *World) mattersLess(a, b *instance.Instance) bool {
	if a.Asleep != b.Asleep {
		return a.Asleep
	}
	return cmp.Or(cmp.Compare(w.distance(a), w.distance(b)), cmp.Compare(a.ID, b.ID)) > 0
}

// distance is in metres from the observer, or 0 if there is none.
func (w *World) distance(in *instance.Instance) float64 {
	if w.observer == nil {
		return 0
	}
	return in.Pose().Origin.Sub(*w.observer).Len()
}

func (w *World) chooseSleepers(seconds float64) {
	if w.budget.SleepDistance == 0 && w.budget.SleepUnseen == 0 {
		return
	}
	for _, e := range w.effects {
		for _, in := range e.pool.Instances {
			in.Asleep = w.shouldSleep(e, in)
			in.Attention.Unseen += seconds
		}
	}
}

func (w *World) shouldSleep(e *loaded, in *instance.Instance) bool {
	unseen := w.budget.SleepUnseen > 0 && in.Attention.Unseen >= w.budget.SleepUnseen
	if e.notifies || in.Waiting() > 0 || !unseen && !w.tooFar(in) {
		return false
	}
	if in.Time()-in.Attention.Since >= e.pool.Program.Duration {
		return true
	}
	return in.Attention.Since == 0 && in.EmitsForever()
}

func (w *World) tooFar(in *instance.Instance) bool {
	return w.budget.SleepDistance > 0 && w.distance(in)*w.space.unitsPerMeter > w.budget.SleepDistance
}
