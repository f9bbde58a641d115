package collider

import (
	"math"

	"mote/internal/instance"
	"mote/internal/sim/sweep"
)

// query is the sweep of one particle against the set.
type query struct {
	args [][]float32 // those of sweep.World
	lane int
	now  float64

	bounds box // round the ball's path
	first  encounter
}

// encounter is a hit of one collider.
type encounter struct {
	sweep.Hit // in the collider's own coordinates
	collider  *Collider
	skin      float64
	passage
	// These are the surface's within a collider that bends, in its own coordinates.
	ownVelocity, ownAcceleration vec
}

// Sweep implements sweep.Colliders.
func (s *Set) Sweep(args, results [][]float32) {
	s.building.Lock()
	s.fixed.refresh()
	s.mobile.refresh()
	s.building.Unlock()
	if len(s.planes)+len(s.fixed.nodes)+len(s.mobile.nodes) == 0 {
		return
	}
	q := query{args: args, now: s.now}
	for lane := range args[0] {
		q.start(lane)
		for _, c := range s.planes {
			q.try(c)
		}
		s.fixed.search(&q)
		s.mobile.search(&q)
		if q.first.collider != nil {
			q.report(results)
		}
	}
}

func (q *query) arg(place int) float32 { return q.args[place][q.lane] }

func (q *query) number(place int) float64 { return float64(q.arg(place)) }

func (q *query) vector(place int) vec {
	return vec{q.number(place), q.number(place + 1), q.number(place + 2)}
}

func (q *query) path() parabola {
	return parabola{q.vector(sweep.WorldFrom), q.vector(sweep.WorldMove), q.vector(sweep.WorldBend)}
}

func (q *query) start(lane int) {
	q.lane, q.first.collider, q.first.When = lane, nil, sweep.Miss.When
	ball := q.arg(sweep.WorldRadius) + sweep.Sunk*q.arg(sweep.WorldSkin)
	for axis := range 3 {
		// The path stays within a quarter of its bend of the chord.
		half := q.arg(sweep.WorldMove+axis) / 2
		middle, reach := q.arg(sweep.WorldFrom+axis)+half, abs(half)+abs(q.arg(sweep.WorldBend+axis))/4+ball
		q.bounds.low[axis], q.bounds.high[axis] = middle-reach, middle+reach
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// passes reports that the particle goes through a collider.
func (q *query) passes(c *Collider) bool {
	number := c.number()
	return c.Layers&math.Float32bits(q.arg(sweep.WorldIgnored)) != 0 ||
		number == q.arg(sweep.WorldPassed) || number == q.arg(sweep.WorldPassed+1)
}

// try sweeps the particle against a collider, and keeps the hit if it is the first so far.
func (q *query) try(c *Collider) {
	if q.passes(c) {
		return
	}
	e := encounter{collider: c}
	q.follow(c, &e.passage)
	world := q.path()
	e.fit(&world)

	// From here on lengths are in the collider's own unit. The particle's skin is used wherever it is enough, so that
	// colliders which lie side by side are as smooth as one.
	unit, from := 1/e.start.Scale, c.shape.nearOrigin(e.local.from)
	radius, own := q.number(sweep.WorldRadius)*unit, sweep.SkinPerMeter*(largest(from)+c.shape.size)
	misfit := e.misfit
	if c.bending != nil {
		misfit += min(sweep.BendingSkin*c.shape.magnitude(), sweep.MostBendingSkin*unit)
	}
	e.skin = max(q.number(sweep.WorldSkin)*unit, own+sweep.SkinPerMeter*largest(e.local.move)) + min(misfit, sweep.MostMisfit*unit)
	path := sweep.Path{
		From: instance.Narrow(from), Move: instance.Narrow(e.local.move), Bend: instance.Narrow(e.local.bend),
		Radius: float32(radius), Skin: float32(e.skin), Behind: float32(min(q.number(sweep.WorldBehind)*unit, -sweep.OnTheFront*own)),
	}
	if sunk := q.arg(sweep.WorldSunk); abs(sunk) == c.number() {
		path.Side = sunk / abs(sunk)
	}
	if c.bending != nil {
		q.sweepBending(c.bending, &path, &e)
	} else {
		e.Hit = c.shape.sweep(&path)
	}
	// A particle that a collider has swallowed stays behind when the collider leaves.
	if !(e.When <= 1) || e.Side*path.Side < 0 {
		return
	}
	if e.misfit > 0 {
		e.stopShort(&world)
	}
	// Of two at once the older counts, so that the tree's order does not matter.
	if e.When < q.first.When || e.When == q.first.When && c.serial < q.first.collider.serial {
		q.first = e
	}
}

// follow finds how a collider moves while the particle takes its path.
func (q *query) follow(c *Collider, p *passage) {
	if len(c.poses) == 1 {
		p.start = c.poses[0].Pose
		return
	}
	time := q.now + q.number(sweep.WorldStepEnd)
	p.step = [2]instance.Pose{c.poseAt(time - q.number(sweep.WorldStepLength)), c.poseAt(time)}
	p.start, p.moves = p.step[0], p.step[0] != p.step[1]
	p.fromPhase, p.toPhase = q.number(sweep.WorldFromPhase), q.number(sweep.WorldToPhase)
	p.start = p.poseAt(0)
}

// report writes the first hit, in the world's coordinates.
func (q *query) report(results [][]float32) {
	e := &q.first
	put := func(place int, v vec) {
		for axis, x := range v {
			results[place+axis][q.lane] = float32(x)
		}
	}
	scale, then := float32(e.start.Scale), e.poseAt(float64(e.When))
	results[sweep.HitWhen][q.lane], results[sweep.HitSide][q.lane] = e.When, e.Side
	results[sweep.HitGap][q.lane], results[sweep.HitSkin][q.lane] = e.Gap*scale, float32(e.skin)*scale
	results[sweep.HitCurvature][q.lane], results[sweep.HitCollider][q.lane] = e.Curvature/scale, e.collider.number()
	put(sweep.HitNormal, then.Turn.Rotate(instance.Widen(e.Normal)))
	if e.Touches {
		results[sweep.HitTouches][q.lane] = 1
	}
	if e.moves || e.bends() {
		world := q.path()
		velocity, acceleration, travel := e.motion(&world)
		results[sweep.HitMoves][q.lane] = 1
		put(sweep.HitVelocity, velocity)
		put(sweep.HitAcceleration, acceleration)
		put(sweep.HitTravel, travel)
	}
}

// stopShort is for a hit that the parabola is too rough to place. The particle then stops short on its true path, and is
// swept again from there.
func (e *encounter) stopShort(world *parabola) {
	const halvings = 4
	low, high := 0.0, float64(e.When)
	hit, normal := e.local.at(high), instance.Widen(e.Normal)
	if e.place(world, high).Sub(hit).Len() <= e.skin/2 {
		return
	}
	for range halvings {
		middle := (low + high) / 2
		if e.place(world, middle).Sub(hit).Dot(normal) < 0 {
			high = middle
		} else {
			low = middle
		}
	}
	e.When, e.Touches = float32(max(low, high/4)), false
}
