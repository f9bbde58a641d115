package lower

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/motion"
	"mote/internal/kernel"
	"mote/internal/sim"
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
		v[i] = contact.Resized(v[i], f.Size(from)[i], f.Size(to)[i])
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

// Turned is the frame of a shape that has a rotation, and a size along each axis.
func Turned(anchor, rotation, size func(p *Particle) kernel.Vec3) Frame {
	return Frame{
		Anchor: anchor, Size: size,
		Into: func(now, start *Particle, v kernel.Vec3) kernel.Vec3 {
			v = kernel.Euler(rotation(now)).Undo(v)
			for i := range v {
				v[i] = contact.Resized(v[i], size(now)[i], size(start)[i])
			}
			return v
		},
		OutOf: func(now, _ *Particle, v kernel.Vec3) kernel.Vec3 { return kernel.Euler(rotation(now)).Apply(v) },
	}
}

// Path returns the particle's path in a frame. If the frame moves, that is a fit through three points.
func (f Frame) Path(p *Particle, radius kernel.Float) contact.Path {
	b, offsets, anchor := p.B, sim.LoadOffsets(p.B), f.Anchor(p)
	offset, end := p.Position().Sub(anchor), p.atPhase(b.Load(sim.PortEnd))
	w := contact.Path{From: f.enter(p, p, offset), Radius: radius, Magnitude: p.Position().Abs().Add(anchor.Abs()), Misfit: b.Const(0)}
	w.Side = b.Const(0)
	if w.Animated = f.Anchor(end) != anchor || f.enter(end, p, offset) != w.From; !w.Animated {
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
	w.Misfit = moved(0.25).Sub(w.Moved(b.Const(0.25))).Length().MulConst(4).AtMost(mostMisfit)
	return w
}

// Obstacle is a shape node that a particle may run into.
type Obstacle struct {
	p     *Particle // with the shape as its current node
	shape *Shape
}

// Obstacle returns the shape that the input links to, or reports that there is none.
func (in PartInput) Obstacle(p *Particle) (Obstacle, bool) {
	q, ok := in.One(p)
	if !ok {
		return Obstacle{}, false
	}
	return Obstacle{q, CodeOf(q.Node).shape}, true
}

// moves reports whether the shape is animated.
func (o Obstacle) moves() bool {
	p := o.p.Knowing(nil)
	p.sweeping = true
	return o.shape.Path(p, p.B.Const(0)).Animated
}

// Sweep finds where the particle, as a ball, first meets the shape, and how the surface moves there.
func (o Obstacle) Sweep(radius kernel.Float) (contact.Hit, contact.Surface) {
	return o.SweepFrom(o.p.B.Const(0), radius)
}

// SweepFrom is Sweep for a particle that the shape may have sunk into; see contact.Path.Side.
func (o Obstacle) SweepFrom(side, radius kernel.Float) (contact.Hit, contact.Surface) {
	p, b, s := o.p, o.p.B, o.shape
	lines, linear := s.Outline(p)
	p.Guide(lines, s.Anchor(p), linear)
	p = p.Knowing(nil)
	p.sweeping = true
	w := s.Path(p, radius)
	w.Side = side
	hit := s.Sweep(p, w)
	if !w.Animated {
		hit.Normal = s.leave(p, p, hit.Normal)
		return hit, contact.Surface{Velocity: b.Vec(0, 0, 0), Acceleration: b.Vec(0, 0, 0), Travel: b.Vec(0, 0, 0)}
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
	short, past := motion.Bisect(share, 4, func(sooner kernel.Float) kernel.Mask { return truly(sooner).Sub(w.At(share)).Dot(hit.Normal).Below(0) })
	hit.When, hit.Touches = rough.Select(short.Max(past.MulConst(0.25)), hit.When), hit.Touches.AndNot(rough)
	hit.Normal = s.leave(now, p, hit.Normal)
	surface := contact.Surface{
		Velocity:     move.Add(bend.Scale(share.MulConst(2).AddConst(-1))).Scale(perSecond),
		Acceleration: bend.Scale(perSecond.Square().MulConst(2)),
		Travel:       b.Vec(0, 0, 0),
	}

	// leave only undoes a tilt roughly, so the point that keeps its place in the frame is found by iterating.
	for range 4 {
		miss := place.Sub(s.enter(end, p, position.Add(surface.Travel).Sub(s.Anchor(end))))
		surface.Travel = surface.Travel.Add(s.leave(end, p, s.grown(p, end, miss)))
	}
	return hit, surface
}
