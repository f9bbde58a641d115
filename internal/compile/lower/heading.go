package lower

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// What faces its velocity needs a memory of it, for when it stops. Both attributes are in the space in which the
// system simulates, and exist only if a renderer asks for them.
const (
	// headingAttribute is a direction packed into one word. It is 0 while the particle is fast, which costs a cache nothing.
	headingAttribute = "@heading"
	// attitudeAttribute is a quaternion whose Y axis follows the velocity by the least turn, so that a mesh never rolls.
	attitudeAttribute = "@attitude"
)

// Speeds in the world, in m/s.
const (
	stillSpeed = 1e-4 // a velocity below this may be rounding, and is not followed
	slowSpeed  = 0.25 // a cache keeps the direction of one below this too coarsely
)

// course is the way that a particle moves through the world, along the axes of the space in which its system simulates.
type course struct {
	velocity     kernel.Vec3
	moving, fast kernel.Mask
}

func (p *Particle) course() course {
	velocity := p.Velocity()
	if p.System.Local() {
		placement := p.System.Placement(p)
		velocity = velocity.Scale(placement.Scale).Add(placement.Turn.Undo(p.System.dragAt(p, p.Position())))
	}
	squared := velocity.Dot(velocity)
	return course{velocity, squared.Above(stillSpeed * stillSpeed), squared.Above(slowSpeed * slowSpeed)}
}

// carried reports that the particle's system is local, and may move it.
func (p *Particle) carried() bool {
	return p.System.Local() && p.System.dragAt(p, p.Position()) != p.B.Vec(0, 0, 0)
}

// steered reports that something may change the particle's velocity.
func (p *Particle) steered() bool {
	const everySystemHas = 1 // death of age
	return len(p.System.Behaviors()) > everySystemHas || p.carried() || p.System.Weaving() != nil
}

// Heading is the unit vector in the world along which the particle moves, or last moved. It is zero if it never has.
func (p *Particle) Heading() kernel.Vec3 {
	now := p.course()
	way := now.velocity
	if p.steered() {
		word := p.recall(headingAttribute, sim.Int, 0)[0]
		way = now.fast.Or(word.IsZero()).SelectVec(way, unpackDirection(word))
	}
	if p.System.Local() {
		way = p.System.Placement(p).Turn.Apply(way)
	}
	return way.Unit()
}

// Attitude is the rotation in the world that takes the Y axis to the particle's heading.
func (p *Particle) Attitude() kernel.Quat {
	zero := p.B.Const(0)
	now, kept := p.course(), Value{zero, zero, zero, zero}
	if p.steered() {
		kept = p.recall(attitudeAttribute, sim.Color, 0)
	}
	turn, known := p.keptAttitude(kept)
	turn = swingWhere(now.fast.Or(known.Not()), turn.Unit(), now.velocity)
	if p.System.Local() {
		return turn.Then(kernel.EulerQuat(p.OwnRotation()))
	}
	return turn
}

// keptAttitude reads the attribute, which is zero until the particle first moves. It starts from its system's rotation.
func (p *Particle) keptAttitude(kept Value) (turn kernel.Quat, known kernel.Mask) {
	turn = kernel.Quat{V: kernel.Vec3(kept[:3]), W: kept[3]}
	first := kernel.Quat{V: p.B.Vec(0, 0, 0), W: p.B.Const(1)}
	if !p.System.Local() {
		first = kernel.EulerQuat(p.OwnRotation())
	}
	known = turn.V.Dot(turn.V).Add(turn.W.Square()).Above(0)
	return known.SelectQuat(turn, first), known
}

func swingWhere(mask kernel.Mask, turn kernel.Quat, velocity kernel.Vec3) kernel.Quat {
	return mask.And(velocity.Dot(velocity).Above(0)).SelectQuat(turn.Swing(velocity.Unit()), turn)
}

// steer runs code that may set the particle's velocity, and keeps its heading up to date.
func (p *Particle) steer(code func()) {
	if !p.System.keepsHeading() {
		code()
		return
	}
	velocity, before := p.Velocity(), p.course()
	code()
	if p.Velocity() != velocity {
		p.keepHeading(before, p.course())
	}
}

func (s *System) keepsHeading() bool {
	heading, attitude := s.Existing(headingAttribute), s.Existing(attitudeAttribute)
	return heading != nil || attitude != nil
}

// keepHeading follows a change of the particle's course. It takes no short cut for one that its system carries,
// as that can stop dead between two steps, where neither sees it happen.
func (p *Particle) keepHeading(before, after course) {
	way, moving := after.moving.SelectVec(after.velocity, before.velocity), after.moving.Or(before.moving)
	if a := p.System.Existing(headingAttribute); a != nil {
		word := moving.Select(packDirection(way), p.BuiltIn(a.Name)[0])
		if !p.carried() {
			word = after.fast.Not().Keep(word)
		}
		p.Write(a, Value{word})
	}
	if a := p.System.Existing(attitudeAttribute); a != nil {
		// The look swings a fast mesh the rest of the way, so this may lag. A cache then keeps far fewer keys.
		const cosineOfLag = 0.85
		turn, known := p.keptAttitude(p.BuiltIn(a.Name))
		near := turn.Apply(p.B.Vec(0, 1, 0)).Dot(way.Unit()).Above(cosineOfLag)
		lagging := known.And(near).And(after.velocity.Dot(after.velocity).Above(4 * slowSpeed * slowSpeed))
		turn = turn.Swing(way.Unit()).Unit()
		if !p.carried() {
			moving = moving.AndNot(lagging)
		}
		p.Where(moving).Write(a, Value{turn.V[0], turn.V[1], turn.V[2], turn.W})
	}
}

// A packed direction is a point of an unfolded octahedron, as two numbers of 12 bits. Neither is ever 0.
const (
	packedSide   = 1 << 12
	packedMiddle = packedSide / 2
)

func packDirection(v kernel.Vec3) kernel.Float {
	v = v.Scale(v.Abs().Sum().Inverse())
	x, y := foldOctahedron(v[0], v[1], v[2])
	whole := func(x kernel.Float) kernel.Float {
		return x.MulConst(packedMiddle - 1).AddConst(packedMiddle + 0.5).Floor()
	}
	return whole(x).MulConst(packedSide).Add(whole(y))
}

// unpackDirection returns a vector of about unit length.
func unpackDirection(word kernel.Float) kernel.Vec3 {
	high := word.MulConst(1.0 / packedSide).Floor()
	signed := func(x kernel.Float) kernel.Float {
		return x.AddConst(-packedMiddle).Div(x.Builder().Const(packedMiddle - 1))
	}
	x, y := signed(high), signed(word.Sub(high.MulConst(packedSide)))
	z := x.Abs().Add(y.Abs()).OneMinus()
	x, y = foldOctahedron(x, y, z)
	return kernel.Vec3{x, y, z}
}

// foldOctahedron takes the half where z is negative to the corners of the square, or back.
func foldOctahedron(x, y, z kernel.Float) (kernel.Float, kernel.Float) {
	folded := func(own, other kernel.Float) kernel.Float {
		size := other.Abs().OneMinus()
		return z.Below(0).Select(own.Below(0).Select(size.Neg(), size), own)
	}
	return folded(x, y), folded(y, x)
}
