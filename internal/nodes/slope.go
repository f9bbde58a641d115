package nodes

import "mote/internal/kernel"

// rateOf returns how fast something that varies with time alone is changing. A jump in it counts for nothing.
func (p *particle) rateOf(f func(p *particle) kernel.Vec3) kernel.Vec3 {
	_, rate := p.withRate(f)
	return rate
}

// withRate returns f's value as well.
func (p *particle) withRate(f func(p *particle) kernel.Vec3) (now, rate kernel.Vec3) {
	values, slopes := p.b.Slopes(p.phase, func(phase kernel.Float) []kernel.Float {
		// The branches that it takes raise no warnings.
		q := p.where(p.b.Bool(false)).atPhase(phase)
		q.sloping, q.travelling = true, true
		if p.parent != nil {
			q.parent = p.parent.atPhase(phase)
		}
		return vectorValue(f(q))
	})
	rate = kernel.Vec3(slopes).Scale(p.stepsPerSecond())
	return kernel.Vec3(values), rate.Map(func(x kernel.Float) kernel.Float { return x.IsFinite().Keep(x) })
}

// jumpsBetween reports whether a place that varies with time alone has jumped since an earlier moment, which may lie
// any number of steps back. It has if it went much further than its speeds on the way can explain.
func (p *particle) jumpsBetween(earlier *particle, f func(p *particle) kernel.Vec3) kernel.Mask {
	const (
		margin   = 2    // times the distance at the highest speed seen
		smallest = 1e-3 // metres
		rounding = 1e-6 // of the coordinates
	)
	from, leaving := earlier.withRate(f)
	to, arriving := p.withRate(f)
	if from == to {
		return p.b.Bool(false)
	}
	midway := p.atPhase(earlier.phase.Add(p.phase).MulConst(0.5)).rateOf(f)
	speed := leaving.Length().Max(midway.Length()).Max(arriving.Length())
	explained := speed.Mul(p.seconds(p.phase.Sub(earlier.phase).Abs())).MulConst(margin)
	return explained.Add(to.Abs().Largest().MulConst(rounding)).AddConst(smallest).Less(to.Sub(from).Length())
}
