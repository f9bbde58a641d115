package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/mesh/sweep"
	"mote/internal/sim"
)

var _ = declare("shape.sphere", "Sphere", "The surface of a ball: an obstacle from outside, a bowl from within.", func(n *definition) {
	center := n.vector("center", xyz{}, "Its middle.", unit("m"))
	radius := n.float("radius", 1, "Its radius.", unit("m"), atLeast(0), slider(0, 10))
	n.shapes(shape{
		frame: frame{anchor: center.At, into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
			return v.Map(func(x kernel.Float) kernel.Float { return resized(x, radius.At(now), radius.At(start)) })
		}, size: func(p *particle) kernel.Vec3 { return radius.At(p).Splat() }},
		sweep:   func(p *particle, w path) contact { return hitSphere(w, radius.At(p)) },
		outline: func(p *particle) ([]look.Line, kernel.Mat3) { return look.SphereOutline, stretch(radius.At(p).Splat()) },
	})
})

var _ = declare("shape.box", "Box", "The surface of a box: an obstacle from outside, a room from within.", func(n *definition) {
	center := n.vector("center", xyz{}, "Its middle.", unit("m"))
	extent := n.vector("extent", xyz{1, 1, 1}, "The full length of each side.", unit("m"), atLeast(0))
	rotation := n.vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	n.shapes(shape{
		frame: turned(center.At, rotation.At, extent.At),
		sweep: func(p *particle, w path) contact {
			half := extent.At(p).ScaleConst(0.5)
			skin, behind := w.skinAround(p.b.Const(0))
			distance, _ := nearestOnBox(w.from, half)
			// Any deeper, and the way out of the box might be to its side.
			depth := half[0].Min(half[1]).Min(half[2]).MulConst(0.2).Add(w.radius).Add(skin)
			hit := hitRoom(w, half, skin).where(distance.Less(w.keepingSide(behind, depth)), hitBox(w, half, skin))
			return hit.screenedBy(w.nears(distance, skin))
		},
		outline: func(p *particle) ([]look.Line, kernel.Mat3) {
			linear := kernel.Euler(rotation.At(p))
			for i, side := range extent.At(p) {
				linear[i] = linear[i].Scale(side)
			}
			return look.BoxOutline, linear
		},
	})
})

func stretch(by kernel.Vec3) kernel.Mat3 {
	zero := by[0].Builder().Const(0)
	return kernel.Mat3{{by[0], zero, zero}, {zero, by[1], zero}, {zero, zero, by[2]}}
}

// nearestOnBox returns a point's distance from a box, negative within it, and the way out.
func nearestOnBox(point, half kernel.Vec3) (kernel.Float, kernel.Vec3) {
	away := point.Sub(point.Zip(half, kernel.Float.Min).Zip(half.ScaleConst(-1), kernel.Float.Max))
	return away.Length().Add(point.Abs().Sub(half).Largest().AtMost(0)), away.UnitOr(outOfBox(point, half))
}

// hitBox advances along the path, each time as far as the plane that separates it from the box allows.
// That is exact at once over a face, and converges as Newton's method does at an edge.
func hitBox(w path, half kernel.Vec3, skin kernel.Float) contact {
	const advances = 4
	b := skin.Builder()
	gapAt := func(share kernel.Float) (kernel.Float, kernel.Vec3) {
		distance, normal := nearestOnBox(w.at(share), half)
		return distance.Sub(w.radius), normal
	}
	share, hits := b.Const(0), b.Bool(true)
	gap, normal := gapAt(share)
	floor := gap.Min(skin.MulConst(sweep.TooClose))
	arrived := func() kernel.Mask { return gap.LessEq(floor.Add(skin.MulConst(sweep.Converged))) }
	for range advances {
		left := share.OneMinus()
		d := descent{gap, normal.Dot(w.move.Sub(w.moved(share))), normal.Dot(w.bend).Mul(left.Square())}
		hits = hits.And(d.dipsBelow(floor))
		share = arrived().Select(share, left.Mul(d.reaches(floor)).Add(share))
		gap, normal = gapAt(share)
	}
	touches := gap.Less(skin.MulConst(sweep.Touching))

	// Back off to where the path was one skin away, or to its start if it began in contact.
	whole := descent{gap.Sub(normal.Dot(w.moved(share))), normal.Dot(w.move), normal.Dot(w.bend)}
	back := whole.reaches(stopLevel(whole.gap, skin)).Min(share)
	gapBack, normalBack := gapAt(back)
	beside := touches.And(gapBack.Less(skin.MulConst(sweep.Beside)))
	return contact{
		when: hits.Select(beside.Select(back, share), b.Const(sim.Never)), touches: touches,
		normal: beside.SelectVec(normalBack, normal), gap: beside.Select(gapBack, gap), curvature: b.Const(0), skin: skin,
		side: b.Const(1),
	}
}

// hitRoom sweeps a path against a box's six walls from within.
func hitRoom(w path, half kernel.Vec3, skin kernel.Float) contact {
	b := skin.Builder()
	var first contact
	for i := range 6 {
		axis, side := i/2, float64(1-i%2*2)
		inwards := b.Vec(0, 0, 0)
		inwards[axis] = b.Const(side)
		hit := hitPlane(w, inwards, w.from[axis].MulConst(side).Add(half[axis]).Sub(w.radius), skin)
		if i == 0 {
			first = hit
		}
		first = hit.where(hit.when.Less(first.when), first)
	}
	first.side = b.Const(-1)
	return first
}

// hitSphere looks for a point of the path that is too close, and bisects the way there. Separating planes
// would not do: there are none inside, and outside a sliding particle's path cuts every one.
func hitSphere(w path, radius kernel.Float) contact {
	b := radius.Builder()
	skin, behind := w.skinAround(radius)
	distance := w.from.Length().Sub(radius)
	side := distance.Less(w.keepingSide(behind, radius.MulConst(0.5).Add(w.radius))).Select(b.Const(-1), b.Const(1))
	gapAt := func(share kernel.Float) kernel.Float { return w.at(share).Length().Sub(radius).Mul(side).Sub(w.radius) }
	gap := gapAt(b.Const(0))
	floor := gap.Min(skin.MulConst(sweep.TooClose))

	// A fast particle may pass right through, so the nearest point is tried too: the chord's, and then the curve's.
	nearest := b.Const(0.5)
	for _, heading := range []func() kernel.Vec3{
		func() kernel.Vec3 { return w.move },
		func() kernel.Vec3 { return w.move.Add(w.bend.Scale(nearest.MulConst(2).AddConst(-1))) },
	} {
		nearest = nearest.Sub(w.at(nearest).Dot(heading()).Div(heading().Dot(heading()))).Saturate()
	}
	high := gapAt(nearest).Less(floor.Sub(skin.MulConst(sweep.Converged))).Select(nearest, b.Const(sim.Never))
	for _, share := range []kernel.Float{b.Const(0.5), b.Const(1)} {
		high = gapAt(share).Less(floor).Select(share.Min(high), high)
	}
	level := stopLevel(gap, skin)
	share, _ := bisect(high, 20, func(share kernel.Float) kernel.Mask { return gapAt(share).Less(level) })
	pressing := gap.Less(skin.MulConst(sweep.Touching)).AndNot(w.from.Dot(w.move.Sub(w.bend)).Mul(side).Above(0))
	share = pressing.Not().Keep(share)
	at := w.at(share)
	return contact{
		when: high.LessEq(b.Const(1)).Select(share, high), may: w.nears(distance, skin), touches: b.Bool(true), side: side,
		normal: at.UnitOr(b.Vec(0, 1, 0)).Scale(side), gap: gapAt(share), curvature: side.Neg().Div(at.Length().Max(skin)), skin: skin,
	}
}

// bisect narrows down where a test turns true, given that it is false at 0 and true at high.
func bisect(high kernel.Float, times int, test func(share kernel.Float) kernel.Mask) (before, after kernel.Float) {
	low := high.Builder().Const(0)
	for range times {
		middle := low.Add(high).MulConst(0.5)
		passed := test(middle)
		low, high = passed.Select(low, middle), passed.Select(middle, high)
	}
	return low, high
}
