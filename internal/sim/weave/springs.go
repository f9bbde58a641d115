package weave

import "mote/internal/kernel"

// Over a substep h, a spring k beside a damper d pulls with
//
//	k·((1+γ)/2·next + (1−γ)/2·previous) + d·(next − present)/h
//
// where next, present and previous are its stretch at the ends of three substeps. With γ at 0 that loses no energy.
// γ rises to 1 for a spring that rings too fast for the substeps to follow, which silences it.
//
// A tension is force·h² over the spring's length. Times a particle's weight, it is a load: the share of the
// spring's length by which it moves the particle in one substep.

// Rows for each word.
const springsRow = "springs"

// Rows for each rule.
const lengthRow = "length" // of the spring ahead, at rest; -1 if there is none

// Rows for each material.
const (
	complianceRow = "compliance" // the next stretch for a unit of force·h²
	presentRow    = "present"    // how much the other two stretches count, beside the next
	previousRow   = "previous"
	tearRow       = "tear"
)

// Rows for the current rule. They describe the spring ahead.
const (
	directionRow = "direction" // along which it pulls; about as long as the spring
	tensionRow   = "tension"
)

// Rows for the highest load on a particle.
const (
	peakRow = "peak" // in the current substep
	loadRow = "load" // in recent ones
)

const (
	// ringing is the square of the phase that a spring passes in a substep, at which γ is a half.
	ringing = 20
	// sharpTurn is the angle in one substep from which a spring pulls along its next direction.
	sharpTurn = 0.3

	// Past a load of 1/3 a line overshoots sideways, unless it is steadied.
	mostLoad         = 0.3
	mostSteadiedLoad = 100
	// A steadied line may bear this many times its recent load. The limit keeps a buckling one from bursting.
	headroom = 4
	// loadKept is the share of the recent load that outlasts a substep.
	loadKept = 0.9

	// A spring's ends count as slightly lighter than they are, which keeps a straight line between two pins solvable.
	leastGive = 1 + 1.0/(1<<19)
)

// prepareMaterial takes the reach of Body, since drag shortens the work of springs as it does that of other forces.
func (r rows) prepareMaterial(index int, spring Spring, weight, h, reach kernel.Float) {
	elastic := spring.Stiffness.Mul(h.Mul(reach)).AtLeast(0).AtMost(stiffest)
	viscous := spring.Damping.Mul(reach).AtLeast(0).AtMost(stiffest)
	undamped := elastic.Mul(weight).MulConst(2.0 / ringing).AtMost(1e9).Square().AddConst(1).Inverse() // 1 − γ
	previous := elastic.Mul(undamped).MulConst(0.5)
	compliance := elastic.Sub(previous).Add(viscous).AtLeast(1 / stiffest).Inverse()
	r.set(numbered(complianceRow, index), compliance)
	r.set(numbered(presentRow, index), viscous.Mul(compliance))
	r.set(numbered(previousRow, index), previous.Mul(compliance))
}

// link finds the springs of a rule that have both their ends.
func link(rule int) Pass {
	r := newRows()
	linked := isSet(r.springsOf(rule), rule).And(r.LoadMask(Ahead.port(liveRow)))
	r.set(numbered(lengthRow, rule), linked.Select(r.across(restRow).Length(), r.Const(-1)))
	return r.pass(rule)
}

// across is the vector of the partner ahead, less the particle's own.
func (r rows) across(row string) kernel.Vec3 { return r.LoadVec(Ahead.port(row)).Sub(r.vec(row)) }

// visit is one of the turns that a rule has in a substep.
type visit struct {
	rule, material int
	turns          int // how many its rule has; each takes an equal share of the stiffness
	visits         int // the turns of all rules together
	steadied       bool
}

func (v visit) passes() []Pass {
	passes := []Pass{v.measure(), v.couple(), {Rule: v.rule, Unknowns: []string{tensionRow}}, v.pull()}
	if v.steadied {
		passes = append(passes, steady(v.rule)...)
	}
	return passes
}

// measure writes each spring's own equation.
func (v visit) measure() Pass {
	r := newRows()
	span, change, rest := r.across(positionRow), r.across(moveRow), r.get(numbered(lengthRow, v.rule))
	present, next, previous := span.Length(), span.Add(change).Length(), span.Sub(r.across(lastRow)).Length()
	violence := change.Dot(change).Div(span.Dot(span).MulConst(sharpTurn * sharpTurn).AtLeast(1e-30)).AtMost(1)

	// A spring that changes violently would gain energy with γ at 0, so the previous stretch's part goes to the next.
	previousPart := r.get(numbered(previousRow, v.material))
	handed := previousPart.Mul(violence)
	scale := handed.AddConst(1).Inverse()
	others := previous.Sub(rest).Mul(previousPart.Sub(handed)).Sub(present.Sub(rest).Mul(r.get(numbered(presentRow, v.material))))
	excess := others.Mul(scale).Add(next.Sub(rest))

	// A pull along the present direction keeps angular momentum and energy. Leading it towards the next loses some of
	// both, and is needed where a spring turns sharply, or where the sideways pulls of all the visits add up to much.
	load, visits := r.get(loadRow).Max(r.Load(Ahead.port(loadRow))), float64(v.visits)
	taut := load.Mul(r.Param("#visits", 2*visits)).Square().Min(r.Param("#lead", 0.15*visits))
	lead := violence.Square().Max(taut).AtMost(1)
	direction, length := change.Scale(lead).Add(span), present.Lerp(next, lead)

	// No force in a line is more than the largest excess/compliance, so yielding bounds the load.
	own, other, bearable := r.get(weightRow), r.Load(Ahead.port(weightRow)), r.Const(mostLoad)
	if v.steadied {
		bearable = load.MulConst(headroom).AtLeast(mostLoad).AtMost(mostSteadiedLoad)
	}
	right, square := excess.Mul(length), direction.Dot(direction)
	yielding := right.Abs().Mul(own.Max(other).Mul(bearable.Inverse()))
	compliance := r.get(numbered(complianceRow, v.material)).Mul(r.Param("#turns", float64(v.turns)))
	compliance = compliance.Mul(scale).Mul(square).Max(yielding)

	weights := own.Add(other)
	diagonal := weights.MulConst(leastGive).Mul(square).Add(compliance).AtLeast(1e-30)
	acts := rest.Above(-1).And(weights.Above(0))
	r.setVec(directionRow, acts.KeepVec(direction))
	r.set(DiagonalRow, diagonal)
	r.set(tensionRow, acts.Keep(right))
	return r.pass(v.rule)
}

// couple says how far the pull of the spring behind stretches this one.
func (v visit) couple() Pass {
	r := newRows()
	r.set(CouplingRow, r.vec(directionRow).Dot(r.LoadVec(Behind.port(directionRow))).Mul(r.get(weightRow)))
	return r.pass(v.rule)
}

// pull moves a particle by the tensions of its two springs.
func (v visit) pull() Pass {
	r := newRows()
	ahead, behind := r.get(tensionRow).Mul(r.get(weightRow)), r.Load(Behind.port(tensionRow)).Mul(r.get(weightRow))
	pulled := r.vec(directionRow).Scale(ahead).Sub(r.LoadVec(Behind.port(directionRow)).Scale(behind))
	load := ahead.Max(behind)
	r.setVec(moveRow, r.vec(moveRow).Add(pulled))
	r.set(peakRow, load.Max(r.get(peakRow)))
	if v.steadied {
		r.setVec(pulledRow, pulled)
		r.set(tautRow, load.Above(easyLoad))
	}
	return r.pass(v.rule)
}

// rememberLoad ends a substep.
func (r rows) rememberLoad() {
	load := r.get(loadRow)
	r.set(loadRow, load.Above(1e-6).Keep(load.MulConst(loadKept)).Max(r.get(peakRow)).AtMost(mostSteadiedLoad))
	r.set(peakRow, r.Const(0))
}
