package contact

import (
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// Box sweeps a path against a box around the origin, from outside or from within.
func Box(w Path, half kernel.Vec3) Hit {
	skin, behind := w.SkinAround(w.Radius.Builder().Const(0))
	distance, _ := nearestOnBox(w.From, half)
	// Any deeper, and the way out of the box might be to its side.
	depth := half[0].Min(half[1]).Min(half[2]).MulConst(0.2).Add(w.Radius).Add(skin)
	hit := hitRoom(w, half, skin).Where(distance.Less(w.KeepingSide(behind, depth)), hitBox(w, half, skin))
	return hit.ScreenedBy(w.nears(distance, skin))
}

// OutOfBox is the normal of the face that a point is nearest to, or farthest beyond.
func OutOfBox(point, half kernel.Vec3) kernel.Vec3 {
	b, beyond := point[0].Builder(), point.Abs().Sub(half)
	x := beyond[1].Max(beyond[2]).LessEq(beyond[0])
	y := beyond[2].LessEq(beyond[1]).AndNot(x)
	axis := kernel.Vec3{x.Float(), y.Float(), x.Or(y).Not().Float()}
	return axis.Zip(point, func(a, at kernel.Float) kernel.Float { return at.Below(0).Select(b.Const(0).Sub(a), a) })
}

// nearestOnBox returns a point's distance from a box, negative within it, and the way out.
func nearestOnBox(point, half kernel.Vec3) (kernel.Float, kernel.Vec3) {
	away := point.Sub(point.Zip(half, kernel.Float.Min).Zip(half.ScaleConst(-1), kernel.Float.Max))
	return away.Length().Add(point.Abs().Sub(half).Largest().AtMost(0)), away.UnitOr(OutOfBox(point, half))
}

// hitBox advances along the path, each time as far as the plane that separates it from the box allows.
// That is exact at once over a face, and converges as Newton's method does at an edge.
func hitBox(w Path, half kernel.Vec3, skin kernel.Float) Hit {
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
		d := Descent{gap, normal.Dot(w.Move.Sub(w.Moved(share))), normal.Dot(w.Bend).Mul(left.Square())}
		hits = hits.And(d.DipsBelow(floor))
		share = arrived().Select(share, left.Mul(d.Reaches(floor)).Add(share))
		gap, normal = gapAt(share)
	}
	touches := gap.Less(skin.MulConst(sweep.Touching))

	// Back off to where the path was one skin away, or to its start if it began in contact.
	whole := Descent{gap.Sub(normal.Dot(w.Moved(share))), normal.Dot(w.Move), normal.Dot(w.Bend)}
	back := whole.Reaches(stopLevel(whole.Gap, skin)).Min(share)
	gapBack, normalBack := gapAt(back)
	beside := touches.And(gapBack.Less(skin.MulConst(sweep.Beside)))
	return Hit{
		When: hits.Select(beside.Select(back, share), b.Const(sim.Never)), Touches: touches,
		Normal: beside.SelectVec(normalBack, normal), Gap: beside.Select(gapBack, gap), Curvature: b.Const(0), Skin: skin,
		Side: b.Const(1),
	}
}

// hitRoom sweeps a path against a box's six walls from within.
func hitRoom(w Path, half kernel.Vec3, skin kernel.Float) Hit {
	b := skin.Builder()
	var first Hit
	for i := range 6 {
		axis, side := i/2, float64(1-i%2*2)
		inwards := b.Vec(0, 0, 0)
		inwards[axis] = b.Const(side)
		hit := Plane(w, inwards, w.From[axis].MulConst(side).Add(half[axis]).Sub(w.Radius), skin)
		if i == 0 {
			first = hit
		}
		first = hit.Where(hit.When.Less(first.When), first)
	}
	first.Side = b.Const(-1)
	return first
}
