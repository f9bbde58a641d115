package nodes

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/mesh/sweep"
	"mote/internal/sim"
)

// shape is a surface that can be hit from either side.
type shape struct {
	frame
	// sweep works in the frame's coordinates.
	sweep func(p *particle, path path) contact
	// outline returns lines, and the map that takes them to the shape's size and direction.
	outline func(p *particle) ([]look.Line, kernel.Mat3)
}

func (n *definition) shapes(s shape) {
	n.provides(Shape)
	n.shape = &s
}

// contact is where a path first meets a surface.
type contact struct {
	when      kernel.Float // a share of the path, or sim.Never
	may       kernel.Mask  // a cheap test that the path is near
	touches   kernel.Mask  // unset if the search only got closer, and must go on from there
	normal    kernel.Vec3  // on the particle's side
	gap       kernel.Float // between the ball and the surface; negative if they overlap
	curvature kernel.Float // positive in a bowl
	skin      kernel.Float
	side      kernel.Float // positive in front of the surface or outside it, and negative behind or within
}

func (c contact) screenedBy(may kernel.Mask) contact {
	c.may = may
	return c
}

// where returns c where the mask is set, and the other elsewhere. The result has yet to be screened.
func (c contact) where(mask kernel.Mask, other contact) contact {
	return contact{
		when: mask.Select(c.when, other.when), touches: mask.SelectMask(c.touches, other.touches),
		normal: mask.SelectVec(c.normal, other.normal), gap: mask.Select(c.gap, other.gap),
		curvature: mask.Select(c.curvature, other.curvature), skin: c.skin, side: mask.Select(c.side, other.side),
	}
}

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
func hitPlane(w path, normal kernel.Vec3, gap, skin kernel.Float) contact {
	b := gap.Builder()
	d, level := descent{gap, normal.Dot(w.move), normal.Dot(w.bend)}, stopLevel(gap, skin)
	return contact{
		when:    d.dipsBelow(skin.MulConst(sweep.TooClose)).Select(d.reaches(level), b.Const(sim.Never)),
		touches: b.Bool(true), normal: normal, gap: level, curvature: b.Const(0), skin: skin, side: b.Const(1),
	}
}

// guide shows the node in hand in the viewport, once however many systems use it.
func (p *particle) guide(lines []look.Line, origin kernel.Vec3, linear kernel.Mat3) {
	name := [2]string{p.node.id}
	if p.system.local() {
		name[1] = p.system.node.id
	}
	f := p.c.family
	if slices.ContainsFunc(f.guides, func(g drawnGuide) bool { return g.name == name }) {
		return
	}
	for i := range linear {
		linear[i] = p.directionToWorld(linear[i])
	}
	f.guides = append(f.guides, drawnGuide{look.NewGuide(lines, p.toWorld(origin), linear), name})
}

type guideKey struct {
	node  *node
	frame *system
}

var _ = declare("shape.plane", "Plane", "An endless flat surface.", func(n *definition) {
	point := n.vector("point", xyz{}, "Any point on it.", unit("m"))
	normal := n.vector("normal", xyz{0, 1, 0}, "The way that it faces.")
	facing := func(p *particle) kernel.Vec3 { return normal.At(p).UnitOr(p.b.Vec(0, 1, 0)) }
	tilt := func(now, start *particle) kernel.Vec3 { return facing(now).Zip(facing(start), kernel.Float.Change) }
	n.shapes(shape{
		// A plane that tilts is sheared back, which leaves its own coordinates the world's.
		frame: frame{
			anchor: point.At,
			into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
				return v.Add(facing(start).Scale(tilt(now, start).Dot(v)))
			},
			outOf: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
				return v.Add(tilt(now, start).Scale(facing(start).Dot(v)))
			},
		},
		sweep: func(p *particle, w path) contact {
			if numbers, _ := normal.Literal(p).Numbers(); slices.Max(numbers) == 0 && slices.Min(numbers) == 0 {
				p.fail(normal.Input, "a normal cannot be zero")
			}
			front := facing(p)
			height := front.Dot(w.from)
			skin, behind := w.skin(front.Abs().Dot)
			side := height.Less(behind).Select(p.b.Const(-1), p.b.Const(1))
			side = w.side.IsZero().Select(side, w.side)
			hit := hitPlane(w, front.Scale(side), height.Mul(side).Sub(w.radius), skin)
			hit.side = side
			// The path stays within a quarter of its bend of the chord.
			end := height.Add(front.Dot(w.move))
			clearance := height.Min(end).Max(height.Max(end).Neg()).Sub(front.Dot(w.bend).Abs().MulConst(0.25))
			hit.may = clearance.LessEq(w.radius.Add(skin))
			return hit
		},
		outline: func(p *particle) ([]look.Line, kernel.Mat3) {
			u, v := facing(p).Basis()
			return look.PlaneOutline, kernel.Mat3{u, facing(p), v}
		},
	})
})
