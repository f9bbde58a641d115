package runner

import (
	"math"

	"mote/internal/program"
	"mote/internal/sim"
)

// AncestorBirths is Births for the first ancestor of each particle, if the program has the LineageAttribute.
func (s Snapshot) AncestorBirths(typeIndex int) []float64 {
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
