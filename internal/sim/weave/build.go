package weave

import (
	"slices"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// Body is a particle at the start of a step, as values of one kernel.
type Body struct {
	Pinned       kernel.Mask
	PinVelocity  kernel.Vec3
	Mass         kernel.Float
	Acceleration kernel.Vec3
	Lost, Reach  kernel.Float // in a substep, drag takes this share of the speed, and acceleration acts for this long
	Flow         kernel.Vec3  // the velocity of what carries it
	FlowBefore   kernel.Vec3  // the part of its velocity that it owes to that
	Springs      []Spring     // by rule
	Tears        bool
	Planes       []Plane
}

// Spring is the one that leads from a particle to the partner ahead of it.
type Spring struct {
	Stiffness, Damping kernel.Float
	Tear               kernel.Float // the strain that breaks it
}

// A row that held infinity would spoil the neighbours that have no spring to it, so these bound all that enters.
const (
	farthest = 1e12 // metres
	stiffest = 1e20
)

// The rows that every solver has.
const (
	liveRow     = "live"     // a mask: woven, and within bounds
	startRow    = "start"    // the position at the start of the step
	movedRow    = "moved"    // since then, up to the substep's start
	positionRow = "position" // their sum
	restRow     = "rest"
	weightRow   = "weight" // one over the mass, and 0 for a pin
	lostRow     = "lost"   // the share of a substep's move that drag takes from the next
	gainRow     = "gain"   // what forces and the flow add to the move in each substep
	firstRow    = "first"  // the move of the substep before the first
	lastRow     = "last"   // the move of the latest substep
	halfKickRow = "half"   // what half a substep adds to the velocity
	flowRow     = "flow"   // what is added to the velocity for this step only
)

// moveRow holds the move of the current substep. It is kept apart from the position, whose rounding is as large as
// what gravity adds to it.
const moveRow = "move"

func numbered(row string, n int) string { return row + strconv.Itoa(n) }

// rows is a kernel under construction, with names for rows.
type rows struct{ *kernel.Builder }

func newRows() rows { return rows{kernel.NewBuilder()} }

func (r rows) get(row string) kernel.Float      { return r.Load(Own.port(row)) }
func (r rows) vec(row string) kernel.Vec3       { return r.LoadVec(Own.port(row)) }
func (r rows) mask(row string) kernel.Mask      { return r.LoadMask(Own.port(row)) }
func (r rows) set(row string, w kernel.Word)    { r.Store(Own.port(row), w) }
func (r rows) setVec(row string, v kernel.Vec3) { r.StoreVec(Own.port(row), v) }
func (r rows) pass(rule int) Pass               { return Pass{Kernel: r.Finish(nil), Rule: rule} }

// Build returns the solver for a body.
func Build(grids []Grid, rules []Offset, substeps int, body Body) *Solver {
	materials, materialOf := distinct(body.Springs)
	s := &Solver{Grids: grids, Rules: rules, Substeps: substeps, Before: []Pass{prepare(body, materials, substeps)}}
	for rule := range rules {
		s.Before = append(s.Before, unbridge(rules, rule)...)
	}
	var back []Pass
	for rule := range rules {
		s.Before = append(s.Before, link(rule))
		// Coming back in the opposite order makes the whole sweep symmetric. One that is not can gain energy.
		v := visit{rule: rule, material: materialOf[rule], turns: 2, visits: 2*len(rules) - 1, steadied: isSteadied(rules, rule)}
		if rule == len(rules)-1 {
			v.turns = 1
		}
		passes := v.passes()
		s.Substep = append(s.Substep, passes...)
		if v.turns == 2 {
			back = slices.Concat(passes, back)
		}
		if body.Tears {
			s.After = append(s.After, tear(rules, rule, v.material)...)
		}
	}
	s.Substep = append(append(s.Substep, back...), advance(len(body.Planes)))
	s.After = append(s.After, finish(body, len(rules), substeps))
	return s
}

// distinct lists each kind of spring once, so that rules of one material share its rows.
func distinct(springs []Spring) (materials []Spring, indices []int) {
	for _, spring := range springs {
		if !slices.Contains(materials, spring) {
			materials = append(materials, spring)
		}
		indices = append(indices, slices.Index(materials, spring))
	}
	return materials, indices
}

func isRow(port string) bool {
	_, _, ok := RowOf(port)
	return ok
}

func within(v kernel.Vec3) kernel.Mask {
	return v.Abs().Sum().Below(farthest)
}

func prepare(body Body, materials []Spring, substeps int) Pass {
	r := rows{body.Mass.Builder()}
	h := SubstepLength(r.Builder, substeps)
	position, rest, own := r.LoadVec(sim.Position), r.LoadVec(RestAttribute), r.LoadVec(sim.Velocity).Sub(body.FlowBefore)

	// A substep's velocity is that of its middle, so the first is half a kick behind the particle's. That makes
	// free fall exact. What is held up gets no kick, and is not behind.
	halfKick := body.Acceleration.Scale(body.Reach).Sub(own.Scale(body.Lost)).ScaleConst(0.5)
	first := own.Add(body.Flow).Sub(halfKick.Scale(r.Load(HeldAttribute).OneMinus())).Scale(h)
	first = body.Pinned.SelectVec(body.PinVelocity.Scale(h), first)
	gain := body.Pinned.Not().KeepVec(body.Acceleration.Scale(body.Reach).Add(body.Flow.Scale(body.Lost)).Scale(h))
	lost := body.Pinned.Not().Keep(body.Lost)

	live := IsWoven(r.Builder).And(within(position)).And(within(rest))
	live = live.And(within(first)).And(within(gain)).And(lost.OneMinus().Abs().Below(2))
	free := live.AndNot(body.Pinned)
	r.set(liveRow, live)
	weight := body.Mass.AtLeast(1e-9).Inverse()
	r.set(weightRow, free.Keep(weight))
	r.set(loadRow, live.Keep(r.Load(LoadAttribute)))
	r.set(peakRow, r.Const(0))
	r.set(lostRow, live.Keep(lost))
	r.setVec(startRow, live.KeepVec(position))
	r.setVec(positionRow, live.KeepVec(position))
	r.setVec(restRow, live.KeepVec(rest))
	r.setVec(firstRow, live.KeepVec(first))
	r.setVec(lastRow, live.KeepVec(first))
	r.setVec(gainRow, live.KeepVec(gain))
	r.setVec(movedRow, r.Vec(0, 0, 0))
	r.setVec(halfKickRow, halfKick)
	r.setVec(flowRow, body.Flow.Sub(body.FlowBefore))
	for word := range Words(len(body.Springs)) {
		r.set(numbered(springsRow, word), live.SelectInt(r.LoadInt(SpringsAttribute(word)), r.Int(0)))
	}
	for i, spring := range materials {
		r.prepareMaterial(i, spring, weight, h, body.Reach)
		if body.Tears {
			r.set(numbered(tearRow, i), spring.Tear)
		}
	}
	for i, plane := range body.Planes {
		r.preparePlane(i, plane, free, h)
	}
	r.setVec(moveRow, r.touch(len(body.Planes), r.coast()))
	return Pass{Kernel: r.Finish(isRow), Rule: NoRule}
}

// coast is the move that follows the latest if no spring acts.
func (r rows) coast() kernel.Vec3 {
	last := r.vec(lastRow)
	return r.vec(gainRow).Sub(last.Scale(r.get(lostRow))).Add(last)
}

// advance ends a substep and begins the next. Planes act after the springs, so no spring pulls a particle through one.
func advance(planes int) Pass {
	r := newRows()
	move := r.touch(planes, r.vec(moveRow))
	r.rise(planes, move)
	r.setVec(movedRow, r.vec(movedRow).Add(move))
	r.setVec(positionRow, r.vec(startRow).Add(r.vec(movedRow)))
	r.setVec(lastRow, move)
	r.rememberLoad()
	r.setVec(moveRow, r.touch(planes, r.coast()))
	return r.pass(NoRule)
}

func finish(body Body, rules, substeps int) Pass {
	r := newRows()
	live, h := r.mask(liveRow), SubstepLength(r.Builder, substeps)
	wanted := r.Load(sim.PortEnd).Mul(substepCount(r.Builder, substeps))
	taken := wanted.Neg().Floor().Neg()
	overshoot, last, halfKick := taken.Sub(wanted), r.vec(lastRow), r.vec(halfKickRow)

	effective := last.Sub(r.vec(firstRow)).Dot(halfKick).DivOr(halfKick.Dot(halfKick).Mul(taken).Mul(h).MulConst(2), 1)
	// effective is the share of the acceleration that took effect. Drag makes it inexact, so values near 0 or 1 snap to those.
	effective = effective.MulConst(1.25).AddConst(-0.125).Saturate()
	halfKick = halfKick.Sub(last.Sub(r.vec(firstRow)).Scale(r.get(lostRow).Div(h).MulConst(0.5)))
	velocity := last.Scale(h.Inverse()).Add(halfKick.Scale(effective.Mul(overshoot.MulConst(2).OneMinus())))
	for i, plane := range body.Planes {
		velocity = r.rebound(i, plane, velocity, h)
	}
	free := live.And(r.get(weightRow).Above(0))
	r.StoreVec(sim.Velocity, free.SelectVec(velocity.Sub(r.vec(flowRow)), r.LoadVec(sim.Velocity)))
	r.StoreVec(MoveAttribute, live.KeepVec(r.vec(movedRow).Sub(last.Scale(overshoot))))
	r.Store(LoadAttribute, r.get(loadRow))
	r.Store(ReadyAttribute, live.Float())
	r.Store(HeldAttribute, free.Keep(effective.OneMinus()))
	for word := range Words(rules) {
		name := SpringsAttribute(word)
		r.Store(name, live.SelectInt(r.get(numbered(springsRow, word)).Bits(), r.LoadInt(name)))
	}
	return r.pass(NoRule)
}
