package particles

import (
	"math"
	"math/rand/v2"
	"testing"

	"mote/internal/runner"
	"mote/internal/timeline"
)

func BenchmarkSortAMillionParticles(b *testing.B) {
	random, words := rand.New(rand.NewPCG(1, 2)), make([]uint32, 1_000_000)
	sample := &timeline.Sample{Table: runner.Table{Columns: []runner.Column{{Name: "age", Parts: [][]uint32{words}}}}}
	for i := range words {
		words[i], sample.IDs = math.Float32bits(random.Float32()), append(sample.IDs, random.Uint64())
	}
	for b.Loop() {
		sortSample(sample, sortKey{attribute: "age"})
	}
}
