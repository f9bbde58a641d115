// Package obstacle sweeps particles against shape nodes, which may move, turn and grow during a step.
// It reduces each case to a path past a still shape, which package contact solves.
package obstacle

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/live"
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// Frame is where a shape is, which way it faces and how large it is, all of which may be animated.
// Paths are swept in the frame's own coordinates, where the shape keeps the size that it starts with.
type Frame struct {
	Anchor func(p *lower.Particle) kernel.Vec3
	// Into takes an offset from the anchor at one moment to those coordinates, and OutOf takes a direction
	// back. Both are linear, and either may be nil for no change.
	Into, OutOf func(now, start *lower.Particle, v kernel.Vec3) kernel.Vec3
	// Size is along each of its axes, or nil if it has none.
	Size func(p *lower.Particle) kernel.Vec3
	// Detached is set if it stays behind, as a particle does, when a game moves the effect.
	Detached bool
}

// grown scales an offset in the frame by how much the shape grows from one moment to another.
func (f Frame) grown(from, to *lower.Particle, v kernel.Vec3) kernel.Vec3 {
	for i := 0; f.Size != nil && i < len(v); i++ {
		v[i] = contact.Resized(v[i], f.Size(from)[i], f.Size(to)[i])
	}
	return v
}

func (f Frame) enter(now, start *lower.Particle, v kernel.Vec3) kernel.Vec3 {
	if f.Into == nil {
		return v
	}
	return f.Into(now, start, v)
}

func (f Frame) leave(now, start *lower.Particle, v kernel.Vec3) kernel.Vec3 {
	if f.OutOf == nil {
		return v
	}
	return f.OutOf(now, start, v)
}

// Turned is the frame of a shape that has a rotation, and a size along each axis.
func Turned(anchor, rotation, size func(p *lower.Particle) kernel.Vec3) Frame {
	return turnedBy(anchor, size, func(p *lower.Particle) kernel.Mat3 { return kernel.Euler(rotation(p)) })
}

func turnedBy(anchor, size func(p *lower.Particle) kernel.Vec3, turn func(p *lower.Particle) kernel.Mat3) Frame {
	return Frame{
		Anchor: anchor, Size: size,
		Into: func(now, start *lower.Particle, v kernel.Vec3) kernel.Vec3 {
			v = turn(now).Undo(v)
			for i := range v {
				v[i] = contact.Resized(v[i], size(now)[i], size(start)[i])
			}
			return v
		},
		OutOf: func(now, _ *lower.Particle, v kernel.Vec3) kernel.Vec3 { return turn(now).Apply(v) },
	}
}

// InWorld is Turned for a shape that stays in the world, even for a system in local space. Its size is then in that space.
func InWorld(anchor, rotation func(p *lower.Particle) kernel.Vec3, size func(p *lower.Particle) kernel.Float) Frame {
	return turnedBy(
		func(p *lower.Particle) kernel.Vec3 { return p.Space().FromWorld(anchor(p)) },
		func(p *lower.Particle) kernel.Vec3 {
			if p.System.Local() {
				return size(p).Div(p.Space().Transform().Scale).Splat()
			}
			return size(p).Splat()
		},
		func(p *lower.Particle) kernel.Mat3 {
			turn := kernel.Euler(rotation(p))
			for i := 0; p.System.Local() && i < len(turn); i++ {
				turn[i] = p.Space().Transform().Turn.Undo(turn[i])
			}
			return turn
		})
}

// Path returns the particle's path in a frame. If the frame moves, that is a fit through three points.
func (f Frame) Path(p *lower.Particle, radius kernel.Float) contact.Path {
	return f.withInstance(p).path(p, radius)
}

// withInstance adds the motion of an instance that a game moves. Its shapes go with it, and its particles may not.
func (f Frame) withInstance(p *lower.Particle) Frame {
	if f.Detached || !p.Instance().LeavesBehind() {
		return f
	}
	return Frame{
		Size:   f.Size,
		Anchor: func(p *lower.Particle) kernel.Vec3 { return live.Motion(p.Phase).Point(f.Anchor(p)) },
		Into: func(now, start *lower.Particle, v kernel.Vec3) kernel.Vec3 {
			return f.enter(now, start, live.Motion(now.Phase).Undo(v))
		},
		OutOf: func(now, start *lower.Particle, v kernel.Vec3) kernel.Vec3 {
			return live.Motion(now.Phase).Turn.Apply(f.leave(now, start, v))
		},
	}
}

func (f Frame) path(p *lower.Particle, radius kernel.Float) contact.Path {
	b, offsets, anchor := p.B, sim.LoadOffsets(p.B), f.Anchor(p)
	offset, end := p.Position().Sub(anchor), p.AtPhase(b.Load(sim.PortEnd))
	path := contact.Path{
		From: f.enter(p, p, offset), Radius: radius, Magnitude: p.Position().Abs().Add(anchor.Abs()), Misfit: b.Const(0),
	}
	path.Side = b.Const(0)
	path.Animated = f.Anchor(end) != anchor || f.enter(end, p, offset) != path.From
	if !path.Animated {
		path.Move, path.Bend = f.enter(p, p, offsets.Move), f.enter(p, p, offsets.Bend)
		return path
	}
	moved := func(share float64) kernel.Vec3 {
		now := p.AtPhase(sim.PhaseAt(b.Const(share)))
		return f.enter(now, p, p.Position().Add(offsets.Moved(b.Const(share))).Sub(f.Anchor(now))).Sub(path.From)
	}
	path.Move = moved(1)
	path.Bend = path.Move.ScaleConst(2).Sub(moved(0.5).ScaleConst(4))
	path.Misfit = moved(0.25).Sub(path.Moved(b.Const(0.25))).Length().MulConst(4).AtMost(sweep.MostMisfit)
	return path
}

// Shape is a surface that can be hit from either side.
type Shape struct {
	Frame
	// Sweep works in the frame's coordinates.
	Sweep func(p *lower.Particle, path contact.Path) contact.Hit
	// Deforms reports whether Sweep's hits have a motion of their Own. It may be nil.
	Deforms func(p *lower.Particle) bool
	// Outline returns lines, and the map that takes them to the shape's size and direction. It may be nil.
	Outline func(p *lower.Particle) (look.Outline, kernel.Mat3)
}

// Define makes a node type a shape that particles can hit.
func Define(n *lower.Definition, s Shape) {
	n.Provides(schema.Shape)
	n.Shape = s
}

// Moves implements lower.Shape.
func (s Shape) Moves(p *lower.Particle) bool {
	return s.Path(p.Sweeping(), p.B.Const(0)).Animated || (s.Deforms != nil && s.Deforms(p))
}

// HasParts implements lower.Shape.
func (s Shape) HasParts() bool { return false }

// Passing says how a particle that is being crushed treats the parts of a shape. Each number is 0 if there is no such part.
type Passing struct {
	Sunk   kernel.Float    // the part that has sunk into it, times its contact.Path.Side
	Passed [2]kernel.Float // those that it goes through; only a shape of several parts looks at these
}

type sweeper interface {
	sweep(p *lower.Particle, passing Passing, radius kernel.Float) (contact.Hit, contact.Surface)
}

// Obstacle is a shape node that a particle may run into.
type Obstacle struct {
	p     *lower.Particle // with the shape as its current node
	shape sweeper
}

// Linked returns the shape that an input of the current node links to, or reports that there is none.
func Linked(in lower.PartInput, p *lower.Particle) (Obstacle, bool) {
	q, ok := in.One(p)
	if !ok {
		return Obstacle{}, false
	}
	return Obstacle{q, lower.CodeOf(q.Node).Shape.(sweeper)}, true
}

// Sweep finds where the particle, as a ball, first meets the shape, and how the surface moves there.
func (o Obstacle) Sweep(radius kernel.Float) (contact.Hit, contact.Surface) {
	none := o.p.B.Const(0)
	return o.SweepPassing(Passing{none, [2]kernel.Float{none, none}}, radius)
}

// SweepPassing is Sweep for a particle that may be crushed.
func (o Obstacle) SweepPassing(passing Passing, radius kernel.Float) (contact.Hit, contact.Surface) {
	return o.shape.sweep(o.p, passing, radius)
}

func (s Shape) sweep(p *lower.Particle, passing Passing, radius kernel.Float) (contact.Hit, contact.Surface) {
	b := p.B
	if s.Outline != nil {
		outline, linear := s.Outline(p)
		p.Guide(outline, s.Anchor(p), linear)
	}
	p, s.Frame = p.Sweeping(), s.withInstance(p)
	path := s.path(p, radius)
	path.Side = passing.Sunk
	hit := s.Sweep(p, path)
	hit.Part, hit.Moves = b.Const(1), b.Bool(path.Animated || hit.Own != nil)
	own := contact.Surface{Velocity: b.Vec(0, 0, 0), Acceleration: b.Vec(0, 0, 0), Travel: b.Vec(0, 0, 0)}
	if !path.Animated {
		hit.Normal = s.leave(p, p, hit.Normal)
		if hit.Own != nil {
			own = s.deforming(p, p, hit.Own)
		}
		return hit, own
	}
	// Whatever of the particle's motion is not seen in the frame is the surface's.
	share, offsets, perSecond := hit.When.Saturate(), sim.LoadOffsets(b), b.Const(1).DivOr(sim.Span(b), 0)
	now, end := p.AtPhase(sim.PhaseAt(share)), p.AtPhase(b.Load(sim.PortEnd))
	move, bend := s.grown(now, end, path.Move), path.Bend
	if half := b.Const(0.5); move != path.Move {
		bend = move.ScaleConst(2).Sub(s.grown(now, p.AtPhase(sim.PhaseAt(half)), path.Moved(half)).ScaleConst(4))
	}
	move, bend = offsets.Move.Sub(s.leave(now, p, move)), offsets.Bend.Sub(s.leave(now, p, bend))
	exactPlace := func(share kernel.Float) kernel.Vec3 {
		then := p.AtPhase(sim.PhaseAt(share))
		return s.enter(then, p, p.Position().Add(offsets.Moved(share)).Sub(s.Anchor(then)))
	}
	position, place := p.Position().Add(offsets.Moved(share)), exactPlace(share)
	// Where the parabola is too rough to place the hit, the particle stops short on its true path, and is swept again.
	rough := hit.When.LessEq(b.Const(1)).And(hit.Skin.MulConst(0.5).Less(place.Sub(path.At(share)).Length()))
	short, past := motion.Bisect(share, 4, func(sooner kernel.Float) kernel.Mask {
		return exactPlace(sooner).Sub(path.At(share)).Dot(hit.Normal).Below(0)
	})
	hit.When = rough.Select(short.Max(past.MulConst(0.25)), hit.When)
	hit.Touches = hit.Touches.AndNot(rough)
	hit.Normal = s.leave(now, p, hit.Normal)
	surface := contact.Surface{
		Velocity:     move.Add(bend.Scale(share.MulConst(2).AddConst(-1))).Scale(perSecond),
		Acceleration: bend.Scale(perSecond.Square().MulConst(2)),
		Travel:       b.Vec(0, 0, 0),
	}

	if hit.Own != nil {
		own, place = s.deforming(now, p, hit.Own), place.Add(hit.Own.Travel)
		surface.Velocity, surface.Acceleration = surface.Velocity.Add(own.Velocity), surface.Acceleration.Add(own.Acceleration)
	}

	// OutOf only undoes a tilt roughly, so the point that keeps its place in the frame is found by iterating.
	for range 4 {
		miss := place.Sub(s.enter(end, p, position.Add(surface.Travel).Sub(s.Anchor(end))))
		surface.Travel = surface.Travel.Add(s.leave(end, p, s.grown(p, end, miss)))
	}
	return hit, surface
}

// deforming takes a surface's own motion out of the frame, and into seconds.
func (f Frame) deforming(now, start *lower.Particle, own *contact.Surface) contact.Surface {
	perSecond := now.B.Const(1).DivOr(sim.Span(now.B), 0)
	out := func(v kernel.Vec3) kernel.Vec3 { return f.leave(now, start, f.grown(start, now, v)) }
	return contact.Surface{
		Velocity: out(own.Velocity).Scale(perSecond), Acceleration: out(own.Acceleration).Scale(perSecond.Square()),
		Travel: out(own.Travel),
	}
}
