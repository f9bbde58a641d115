package timeline

import (
	"cmp"
	"maps"
	"slices"

	"mote/internal/sim/plan"
)

// load makes the version that of a request. While the GPU compiles for it, what can run goes on.
func (s *seeker) load(r request) {
	s.followPreview(r.original)
	if r.effect == s.failed {
		r.effect = s.good
	} else {
		s.failed, s.refusal = nil, nil
	}
	if !s.next.isFor(r.setup) {
		s.next = newVersion(r.effect).previewing(r.original, s.version)
	}
	device := s.gpu.choose(r, s.next, s.options.GPU)
	if s.simulation == nil {
		s.simulation = NewSimulation(r.effect, s.options.Threads)
	}
	now := s.simulation
	if s.gpu.compiling {
		device = now.device
		if device != nil {
			return
		}
	}
	if s.version.isFor(r.setup) && device == now.device || s.handOver(device) {
		return
	}
	same := s.version != nil && s.version.simulatesAs(s.next)
	if !same {
		s.good, s.provisional = cmp.Or(s.provisional, s.good), nil
	}
	if s.version != nil {
		s.takeCheckpoints()
	}
	v := *s.next
	v.gpu = device != nil
	if !same || device != now.device {
		s.recorder.cancel()
		clear(s.promised)
		s.running, s.failure, s.checkpoints.doublings, now.device = nil, nil, 0, device
	} else if s.failure != nil {
		v.last = min(v.last, s.version.last)
	}
	if open := s.recorder.open; open != nil && (v.effect.Cache != s.version.effect.Cache || v.endOf(open.span) != open.version.endOf(open.span)) {
		s.recorder.abandon()
	}
	now.replace(r.effect)
	if !same {
		clear(now.pushes)
	}
	s.adopt(v.withPushes(now.pushes))
}

// push adds emissions to the step that leaves a frame.
func (s *seeker) push(frame int, pushes []plan.Push) {
	s.takeCheckpoints()
	s.simulation.Push(frame, pushes...)
	s.forgetAfter(frame)
}

func (s *seeker) forgetPushes() {
	if now := s.simulation; len(now.pushes) > 0 {
		s.takeCheckpoints()
		first := slices.Min(slices.Collect(maps.Keys(now.pushes))) - now.effect.Prewarm
		clear(now.pushes)
		s.forgetAfter(first)
	}
}

func (s *seeker) forgetAfter(frame int) {
	v := s.version.withPushes(s.simulation.pushes)
	if s.simulation.Frame() > frame {
		s.running = nil
		s.recorder.abandon()
	}
	if open := s.recorder.open; open != nil {
		// The frames so far stand, but the span will have another key.
		s.recorder.open = &recording{v, open.span, open.pending, open.parts}
	}
	if s.failure != nil && v.last >= frame {
		s.failure, v.last = nil, v.effect.LastFrame
	}
	s.adopt(v)
}
