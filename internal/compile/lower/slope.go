package lower

import (
	"mote/internal/compile/motion"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// rateOf returns how fast something that varies with time alone is changing. A jump in it counts for nothing.
func (p *Particle) rateOf(f func(p *Particle) kernel.Vec3) kernel.Vec3 {
	_, rate := p.WithRate(f)
	return rate
}

// WithRate returns f's value as well.
func (p *Particle) WithRate(f func(p *Particle) kernel.Vec3) (now, rate kernel.Vec3) {
	values, slopes := p.B.Slopes(p.Phase, func(phase kernel.Float) []kernel.Float {
		// The branches that it takes raise no warnings.
		q := p.Where(p.B.Bool(false)).AtPhase(phase)
		q.sloping, q.lerpUnlessJump = true, true
		if p.Parent != nil {
			q.Parent = p.Parent.AtPhase(phase)
			q.Parent.keys = p.keys
		}
		return wire.FromVec(f(q))
	})
	rate = kernel.Vec3(slopes).Scale(p.stepsPerSecond())
	return kernel.Vec3(values), rate.Map(func(x kernel.Float) kernel.Float { return x.IsFinite().Keep(x) })
}

// JumpsBetween reports whether a place that varies with time alone jumps between two moments of a step.
func JumpsBetween(earlier, later *Particle, f func(p *Particle) kernel.Vec3) kernel.Mask {
	known := len(later.breaks)
	whole := passageBetween(earlier, later, f)
	if whole.From == whole.To {
		return later.B.Bool(false)
	}
	if len(later.breaks) == known {
		return whole.Outruns().Or(whole.Strays())
	}
	// Keys can turn any number of corners between the samples, so they are held still, and asked for their own jumps.
	held, jumpless := keyReading{since: earlier.Phase, held: true}, keyReading{since: earlier.Phase, jumpless: true}
	unkeyed := passageBetween(held.on(earlier), held.on(later), f)
	reached, _ := jumpless.on(later).WithRate(f)
	return whole.Outruns().Or(unkeyed.Strays()).Or(whole.Misses(reached, later.B.Const(0)))
}

// on returns the particle with its keys read in this way.
func (keys keyReading) on(p *Particle) *Particle {
	q := p.Knowing(nil)
	q.keys = keys
	return q
}

func passageBetween(earlier, later *Particle, f func(p *Particle) kernel.Vec3) motion.Passage {
	// Off the middle, so that no wave whose period divides the step looks the same at all three samples.
	const midwayShare = 0.4142
	from, leaving := earlier.WithRate(f)
	to, arriving := later.WithRate(f)
	if from == to {
		return motion.Passage{From: from, To: to}
	}
	midway := later.AtPhase(earlier.Phase.Lerp(later.Phase, later.B.Const(midwayShare))).rateOf(f)
	seconds := later.Seconds(later.Phase.Sub(earlier.Phase))
	return motion.Passage{
		From: from, To: to, Leaving: leaving.Scale(seconds), Midway: midway.Scale(seconds), Arriving: arriving.Scale(seconds),
	}
}
