package timeline

import (
	"errors"
	"math"

	"mote/internal/sim"
)

// Visit hands use the particles at a time. Unlike At, it can go on from between two frames, at the cost of a copy.
func (s *Simulation) Visit(seconds float64, use func(Snapshot) error) (err error) {
	if frame, phase := sim.Locate(seconds, s.effect.Plan.FPS); phase > 0 {
		if err := s.RunTo(float64(frame) / s.effect.Plan.FPS); err != nil {
			return err
		}
		whole, failure := s.engine.Copy()
		if failure != nil {
			return s.failure(failure)
		}
		defer func() { err = errors.Join(err, s.restore(whole)) }()
	}
	snapshot, err := s.At(seconds)
	if err != nil {
		return err
	}
	return use(snapshot)
}

// Visit implements Source.
func (b *Baked) Visit(seconds float64, use func(Snapshot) error) error {
	snapshot, err := b.At(seconds)
	if err != nil {
		return err
	}
	return use(snapshot)
}

// Births gives the frame at which each of a type's particles was born, in the order of its records.
func (s Snapshot) Births(typeIndex int) []float64 {
	births := make([]float64, s.Count(typeIndex))
	s.reader.Read(s.State, s.Effect.Plan.Types[typeIndex].Name, func(b *sim.Batch, first int) {
		phases := b.Words(sim.PortBirthPhase)
		for i, step := range b.Words(sim.PortBirthStep) {
			births[first+i] = float64(int(int32(step))-s.Effect.Prewarm) + float64(math.Float32frombits(phases[i]))
		}
	})
	return births
}
