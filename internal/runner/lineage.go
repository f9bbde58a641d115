package runner

import (
	"math"

	"mote/internal/program"
	"mote/internal/sim"
)

// Origins is Births for the first ancestor of each particle, if the effect was compiled with its lineage.
func (s Snapshot) Origins(typeIndex int) []float64 {
	origins := s.Births(typeIndex)
	if s.Program.HasLineage(typeIndex) {
		s.reader.Read(s.State, s.Program.Plan.Types[typeIndex].Name, func(b *sim.Batch, first int) {
			for i, steps := range b.Words(program.LineageAttribute) {
				origins[first+i] -= float64(math.Float32frombits(steps))
			}
		})
	}
	return origins
}
