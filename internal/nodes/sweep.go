package nodes

import (
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// descent is the height above a plane along a path: gap + (move - bend)·s + bend·s².
type descent struct{ gap, move, bend kernel.Float }

// dipsBelow reports whether the path goes lower than both its start and a level.
func (d descent) dipsBelow(level kernel.Float) kernel.Mask {
	slope := d.move.Sub(d.bend)
	turns := slope.Below(0).And(d.move.Add(d.bend).Above(0))
	lowest := turns.Select(slope.Square().Div(d.bend.MulConst(-4)), d.move)
	return lowest.Less(level.Sub(d.gap).AtMost(0))
}

// reaches returns the share at which a path that dips comes down through a level, or through its own
// starting height if that is lower.
func (d descent) reaches(level kernel.Float) kernel.Float {
	slope, drop := d.move.Sub(d.bend), d.gap.Sub(level).AtLeast(0)
	root := slope.Square().Sub(d.bend.Mul(drop).MulConst(4)).AtLeast(0).Sqrt()
	// Each form of the quadratic's root is the one that does not cancel.
	return slope.Below(0).Select(drop.MulConst(2).Div(root.Sub(slope)), slope.Add(root).Div(d.bend.MulConst(-2))).Saturate()
}

// stopLevel is the height at which a particle is stopped: one skin, or where it is if it is in contact.
func stopLevel(gap, skin kernel.Float) kernel.Float {
	return gap.Less(skin.MulConst(sweep.Touching)).Select(gap, skin)
}

// hitPlane sweeps a path against a plane that it is gap in front of.
func hitPlane(w lower.Path, normal kernel.Vec3, gap, skin kernel.Float) lower.Contact {
	b := gap.Builder()
	d, level := descent{gap, normal.Dot(w.Move), normal.Dot(w.Bend)}, stopLevel(gap, skin)
	return lower.Contact{
		When:    d.dipsBelow(skin.MulConst(sweep.TooClose)).Select(d.reaches(level), b.Const(sim.Never)),
		Touches: b.Bool(true), Normal: normal, Gap: level, Curvature: b.Const(0), Skin: skin, Side: b.Const(1),
	}
}

var _ = declare("shape.plane", "Plane", "An endless flat surface.", func(n *definition) {
	n.SearchWords = "collider ground floor wall"
	n.Gizmo = &lower.Rig{Place: "point", Aim: "normal", Outline: look.PlaneOutline}
	point := n.Vector("point", xyz{}, "Any point on it.", unit("m"))
	normal := n.Vector("normal", xyz{0, 1, 0}, "The way that it faces.")
	facing := func(p *particle) kernel.Vec3 { return normal.At(p).UnitOr(p.B.Vec(0, 1, 0)) }
	tilt := func(now, start *particle) kernel.Vec3 {
		return facing(now).Zip(facing(start), kernel.Float.Change)
	}
	n.Shapes(lower.Shape{
		// A plane that tilts is sheared back, which leaves its own coordinates the world's.
		Frame: lower.Frame{
			Anchor: point.At,
			Into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
				return v.Add(facing(start).Scale(tilt(now, start).Dot(v)))
			},
			OutOf: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
				return v.Add(tilt(now, start).Scale(facing(start).Dot(v)))
			},
		},
		Sweep: func(p *particle, w lower.Path) lower.Contact {
			if numbers, _ := normal.Literal(p).Numbers(); slices.Max(numbers) == 0 && slices.Min(numbers) == 0 {
				p.Fail(normal.Input, "a normal cannot be zero")
			}
			front := facing(p)
			height := front.Dot(w.From)
			skin, behind := w.Skin(front.Abs().Dot)
			side := height.Less(behind).Select(p.B.Const(-1), p.B.Const(1))
			side = w.Side.IsZero().Select(side, w.Side)
			hit := hitPlane(w, front.Scale(side), height.Mul(side).Sub(w.Radius), skin)
			hit.Side = side
			// The path stays within a quarter of its bend of the chord.
			end := height.Add(front.Dot(w.Move))
			clearance := height.Min(end).Max(height.Max(end).Neg()).Sub(front.Dot(w.Bend).Abs().MulConst(0.25))
			hit.May = clearance.LessEq(w.Radius.Add(skin))
			return hit
		},
		Outline: func(p *particle) ([]look.Line, kernel.Mat3) {
			u, v := facing(p).Basis()
			return look.PlaneOutline, kernel.Mat3{u, facing(p), v}
		},
	})
})
