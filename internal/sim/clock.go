package sim

import (
	"math"

	"mote/internal/kernel"
)

// Clock places a step in time. Time is a count of steps plus a phase from 0 to 1 within one.
// The step from -1 to 0 is the first, and gives time 0 its bursts.
type Clock struct {
	Step int     // the step runs from this frame towards the next
	End  float64 // the phase at which it stops: 1, unless it is a partial step
	FPS  float64
}

// Locate splits a time into the last frame at or before it, and the phase left over.
func Locate(seconds, fps float64) (frame int, phase float64) {
	steps := seconds * fps
	if nearest := math.Round(steps); math.Abs(steps-nearest) <= 1e-9*max(1, steps) {
		return int(nearest), 0
	}
	whole, phase := math.Modf(steps)
	return int(whole), phase
}

// AgeInSteps returns a particle's age at a phase of the current step.
func AgeInSteps(phase kernel.Float) kernel.Float {
	b := phase.Builder()
	return b.LoadInt(PortStep).Sub(b.LoadInt(PortBirthStep)).ToFloat().Add(phase.Sub(b.Load(PortBirthPhase)))
}

// Span returns the seconds from a particle's PortStart to the step's end.
func Span(b *kernel.Builder) kernel.Float {
	return b.Load(PortEnd).Sub(b.Load(PortStart)).Div(b.Load(PortFPS))
}

// PhaseAt returns the phase after a share of the span; all of it gives exactly the step's end.
func PhaseAt(share kernel.Float) kernel.Float {
	b := share.Builder()
	end := b.Load(PortEnd)
	return share.Below(1).Select(b.Load(PortStart).Lerp(end, share).Min(end), end)
}

// An age is taken as reached slightly early, which covers rounding: a lifetime of 0.3 has ended at 0.3 s.
const dueScale, dueShift = 1 - 3e-7, -1e-6

// Due returns the age at which an age of so many steps counts as reached.
func Due(steps kernel.Float) kernel.Float { return steps.MulConst(dueScale).AddConst(dueShift) }
