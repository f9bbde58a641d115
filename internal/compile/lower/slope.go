package lower

import "mote/internal/kernel"

// rateOf returns how fast something that varies with time alone is changing. A jump in it counts for nothing.
func (p *Particle) rateOf(f func(p *Particle) kernel.Vec3) kernel.Vec3 {
	_, rate := p.withRate(f)
	return rate
}

// withRate returns f's value as well.
func (p *Particle) withRate(f func(p *Particle) kernel.Vec3) (now, rate kernel.Vec3) {
	values, slopes := p.B.Slopes(p.Phase, func(phase kernel.Float) []kernel.Float {
		// The branches that it takes raise no warnings.
		q := p.Where(p.B.Bool(false)).atPhase(phase)
		q.sloping, q.travelling = true, true
		if p.Parent != nil {
			q.Parent = p.Parent.atPhase(phase)
			q.Parent.keys = p.keys
		}
		return VectorValue(f(q))
	})
	rate = kernel.Vec3(slopes).Scale(p.stepsPerSecond())
	return kernel.Vec3(values), rate.Map(func(x kernel.Float) kernel.Float { return x.IsFinite().Keep(x) })
}

// jumpsBetween reports whether a place that varies with time alone has jumped since an earlier moment of the step.
func (p *Particle) jumpsBetween(earlier *Particle, f func(p *Particle) kernel.Vec3) kernel.Mask {
	known := len(p.breaks)
	whole := p.passageFrom(earlier, f)
	if whole.from == whole.to {
		return p.B.Bool(false)
	}
	if len(p.breaks) == known {
		return whole.outruns().Or(whole.strays())
	}
	// Keys can turn any number of corners between the samples, so they are held still, and asked for their own jumps.
	held, jumpless := keyReading{since: earlier.Phase, held: true}, keyReading{since: earlier.Phase, jumpless: true}
	unkeyed := p.reading(held).passageFrom(earlier.reading(held), f)
	reached, _ := p.reading(jumpless).withRate(f)
	return whole.outruns().Or(unkeyed.strays()).Or(whole.misses(reached, p.B.Const(0)))
}

func (p *Particle) reading(keys keyReading) *Particle {
	q := p.Knowing(nil)
	q.keys = keys
	return q
}

// passage is a place's move between two moments. Its three velocities are given as the moves that they would make.
type passage struct{ from, to, leaving, midway, arriving kernel.Vec3 }

func (p *Particle) passageFrom(earlier *Particle, f func(p *Particle) kernel.Vec3) passage {
	// Off the middle, so that no wave whose period divides the step looks the same at all three samples.
	const midwayShare = 0.4142
	from, leaving := earlier.withRate(f)
	to, arriving := p.withRate(f)
	if from == to {
		return passage{from: from, to: to}
	}
	midway := p.atPhase(earlier.Phase.Lerp(p.Phase, p.B.Const(midwayShare))).rateOf(f)
	seconds := p.seconds(p.Phase.Sub(earlier.Phase))
	return passage{from, to, leaving.Scale(seconds), midway.Scale(seconds), arriving.Scale(seconds)}
}

// jumpMargin is how many times what its samples explain a move must be, to be a jump.
const jumpMargin = 2

// outruns reports a move that is much longer than the highest speed explains.
func (w passage) outruns() kernel.Mask {
	return w.misses(w.from, w.leaving.Length().Max(w.midway.Length()).Max(w.arriving.Length()).MulConst(jumpMargin))
}

// strays reports a move that is not the integral of its velocities. The more they differ, as at a corner, the less sure that is.
func (w passage) strays() kernel.Mask {
	const unseen = 0.05 // of the move, for ripples between the samples
	if w.from == w.to {
		return w.to[0].Builder().Bool(false)
	}
	integral := w.leaving.Add(w.arriving).ScaleConst(0.5)
	spread := w.midway.Sub(w.leaving).Length().Add(w.arriving.Sub(w.midway).Length())
	return w.misses(w.from.Add(integral), spread.MulConst(jumpMargin).Add(integral.Length().MulConst(unseen)))
}

// misses reports that the move ends further from a place than some metres and rounding allow.
func (w passage) misses(place kernel.Vec3, allowed kernel.Float) kernel.Mask {
	if place == w.to {
		return allowed.Builder().Bool(false)
	}
	return allowed.Add(jumpSlack(w.to)).Less(w.to.Sub(place).Length())
}

// jumpSlack is the longest move at a place that is never a jump.
func jumpSlack(place kernel.Vec3) kernel.Float {
	const rounding = 1e-6 // of the coordinates
	return place.Abs().Largest().MulConst(rounding).AddConst(smallestTeleport)
}
