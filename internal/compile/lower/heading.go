package lower

import (
	"mote/internal/compile/direction"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// A renderer that turns a particle along its velocity needs the last direction once the particle stops. Both attributes
// are in the space in which the system simulates, and exist only if a renderer asks for them.
const (
	// headingAttribute is a direction packed into one word. It is 0 while the particle is fast, which costs a cache nothing.
	headingAttribute = "@heading"
	// attitudeAttribute is a quaternion whose Y axis follows the velocity by the least turn, so that a mesh never rolls.
	attitudeAttribute = "@attitude"
)

// slowSpeed is the world speed, in m/s, below which a cache stores a velocity too coarsely to give its direction.
const slowSpeed = 0.25

// Heading keeps and reads the way that a particle moves.
type Heading struct{ p *Particle }

// Heading returns the particle's heading.
func (p *Particle) Heading() Heading { return Heading{p} }

// course is the way that a particle moves through the world, along the axes of the space in which its system simulates.
type course struct {
	velocity     kernel.Vec3
	moving, fast kernel.Mask
}

func (h Heading) course() course {
	p := h.p
	velocity := p.Velocity()
	if p.System.Local() {
		placement := p.Space().Transform()
		velocity = velocity.Scale(placement.Scale).Add(placement.Turn.Undo(p.Space().FrameVelocity(p.Position())))
	}
	squared := velocity.Dot(velocity)
	return course{velocity, squared.Above(direction.StillSpeed * direction.StillSpeed), squared.Above(slowSpeed * slowSpeed)}
}

// movedBySystem reports that the particle's system is local, and may move it.
func (h Heading) movedBySystem() bool {
	p := h.p
	return p.System.Local() && p.Space().FrameVelocity(p.Position()) != p.B.Vec(0, 0, 0)
}

// steered reports that something may change the particle's velocity.
func (h Heading) steered() bool {
	p := h.p
	const everySystemHas = 1 // death of age
	return len(p.System.Behaviors()) > everySystemHas || h.movedBySystem() || p.System.Springs() != nil
}

// Direction is the unit vector in the world along which the particle moves, or last moved. It is zero if it never has.
func (h Heading) Direction() kernel.Vec3 {
	p := h.p
	now := h.course()
	way := now.velocity
	if h.steered() {
		word := p.KeptForLook(headingAttribute, sim.Int, 0)[0]
		way = now.fast.Or(word.IsZero()).SelectVec(way, direction.Unpack(word))
	}
	if p.System.Local() {
		way = p.Space().Transform().Turn.Apply(way)
	}
	return way.Unit()
}

// Attitude is the rotation in the world that takes the Y axis to the particle's heading.
func (h Heading) Attitude() kernel.Quat {
	p := h.p
	zero := p.B.Const(0)
	now, kept := h.course(), wire.Value{zero, zero, zero, zero}
	if h.steered() {
		kept = p.KeptForLook(attitudeAttribute, sim.Color, 0)
	}
	turn, known := h.keptAttitude(kept)
	turn = swingWhere(now.fast.Or(known.Not()), turn.Unit(), now.velocity)
	if p.System.Local() {
		return turn.Then(kernel.EulerQuat(p.Space().OwnRotation()))
	}
	return turn
}

// keptAttitude reads the attribute, which is zero until the particle first moves. It starts from its system's rotation.
func (h Heading) keptAttitude(kept wire.Value) (turn kernel.Quat, known kernel.Mask) {
	p := h.p
	turn = kernel.Quat{V: kernel.Vec3(kept[:3]), W: kept[3]}
	first := kernel.Quat{V: p.B.Vec(0, 0, 0), W: p.B.Const(1)}
	if !p.System.Local() {
		first = kernel.EulerQuat(p.Space().OwnRotation())
	}
	known = turn.V.Dot(turn.V).Add(turn.W.Square()).Above(0)
	return known.SelectQuat(turn, first), known
}

func swingWhere(mask kernel.Mask, turn kernel.Quat, velocity kernel.Vec3) kernel.Quat {
	return mask.And(velocity.Dot(velocity).Above(0)).SelectQuat(turn.Swing(velocity.Unit()), turn)
}

// steer runs code that may set the particle's velocity, and keeps its heading up to date.
func (h Heading) steer(code func()) {
	p := h.p
	if !p.System.keepsHeading() {
		code()
		return
	}
	velocity, before := p.Velocity(), h.course()
	code()
	if p.Velocity() != velocity {
		h.keep(before, h.course())
	}
}

func (s *System) keepsHeading() bool {
	heading, attitude := s.Existing(headingAttribute), s.Existing(attitudeAttribute)
	return heading != nil || attitude != nil
}

// keep updates the attributes after a change of course. It usually skips a fast particle, whose velocity gives its
// heading. It cannot if the system moves the particle, as a system can stop dead between two steps.
func (h Heading) keep(before, after course) {
	p := h.p
	way, moving := after.moving.SelectVec(after.velocity, before.velocity), after.moving.Or(before.moving)
	if a := p.System.Existing(headingAttribute); a != nil {
		word := moving.Select(direction.Pack(way), p.BuiltIn(a.Name)[0])
		if !h.movedBySystem() {
			word = after.fast.Not().Keep(word)
		}
		p.Write(a, wire.Value{word})
	}
	if a := p.System.Existing(attitudeAttribute); a != nil {
		// The renderer turns a fast mesh the rest of the way, so this may lag. A cache then stores far fewer changes.
		const cosineOfLag = 0.85
		turn, known := h.keptAttitude(p.BuiltIn(a.Name))
		near := turn.Apply(p.B.Vec(0, 1, 0)).Dot(way.Unit()).Above(cosineOfLag)
		lagging := known.And(near).And(after.velocity.Dot(after.velocity).Above(4 * slowSpeed * slowSpeed))
		turn = turn.Swing(way.Unit()).Unit()
		if !h.movedBySystem() {
			moving = moving.AndNot(lagging)
		}
		p.Where(moving).Write(a, wire.Value{turn.V[0], turn.V[1], turn.V[2], turn.W})
	}
}
