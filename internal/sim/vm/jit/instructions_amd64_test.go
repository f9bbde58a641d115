package jit_test

import (
	"fmt"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/internal/sim/vm/jit"
)

// fountain has 100,000 particles, and takes more behaviours.
const fountain = `{"format": 1, "nodes": {
	"speed": {"type": "value.random", "inputs": {"min": [0, 3, 0], "max": [0, 7, 0]}},
	"jet": {"type": "emitter.point", "inputs": {
		"rate": 50000, "lifetime": 2, "position": [0, 1, 0], "spread": 23.6, "velocity": {"link": "speed"}}},
	"gravity": {"type": "force.gravity"},
	"drag": {"type": "force.drag", "inputs": {"coefficient": 0.5}},
	"ground": {"type": "shape.plane"},
	"hit": {"type": "event.collision", "inputs": {"shape": {"link": "ground"}, "bounce": 0.5}},
	"main": {"type": "system", "inputs": {
		"emitters": [{"link": "jet"}], "behaviors": [{"link": "gravity"}, {"link": "drag"}%s]}}}}`

// BenchmarkInstructions reports the instructions of all fused loops for each particle and step, for each set. Every set
// runs the same loops over the same lanes, so one processor can count for all. Lanes with a NaN cost NEON more than this.
func BenchmarkInstructions(b *testing.B) {
	if jit.Best() == jit.None {
		b.Skip("this processor runs no fused loops")
	}
	b.Run("fountain", func(b *testing.B) { countSteps(b, "") })
	b.Run("bounce", func(b *testing.B) { countSteps(b, `, {"link": "hit"}`) })
}

func countSteps(b *testing.B, behaviors string) {
	var tallies []*jit.Tally
	jit.CountLoops(b, func(t *jit.Tally) { tallies = append(tallies, t) })
	doc, err := effect.Parse("fountain.mote", fmt.Appendf(nil, fountain, behaviors))
	if err != nil {
		b.Fatal(err)
	}
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if compiled == nil {
		b.Fatal(problems)
	}
	s := runner.NewSimulation(compiled.Program, 1)
	defer s.Close()
	if err := s.RunTo(2.5); err != nil {
		b.Fatal(err)
	}
	before := s.Progress().Work
	for _, t := range tallies {
		t.Bytes = 0
	}
	for b.Loop() {
		if err := s.Step(); err != nil {
			b.Fatal(err)
		}
	}
	for set, name := range map[jit.Set]string{jit.NEON: "NEON", jit.AVX2: "AVX2", jit.AVX512: "AVX-512"} {
		instructions := 0.0
		for _, t := range tallies {
			instructions += float64(t.Bytes/4) * t.PerLane[set]
		}
		b.ReportMetric(instructions/float64(s.Progress().Work-before), name+"/particle")
	}
}
