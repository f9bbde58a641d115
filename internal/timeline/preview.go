package timeline

import (
	"slices"

	"mote/internal/compile"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// Preview shows a variant of an effect that differs only in values, until the next SetEffect. Each variant takes
// over the particles of the one before, so they react to a change instead of starting again. Such particles
// follow from no document, so nothing of them is cached. The first variant is run from the start, and may be the original.
func (p *Player) Preview(original, variant *compile.Effect) {
	p.ask(func() { p.requests.newest.original, p.requests.newest.effect = original, variant })
}

// followPreview drops the simulation's particles when a preview starts, ends or is of another effect.
func (s *seeker) followPreview(original *compile.Effect) {
	if s.previewed == original {
		return
	}
	if s.version != nil {
		s.takeCheckpoints()
	}
	s.recorder.abandon()
	s.previewed, s.running = original, nil
}

// previewing makes a new version one of a preview, if there is an original. Its plan then has a column for each
// attribute on which it differs from the preview's earlier variants, since their particles keep what they were born with.
func (v *version) previewing(original *compile.Effect, before *version) *version {
	v.original = original
	if !v.follows(before) {
		return v
	}
	wider := *v.plan
	wider.Types = slices.Clone(wider.Types)
	for i, t := range wider.Types {
		earlier := slices.IndexFunc(before.plan.Types, func(other *plan.Type) bool { return other.Name == t.Name })
		if earlier >= 0 {
			widened := *t
			widened.Attributes = sim.WidenAttributes(before.plan.Types[earlier].Attributes, t.Attributes)
			wider.Types[i] = &widened
		}
	}
	v.plan = &wider
	return v
}

// follows reports whether two versions are of one preview.
func (v *version) follows(before *version) bool {
	return v.original != nil && before != nil && before.original == v.original
}

// handOver gives the running particles to the next variant, or to another back end, and reports whether it could.
func (s *seeker) handOver(device backend.Device) bool {
	run, v := s.simulation, *s.next
	if !v.follows(s.version) || len(s.running) != len(s.version.families) || s.trials.stopped() {
		return false
	}
	// If any of this fails, starting again meets the same fault and reports it.
	state, err := run.CopyState()
	if err != nil {
		return false
	}
	run.Replace(v.effect.Program)
	v.gpu, s.running = device != nil, nil
	if s.start(v.plan, device) != nil || run.Restore(state) != nil {
		return false
	}
	for family := range v.families {
		s.running = append(s.running, family)
	}
	s.setVersion(v.withPushes(run.Pushes()))
	return true
}
