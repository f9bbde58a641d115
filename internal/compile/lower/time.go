package lower

import (
	"math"

	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file gives nodes the time as wide Floats, which are as precise after days as in the first seconds.

const (
	// EpochSeconds is how much time the fine part of `t` counts, before the coarse part takes it over.
	EpochSeconds = 16
	// epochParam is one that only `t` has, so it tells code that reads the clock from code that only follows keys.
	epochParam = "#epoch.steps"
	// longLife is the lifetime, in seconds, from which ages are wide. That costs every particle a little.
	longLife = 600
)

// Time is `t`: the seconds since the start of the run.
func (p *Particle) Time() kernel.Float {
	b, fps := p.B, p.Compiler.Doc.FPS
	steps := max(math.Round(EpochSeconds*fps), 1)
	seconds := steps / fps
	step := b.LoadInt(sim.PortStep)
	epochs := step.ToFloat().Div(b.Param(epochParam, steps)).Floor().AtLeast(0)
	within := step.Sub(epochs.ToInt().Mul(b.IntParam("#epoch.count", uint32(steps)))).ToFloat()
	coarse, lost := kernel.Wide(epochs, b.Const(0)).Mul(b.Param("#epoch.seconds", seconds)).Parts()
	lost = lost.Add(epochs.Mul(b.Param("#epoch.rest", seconds-float64(float32(seconds)))))
	return kernel.Wide(coarse, p.Seconds(within.Add(p.Phase)).Add(lost))
}

// timelineStep is the frame at which the step starts. It is negative while prewarming.
func (p *Particle) timelineStep() kernel.Int {
	return p.B.LoadInt(sim.PortStep).Sub(p.B.IntParam("#prewarm", uint32(p.Compiler.Program.Prewarm)))
}

// ageInSteps returns a live particle's age at a phase of the step.
func (s *System) ageInSteps(phase kernel.Float) kernel.Float {
	if !s.longLived {
		return sim.AgeInSteps(phase)
	}
	b := phase.Builder()
	return wire.WideSteps(b.LoadInt(sim.PortStep).Sub(b.LoadInt(sim.PortBirthStep))).Add(phase.Sub(b.Load(sim.PortBirthPhase)))
}

// livesLong reports whether an emitter's particles may grow too old for a float32 to follow their age.
func livesLong(emitter *resolve.Node) bool {
	if endless := emitter.Inputs[EmitterInputs.endless.Input]; endless != nil && (endless.Literal.Bool || len(endless.Links) > 0) {
		return true
	}
	if lifetime := emitter.Inputs[EmitterInputs.lifetime.Input]; lifetime != nil && lifetime.Range.IsRange() {
		r, _ := effect.ReadRange(lifetime.Range)
		return max(r.Ends[0].Number, r.Ends[1].Number) >= longLife
	}
	return EmitterInputs.lifetime.Of(emitter).Number >= longLife
}
