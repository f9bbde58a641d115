package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/mesh/sweep"
	"mote/internal/sim"
)

// shape is a surface that can be hit from either side.
type shape struct {
	// anchor is where the shape is. Paths are relative to it, so a moving shape sweeps correctly.
	anchor func(p *particle) kernel.Vec3
	sweep  func(p *particle, path path) contact
	// outline returns lines, and the map that takes them to the shape's size and direction.
	outline func(p *particle) ([]look.Line, kernel.Mat3)
}

func (n *definition) shapes(s shape) {
	n.provides(Shape)
	n.shape = &s
}

// path is a ball's way through the rest of the step, as a parabola in a share from 0 to 1.
type path struct {
	from, move, bend kernel.Vec3
	radius           kernel.Float
	magnitude        kernel.Vec3 // of the coordinates at its start, which bounds their rounding
}

func (w path) moved(share kernel.Float) kernel.Vec3 {
	return sim.Offsets{Move: w.move, Bend: w.bend}.Moved(share)
}

func (w path) at(share kernel.Float) kernel.Vec3 { return w.from.Add(w.moved(share)) }

// nears reports whether the path can reach a surface that its start is some distance from.
func (w path) nears(distance, skin kernel.Float) kernel.Mask {
	return distance.Abs().Sub(w.move.Length().Add(w.bend.Abs().Sum().MulConst(0.25))).LessEq(w.radius.Add(skin))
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
		curvature: mask.Select(c.curvature, other.curvature), skin: c.skin,
	}
}

// The skin is how far short of a surface particles stop; package sweep has its levels.
const (
	thinnestSkin = 1e-4 // metres
	skinPerMeter = 4e-6
)

// skin returns the skin for the path, and the height below which its start is behind a surface.
// The second ignores speed, or a particle that speeds up could change sides. measure turns coordinates'
// sizes into the size of what the shape computes from them.
func (w path) skin(measure func(kernel.Vec3) kernel.Float) (skin, behind kernel.Float) {
	thickness := func(v kernel.Vec3) kernel.Float { return measure(v).MulConst(skinPerMeter).AtLeast(thinnestSkin) }
	return thickness(w.magnitude.Add(w.move.Abs())), thickness(w.magnitude).MulConst(-sweep.OnTheFront)
}

// skinAround is skin for a shape that reaches some way from its anchor.
func (w path) skinAround(size kernel.Float) (skin, behind kernel.Float) {
	return w.skin(func(v kernel.Vec3) kernel.Float { return v.Largest().Add(size).Add(w.radius) })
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
		touches: b.Bool(true), normal: normal, gap: level, curvature: b.Const(0), skin: skin,
	}
}

// path returns the particle's path relative to something that may move, and that thing's velocity.
func (p *particle) path(anchor func(p *particle) kernel.Vec3, radius kernel.Float) (path, kernel.Vec3) {
	offsets, start := sim.LoadOffsets(p.b), anchor(p)
	shift := anchor(p.atPhase(p.b.Load(sim.PortEnd))).Zip(start, kernel.Float.Change)
	w := path{from: p.Position().Sub(start), move: offsets.Move.Sub(shift), bend: offsets.Bend, radius: radius}
	w.magnitude = p.Position().Abs().Add(start.Abs())
	return w, shift.Scale(p.b.Const(1).DivOr(sim.Span(p.b), 0))
}

// sweep finds where the particle first meets the shape in hand, and the surface's velocity.
func (p *particle) sweep(radius kernel.Float) (contact, kernel.Vec3) {
	s := p.node.def.shape
	w, velocity := p.path(s.anchor, radius)
	lines, linear := s.outline(p)
	p.guide(lines, s.anchor(p), linear)
	return s.sweep(p, w), velocity
}

// guide shows the node in hand in the viewport, once however many systems use it.
func (p *particle) guide(lines []look.Line, origin kernel.Vec3, linear kernel.Mat3) {
	key := guideKey{node: p.node}
	if p.system.local() {
		key.frame = p.system
	}
	if p.c.guided[key] {
		return
	}
	p.c.guided[key] = true
	for i := range linear {
		linear[i] = p.directionToWorld(linear[i])
	}
	p.c.effect.Look.Guides = append(p.c.effect.Look.Guides, look.NewGuide(lines, p.toWorld(origin), linear))
}

type guideKey struct {
	node  *node
	frame *system
}

var _ = declare("shape.plane", "Plane", "An endless flat surface.", func(n *definition) {
	point := n.vector("point", xyz{}, "Any point on it.", unit("m"))
	normal := n.vector("normal", xyz{0, 1, 0}, "The way that it faces.")
	facing := func(p *particle) kernel.Vec3 { return normal.At(p).UnitOr(p.b.Vec(0, 1, 0)) }
	n.shapes(shape{
		anchor: point.At,
		sweep: func(p *particle, w path) contact {
			front := facing(p)
			height := front.Dot(w.from)
			skin, behind := w.skin(front.Abs().Dot)
			side := height.Less(behind).Select(p.b.Const(-1), p.b.Const(1))
			hit := hitPlane(w, front.Scale(side), height.Mul(side).Sub(w.radius), skin)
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
