package collider

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
)

// parabola is from + move·s + bend·(s² - s), for a share s from 0 to 1.
type parabola struct{ from, move, bend vec }

func (p *parabola) moved(share float64) vec {
	return p.move.Mul(share).Add(p.bend.Mul(share*share - share))
}

func (p *parabola) at(share float64) vec { return p.from.Add(p.moved(share)) }

// bendThrough is that of the parabola which has moved so far at its middle and at its end.
func bendThrough(middle, end vec) vec { return end.Mul(2).Sub(middle.Mul(4)) }

// passage is a particle's path as a collider sees it, which reduces a collider that moves to one that stands still.
// Package obstacle does the same, as kernel code, for the shapes of an effect.
type passage struct {
	start instance.Pose // the collider's, where the path starts
	moves bool          // unless it does, the next three are not set

	step               [2]instance.Pose // at the start and the end of the step
	fromPhase, toPhase float64          // the part of the step that the path takes

	local  parabola // in the collider's own coordinates
	misfit float64  // how far the true path may be from that
}

// poseAt returns the collider's at a share of the path.
func (p *passage) poseAt(share float64) instance.Pose {
	if !p.moves {
		return p.start
	}
	from, to, phase := &p.step[0], &p.step[1], p.fromPhase+(p.toPhase-p.fromPhase)*share
	pose := instance.Pose{
		Origin: from.Origin.Add(to.Origin.Sub(from.Origin).Mul(phase)), Turn: from.Turn,
		Scale: from.Scale + (to.Scale-from.Scale)*phase,
	}
	if turn := to.Turn; turn != from.Turn {
		// Of the two quaternions for a turn, the nearer gives the short way round.
		if turn.Dot(from.Turn) < 0 {
			turn = turn.Scale(-1)
		}
		pose.Turn = mgl64.QuatNlerp(from.Turn, turn, phase)
	}
	return pose
}

// place returns just where the particle is at a share of its path, in the collider's own coordinates.
func (p *passage) place(world *parabola, share float64) vec {
	pose := p.poseAt(share)
	return pose.UndoPoint(world.at(share))
}

// fit takes a path into the collider's own coordinates. If the collider turns or grows, that is a fit through three points.
func (p *passage) fit(world *parabola) {
	p.local.from = p.start.UndoPoint(world.from)
	if p.step[0].Turn == p.step[1].Turn && p.step[0].Scale == p.step[1].Scale {
		drift := p.step[1].Origin.Sub(p.step[0].Origin).Mul(p.toPhase - p.fromPhase)
		p.local.move, p.local.bend = p.start.UndoDirection(world.move.Sub(drift)), p.start.UndoDirection(world.bend)
		return
	}
	p.local.move = p.place(world, 1).Sub(p.local.from)
	p.local.bend = bendThrough(p.place(world, 0.5).Sub(p.local.from), p.local.move)
	p.misfit = 4 * p.place(world, 0.25).Sub(p.local.at(0.25)).Len()
}

// surface returns how the collider moves where the particle is at a share of its path, as sweep.World gives it.
func (p *passage) surface(world *parabola, share float64) (velocity, acceleration, travel vec) {
	// Whatever of the particle's motion the collider does not see is the surface's.
	then, middle, end := p.poseAt(share), p.poseAt(0.5), p.poseAt(1)
	unit := p.start.Scale / then.Scale
	seenMove := p.local.move.Mul(end.Scale * unit)
	seenBend := bendThrough(p.local.moved(0.5).Mul(middle.Scale*unit), seenMove)
	move, bend := world.move.Sub(then.Turn.Rotate(seenMove)), world.bend.Sub(then.Turn.Rotate(seenBend))
	position := world.at(share)
	return move.Add(bend.Mul(2*share - 1)), bend.Mul(2), end.Point(then.UndoPoint(position)).Sub(position)
}
