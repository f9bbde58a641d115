package weave

import (
	"slices"

	"mote/internal/kernel"
)

// In one step, a spring tears only if none within this many along its line is more strained. Tearing that one
// relieves the others, so a taut rope snaps instead of shattering.
const reliefReach = 8

const (
	strainRow = "strain" // the length over the longest, or 0 for no spring
	worstRow  = "worst"  // two rows, written in turn
	tornRow   = "torn"   // two masks, written in turn
)

// tear returns the passes that break a rule's overstretched springs.
func tear(rules []Offset, rule, material int) []Pass {
	r := newRows()
	length := r.across(positionRow).Length()
	longest := r.get(numbered(tearRow, material)).AddConst(1).Mul(r.get(numbered(lengthRow, rule)))
	exists := isSet(r.springsOf(rule), rule).And(r.LoadMask(Ahead.port(liveRow)))
	r.set(strainRow, exists.Keep(length.Div(longest).AtLeast(1e-30)))
	r.set(numbered(worstRow, 0), r.get(strainRow))
	passes := []Pass{r.pass(rule)}

	for i := range reliefReach {
		r, from := newRows(), numbered(worstRow, i%2)
		worst := r.get(from).Max(r.Load(Ahead.port(from))).Max(r.Load(Behind.port(from)))
		r.set(numbered(worstRow, 1-i%2), r.get(strainRow).Above(0).Keep(worst))
		passes = append(passes, r.pass(rule))
	}

	r = newRows()
	r.set(numbered(tornRow, 0), r.get(strainRow).Above(1).And(r.get(numbered(worstRow, reliefReach%2)).LessEq(r.get(strainRow))))
	r.cut(rule, r.mask(numbered(tornRow, 0)))
	passes = append(passes, r.pass(rule))

	return append(passes, cutBridges(rules, rule)...)
}

// unbridge returns the passes that cut the bend springs over a dead particle.
func unbridge(rules []Offset, rule int) []Pass {
	cuts := cutBridges(rules, rule)
	if len(cuts) == 0 {
		return nil
	}
	r := newRows()
	r.set(numbered(tornRow, 0), isSet(r.springsOf(rule), rule).AndNot(r.LoadMask(Ahead.port(liveRow))))
	return append([]Pass{r.pass(rule)}, cuts...)
}

// longestBridge is the most springs of a line that a bend spring spans. One that is longer is a tie of its own.
const longestBridge = 8

// bridges returns the rules whose offsets are 2, 3 and more times a rule's, up to the last, with -1 for none.
func bridges(rules []Offset, rule int) (found []int) {
	o := rules[rule]
	for n := 2; n <= longestBridge; n++ {
		found = append(found, slices.Index(rules, Offset{n * o[0], n * o[1], n * o[2]}))
	}
	for len(found) > 0 && found[len(found)-1] < 0 {
		found = found[:len(found)-1]
	}
	return found
}

// cutBridges returns the passes that cut the bend springs over those marked as torn. They would hold the tear
// together, unseen. Each pass spreads the mark one cell back.
func cutBridges(rules []Offset, rule int) (passes []Pass) {
	for i, bend := range bridges(rules, rule) {
		r, from := newRows(), numbered(tornRow, i%2)
		torn := r.mask(from).Or(r.LoadMask(Ahead.port(from)))
		r.set(numbered(tornRow, 1-i%2), torn)
		if bend >= 0 {
			r.cut(bend, torn)
		}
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
