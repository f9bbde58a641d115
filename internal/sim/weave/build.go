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
	keptRow     = "kept"   // a substep's move is this share of the one before,
	pushRow     = "push"   // and this
	firstRow    = "first"  // the move of the substep before the first
	lastRow     = "last"   // that of the latest
	halfKickRow = "half"   // what half a substep adds to the velocity
	flowRow     = "flow"   // what is added to the velocity for this step only
)

// moveRows hold the move of the substep in hand. It is kept apart from the position, whose rounding is as large as
// what gravity adds to it. A pass reads one and writes the other.
var moveRows = [2]string{"move0", "move1"}

func numbered(row string, n int) string { return row + strconv.Itoa(n) }

// rows is a kernel under construction, with names for rows.
type rows struct{ *kernel.Builder }

func newRows() rows { return rows{kernel.NewBuilder()} }

func (r rows) get(row string) kernel.Float      { return r.Load(Own.port(row)) }
func (r rows) vec(row string) kernel.Vec3       { return r.LoadVec(Own.port(row)) }
func (r rows) mask(row string) kernel.Mask      { return r.LoadMask(Own.port(row)) }
func (r rows) set(row string, w kernel.Word)    { r.Store(Own.port(row), w) }
func (r rows) setVec(row string, v kernel.Vec3) { r.StoreVec(Own.port(row), v) }
func (r rows) pass(rule int) Pass               { return Pass{r.Finish(nil), rule} }

// Build returns the solver for a body.
func Build(rules []Offset, substeps int, body Body) *Solver {
	s := &Solver{Rules: rules, Substeps: substeps, Before: []Pass{prepare(body, substeps)}}
	var back []Pass
	for rule, offset := range rules {
		s.Before = append(s.Before, link(rule, offset))
		s.Substep = append(s.Substep, relax(rule, 0, true), relax(rule, 1, true))
		back = append(back, relax(rule, 0, false), relax(rule, 1, false))
		if body.Tears {
			s.After = append(s.After, tear(rules, rule)...)
		}
	}
	if len(body.Planes) > 0 {
		r := newRows()
		r.setVec(moveRows[0], r.touch(len(body.Planes), r.vec(moveRows[0])))
		s.Substep = append(s.Substep, r.pass(NoRule))
	}
	// Coming back in the opposite order makes the whole sweep symmetric. One that is not can gain energy.
	slices.Reverse(back)
	s.Substep = append(append(s.Substep, back...), advance(len(body.Planes)))
	s.After = append(s.After, finish(body, len(rules), substeps))
	return s
}

func within(v kernel.Vec3) kernel.Mask {
	return v.Abs().Sum().Below(farthest)
}

func prepare(body Body, substeps int) Pass {
	r := rows{body.Mass.Builder()}
	h := SubstepLength(r.Builder, substeps)
	position, rest, own := r.LoadVec(sim.Position), r.LoadVec(RestAttribute), r.LoadVec(sim.Velocity).Sub(body.FlowBefore)

	// A substep's velocity is that of its middle, so the first is half a kick behind the particle's. That makes
	// free fall exact. What is held up gets no kick, and is not behind.
	halfKick := body.Acceleration.Scale(body.Reach).Sub(own.Scale(body.Lost)).ScaleConst(0.5)
	first := own.Add(body.Flow).Sub(halfKick.Scale(r.Load(HeldAttribute).OneMinus())).Scale(h)
	first = body.Pinned.SelectVec(body.PinVelocity.Scale(h), first)
	push := body.Pinned.Not().KeepVec(body.Acceleration.Scale(body.Reach).Add(body.Flow.Scale(body.Lost)).Scale(h))
	kept := body.Pinned.Not().Keep(body.Lost).OneMinus()

	live := IsWoven(r.Builder).And(within(position)).And(within(rest)).And(within(first)).And(within(push)).And(kept.Abs().Below(2))
	free := live.AndNot(body.Pinned)
	r.set(liveRow, live)
	r.set(weightRow, free.Keep(body.Mass.AtLeast(1e-9).Inverse()))
	r.set(keptRow, live.Keep(kept))
	r.setVec(startRow, live.KeepVec(position))
	r.setVec(positionRow, live.KeepVec(position))
	r.setVec(restRow, live.KeepVec(rest))
	r.setVec(firstRow, live.KeepVec(first))
	r.setVec(lastRow, live.KeepVec(first))
	r.setVec(pushRow, live.KeepVec(push))
	r.setVec(movedRow, r.Vec(0, 0, 0))
	r.setVec(halfKickRow, halfKick)
	r.setVec(flowRow, body.Flow.Sub(body.FlowBefore))
	r.setVec(moveRows[0], r.coast())
	for word := range Words(len(body.Springs)) {
		r.set(numbered(springsRow, word), live.SelectInt(r.LoadInt(SpringsAttribute(word)), r.Int(0)))
	}
	for rule, spring := range body.Springs {
		r.prepareSpring(rule, spring, h, body.Tears)
	}
	for i, plane := range body.Planes {
		r.preparePlane(i, plane, free, h)
	}
	return Pass{r.Finish(func(port string) bool { _, _, isRow := RowOf(port); return isRow }), NoRule}
}

// coast is the move that follows the latest if no spring acts.
func (r rows) coast() kernel.Vec3 { return r.vec(lastRow).Scale(r.get(keptRow)).Add(r.vec(pushRow)) }

// advance ends a substep and begins the next. Surfaces have the last word.
func advance(planes int) Pass {
	r := newRows()
	move := r.touch(planes, r.vec(moveRows[0]))
	r.rise(planes, move)
	r.setVec(movedRow, r.vec(movedRow).Add(move))
	r.setVec(positionRow, r.vec(startRow).Add(r.vec(movedRow)))
	r.setVec(lastRow, move)
	r.setVec(moveRows[0], r.coast())
	return r.pass(NoRule)
}

func finish(body Body, rules, substeps int) Pass {
	r := newRows()
	live, h := r.mask(liveRow), SubstepLength(r.Builder, substeps)
	wanted := r.Load(sim.PortEnd).Mul(substepCount(r.Builder, substeps))
	taken := wanted.Neg().Floor().Neg()
	overshoot, last, halfKick := taken.Sub(wanted), r.vec(lastRow), r.vec(halfKickRow)

	felt := last.Sub(r.vec(firstRow)).Dot(halfKick).DivOr(halfKick.Dot(halfKick).Mul(taken).Mul(h).MulConst(2), 1)
	// Drag makes the kicks differ a little, so nearly all counts as all.
	felt = felt.MulConst(1.25).AddConst(-0.125).Saturate()
	halfKick = halfKick.Sub(last.Sub(r.vec(firstRow)).Scale(r.get(keptRow).OneMinus().Div(h).MulConst(0.5)))
	velocity := last.Scale(h.Inverse()).Add(halfKick.Scale(felt.Mul(overshoot.MulConst(2).OneMinus())))
	for i, plane := range body.Planes {
		velocity = r.rebound(i, plane, velocity, h)
	}
	free := live.And(r.get(weightRow).Above(0))
	r.StoreVec(sim.Velocity, free.SelectVec(velocity.Sub(r.vec(flowRow)), r.LoadVec(sim.Velocity)))
	r.StoreVec(MoveAttribute, live.KeepVec(r.vec(movedRow).Sub(last.Scale(overshoot))))
	r.Store(ReadyAttribute, live.Float())
	r.Store(HeldAttribute, free.Keep(felt.OneMinus()))
	for word := range Words(rules) {
		if name := SpringsAttribute(word); body.Tears {
			r.Store(name, live.SelectInt(r.get(numbered(springsRow, word)).Bits(), r.LoadInt(name)))
		}
	}
	return r.pass(NoRule)
}
