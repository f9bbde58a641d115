package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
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
	magnitude        kernel.Vec3 // of the coordinates involved, which bounds their rounding
}

func (w path) at(share kernel.Float) kernel.Vec3 {
	return w.from.Add(w.move.Scale(share)).Add(w.bend.Scale(share.Square().Sub(share)))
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

// Particles are stopped a skin's width from a surface, so that rounding never puts one on its far side.
// The levels below are in skins. The margins between them keep rounding from causing events.
const (
	thinnestSkin = 1e-4 // metres
	skinPerMeter = 4e-6

	tooClose   = 0.9  // a path that gets this near has hit
	settled    = 0.95 // a resting particle any nearer is eased out to one skin
	touching   = 1.1  // a particle this near is in contact
	onTheFront = 0.1  // one born this close behind a surface counts as in front
)

func skinFor(magnitude kernel.Float) kernel.Float {
	return magnitude.MulConst(skinPerMeter).AtLeast(thinnestSkin)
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
	return gap.Less(skin.MulConst(touching)).Select(gap, skin)
}

// hitPlane sweeps a path against a plane that it is gap in front of.
func hitPlane(w path, normal kernel.Vec3, gap, skin kernel.Float) contact {
	b := gap.Builder()
	d, level := descent{gap, normal.Dot(w.move), normal.Dot(w.bend)}, stopLevel(gap, skin)
	return contact{
		when:    d.dipsBelow(skin.MulConst(tooClose)).Select(d.reaches(level), b.Const(sim.Never)),
		touches: b.Bool(true), normal: normal, gap: level, curvature: b.Const(0), skin: skin,
	}
}

// sweep finds where the particle first meets the shape in hand, and the surface's velocity.
func (p *particle) sweep(radius kernel.Float) (contact, kernel.Vec3) {
	s, offsets := p.node.def.shape, sim.LoadOffsets(p.b)
	anchor := s.anchor(p)
	shift := s.anchor(p.atPhase(p.b.Load(sim.PortEnd))).Zip(anchor, kernel.Float.Change)
	w := path{from: p.Position().Sub(anchor), move: offsets.Move.Sub(shift), bend: offsets.Bend, radius: radius}
	w.magnitude = p.Position().Abs().Add(anchor.Abs()).Add(w.move.Abs())
	p.outline(anchor)
	return s.sweep(p, w), shift.Scale(p.b.Const(1).DivOr(sim.Span(p.b), 0))
}

// outline adds the shape in hand to the viewport's guides.
func (p *particle) outline(anchor kernel.Vec3) {
	lines, linear := p.node.def.shape.outline(p)
	p.c.effect.Look.Guides = append(p.c.effect.Look.Guides, look.NewGuide(lines, anchor, linear))
}

var _ = declare("shape.plane", "Plane", "An endless flat surface.", func(n *definition) {
	point := n.vector("point", xyz{}, "Any point on it.", unit("m"))
	normal := n.vector("normal", xyz{0, 1, 0}, "The way that it faces.")
	facing := func(p *particle) kernel.Vec3 { return normal.At(p).UnitOr(p.b.Vec(0, 1, 0)) }
	n.shapes(shape{
		anchor: point.At,
		sweep: func(p *particle, w path) contact {
			front := facing(p)
			height, skin := front.Dot(w.from), skinFor(front.Abs().Dot(w.magnitude))
			side := height.Less(skin.MulConst(-onTheFront)).Select(p.b.Const(-1), p.b.Const(1))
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
