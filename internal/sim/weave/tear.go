package weave

import (
	"slices"

	"mote/internal/kernel"
)

// In one step, a spring tears only if none within this many along its line is more strained. Its going relieves
// them, so a taut rope snaps instead of shattering.
const reliefReach = 8

const (
	strainRow = "strain" // the length over the longest, or 0 for no spring
	worstRow  = "worst"  // two rows, written in turn
	tornRow   = "torn"   // a mask
)

// tear returns the passes that break a rule's overstretched springs.
func tear(rules []Offset, rule int) []Pass {
	r := newRows()
	length := r.LoadVec(Ahead.port(positionRow)).Sub(r.vec(positionRow)).Length()
	exists := isSet(r.springsOf(rule), rule).And(r.LoadMask(Ahead.port(liveRow)))
	r.set(strainRow, exists.Keep(length.Div(r.get(numbered(longestRow, rule))).AtLeast(1e-30)))
	r.set(numbered(worstRow, 0), r.get(strainRow))
	passes := []Pass{r.pass(rule)}

	for i := range reliefReach {
		r, from := newRows(), numbered(worstRow, i%2)
		worst := r.get(from).Max(r.Load(Ahead.port(from))).Max(r.Load(Behind.port(from)))
		r.set(numbered(worstRow, 1-i%2), r.get(strainRow).Above(0).Keep(worst))
		passes = append(passes, r.pass(rule))
	}

	r = newRows()
	r.set(tornRow, r.get(strainRow).Above(1).And(r.get(numbered(worstRow, reliefReach%2)).LessEq(r.get(strainRow))))
	r.cut(rule, r.mask(tornRow))
	passes = append(passes, r.pass(rule))

	// A bend spring would hold the tear together, unseen.
	o := rules[rule]
	if bend := slices.Index(rules, Offset{2 * o[0], 2 * o[1], 2 * o[2]}); bend >= 0 {
		r = newRows()
		r.cut(bend, r.mask(tornRow).Or(r.LoadMask(Ahead.port(tornRow))))
		passes = append(passes, r.pass(rule))
	}
	return passes
}

func springsRowOf(rule int) string {
	word, _ := Bit(rule)
	return numbered(springsRow, word)
}

func (r rows) springsOf(rule int) kernel.Int { return r.get(springsRowOf(rule)).Bits() }

func (r rows) cut(rule int, where kernel.Mask) {
	springs := r.springsOf(rule)
	r.set(springsRowOf(rule), where.And(isSet(springs, rule)).SelectInt(springs.Xor(maskOf(r.Builder, rule)), springs))
}
