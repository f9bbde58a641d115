package play_test

import (
	"testing"

	"mote/play"
)

func TestThickClothPlaysAsInTheEditorAndFeelsNoOtherInstance(t *testing.T) {
	// Nothing ties the upper layer to the pinned one, so it rests on it by touch alone.
	text := source("", `"low": {"type": "value.formula", "inputs": {"formula": "cell.y < 2"}},
		"ties": {"type": "spring.weave", "inputs": {"rules": [[1, 0, 0], [0, 0, 1]], "thickness": 0.1,
			"pinned": {"link": "low"}}},`+
		system(`"emitter.grid", "inputs": {"counts": [4, 3, 4], "initializers": [{"link": "ties"}], `+still+`}`, gravity))
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, text)
	in := must(loaded.Play(origin, -1))
	must(loaded.Play(origin, -1))
	run(t, w, 20, 60)
	expectSame(t, "the cloth", mainOf(in), inEditor(t, text, 20.0/60)["main"], 1e-4)
	for _, p := range mainOf(in) {
		if p.Position[1] < -0.101 {
			t.Fatalf("a point has fallen to %v", p.Position)
		}
	}
}
