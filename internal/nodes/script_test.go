package nodes_test

import (
	"math"
	"strings"
	"testing"

	"mote/internal/compile/hash"
)

// updating makes a script of update's body, whose first line is the script's second.
func updating(body string) string {
	return "def update(time, observer, parameters):\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n"
}

func script(body string) *node { return n("script", in{"source": updating(body)}).named("brain") }

func steadyJet(rate float64) *node {
	return n("emitter.point", in{"rate": rate, "lifetime": 9, "size": 5}).named("jet")
}

func TestAScriptsValueHoldsForTheStepThatStartsAtItsTime(t *testing.T) {
	text := file(in{"fps": 10}, system(steadyJet(20)), script(`return {"jet.size": time}`))
	near(t, "size", column(rows(t, text, 0.26), "size", 0), 1e-6, 0, 0, 0.1, 0.1, 0.2, 0.2)
	text = file(in{"fps": 10, "prewarm": 0.2}, system(steadyJet(10)), script(`return {"jet.position": (1 + time, 0, 0)}`))
	near(t, "x after a prewarm", column(rows(t, text, 0.2), "position", 0), 1e-6, 1, 1, 1, 1.1, 1.2)
}

func TestAScriptedForceActsFromItsFrame(t *testing.T) {
	text := file(system(burst(1), gravity().named("pull")), script(`return {"pull.acceleration": [0, 2 if time >= 0.5 else 0, 0]}`))
	near(t, "height", only(t, text, 1.5)["position"], 1e-4, 0, 1, 0)
}

func TestAScriptFollowsKeyedParametersAndTheObserver(t *testing.T) {
	text := file(
		in{
			"parameters": in{"observer": in{"value": vec{0, 0, 0}, "keys": list{list{0, vec{0, 0, 0}}, list{2, vec{4, 0, 0}}}},
				"gain": in{"value": 3}},
		},
		system(steadyJet(1)), script(`return {"jet.position": (observer[0] * parameters["gain"], 0, 0)}`),
	)
	near(t, "x", column(rows(t, text, 2), "position", 0), 1e-5, 0, 6, 12)
}

func TestFramesThatLeaveAKeyOutFallBack(t *testing.T) {
	text := file(system(steadyJet(1)),
		script(`return {"jet.size": -1, "jet.stop": 9} if time == 1 else {}`),
		script(`return {"jet.size": 7} if time == 3 else {}`).named("later"))
	near(t, "sizes", column(rows(t, text, 4), "size", 0), 0, 0, 5, 5, 5, 7)
}

func TestAScriptReachesInstancesAndGroups(t *testing.T) {
	group := in{"groups": in{"g": in{"inputs": in{"big": 1}, "outputs": in{"emitter": in{"link": "jet"}}, "nodes": in{
		"jet": in{"type": "emitter.point", "inputs": in{"rate": 1, "lifetime": 9, "size": in{"link": "inputs.big"}}},
		"own": in{"type": "script", "inputs": in{"source": updating(`return {"jet.mass": 2 + time, "jet.density": 0.1}`)}},
	}}}}
	setter := script(`return {"placed.big": 4 + time, "placed/jet.density": 0.5}`)
	all := rows(t, file(group, system(n("group", in{"of": "g"}).named("placed")), setter), 1)
	near(t, "sizes", column(all, "size", 0), 0, 4, 5)
	near(t, "masses", column(all, "mass", 0), 0, 2, 3)
	near(t, "densities", column(all, "density", 0), 0, 0.5, 0.5)
	all = rows(t, file(system(n("instance", in{"of": steadyJet(1)})), script(`return {"jet.size": 1 + time}`)), 1)
	near(t, "an instance's sizes", column(all, "size", 0), 0, 1, 2)
}

func TestAScriptedColliderLetsNothingThrough(t *testing.T) {
	text := file(system(shaped("box", 200, in{"position": vec{0, 2, 0}, "extent": 2}),
		collide(n("shape.plane").named("lift"), in{"bounce": 0})),
		script(`return {"lift.point": (0, 30 * time, 0)}`))
	near(t, "the share above", share(rows(t, text, 0.5), func(r row) bool { return r["position"][1] >= 15-1e-3 }), 0, 1)
}

func TestAScriptedEmitterHandsOnItsSpeed(t *testing.T) {
	mover := script(`return {"jet.position": (3 * time, 0, 0)}`)
	text := file(system(steadyJet(7).with(in{"inherit_velocity": 1, "start": 0.1})), mover)
	near(t, "speeds", column(rows(t, text, 0.4), "velocity", 0), 0.01, 3, 3, 3)
}

func TestAScriptsFaultNamesNodeAndLine(t *testing.T) {
	for returned, cause := range map[string]string{
		`{"jat.rate": 1}`: `did you mean "jet"`, `{"jet.rat": 1}`: `did you mean "rate"`, `{"rate": 1}`: "node.input",
		`{"jet.rate": [1, 2] if time > 1 else 1}`: "expected a number", `{"jet.behaviors": []}`: "structure",
		`{"brain.source": ""}`: "structure", `{"all.space": "local" if time else "world"}`: "can change", `1 // 0`: "division by zero",
	} {
		refused(t, file(system(steadyJet(1)).named("all"), script("x = 1\nreturn "+returned)), `"brain"`, "line 3", cause)
	}
}

func TestARecipeFollowsAScriptsValuesUpToATime(t *testing.T) {
	until := func(returned string, seconds float64) hash.Digest {
		look := in{"renderers": n("render.billboard").named("look")}
		return mustCompile(t, file(system(steadyJet(1)).with(look), script("return "+returned))).Recipes()[0].Until(seconds)
	}
	if until(`{}`, math.Inf(1)) != until(`{"look.size": time}`, math.Inf(1)) {
		t.Error("a look changed the recipe")
	}
	const early, late = `{"jet.size": min(time, 2)}`, `{"jet.size": min(time, 3)}`
	if until(early, 1.9) != until(late, 1.9) || until(early, 2.02) == until(late, 2.02) {
		t.Error("the recipes should part at 2 s")
	}
}
