package render_test

import "testing"

// woven is a grid a metre apart whose particles are all pinned, but for those that the formula sets free.
func woven(counts, free, weave, emits, renderer, draws string) string {
	return formula("held", "!("+free+")") + formula("thrown", free+" ? vec(2, 0, 0) : vec(0, 0, 0)") +
		node("weave", "spring.weave", `"stiffness": 0, "damping": 0, "solver_rate": 60, "pinned": {"link": "held"}, `+weave) +
		system("a", "grid", `"counts": `+counts+
			`, "spacing": 1, "velocity": {"link": "thrown"}, "initializers": [{"link": "weave"}]`+emits, renderer, draws)
}

func TestTornFacesAreLeftOut(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.25 // the right half has moved by half a metre
	sheet := func(weave string) shot {
		return s.drawBoth(woven("[4, 3, 1]", "cell.x > 1", weave, "", "faces", `"lighting": 0`))
	}
	sheet(`"tear": 0.6`).has(0.25, 0.5, white).covers(7)
	sheet(`"tear": 0.4`).has(0.25, 0.5, empty).has(0.25, -0.5, empty).has(-1, 0.5, white).has(1.5, -0.5, white).covers(4)
}

func TestATubePartsWhereItsRopeDoes(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.25
	const draws = `"size": 0.5, "lighting": 0`
	rope := func(weave string) shot { return s.drawBoth(woven("[4, 1, 1]", "cell.x > 1", weave, "", "tube", draws)) }
	rope(`"rules": "rope", "tear": 0.6`).has(0.25, 0, white).covers(3.5 * 0.5)
	rope(`"rules": "rope", "tear": 0.4`).has(0.25, 0, empty).has(-1, 0, white).has(1.5, 0, white).covers(2 * 0.5)

	// An unwoven strand would close the gap that a death leaves.
	cut := formula("life", "cell.x == 2 ? 0.1 : 5") +
		woven("[5, 1, 1]", "cell.x > 9", `"rules": "rope"`, `, "lifetime": {"link": "life"}`, "tube", draws)
	s.drawBoth(cut).has(0, 0, empty).has(-1.5, 0, white).has(1.5, 0, white).covers(2 * 0.5)
}
