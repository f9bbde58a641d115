package nodes

import (
	"mote/internal/kernel"
	"mote/internal/mesh/sweep"
	"mote/internal/sim"
)

// frame is where a shape is, which way it faces and how large it is, all of which may be animated.
// Paths are swept in the frame's own coordinates, where the shape keeps the size that it starts with.
type frame struct {
	anchor func(p *particle) kernel.Vec3
	// into takes an offset from the anchor at one moment to those coordinates, and outOf takes a direction
	// back. Both are linear, and either may be nil for no change.
	into, outOf func(now, start *particle, v kernel.Vec3) kernel.Vec3
	// size is along each of its axes, or nil if it has none.
	size func(p *particle) kernel.Vec3
}

// grown scales an offset in the frame by how much the shape grows from one moment to another.
func (f frame) grown(from, to *particle, v kernel.Vec3) kernel.Vec3 {
	for i := 0; f.size != nil && i < len(v); i++ {
		v[i] = resized(v[i], f.size(from)[i], f.size(to)[i])
	}
	return v
}

func (f frame) enter(now, start *particle, v kernel.Vec3) kernel.Vec3 {
	if f.into == nil {
		return v
	}
	return f.into(now, start, v)
}

func (f frame) leave(now, start *particle, v kernel.Vec3) kernel.Vec3 {
	if f.outOf == nil {
		return v
	}
	return f.outOf(now, start, v)
}

// resized undoes a change of size along one coordinate. It adds no code for a size that is not animated.
func resized(x, now, start kernel.Float) kernel.Float {
	if now == start {
		return x
	}
	return now.Mul(start).Above(0).Select(x.Mul(start.Div(now)), x)
}

// turned is the frame of a shape that has a rotation, and a size along each axis.
func turned(anchor, rotation, size func(p *particle) kernel.Vec3) frame {
	return frame{
		anchor: anchor, size: size,
		into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
			v = kernel.Euler(rotation(now)).Undo(v)
			for i := range v {
				v[i] = resized(v[i], size(now)[i], size(start)[i])
			}
			return v
		},
		outOf: func(now, _ *particle, v kernel.Vec3) kernel.Vec3 { return kernel.Euler(rotation(now)).Apply(v) },
	}
}

// path is a ball's way through the rest of the step, as a parabola in a share from 0 to 1.
type path struct {
	from, move, bend kernel.Vec3
	radius           kernel.Float
	magnitude        kernel.Vec3  // of the coordinates at its start, which bounds their rounding
	misfit           kernel.Float // how far the true path may be from the parabola
	side             kernel.Float // where it belongs if the shape has sunk into it, as in contact, or else 0
	animated         bool
}

// path returns the particle's path in a frame. If the frame moves, that is a fit through three points.
func (p *particle) path(f frame, radius kernel.Float) path {
	b, offsets, anchor := p.b, sim.LoadOffsets(p.b), f.anchor(p)
	offset, end := p.Position().Sub(anchor), p.atPhase(b.Load(sim.PortEnd))
	w := path{from: f.enter(p, p, offset), radius: radius, magnitude: p.Position().Abs().Add(anchor.Abs()), misfit: b.Const(0)}
	w.side = b.Const(0)
	if w.animated = f.anchor(end) != anchor || f.enter(end, p, offset) != w.from; !w.animated {
		w.move, w.bend = f.enter(p, p, offsets.Move), f.enter(p, p, offsets.Bend)
		return w
	}
	moved := func(share float64) kernel.Vec3 {
		now := p.atPhase(sim.PhaseAt(b.Const(share)))
		return f.enter(now, p, p.Position().Add(offsets.Moved(b.Const(share))).Sub(f.anchor(now))).Sub(w.from)
	}
	w.move = moved(1)
	w.bend = w.move.ScaleConst(2).Sub(moved(0.5).ScaleConst(4))
	// The bound keeps a shape that jumps from throwing off everything near it.
	const mostMisfit = 0.02
	w.misfit = moved(0.25).Sub(w.moved(b.Const(0.25))).Length().MulConst(4).AtMost(mostMisfit)
	return w
}

func (w path) moved(share kernel.Float) kernel.Vec3 {
	return sim.Offsets{Move: w.move, Bend: w.bend}.Moved(share)
}

func (w path) at(share kernel.Float) kernel.Vec3 { return w.from.Add(w.moved(share)) }

// nears reports whether the path can reach a surface that its start is some distance from.
func (w path) nears(distance, skin kernel.Float) kernel.Mask {
	return distance.Abs().Sub(w.move.Length().Add(w.bend.Abs().Sum().MulConst(0.25))).LessEq(w.radius.Add(skin))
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
	return thickness(w.magnitude.Add(w.move.Abs())).Add(w.misfit), thickness(w.magnitude).MulConst(-sweep.OnTheFront)
}

// skinAround is skin for a shape that reaches some way from its anchor.
func (w path) skinAround(size kernel.Float) (skin, behind kernel.Float) {
	return w.skin(func(v kernel.Vec3) kernel.Float { return v.Largest().Add(size).Add(w.radius) })
}

// keepingSide moves the height below which the start is behind a surface, so that a particle into which the shape
// has sunk keeps its side until its centre is some depth beyond.
func (w path) keepingSide(behind, depth kernel.Float) kernel.Float {
	return w.side.IsZero().Select(behind, w.side.Neg().Mul(depth))
}

// motion is that of a surface where it is hit.
type motion struct {
	velocity, acceleration kernel.Vec3
	travel                 kernel.Vec3 // from then to the step's end
}

// sweep finds where the particle first meets the shape in hand, and how the surface moves there.
func (p *particle) sweep(radius kernel.Float) (contact, motion) {
	return p.sweepFrom(p.b.Const(0), radius)
}

// shapeMoves reports whether the shape in hand is animated.
func (p *particle) shapeMoves() bool {
	p = p.knowing(nil)
	p.sweeping = true
	return p.path(p.node.def.shape.frame, p.b.Const(0)).animated
}

// sweepFrom is sweep for a particle that may belong on one side; see path.
func (p *particle) sweepFrom(side, radius kernel.Float) (contact, motion) {
	b, s := p.b, p.node.def.shape
	lines, linear := s.outline(p)
	p.guide(lines, s.anchor(p), linear)
	p = p.knowing(nil)
	p.sweeping = true
	w := p.path(s.frame, radius)
	w.side = side
	hit := s.sweep(p, w)
	if !w.animated {
		hit.normal = s.leave(p, p, hit.normal)
		return hit, motion{b.Vec(0, 0, 0), b.Vec(0, 0, 0), b.Vec(0, 0, 0)}
	}
	// Whatever of the particle's motion is not seen in the frame is the surface's.
	share, offsets, perSecond := hit.when.Saturate(), sim.LoadOffsets(b), b.Const(1).DivOr(sim.Span(b), 0)
	now, end := p.atPhase(sim.PhaseAt(share)), p.atPhase(b.Load(sim.PortEnd))
	move, bend := s.grown(now, end, w.move), w.bend
	if half := b.Const(0.5); move != w.move {
		bend = move.ScaleConst(2).Sub(s.grown(now, p.atPhase(sim.PhaseAt(half)), w.moved(half)).ScaleConst(4))
	}
	move, bend = offsets.Move.Sub(s.leave(now, p, move)), offsets.Bend.Sub(s.leave(now, p, bend))
	truly := func(share kernel.Float) kernel.Vec3 {
		then := p.atPhase(sim.PhaseAt(share))
		return s.enter(then, p, p.Position().Add(offsets.Moved(share)).Sub(s.anchor(then)))
	}
	position, place := p.Position().Add(offsets.Moved(share)), truly(share)
	// Where the parabola is too rough to place the hit, the particle stops short on its true path, and is swept again.
	rough := hit.when.LessEq(b.Const(1)).And(hit.skin.MulConst(0.5).Less(place.Sub(w.at(share)).Length()))
	short, past := bisect(share, 4, func(sooner kernel.Float) kernel.Mask { return truly(sooner).Sub(w.at(share)).Dot(hit.normal).Below(0) })
	hit.when, hit.touches = rough.Select(short.Max(past.MulConst(0.25)), hit.when), hit.touches.AndNot(rough)
	hit.normal = s.leave(now, p, hit.normal)
	surface := motion{move.Add(bend.Scale(share.MulConst(2).AddConst(-1))).Scale(perSecond), bend.Scale(perSecond.Square().MulConst(2)), b.Vec(0, 0, 0)}

	// leave only undoes a tilt roughly, so the point that keeps its place in the frame is found by iterating.
	for range 4 {
		miss := place.Sub(s.enter(end, p, position.Add(surface.travel).Sub(s.anchor(end))))
		surface.travel = surface.travel.Add(s.leave(end, p, s.grown(p, end, miss)))
	}
	return hit, surface
}
