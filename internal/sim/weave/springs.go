package weave

import "mote/internal/kernel"

// A spring k beside a damper d acts, over a substep h, as one spring k + d/h that aims somewhere between
// its rest length and its length at the substep's start. Moving that goal after each correction is XPBD's
// multiplier in another form.

// Rows for each word.
const springsRow = "springs"

// Rows for each rule. They describe the spring ahead.
const (
	firmnessRow = "firmness" // (k + d/h)·h²
	elasticRow  = "elastic"  // k's share of that
	tearRow     = "tear"
	longestRow  = "longest" // it tears beyond this length
	evenRow     = "even"    // a mask: it is in the rule's first half
)

// Rows for each half of a rule. They describe whichever of the particle's two springs is in that half.
const (
	shareRow = "share" // of the error, that the particle corrects
	giveRow  = "give"  // the share that neither end corrects
	stayRow  = "stay"  // the goal is this share of the length,
	aimRow   = "aim"   // and this
	goalRow  = "goal"
)

func (r rows) prepareSpring(rule int, spring Spring, h kernel.Float, tears bool) {
	elastic := spring.Stiffness.Mul(h.Square()).AtLeast(0).AtMost(stiffest)
	firmness := elastic.Add(spring.Damping.Mul(h).AtLeast(0).AtMost(stiffest))
	r.set(numbered(firmnessRow, rule), firmness)
	r.set(numbered(elasticRow, rule), elastic.DivOr(firmness, 0))
	r.set(numbered(tearRow, rule), r.Bool(tears).Keep(spring.Tear))
}

// link works out what stays the same through a step's substeps.
func link(rule int, offset Offset) Pass {
	r := newRows()
	stride := offset.StrideIn(r.Builder)
	run, _ := r.LoadInt(MemberAttribute).DivMod(stride.Equal(r.Int(0)).SelectInt(r.Int(1), stride))
	even := run.And(r.Int(1)).Equal(r.Int(0))
	for half, ahead := range []kernel.Mask{even, even.Not()} {
		partner := func(row string) kernel.Float { return ahead.Select(r.Load(Ahead.port(row)), r.Load(Behind.port(row))) }
		owner := func(row string) kernel.Float { return ahead.Select(r.get(row), r.Load(Behind.port(row))) }
		linked := isSet(owner(springsRowOf(rule)).Bits(), rule).And(r.mask(liveRow)).And(kernel.Mask(partner(liveRow)))
		linked = linked.AndNot(stride.Equal(r.Int(0)))
		firmness, elastic := owner(numbered(firmnessRow, rule)), owner(numbered(elasticRow, rule))
		give := r.get(weightRow).Add(partner(weightRow)).Mul(firmness).AddConst(1).Inverse()
		n := 2*rule + half
		r.set(numbered(shareRow, n), linked.Keep(r.get(weightRow).Mul(firmness).Mul(give)))
		r.set(numbered(giveRow, n), linked.Keep(give))
		r.set(numbered(stayRow, n), linked.Keep(elastic.OneMinus()))
		r.set(numbered(aimRow, n), linked.Keep(elastic.Mul(r.across(ahead, restRow).Length())))
	}
	rest := r.LoadVec(Ahead.port(restRow)).Sub(r.vec(restRow)).Length()
	// A long, stiff chain gives by more than its springs do, which must not tear them.
	stiff := r.get(weightRow).Add(r.Load(Ahead.port(weightRow))).Mul(r.get(numbered(firmnessRow, rule))).AddConst(1).Inverse().OneMinus()
	sag := r.vec(pushRow).Length().Max(r.LoadVec(Ahead.port(pushRow)).Length()).Mul(r.LoadVec(GridAttribute).Largest()).Mul(stiff).MulConst(4)
	r.set(numbered(longestRow, rule), r.get(numbered(tearRow, rule)).AddConst(1).Mul(rest).Add(sag))
	r.set(numbered(evenRow, rule), even)
	return r.pass(rule)
}

// across is a partner's vector less the particle's own.
func (r rows) across(ahead kernel.Mask, row string) kernel.Vec3 {
	return ahead.SelectVec(r.LoadVec(Ahead.port(row)), r.LoadVec(Behind.port(row))).Sub(r.vec(row))
}

// relax solves half of a rule's springs. Both ends work out the same error, to the bit.
func relax(rule, half int, forwards bool) Pass {
	r, n := newRows(), 2*rule+half
	from, near, far := half, Ahead, Behind
	if !forwards {
		from = 1 - half
	}
	if half == 1 {
		near, far = far, near
	}
	across := func(row string) kernel.Vec3 {
		return r.mask(numbered(evenRow, rule)).SelectVec(r.LoadVec(near.port(row)), r.LoadVec(far.port(row))).Sub(r.vec(row))
	}
	before := across(positionRow)
	span := before.Add(across(moveRows[from]))
	length, goal := span.Length(), r.get(numbered(goalRow, n))
	if forwards {
		goal = before.Length().Mul(r.get(numbered(stayRow, n))).Add(r.get(numbered(aimRow, n)))
		r.set(numbered(goalRow, n), length.Sub(goal).Mul(r.get(numbered(giveRow, n))).Add(goal))
	}
	pull := length.Sub(goal).Mul(r.get(numbered(shareRow, n))).Div(length.AtLeast(1e-12))
	r.setVec(moveRows[1-from], span.Scale(pull).Add(r.vec(moveRows[from])))
	return r.pass(rule)
}
