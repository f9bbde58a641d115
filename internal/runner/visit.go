package runner

import (
	"cmp"
	"math"

	"mote/internal/sim"
)

// Visit hands use the particles at a time. Unlike At, it can go on from between two frames, at the cost of a copy.
func (s *Simulation) Visit(seconds float64, use func(Snapshot) error) error {
	frame, phase := sim.Locate(seconds, s.program.Plan.FPS)
	if err := s.RunTo(float64(frame) / s.program.Plan.FPS); err != nil {
		return err
	}
	return s.Peek(phase, func() error {
		snapshot, err := s.Snapshot()
		if err != nil {
			return err
		}
		return use(snapshot)
	})
}

// Peek calls use while the simulation is at a phase of the next step, and then takes that step back.
func (s *Simulation) Peek(phase float64, use func() error) (err error) {
	if phase == 0 {
		return use()
	}
	failure := s.engine.Peek(phase, func() { err = use() })
	return cmp.Or(s.failure(failure), err)
}

// Births gives the frame at which each of a type's particles was born, in the order of its records.
func (s Snapshot) Births(typeIndex int) []float64 {
	births := make([]float64, s.Count(typeIndex))
	s.reader.Read(s.State, s.Program.Plan.Types[typeIndex].Name, func(b *sim.Batch, first int) {
		phases := b.Words(sim.PortBirthPhase)
		for i, step := range b.Words(sim.PortBirthStep) {
			births[first+i] = float64(int(int32(step))-s.Program.Prewarm) + float64(math.Float32frombits(phases[i]))
		}
	})
	return births
}
