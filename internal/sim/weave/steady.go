package weave

import (
	"slices"

	"mote/internal/kernel"
)

// A very taut line would vibrate sideways faster than the substeps can follow, and overshoot. So the tension beyond
// easyLoad also resists the turn that the pull itself gives each spring. That is a second set of equations along
// the line. It takes nothing from a line that is still, or that swings as a whole.

const easyLoad = 0.25

const (
	tautRow   = "taut"   // a mask: the latest pull's load was above easyLoad
	pulledRow = "pulled" // what the tensions added to the move
	swayRow   = "sway"   // the sideways force·h² of the spring ahead
)

// isSteadied picks the rules that bear the weight: those with the shortest offsets.
func isSteadied(rules []Offset, rule int) bool {
	return !slices.ContainsFunc(rules, func(o Offset) bool { return o.cells() < rules[rule].cells() })
}

// steady returns the passes that follow a pull.
func steady(rule int) []Pass {
	passes := []Pass{swayEquations(rule), {Rule: rule, Unknowns: []string{swayRow + ".x", swayRow + ".y", swayRow + ".z"}}}

	r := newRows()
	r.setVec(moveRow, r.vec(swayRow).Sub(r.LoadVec(Behind.port(swayRow))).Scale(r.get(weightRow)).Add(r.vec(moveRow)))
	passes = append(passes, r.pass(rule))
	for i := range passes {
		passes[i].OnlyIfTaut = true
	}
	return passes
}

func swayEquations(rule int) Pass {
	r := newRows()
	own, ahead, behind := r.get(weightRow), r.Load(Ahead.port(weightRow)), r.Load(Behind.port(weightRow))
	lightest := own.Max(ahead)
	load, loadBehind := r.get(tensionRow).Mul(lightest), r.Load(Behind.port(tensionRow)).Mul(own.Max(behind))
	taut := load.Above(easyLoad)
	compliance := lightest.Div(load.AddConst(-easyLoad))
	r.set(DiagonalRow, taut.Select(own.Add(ahead).MulConst(leastGive).Add(compliance), r.Const(1)))
	r.set(CouplingRow, taut.And(loadBehind.Above(easyLoad)).Keep(own))
	r.setVec(swayRow, taut.KeepVec(sideways(r.across(pulledRow), r.vec(directionRow))))
	return r.pass(rule)
}

func sideways(v, direction kernel.Vec3) kernel.Vec3 {
	return v.Sub(direction.Scale(v.Dot(direction).Div(direction.Dot(direction).AtLeast(1e-30))))
}
