package contact

import (
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// Descent is the height above a plane along a path: gap + (move - bend)·s + bend·s².
type Descent struct{ Gap, Move, Bend kernel.Float }

// DipsBelow reports whether the path goes lower than both its start and a level.
func (d Descent) DipsBelow(level kernel.Float) kernel.Mask {
	slope := d.Move.Sub(d.Bend)
	turns := slope.Below(0).And(d.Move.Add(d.Bend).Above(0))
	lowest := turns.Select(slope.Square().Div(d.Bend.MulConst(-4)), d.Move)
	return lowest.Less(level.Sub(d.Gap).AtMost(0))
}

// Reaches returns the share at which a path that dips comes down through a level, or through its own
// starting height if that is lower.
func (d Descent) Reaches(level kernel.Float) kernel.Float {
	slope, drop := d.Move.Sub(d.Bend), d.Gap.Sub(level).AtLeast(0)
	root := slope.Square().Sub(d.Bend.Mul(drop).MulConst(4)).AtLeast(0).Sqrt()
	// Each form of the quadratic's root is the one that does not cancel.
	return slope.Below(0).Select(drop.MulConst(2).Div(root.Sub(slope)), slope.Add(root).Div(d.Bend.MulConst(-2))).Saturate()
}

// stopLevel is the height at which a particle is stopped: one skin, or where it is if it is in contact.
func stopLevel(gap, skin kernel.Float) kernel.Float {
	return gap.Less(skin.MulConst(sweep.Touching)).Select(gap, skin)
}

// Plane sweeps a path against a plane that it is gap in front of.
func Plane(w Path, normal kernel.Vec3, gap, skin kernel.Float) Hit {
	b := gap.Builder()
	d, level := Descent{gap, normal.Dot(w.Move), normal.Dot(w.Bend)}, stopLevel(gap, skin)
	return Hit{
		When:    d.DipsBelow(skin.MulConst(sweep.TooClose)).Select(d.Reaches(level), b.Const(sim.Never)),
		Touches: b.Bool(true), Normal: normal, Gap: level, Curvature: b.Const(0), Skin: skin, Side: b.Const(1),
	}
}
