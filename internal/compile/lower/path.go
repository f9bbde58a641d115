package lower

import (
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// Frame is where a shape is, which way it faces and how large it is, all of which may be animated.
// Paths are swept in the frame's own coordinates, where the shape keeps the size that it starts with.
type Frame struct {
	Anchor func(p *Particle) kernel.Vec3
	// Into takes an offset from the anchor at one moment to those coordinates, and outOf takes a direction
	// back. Both are linear, and either may be nil for no change.
	Into, OutOf func(now, start *Particle, v kernel.Vec3) kernel.Vec3
	// Size is along each of its axes, or nil if it has none.
	Size func(p *Particle) kernel.Vec3
}

// grown scales an offset in the frame by how much the shape grows from one moment to another.
func (f Frame) grown(from, to *Particle, v kernel.Vec3) kernel.Vec3 {
	for i := 0; f.Size != nil && i < len(v); i++ {
		v[i] = Resized(v[i], f.Size(from)[i], f.Size(to)[i])
	}
	return v
}

func (f Frame) enter(now, start *Particle, v kernel.Vec3) kernel.Vec3 {
	if f.Into == nil {
		return v
	}
	return f.Into(now, start, v)
}

func (f Frame) leave(now, start *Particle, v kernel.Vec3) kernel.Vec3 {
	if f.OutOf == nil {
		return v
	}
	return f.OutOf(now, start, v)
}

// Resized undoes a change of size along one coordinate. It adds no code for a size that is not animated.
func Resized(x, now, start kernel.Float) kernel.Float {
	if now == start {
		return x
	}
	return now.Mul(start).Above(0).Select(x.Mul(start.Div(now)), x)
}

// Turned is the frame of a shape that has a rotation, and a size along each axis.
func Turned(anchor, rotation, size func(p *Particle) kernel.Vec3) Frame {
	return Frame{
		Anchor: anchor, Size: size,
		Into: func(now, start *Particle, v kernel.Vec3) kernel.Vec3 {
			v = kernel.Euler(rotation(now)).Undo(v)
			for i := range v {
				v[i] = Resized(v[i], size(now)[i], size(start)[i])
			}
			return v
		},
		OutOf: func(now, _ *Particle, v kernel.Vec3) kernel.Vec3 { return kernel.Euler(rotation(now)).Apply(v) },
	}
}

// Path is a ball's way through the rest of the step, as a parabola in a share from 0 to 1.
type Path struct {
	From, Move, Bend kernel.Vec3
	Radius           kernel.Float
	magnitude        kernel.Vec3  // of the coordinates at its start, which bounds their rounding
	misfit           kernel.Float // how far the true path may be from the parabola
	Side             kernel.Float // where it belongs if the shape has sunk into it, as in contact, or else 0
	animated         bool
}

// Path returns the particle's path in a frame. If the frame moves, that is a fit through three points.
func (p *Particle) Path(f Frame, radius kernel.Float) Path {
	b, offsets, anchor := p.B, sim.LoadOffsets(p.B), f.Anchor(p)
	offset, end := p.Position().Sub(anchor), p.atPhase(b.Load(sim.PortEnd))
	w := Path{From: f.enter(p, p, offset), Radius: radius, magnitude: p.Position().Abs().Add(anchor.Abs()), misfit: b.Const(0)}
	w.Side = b.Const(0)
	if w.animated = f.Anchor(end) != anchor || f.enter(end, p, offset) != w.From; !w.animated {
		w.Move, w.Bend = f.enter(p, p, offsets.Move), f.enter(p, p, offsets.Bend)
		return w
	}
	moved := func(share float64) kernel.Vec3 {
		now := p.atPhase(sim.PhaseAt(b.Const(share)))
		return f.enter(now, p, p.Position().Add(offsets.Moved(b.Const(share))).Sub(f.Anchor(now))).Sub(w.From)
	}
	w.Move = moved(1)
	w.Bend = w.Move.ScaleConst(2).Sub(moved(0.5).ScaleConst(4))
	// The bound keeps a shape that jumps from throwing off everything near it.
	const mostMisfit = 0.02
	w.misfit = moved(0.25).Sub(w.Moved(b.Const(0.25))).Length().MulConst(4).AtMost(mostMisfit)
	return w
}

// Moved returns how far the ball has gone after a share of the path.
func (w Path) Moved(share kernel.Float) kernel.Vec3 {
	return sim.Offsets{Move: w.Move, Bend: w.Bend}.Moved(share)
}

// At returns where the ball is after a share of the path.
func (w Path) At(share kernel.Float) kernel.Vec3 { return w.From.Add(w.Moved(share)) }

// Nears reports whether the path can reach a surface that its start is some distance from.
func (w Path) Nears(distance, skin kernel.Float) kernel.Mask {
	return distance.Abs().Sub(w.Move.Length().Add(w.Bend.Abs().Sum().MulConst(0.25))).LessEq(w.Radius.Add(skin))
}

// The skin is how far short of a surface particles stop; package sweep has its levels.
const (
	thinnestSkin = 1e-4 // metres
	skinPerMeter = 4e-6
)

// Skin returns the skin for the path, and the height below which its start is behind a surface.
// The second ignores speed, or a particle that speeds up could change sides. measure turns coordinates'
// sizes into the size of what the shape computes from them.
func (w Path) Skin(measure func(kernel.Vec3) kernel.Float) (skin, behind kernel.Float) {
	thickness := func(v kernel.Vec3) kernel.Float { return measure(v).MulConst(skinPerMeter).AtLeast(thinnestSkin) }
	return thickness(w.magnitude.Add(w.Move.Abs())).Add(w.misfit), thickness(w.magnitude).MulConst(-sweep.OnTheFront)
}

// SkinAround is skin for a shape that reaches some way from its anchor.
func (w Path) SkinAround(size kernel.Float) (skin, behind kernel.Float) {
	return w.Skin(func(v kernel.Vec3) kernel.Float { return v.Largest().Add(size).Add(w.Radius) })
}

// KeepingSide moves the height below which the start is behind a surface, so that a particle into which the shape
// has sunk keeps its side until its centre is some depth beyond.
func (w Path) KeepingSide(behind, depth kernel.Float) kernel.Float {
	return w.Side.IsZero().Select(behind, w.Side.Neg().Mul(depth))
}

// Sweep finds where the particle first meets the shape in hand, and how the surface moves there.
func (p *Particle) Sweep(radius kernel.Float) (Contact, Motion) {
	return p.SweepFrom(p.B.Const(0), radius)
}

// shapeMoves reports whether the shape in hand is animated.
func (p *Particle) shapeMoves() bool {
	p = p.Knowing(nil)
	p.sweeping = true
	return p.Path(CodeOf(p.Node).shape.Frame, p.B.Const(0)).animated
}

// SweepFrom is sweep for a particle that may belong on one side; see path.
func (p *Particle) SweepFrom(side, radius kernel.Float) (Contact, Motion) {
	b, s := p.B, CodeOf(p.Node).shape
	lines, linear := s.Outline(p)
	p.Guide(lines, s.Anchor(p), linear)
	p = p.Knowing(nil)
	p.sweeping = true
	w := p.Path(s.Frame, radius)
	w.Side = side
	hit := s.Sweep(p, w)
	if !w.animated {
		hit.Normal = s.leave(p, p, hit.Normal)
		return hit, Motion{b.Vec(0, 0, 0), b.Vec(0, 0, 0), b.Vec(0, 0, 0)}
	}
	// Whatever of the particle's motion is not seen in the frame is the surface's.
	share, offsets, perSecond := hit.When.Saturate(), sim.LoadOffsets(b), b.Const(1).DivOr(sim.Span(b), 0)
	now, end := p.atPhase(sim.PhaseAt(share)), p.atPhase(b.Load(sim.PortEnd))
	move, bend := s.grown(now, end, w.Move), w.Bend
	if half := b.Const(0.5); move != w.Move {
		bend = move.ScaleConst(2).Sub(s.grown(now, p.atPhase(sim.PhaseAt(half)), w.Moved(half)).ScaleConst(4))
	}
	move, bend = offsets.Move.Sub(s.leave(now, p, move)), offsets.Bend.Sub(s.leave(now, p, bend))
	truly := func(share kernel.Float) kernel.Vec3 {
		then := p.atPhase(sim.PhaseAt(share))
		return s.enter(then, p, p.Position().Add(offsets.Moved(share)).Sub(s.Anchor(then)))
	}
	position, place := p.Position().Add(offsets.Moved(share)), truly(share)
	// Where the parabola is too rough to place the hit, the particle stops short on its true path, and is swept again.
	rough := hit.When.LessEq(b.Const(1)).And(hit.Skin.MulConst(0.5).Less(place.Sub(w.At(share)).Length()))
	short, past := Bisect(share, 4, func(sooner kernel.Float) kernel.Mask { return truly(sooner).Sub(w.At(share)).Dot(hit.Normal).Below(0) })
	hit.When, hit.Touches = rough.Select(short.Max(past.MulConst(0.25)), hit.When), hit.Touches.AndNot(rough)
	hit.Normal = s.leave(now, p, hit.Normal)
	surface := Motion{move.Add(bend.Scale(share.MulConst(2).AddConst(-1))).Scale(perSecond), bend.Scale(perSecond.Square().MulConst(2)), b.Vec(0, 0, 0)}

	// leave only undoes a tilt roughly, so the point that keeps its place in the frame is found by iterating.
	for range 4 {
		miss := place.Sub(s.enter(end, p, position.Add(surface.Travel).Sub(s.Anchor(end))))
		surface.Travel = surface.Travel.Add(s.leave(end, p, s.grown(p, end, miss)))
	}
	return hit, surface
}
