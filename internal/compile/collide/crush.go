package collide

import (
	"strconv"

	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// A moving shape can press a particle against another. The particle is then squeezed out between the two. Where
// they are too near parallel for that, the faster shape yields: it is not swept for the rest of the step, and sinks
// into the particle. Only a system with a moving collider and a second one has any of this code.

const (
	narrowestWedge  = 0.05 // the sine of the least angle out of which a particle is squeezed whole
	fastestSqueeze  = 5    // the most speed that it keeps, as a multiple of the surfaces' closing speed
	patientRounds   = 6    // after so many events in one step, a shape yields at any angle
	crushingPace    = 1e30 // a shape that has sunk into a particle is the one to yield again
	roundsPort      = sim.KeptPrefix + "rounds"
	caughtPort      = sim.KeptPrefix + "caught" // a mask: it has been between a moving surface and another
	opposedCosine   = -0.1                      // normals any further apart can trap a particle
	headOnCosine    = -0.8                      // and these would bounce it to and fro without end
	sameFacingAbove = 0.9
)

func yieldsPort(c lower.CrushCollider) string {
	return sim.KeptPrefix + "yields." + strconv.Itoa(c.Number)
}

// A wall's number is its collider's, plus this for each part after the first.
const partStride = 256

func wallNumber(c lower.CrushCollider, part kernel.Float) kernel.Float {
	return part.AddConst(-1).MulConst(partStride).AddConst(float64(c.Number))
}

// passing says which of a collider's parts are let pass: one that has yielded, and one that carries a waiting particle.
func passing(c lower.CrushCollider, p *lower.Particle) obstacle.Passing {
	b := p.B
	passed := obstacle.Passing{Sunk: c.Side(p), Passed: [2]kernel.Float{b.Const(0), b.Const(0)}}
	if c.HasParts {
		latest := loadWall(b, 0).collider
		part := latest.MulConst(1.0 / partStride).Floor().AddConst(1)
		carries := b.Load(roundsPort).Above(sim.MaxEvents - 1).And(latest.Equal(wallNumber(c, part)))
		passed.Passed = [2]kernel.Float{b.Load(yieldsPort(c)), carries.Keep(part)}
	}
	return passed
}

// ignores does the same for a collider of one part, once it has been swept.
func ignores(c lower.CrushCollider, p *lower.Particle, hit contact.Hit) kernel.Mask {
	b := p.B
	if c.HasParts {
		return b.Bool(false)
	}
	carries := b.Load(roundsPort).Above(sim.MaxEvents - 1).And(loadWall(b, 0).collider.Equal(wallNumber(c, hit.Part)))
	if !c.Moves {
		return carries
	}
	// A particle that a shape has swallowed stays behind when the shape leaves.
	return carries.Or(b.Load(yieldsPort(c)).Above(0)).Or(c.Side(p).Mul(hit.Side).Below(0))
}

// wall is a surface that the particle has touched in this step, taken as a plane.
type wall struct {
	collider            kernel.Float // see wallNumber; 0 for none
	normal              kernel.Vec3
	clearance           kernel.Float // negative if the particle is in it
	speed, acceleration kernel.Float // along the normal
	pace                kernel.Float // of two that crush, the one with more yields; negative for a still shape
}

// A particle remembers two walls, the latest first, so that the floor does not hide what it is pushed against.
const wallsKept = 2

func (w *wall) words() []*kernel.Float {
	return []*kernel.Float{&w.collider, &w.normal[0], &w.normal[1], &w.normal[2], &w.clearance, &w.speed, &w.acceleration, &w.pace}
}

func wallPort(slot, word int) string {
	return sim.KeptPrefix + "wall." + strconv.Itoa(slot) + "." + strconv.Itoa(word)
}

func loadWall(b *kernel.Builder, slot int) (w wall) {
	for i, word := range w.words() {
		*word = b.Load(wallPort(slot, i))
	}
	return w
}

func (w wall) store(slot int) {
	for i, word := range w.words() {
		word.Builder().Store(wallPort(slot, i), *word)
	}
}

func (w wall) where(mask kernel.Mask, other wall) wall {
	for i, word := range w.words() {
		*word = mask.Select(*word, *other.words()[i])
	}
	return w
}

// advance is how far it moves in a time.
func (w wall) advance(seconds kernel.Float) kernel.Float {
	return w.acceleration.Mul(seconds).MulConst(0.5).Add(w.speed).Mul(seconds)
}

// followWalls keeps the walls up to date through a stretch of movement. A system's first collider does that for all.
func followWalls(p *lower.Particle) {
	if p.System.CrushColliders[p.UseKey].Number != 1 {
		return
	}
	b, reach := p.B, p.B.Load(sim.PortReach)
	moved, seconds := sim.LoadOffsets(b).Moved(reach), sim.Span(b).Mul(reach)
	for slot := range wallsKept {
		w := loadWall(b, slot)
		w.clearance = w.clearance.Add(w.normal.Dot(moved)).Sub(w.advance(seconds))
		w.speed = w.speed.Add(w.acceleration.Mul(seconds))
		w.store(slot)
	}
	b.Store(roundsPort, b.Load(roundsPort).AddConst(1))
}

// squeeze is a touch of one collider, with the wall that the particle may be caught against.
type squeeze struct {
	lower.CrushCollider
	hit        contact.Hit
	surface    contact.Surface
	own, other wall
	cosine     kernel.Float // between their normals
	apart      kernel.Mask  // the other is of another collider, and one of the two moves
	latest     kernel.Mask  // the other is what the particle touched last
	sunk       kernel.Mask  // the shape has yielded before, and is still in the particle
}

func squeezeAt(c lower.CrushCollider, p *lower.Particle, hit contact.Hit, surface contact.Surface) squeeze {
	b, normal := p.B, hit.Normal
	s := squeeze{CrushCollider: c, hit: hit, surface: surface}
	s.sunk = hit.Gap.Less(hit.Skin.MulConst(0.5)).And(c.Side(p).Abs().Equal(hit.Part))
	s.own = wall{
		collider: wallNumber(c, hit.Part), normal: normal, clearance: lift(hit).Neg(),
		speed: surface.Velocity.Dot(normal), acceleration: surface.Acceleration.Dot(normal), pace: b.Const(-1),
	}
	if c.Moves {
		s.own.pace = hit.Moves.Select(s.sunk.Select(b.Const(crushingPace), s.own.speed.Abs()), s.own.pace)
	}
	latest, earlier := loadWall(b, 0), loadWall(b, 1)
	s.latest = s.closes(earlier, opposedCosine).AndNot(s.closes(latest, opposedCosine)).Not()
	s.other = latest.where(s.latest, earlier)
	s.cosine = s.other.normal.Dot(normal)
	s.apart = s.isApart(s.other)
	return s
}

func (s squeeze) isApart(w wall) kernel.Mask {
	return w.collider.Above(0).AndNot(w.collider.Equal(s.own.collider)).AndNot(w.pace.Max(s.own.pace).Below(0))
}

// closes reports that a wall faces this one, and that the room between them runs out within the step.
func (s squeeze) closes(w wall, mostCosine float64) kernel.Mask {
	const rounding = 1e-6
	span, cosine := sim.Span(w.collider.Builder()), w.normal.Dot(s.own.normal)
	room := w.clearance.Sub(w.advance(span)).Add(s.own.advance(span).Sub(s.own.clearance).Mul(cosine))
	return s.isApart(w).And(cosine.Below(mostCosine)).And(room.Below(-rounding))
}

// trapped reports that a bounce would lead nowhere.
func (s squeeze) trapped(b *kernel.Builder) kernel.Mask {
	return s.closes(s.other, headOnCosine).Or(s.closes(s.other, opposedCosine).And(b.Load(roundsPort).Above(patientRounds / 2)))
}

// ongoing reports that the particle was crushed already, so that this touch is no new impact.
func (s squeeze) ongoing() kernel.Mask {
	return s.sunk.Or(s.closes(s.other, opposedCosine).And(s.other.pace.Above(crushingPace / 2)))
}

// drift is how far the latest wall moves against this surface in the rest of the step.
func (s squeeze) drift(b *kernel.Builder) kernel.Vec3 {
	latest, span := loadWall(b, 0), sim.Span(b)
	gained := latest.advance(span).Sub(stuckTo(s.surface, span).Move.Dot(latest.normal))
	return s.isApart(latest).KeepVec(latest.normal.Scale(gained))
}

// escape adds to offsets that lie along this surface what keeps them clear of the other. It reports where the
// shape yields instead.
func (s squeeze) escape(p *lower.Particle, wedged kernel.Mask) (yields kernel.Mask) {
	b, span, other := p.B, sim.Span(p.B), s.other
	offsets, start := sim.LoadOffsets(b), p.Velocity()
	end, wedged := start.Add(offsets.Kick), wedged.And(s.latest)
	opening := other.normal.Across(s.own.normal)
	way, sine := opening.Unit(), opening.Length()
	// A metre of closing takes 1/sine along the way out. That fades to nothing as the surfaces become parallel.
	gain := sine.Div(sine.AtLeast(narrowestWedge).Square())

	rise := other.advance(span).Sub(wedged.Select(other.clearance.AtMost(0), other.clearance))
	pressed := offsets.Move.Dot(other.normal).Less(rise)
	p = p.Where(s.apart.And(s.cosine.Below(sameFacingAbove)).And(pressed.Or(wedged)))
	stuck := sine.Below(narrowestWedge).Or(b.Load(roundsPort).Above(patientRounds)).And(s.cosine.Below(opposedCosine))
	yields = p.Active.And(pressed).And(stuck).And(s.givesWay())

	// keepClear gives a vector the wanted part along the other's normal.
	keepClear := func(v kernel.Vec3, wanted, gain kernel.Float, exactly kernel.Mask) kernel.Vec3 {
		lacking := wanted.Sub(v.Dot(s.own.normal).Mul(s.cosine)).Mul(gain).Sub(v.Dot(way))
		v = v.Add(way.Scale(exactly.Select(lacking, lacking.AtLeast(0))))
		return v.Add(other.normal.Scale(yields.Keep(wanted.Sub(v.Dot(other.normal)))))
	}
	kick := other.acceleration.Mul(span)
	start = keepClear(start, other.speed, gain.AtMost(fastestSqueeze), wedged)
	end = keepClear(end, other.speed.Add(kick), gain.AtMost(fastestSqueeze), wedged)
	sim.Offsets{
		Move: keepClear(offsets.Move, rise, gain, wedged), Kick: end.Sub(start),
		Bend: keepClear(offsets.Bend, kick.Mul(span).MulConst(0.5), gain, b.Bool(true)), Drag: offsets.Drag,
	}.Where(p.Active, offsets).Store()
	p.Set(sim.Velocity, wire.FromVec(start))
	p.Where(yields).SetContact(other.normal.ScaleConst(lightestContact))
	return yields
}

func (s squeeze) givesWay() kernel.Mask {
	return s.own.pace.Builder().Bool(s.Moves).And(s.hit.Moves).And(s.other.pace.LessEq(s.own.pace))
}

// slide takes the place of rest, and also chooses what a waiting particle rides along with. p holds the particles that the
// event fires for, and resting those of them that do not bounce.
func (s squeeze) slide(p *lower.Particle, resting kernel.Mask, friction kernel.Float) {
	b, rounds := p.B, p.B.Load(roundsPort)
	touching, waiting := p.Where(s.hit.Touches), isWaiting(b)
	sliding := touching.Where(resting.AndNot(waiting))
	yields := s.escape(sliding, rest(sliding, s.hit, s.surface, friction, s.drift(b)))

	// A waiting particle rides with each surface that it meets, until they have taken turns.
	const turns = 2
	yields = yields.Or(touching.Active.And(rounds.Above(sim.MaxEvents + turns)).And(s.givesWay()))
	holds := touching.Active.AndNot(yields)
	ride := holds.SelectVec(s.surface.Travel, b.LoadVec(sim.Waiting))
	// Nothing sweeps the ride that follows the last round.
	ride = p.Active.And(rounds.Above(sim.MaxRounds - 1)).Not().KeepVec(ride)
	b.StoreVec(sim.Waiting, ride)
	// One that is caught loses no motion by waiting, as it has nowhere to go, so sim.Wait has nothing to warn of.
	caught := b.LoadMask(caughtPort).Or(touching.Active.And(s.apart.And(s.cosine.Below(opposedCosine)).Or(s.sunk)))
	b.Store(caughtPort, caught)
	held := p.Active.And(waiting.Or(caught.And(rounds.Above(sim.MaxEvents - 1))))
	b.StoreVec(sim.Move, held.SelectVec(ride, b.LoadVec(sim.Move)))

	s.remember(b, holds, yields)
	if s.Moves {
		b.Store(yieldsPort(s.CrushCollider), yields.Select(s.hit.Part, b.Load(yieldsPort(s.CrushCollider))))
		side := s.hit.Side.Below(0).Select(s.hit.Part.Neg(), s.hit.Part)
		// A touch of one part must not make it forget another that has sunk in.
		known := s.Side(p).IsZero().Or(s.Side(p).Abs().Equal(s.hit.Part)).Or(yields)
		p.Note("side").Set(touching.Where(known.AndNot(s.sunk)), yields.Keep(side))
	}
}

// isWaiting reports, while an event executes, that the particle has met too many.
func isWaiting(b *kernel.Builder) kernel.Mask { return b.Load(roundsPort).Above(sim.MaxEvents) }

// remember makes this the latest wall where it holds, and forgets it where it yields.
func (s squeeze) remember(b *kernel.Builder, holds, yields kernel.Mask) {
	latest, earlier := loadWall(b, 0), loadWall(b, 1)
	again := latest.collider.Equal(s.own.collider).And(latest.normal.Dot(s.own.normal).Above(sameFacingAbove))
	earlier = latest.where(holds.AndNot(again), earlier)
	latest = s.own.where(holds, latest)
	for slot, w := range [wallsKept]wall{latest, earlier} {
		w.collider = yields.And(w.collider.Equal(s.own.collider)).Not().Keep(w.collider)
		w.store(slot)
	}
}
