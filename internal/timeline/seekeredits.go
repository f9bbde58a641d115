package timeline

import (
	"mote/internal/runner"
	"mote/internal/sim/plan"
)

// load switches to a request's effect and back end. While the GPU compiles the new effect, it goes on playing the old
// one; or, if it had none, the CPU plays the new one.
func (s *seeker) load(r request) {
	s.followPreview(r.original)
	r.effect = s.trials.choose(r.effect)
	if !s.next.isFor(r.setup) {
		s.next = newVersion(r.effect).previewing(r.original, s.version)
	}
	device := s.gpu.choose(r, s.next, s.options.GPU)
	if s.simulation == nil {
		s.simulation = runner.NewSimulation(r.effect.Program, s.options.Threads)
	}
	run := s.simulation
	if s.gpu.state == backendCompiling {
		device = s.device
		if device != nil {
			return
		}
	}
	if s.version.isFor(r.setup) && device == s.device {
		return
	}
	if s.handOver(device) {
		return
	}
	same := s.version != nil && s.version.simulatesAs(s.next)
	if !same {
		s.trials.edited()
	}
	if s.version != nil {
		s.takeCheckpoints()
	}
	v := *s.next
	v.gpu = device != nil
	if !same || device != s.device {
		s.recorder.cancel()
		clear(s.copying)
		s.trials.retry()
		s.running, s.device = nil, device
		s.checkpoints.doublings = 0
	} else if s.trials.stopped() {
		v.last = min(v.last, s.version.last)
	}
	if open := s.recorder.open; open != nil {
		if v.effect.Cache != s.version.effect.Cache || v.endOf(open.span) != open.version.endOf(open.span) {
			s.recorder.abandon()
		}
	}
	run.Replace(r.effect.Program)
	if !same {
		run.ClearPushes()
	}
	s.setVersion(v.withPushes(run.Pushes()))
}

// push adds emissions to the step that leaves a frame.
func (s *seeker) push(frame int, pushes []plan.Push) {
	s.takeCheckpoints()
	s.simulation.Push(frame, pushes...)
	s.forgetAfter(frame)
}

func (s *seeker) forgetPushes() {
	if first, found := s.simulation.FirstPush(); found {
		s.takeCheckpoints()
		s.simulation.ClearPushes()
		s.forgetAfter(first)
	}
}

func (s *seeker) forgetAfter(frame int) {
	v := s.version.withPushes(s.simulation.Pushes())
	if s.simulation.Frame() > frame {
		s.running = nil
		s.recorder.abandon()
	}
	if open := s.recorder.open; open != nil {
		// The frames so far stand, but the span will have another key.
		s.recorder.open = &recording{v, open.span, open.pending, open.parts}
	}
	if s.trials.stopped() && v.last >= frame {
		s.trials.retry()
		v.last = v.effect.LastFrame
	}
	s.setVersion(v)
}
