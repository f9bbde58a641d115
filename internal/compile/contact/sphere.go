package contact

import (
	"mote/internal/compile/motion"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// Sphere looks for a point of the path that is too close, and bisects the way there. Separating planes
// would not do: there are none inside, and outside a sliding particle's path cuts every one.
func Sphere(w Path, radius kernel.Float) Hit {
	b := radius.Builder()
	skin, behind := w.SkinAround(radius)
	distance := w.From.Length().Sub(radius)
	side := distance.Less(w.KeepingSide(behind, radius.MulConst(0.5).Add(w.Radius))).Select(b.Const(-1), b.Const(1))
	gapAt := func(share kernel.Float) kernel.Float { return w.At(share).Length().Sub(radius).Mul(side).Sub(w.Radius) }
	gap := gapAt(b.Const(0))
	floor := gap.Min(skin.MulConst(sweep.TooClose))

	// A fast particle may pass right through, so the nearest point is tried too: the chord's, and then the curve's.
	nearest := b.Const(0.5)
	for _, heading := range []func() kernel.Vec3{
		func() kernel.Vec3 { return w.Move },
		func() kernel.Vec3 { return w.Move.Add(w.Bend.Scale(nearest.MulConst(2).AddConst(-1))) },
	} {
		nearest = nearest.Sub(w.At(nearest).Dot(heading()).Div(heading().Dot(heading()))).Saturate()
	}
	high := gapAt(nearest).Less(floor.Sub(skin.MulConst(sweep.Converged))).Select(nearest, b.Const(sim.Never))
	for _, share := range []kernel.Float{b.Const(0.5), b.Const(1)} {
		high = gapAt(share).Less(floor).Select(share.Min(high), high)
	}
	level := stopLevel(gap, skin)
	share, _ := motion.Bisect(high, 20, func(share kernel.Float) kernel.Mask { return gapAt(share).Less(level) })
	pressing := gap.Less(skin.MulConst(sweep.Touching)).AndNot(w.From.Dot(w.Move.Sub(w.Bend)).Mul(side).Above(0))
	share = pressing.Not().Keep(share)
	at := w.At(share)
	return Hit{
		When: high.LessEq(b.Const(1)).Select(share, high), May: w.nears(distance, skin), Touches: b.Bool(true), Side: side,
		Normal: at.UnitOr(b.Vec(0, 1, 0)).Scale(side), Gap: gapAt(share), Curvature: side.Neg().Div(at.Length().Max(skin)), Skin: skin,
	}
}
