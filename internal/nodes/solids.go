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
		anchor: center.At,
		sweep: func(p *particle, w path) contact {
			size := radius.At(p)
			skin := skinFor(w.magnitude.Largest().Add(size).Add(w.radius))
			outside := hitConvex(w, skin, ball(size))
			outside.curvature = size.Add(w.radius).Add(skin).Inverse().Neg()
			return eitherSide(w, ball(size), hitBowl(w, size, skin), outside)
		},
		outline: func(p *particle) ([]look.Line, kernel.Mat3) { return look.SphereOutline, stretch(radius.At(p).Splat()) },
	})
})

var _ = declare("shape.box", "Box", "The surface of a box: an obstacle from outside, a room from within.", func(n *definition) {
	center := n.vector("center", xyz{}, "Its middle.", unit("m"))
	extent := n.vector("extent", xyz{1, 1, 1}, "The full length of each side.", unit("m"), atLeast(0))
	rotation := n.vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	n.shapes(shape{
		anchor: center.At,
		sweep: func(p *particle, w path) contact {
			half, turn := extent.At(p).ScaleConst(0.5), kernel.Euler(rotation.At(p))
			skin := skinFor(w.magnitude.Largest().Add(w.radius))
			w.from, w.move, w.bend = turn.Undo(w.from), turn.Undo(w.move), turn.Undo(w.bend)
			hit := eitherSide(w, brick(half), hitRoom(w, half, skin), hitConvex(w, skin, brick(half)))
			hit.normal = turn.Apply(hit.normal)
			return hit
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

// solid gives a point's distance from a convex body, negative within it, and the way out.
type solid func(point kernel.Vec3) (distance kernel.Float, normal kernel.Vec3)

func ball(radius kernel.Float) solid {
	return func(point kernel.Vec3) (kernel.Float, kernel.Vec3) {
		return point.Length().Sub(radius), point.UnitOr(radius.Builder().Vec(0, 1, 0))
	}
}

func brick(half kernel.Vec3) solid {
	return func(point kernel.Vec3) (kernel.Float, kernel.Vec3) {
		away := point.Sub(point.Zip(half, kernel.Float.Min).Zip(half.ScaleConst(-1), kernel.Float.Max))
		return away.Length().Add(point.Abs().Sub(half).Largest().AtMost(0)), away.UnitOr(outOfBox(point, half))
	}
}

func eitherSide(w path, body solid, inside, outside contact) contact {
	distance, _ := body(w.from)
	hit := inside.where(distance.Less(inside.skin.MulConst(-sweep.OnTheFront)), outside)
	return hit.screenedBy(distance.Abs().Sub(w.farthest()).LessEq(w.radius.Add(hit.skin)))
}

// hitConvex advances along the path, each time as far as the plane that separates it from the body allows.
// That is exact at once on a flat face, and converges as Newton's method does on a curved one.
func hitConvex(w path, skin kernel.Float, body solid) contact {
	const advances = 4
	b := skin.Builder()
	gapAt := func(share kernel.Float) (kernel.Float, kernel.Vec3) {
		distance, normal := body(w.at(share))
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
	return first
}

// hitBowl sweeps a path against a sphere from within, where no plane separates them, by bisection.
func hitBowl(w path, radius, skin kernel.Float) contact {
	b, room := skin.Builder(), radius.Sub(w.radius)
	gap := room.Sub(w.from.Length())
	beyond := func(level kernel.Float) func(share kernel.Float) kernel.Mask {
		limit := room.Sub(level).AtLeast(0).Square()
		return func(share kernel.Float) kernel.Mask { at := w.at(share); return limit.Less(at.Dot(at)) }
	}
	tooClose := beyond(gap.Min(skin.MulConst(sweep.TooClose)))
	early := tooClose(b.Const(0.5))
	share, _ := bisect(early.Select(b.Const(0.5), b.Const(1)), 20, beyond(stopLevel(gap, skin)))
	pressing := gap.Less(skin.MulConst(sweep.Touching)).AndNot(w.from.Dot(w.move.Sub(w.bend)).Below(0))
	share = pressing.Not().Keep(share)
	distance, outwards := ball(room)(w.at(share))
	return contact{
		when: early.Or(tooClose(b.Const(1))).Select(share, b.Const(sim.Never)), touches: b.Bool(true),
		normal: outwards.ScaleConst(-1), gap: distance.Neg(), curvature: room.Max(skin).Inverse(), skin: skin,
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
