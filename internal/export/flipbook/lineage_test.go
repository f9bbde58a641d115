package flipbook_test

import (
	"fmt"
	"testing"
)

// rockets leave sparks for 0.93 s, and then burst.
func rockets(timing string) string {
	return `"launch": {"type": "emitter.point", "inputs": {` + timing + `, "position": [-1.5, -1, 0], "velocity": [2, 2, 0]}},
	"trace": {"type": "modifier.trace", "inputs": {"system": "sparks", "rate": 13, "lifetime": 0.43}},
	"shell": {"type": "emitter.point", "inputs": {"lifetime": 0.35, "size": 0.6, "velocity": [1, 0, 0]}},
	"burst": {"type": "action.spawn", "inputs": {"system": "stars", "emitter": {"link": "shell"}}},
	"end": {"type": "event.death", "inputs": {"actions": [{"link": "burst"}]}},
	"look": {"type": "render.billboard", "inputs": {"texture": "square"}},
	"rockets": {"type": "system", "inputs": {"emitters": [{"link": "launch"}],
		"behaviors": [{"link": "trace"}, {"link": "end"}]}},
	"sparks": {"type": "system", "inputs": {"renderers": [{"link": "look"}]}},
	"stars": {"type": "system", "inputs": {"renderers": [{"link": "look"}]}}`
}

// Rockets that are fired once a lap repeat by themselves, so their loop must be the running effect.
func TestALoopKeepsARocketsTrailAndBurst(t *testing.T) {
	b := newBench(t)
	doc := document(t, front, rockets(`"rate": 1.25, "lifetime": 0.93`))
	running := b.flipbook(doc, "frames=40-47 size=256x128")
	for _, frames := range []string{"0-7", "16-23"} {
		loop := b.flipbook(doc, "size=256x128 loop=true frames="+frames)
		for i := range 8 {
			largest, _ := difference(loop.cell(i), running.cell(i))
			near(t, fmt.Sprintf("frames %s: the error in cell %d", frames, i), largest, 0, 2)
		}
	}
}

func TestALoopShowsTheSparksOfAnEarlierSource(t *testing.T) {
	b := newBench(t)
	for _, lifetime := range []string{"10", "100"} {
		book := b.flipbook(document(t, front, rockets(`"rate": 0, "burst": 1, "lifetime": `+lifetime)),
			"frames=4-11 size=256x128 loop=true")
		for i := range 8 {
			area, _ := balance(book.cell(i))
			near(t, fmt.Sprintf("with a lifetime of %s, the coverage of cell %d", lifetime, i), area, 13*0.43*1.6*1.6, 5)
		}
	}
}
