package nodes_test

import (
	"math"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/sim"
)

func TestAnAnimatedCollidersOutlineFollowsItsClip(t *testing.T) {
	column := n("shape.mesh", in{"mesh": columnFile(t), "animation": "slide", "scale": 2})
	doc, err := effect.Parse("test.mote", []byte(file(system(burst(1, nil), collide(column, nil)))))
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if compiled == nil {
		t.Fatal(problems)
	}
	var first, later look.Content
	compiled.Look.Describe(&first, sim.Clock{Step: 6, End: 1, FPS: 60}, func(int) int { return 0 })
	compiled.Look.Describe(&later, sim.Clock{Step: 36, End: 1, FPS: 60}, func(int) int { return 0 })
	if len(first.Guides) == 0 || len(first.Guides) != len(later.Guides) {
		t.Fatalf("it has %d lines, and then %d", len(first.Guides), len(later.Guides))
	}
	// The clip slides it at 2 m/s, before it is doubled.
	for i, line := range later.Guides {
		if moved := line.To[0] - first.Guides[i].To[0]; math.Abs(float64(moved)-2) > 1e-3 {
			t.Fatalf("in half a second, line %d has moved %v m", i, moved)
		}
	}
}
