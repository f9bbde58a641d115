package timeline

import (
	"slices"

	"mote/internal/nodes"
)

// Preview shows a variant of an effect that differs only in values, until the next SetEffect. Each variant takes
// over the particles of the one before, so they react to a change instead of starting again. Such particles
// follow from no document, so nothing of them is cached.
func (p *Player) Preview(original, variant *nodes.Effect) {
	p.ask(func() { p.wanted.original, p.wanted.effect = original, variant })
}

// followPreview drops the simulation's particles when a preview starts, ends or is of another effect.
func (s *seeker) followPreview(original *nodes.Effect) {
	if s.previewed == original {
		return
	}
	if s.version != nil {
		s.takeCheckpoints()
	}
	s.recorder.abandon()
	s.previewed, s.running = original, nil
}

// handOver gives the running particles to the next variant, and reports whether it could.
func (s *seeker) handOver() bool {
	now, v := s.simulation, *s.next
	if s.previewed == nil || len(s.running) != len(v.families) || s.failure != nil || !slices.Equal(s.version.familyShapes, v.familyShapes) {
		return false
	}
	// If any of this fails, starting again meets the same fault and reports it.
	state, err := now.engine.Copy()
	if err != nil {
		return false
	}
	device := now.device
	now.replace(v.effect)
	if now.plan, v.gpu = v.plan, device != nil; now.StartOn(device) != nil || now.restore(state) != nil {
		s.running = nil
		return false
	}
	s.adopt(v.withPushes(now.pushes))
	return true
}
