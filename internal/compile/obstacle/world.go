package obstacle

import (
	"slices"

	"mote/internal/compile/contact"
	"mote/internal/compile/live"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// world is the shape that stands for a game's colliders, and in the editor for the solid scene nodes. Each is one part.
type world struct{ scenery lower.PartInput }

// DefineWorld makes a node type that shape.
func DefineWorld(n *lower.Definition) {
	n.Provides(schema.Shape)
	n.Scenery = &schema.Input{Name: "scenery", Kind: schema.Shape, List: true}
	n.Shape = world{lower.PartInput{Socket: lower.Socket{Input: n.Scenery}}}
}

// HasParts implements lower.Shape.
func (world) HasParts() bool { return true }

// Moves implements lower.Shape.
func (w world) Moves(p *lower.Particle) bool {
	return p.Instance().Live() ||
		slices.ContainsFunc(w.scenery.Linked(p.Node), func(n *resolve.Node) bool { return lower.CodeOf(n).Shape.Moves(p.Entering(n)) })
}

func (w world) sweep(p *lower.Particle, passing Passing, radius kernel.Float) (contact.Hit, contact.Surface) {
	if p.Instance().Live() {
		return sweepColliders(p.Sweeping(), passing, radius)
	}
	b, none := p.B, p.B.Const(0)
	first := contact.Hit{
		When: b.Const(sim.Never), May: b.Bool(false), Touches: b.Bool(false), Normal: b.Vec(0, 1, 0),
		Gap: none, Curvature: none, Skin: none, Side: none, Part: none, Moves: b.Bool(false),
	}
	surface := contact.Surface{Velocity: b.Vec(0, 0, 0), Acceleration: b.Vec(0, 0, 0), Travel: b.Vec(0, 0, 0)}
	for i, n := range w.scenery.Linked(p.Node) {
		part := b.Const(float64(i + 1))
		side := passing.Sunk.Abs().Equal(part).Keep(passing.Sunk.Div(part))
		hit, moving := lower.CodeOf(n).Shape.(sweeper).sweep(p.Entering(n), Passing{Sunk: side}, radius)
		// A particle that a part has swallowed stays behind when the part leaves.
		passes := passing.Passed[0].Equal(part).Or(passing.Passed[1].Equal(part)).Or(side.Mul(hit.Side).Below(0))
		sooner := hit.When.Less(first.When).AndNot(passes)
		both := hit.Where(sooner, first).ScreenedBy(hit.May.Or(first.May))
		both.Skin, both.Part = sooner.Select(hit.Skin, first.Skin), sooner.Select(part, first.Part)
		both.Moves = sooner.SelectMask(hit.Moves, first.Moves)
		first, surface = both, contact.Surface{
			Velocity: sooner.SelectVec(moving.Velocity, surface.Velocity), Travel: sooner.SelectVec(moving.Travel, surface.Travel),
			Acceleration: sooner.SelectVec(moving.Acceleration, surface.Acceleration),
		}
	}
	return first, surface
}

// placing takes a particle's space to the effect's frame at the step's end, and that to the game's world.
type placing struct {
	p      *lower.Particle
	placed live.Pose
}

// point returns where a point of the space is in that frame, after a share of the path.
func (pl placing) point(share kernel.Float, point kernel.Vec3) kernel.Vec3 {
	q := pl.p.AtPhase(sim.PhaseAt(share))
	point = q.Space().ToWorld(point)
	if q.System.Local() && q.Instance().Moves() {
		return live.Motion(q.Phase).Point(point)
	}
	return point
}

// inward takes a vector of the game's world to the space, as that is after a share of the path.
func (pl placing) inward(share kernel.Float, v kernel.Vec3) kernel.Vec3 {
	q := pl.p.AtPhase(sim.PhaseAt(share))
	v = pl.placed.Undo(v)
	if !q.System.Local() {
		return v
	}
	if q.Instance().Moves() {
		v = live.Motion(q.Phase).Undo(v)
	}
	return q.Space().Transform().Undo(v)
}

// parabola returns the move and the bend, in the game's world, of a point of the space that takes some offsets.
func (pl placing) parabola(from kernel.Vec3, offsets sim.Offsets) (move, bend kernel.Vec3) {
	b := pl.p.B
	if !pl.p.System.Local() {
		return pl.placed.Direction(offsets.Move), pl.placed.Direction(offsets.Bend)
	}
	moved := func(share kernel.Float) kernel.Vec3 {
		return pl.placed.Direction(pl.point(share, from.Add(offsets.Moved(share))).Sub(pl.point(b.Const(0), from)))
	}
	move = moved(b.Const(1))
	return move, move.ScaleConst(2).Sub(moved(b.Const(0.5)).ScaleConst(4))
}

// sweepColliders takes the path into the game's world for sweep.World, and the hit back.
func sweepColliders(p *lower.Particle, passing Passing, radius kernel.Float) (contact.Hit, contact.Surface) {
	b, offsets := p.B, sim.LoadOffsets(p.B)
	pl, start := placing{p, live.LoadPose(b, program.LivePlaced)}, b.Const(0)
	inFrame, scale := pl.point(start, p.Position()), pl.placed.Scale
	if p.System.Local() {
		scale = scale.Mul(p.Space().Transform().Scale)
	}
	path := contact.Path{From: pl.placed.Point(inFrame), Radius: radius.Mul(scale), Misfit: b.Const(0)}
	path.Move, path.Bend = pl.parabola(p.Position(), offsets)
	path.Magnitude = path.From.Abs().Add(inFrame.Abs().Scale(pl.placed.Scale))
	skin, behind := path.SkinAround(b.Const(0))

	args := make([]kernel.Float, sweep.WorldArgs)
	for place, words := range map[int][]kernel.Float{
		sweep.WorldFrom: path.From[:], sweep.WorldMove: path.Move[:], sweep.WorldBend: path.Bend[:],
		sweep.WorldRadius: {path.Radius}, sweep.WorldSkin: {skin}, sweep.WorldBehind: {behind},
		sweep.WorldStepEnd: {live.Load(b, program.LiveStepEnd)}, sweep.WorldStepLength: {live.Load(b, program.LiveStepLength)},
		sweep.WorldFromPhase: {sim.PhaseAt(start)}, sweep.WorldToPhase: {b.Load(sim.PortEnd)},
		sweep.WorldIgnored: {live.Load(b, program.LiveIgnored)}, sweep.WorldPassed: passing.Passed[:], sweep.WorldSunk: {passing.Sunk},
	} {
		copy(args[place:], words)
	}
	found := b.Call(&sweep.World{}, args...)
	vector := func(place int) kernel.Vec3 { return kernel.Vec3(found[place:]) }
	share, perSecond := found[sweep.HitWhen].Saturate(), b.Const(1).DivOr(sim.Span(b), 0)
	hit := contact.Hit{
		When: found[sweep.HitWhen], May: found[sweep.HitWhen].LessEq(b.Const(1)), Touches: found[sweep.HitTouches].Above(0),
		Normal: pl.inward(share, vector(sweep.HitNormal)).UnitOr(b.Vec(0, 1, 0)), Side: found[sweep.HitSide],
		Gap: found[sweep.HitGap].Div(scale), Skin: found[sweep.HitSkin].Div(scale), Curvature: found[sweep.HitCurvature].Mul(scale),
		Part: found[sweep.HitCollider], Moves: found[sweep.HitMoves].Above(0).Or(b.Bool(p.System.Local())),
	}
	// A system in local space sees the surface move against its own motion.
	own := sim.Offsets{Move: b.Vec(0, 0, 0), Bend: b.Vec(0, 0, 0)}
	own.Move, own.Bend = pl.parabola(p.Position().Add(offsets.Moved(share)), own)
	ownVelocity := own.Move.Add(own.Bend.Scale(share.MulConst(2).AddConst(-1)))
	return hit, contact.Surface{
		Velocity:     pl.inward(share, vector(sweep.HitVelocity).Sub(ownVelocity)).Scale(perSecond),
		Acceleration: pl.inward(share, vector(sweep.HitAcceleration).Sub(own.Bend.ScaleConst(2))).Scale(perSecond.Square()),
		Travel:       pl.inward(b.Const(1), vector(sweep.HitTravel).Sub(own.Move.Sub(own.Moved(share)))),
	}
}
