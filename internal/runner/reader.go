package runner

// FrameReader gives an effect at a series of times, which only go forward. A Simulation is one, and so is a cache file.
type FrameReader interface {
	// At returns the particles, on the CPU, for their tables and not their looks. They are valid until the next call.
	At(seconds float64) (Snapshot, error)
	// DrawAt evaluates the looks into a frame, and reuses its memory.
	DrawAt(seconds float64, frame *Frame) error
	// Visit hands use the particles. Later calls may follow one for a time between two frames.
	Visit(seconds float64, use func(Snapshot) error) error
}

// At implements FrameReader.
func (s *Simulation) At(seconds float64) (Snapshot, error) {
	if err := s.RunTo(seconds); err != nil {
		return Snapshot{}, err
	}
	return s.Snapshot()
}

// DrawAt implements FrameReader.
func (s *Simulation) DrawAt(seconds float64, frame *Frame) error {
	if err := s.RunTo(seconds); err != nil {
		return err
	}
	return s.Draw(frame)
}
