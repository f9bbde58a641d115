package timeline

import (
	"cmp"
	"errors"
	"slices"

	"mote/internal/runner"
	"mote/internal/sim"
)

// draw draws a request that has been approached, or else the simulation as it is. It reports false if that failed,
// and the request has to be approached again.
func (s *seeker) draw(frame *runner.Frame, r request, arrived, exact bool) bool {
	err := s.compose(frame, r, arrived, exact)
	if _, ofStep := errors.AsType[runner.StepError](err); ofStep {
		s.fail(err, true)
	} else if err != nil {
		// The disk has lost some pages, so they are simulated again.
		for i := range s.version.layouts {
			s.store.drop(s.version.spanKey(i, s.version.spanOf(s.target(r))))
		}
		s.setVersion(s.version)
	}
	return err == nil
}

func (s *seeker) compose(frame *runner.Frame, r request, arrived, exact bool) error {
	v, run, number, phase := s.version, s.simulation, s.target(r), s.phase(r)
	if !arrived {
		number, phase = run.Frame(), 0
	}
	if len(s.running) == len(v.families) && run.Frame() == number && run.Frame() >= 0 {
		return run.Peek(phase, func() error { return run.Draw(frame) })
	}
	data, live := s.available(max(number, 0), exact), sim.NewState()
	if run.Frame() == number && len(s.running) > 0 {
		snapshot, err := run.Snapshot()
		live = snapshot.State
		if err != nil {
			return err
		}
	}
	for i := range data {
		data[i].state = cmp.Or(data[i].state, live)
	}
	snapshot, err := s.composer.compose(v.effect, clockAt(v.effect, max(number, 0), phase), data)
	if err == nil {
		snapshot.Draw(frame)
	}
	return err
}

func (s *seeker) status() Status {
	status := Status{
		Cached: s.cached, Full: s.full, Memory: s.store.memory + int64(s.checkpoints.bytes), Disk: s.store.disk,
		StepTime: s.simulation.Progress().StepTime,
		Problems: slices.Concat(s.trials.refused.problems, s.trials.running.problems),
		Refused:  s.trials.refused.state == effectRefused, Stopped: s.trials.stopped(), LastReached: s.version.last,
		OnGPU: s.version.gpu, Compiling: s.gpu.state == backendCompiling, GPUFailure: s.gpu.failure,
	}
	status.Scouting = s.lacksCheckpoints()
	status.Scouted = min(s.scouting.frame, s.version.last+1)
	s.noteWarnings()
	var warnings []sim.Warning
	for family := range s.version.families {
		if len(s.warnings) > 0 {
			warnings = append(warnings, s.warnings[s.version.checkpointKey(family, forever)]...)
		}
	}
	for _, warning := range slices.Compact(sim.SortedWarnings(warnings)) {
		status.Problems = append(status.Problems, s.version.effect.Problem(warning))
	}
	for _, pushes := range s.simulation.Pushes() {
		status.Pushed += len(pushes)
	}
	if s.gpu.device != nil {
		status.Device = s.gpu.device.Name()
	}
	return status
}
