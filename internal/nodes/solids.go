package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

var _ = declare("shape.sphere", "Sphere", "The surface of a ball: an obstacle from outside, a bowl from within.", func(n *definition) {
	n.SearchWords = "collider ball"
	n.Gizmo = &lower.Rig{Place: "center", Size: "radius", Outline: look.SphereOutline}
	center := n.Vector("center", xyz{}, "Its middle.", unit("m"))
	radius := n.Float("radius", 1, "Its radius.", unit("m"), atLeast(0), slider(0, 10))
	n.Shapes(lower.Shape{
		Frame: lower.Frame{Anchor: center.At, Into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
			return v.Map(func(x kernel.Float) kernel.Float { return lower.Resized(x, radius.At(now), radius.At(start)) })
		}, Size: func(p *particle) kernel.Vec3 { return radius.At(p).Splat() }},
		Sweep: func(p *particle, w lower.Path) lower.Contact { return hitSphere(w, radius.At(p)) },
		Outline: func(p *particle) ([]look.Line, kernel.Mat3) {
			return look.SphereOutline, lower.Stretch(radius.At(p).Splat())
		},
	})
})

var _ = declare("shape.box", "Box", "The surface of a box: an obstacle from outside, a room from within.", func(n *definition) {
	n.SearchWords = "collider cube wall"
	n.Gizmo = &lower.Rig{Place: "center", Turn: "rotation", Size: "extent", Outline: look.CubeOutline, Reach: halfSide}
	center := n.Vector("center", xyz{}, "Its middle.", unit("m"))
	extent := n.Vector("extent", xyz{1, 1, 1}, "The full length of each side.", unit("m"), atLeast(0))
	rotation := n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	n.Shapes(lower.Shape{
		Frame: lower.Turned(center.At, rotation.At, extent.At),
		Sweep: func(p *particle, w lower.Path) lower.Contact {
			half := extent.At(p).ScaleConst(0.5)
			skin, behind := w.SkinAround(p.B.Const(0))
			distance, _ := nearestOnBox(w.From, half)
			// Any deeper, and the way out of the box might be to its side.
			depth := half[0].Min(half[1]).Min(half[2]).MulConst(0.2).Add(w.Radius).Add(skin)
			hit := hitRoom(w, half, skin).Where(distance.Less(w.KeepingSide(behind, depth)), hitBox(w, half, skin))
			return hit.ScreenedBy(w.Nears(distance, skin))
		},
		Outline: func(p *particle) ([]look.Line, kernel.Mat3) {
			linear := kernel.Euler(rotation.At(p))
			for i, side := range extent.At(p) {
				linear[i] = linear[i].Scale(side)
			}
			return look.BoxOutline, linear
		},
	})
})

// nearestOnBox returns a point's distance from a box, negative within it, and the way out.
func nearestOnBox(point, half kernel.Vec3) (kernel.Float, kernel.Vec3) {
	away := point.Sub(point.Zip(half, kernel.Float.Min).Zip(half.ScaleConst(-1), kernel.Float.Max))
	return away.Length().Add(point.Abs().Sub(half).Largest().AtMost(0)), away.UnitOr(outOfBox(point, half))
}

// hitBox advances along the path, each time as far as the plane that separates it from the box allows.
// That is exact at once over a face, and converges as Newton's method does at an edge.
func hitBox(w lower.Path, half kernel.Vec3, skin kernel.Float) lower.Contact {
	const advances = 4
	b := skin.Builder()
	gapAt := func(share kernel.Float) (kernel.Float, kernel.Vec3) {
		distance, normal := nearestOnBox(w.At(share), half)
		return distance.Sub(w.Radius), normal
	}
	share, hits := b.Const(0), b.Bool(true)
	gap, normal := gapAt(share)
	floor := gap.Min(skin.MulConst(sweep.TooClose))
	arrived := func() kernel.Mask { return gap.LessEq(floor.Add(skin.MulConst(sweep.Converged))) }
	for range advances {
		left := share.OneMinus()
		d := descent{gap, normal.Dot(w.Move.Sub(w.Moved(share))), normal.Dot(w.Bend).Mul(left.Square())}
		hits = hits.And(d.dipsBelow(floor))
		share = arrived().Select(share, left.Mul(d.reaches(floor)).Add(share))
		gap, normal = gapAt(share)
	}
	touches := gap.Less(skin.MulConst(sweep.Touching))

	// Back off to where the path was one skin away, or to its start if it began in contact.
	whole := descent{gap.Sub(normal.Dot(w.Moved(share))), normal.Dot(w.Move), normal.Dot(w.Bend)}
	back := whole.reaches(stopLevel(whole.gap, skin)).Min(share)
	gapBack, normalBack := gapAt(back)
	beside := touches.And(gapBack.Less(skin.MulConst(sweep.Beside)))
	return lower.Contact{
		When: hits.Select(beside.Select(back, share), b.Const(sim.Never)), Touches: touches,
		Normal: beside.SelectVec(normalBack, normal), Gap: beside.Select(gapBack, gap), Curvature: b.Const(0), Skin: skin,
		Side: b.Const(1),
	}
}

// hitRoom sweeps a path against a box's six walls from within.
func hitRoom(w lower.Path, half kernel.Vec3, skin kernel.Float) lower.Contact {
	b := skin.Builder()
	var first lower.Contact
	for i := range 6 {
		axis, side := i/2, float64(1-i%2*2)
		inwards := b.Vec(0, 0, 0)
		inwards[axis] = b.Const(side)
		hit := hitPlane(w, inwards, w.From[axis].MulConst(side).Add(half[axis]).Sub(w.Radius), skin)
		if i == 0 {
			first = hit
		}
		first = hit.Where(hit.When.Less(first.When), first)
	}
	first.Side = b.Const(-1)
	return first
}

// hitSphere looks for a point of the path that is too close, and bisects the way there. Separating planes
// would not do: there are none inside, and outside a sliding particle's path cuts every one.
func hitSphere(w lower.Path, radius kernel.Float) lower.Contact {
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
	share, _ := lower.Bisect(high, 20, func(share kernel.Float) kernel.Mask { return gapAt(share).Less(level) })
	pressing := gap.Less(skin.MulConst(sweep.Touching)).AndNot(w.From.Dot(w.Move.Sub(w.Bend)).Mul(side).Above(0))
	share = pressing.Not().Keep(share)
	at := w.At(share)
	return lower.Contact{
		When: high.LessEq(b.Const(1)).Select(share, high), May: w.Nears(distance, skin), Touches: b.Bool(true), Side: side,
		Normal: at.UnitOr(b.Vec(0, 1, 0)).Scale(side), Gap: gapAt(share), Curvature: side.Neg().Div(at.Length().Max(skin)), Skin: skin,
	}
}
