package timeline

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// seeker is the background's side of a player.
type seeker struct {
	options     Options
	simulation  *Simulation
	checkpoints *checkpoints
	reached     int
	failure     effect.Problems // why there is no frame after reached, if there is none
	gpu         gpuChoice

	// An effect that fails gives way to the last one that reached a frame asked for, and is not tried again.
	good, failed *nodes.Effect
	provisional  *nodes.Effect // the present one, if it has reached such a frame and not failed
	refusal      effect.Problems
}

func (s *seeker) close() {
	if s.simulation != nil {
		s.simulation.Close()
	}
	s.gpu.close()
}

// approach takes one step towards a request, and reports whether it is as near as it can get.
func (s *seeker) approach(r request) bool {
	arrived, err := s.advance(r)
	if err != nil {
		s.fail(err)
	}
	return arrived && err == nil
}

func (s *seeker) advance(r request) (arrived bool, err error) {
	if err := s.load(r); err != nil {
		return false, err
	}
	target, now := r.frame, s.simulation
	if s.failure != nil {
		target = min(target, s.reached)
	}
	s.takeCheckpoints()
	if at, state := s.checkpoints.latest(target); now.Frame() > target || (state != nil && at > now.Frame()) {
		if err := now.restore(state); err != nil {
			return false, err
		}
	}
	if now.Frame() >= target {
		return true, now.Wait()
	}
	if err := now.Step(); err != nil {
		return false, err
	}
	if now.Frame() == target {
		if err := now.Wait(); err != nil {
			return false, err
		}
	}
	if s.reached = max(s.reached, now.Frame()); now.Frame() == r.frame {
		s.provisional = now.effect
	}
	if s.checkpoints.wants(now.Frame()) {
		err = now.failure(now.engine.Keep())
	}
	return now.Frame() == target, err
}

func (s *seeker) takeCheckpoints() {
	for _, state := range s.simulation.engine.Kept() {
		if frame := s.simulation.frameOf(state.Clock); s.checkpoints.wants(frame) {
			s.checkpoints.add(frame, state)
		}
	}
}

// fail goes on with the CPU if the GPU is at fault, and otherwise ends the effect before the failed step.
func (s *seeker) fail(err error) {
	now := s.simulation
	if deviceError, ok := errors.AsType[*backend.DeviceError](err); ok {
		s.gpu.failure = deviceError.Cause.Error()
		_ = s.restart(nil) // only a GPU can fail to start
		return
	}
	problem := effect.Problem{Cause: err.Error()}
	errors.As(err, &problem)
	s.failure, s.reached = effect.Problems{problem}, now.Frame()-1
	if s.provisional = nil; s.good != nil && s.good != now.effect {
		s.failed, s.refusal = now.effect, s.failure
	}
	if err := now.restore(nil); err != nil {
		s.fail(err)
	}
}

// load makes the simulation that of a request. While the GPU compiles for it, what can run goes on.
func (s *seeker) load(r request) error {
	if r.effect == s.failed {
		r.effect = s.good
	} else {
		s.failed, s.refusal = nil, nil
	}
	e, device := r.effect, s.gpu.choose(r, s.options.GPU)
	if s.simulation == nil {
		s.simulation, s.checkpoints = NewSimulation(e, s.options.Threads), newCheckpoints(s.options.Budget)
	}
	if s.gpu.compiling {
		if device = s.simulation.device; device != nil {
			return nil
		}
	}
	same := s.simulation.replace(e)
	if !same {
		s.good, s.provisional = cmp.Or(s.provisional, s.good), nil
	}
	if same && device == s.simulation.device {
		return nil
	}
	return s.restart(device)
}

// restart drops the checkpoints too, so that every frame comes from one back end.
func (s *seeker) restart(device backend.Device) error {
	s.checkpoints, s.reached, s.failure = newCheckpoints(s.options.Budget), 0, nil
	return s.simulation.StartOn(device)
}

// push adds emissions to the step that leaves a frame.
func (s *seeker) push(frame int, pushes []plan.Push) {
	s.simulation.Push(frame, pushes...)
	s.forgetAfter(frame)
}

func (s *seeker) forgetPushes() {
	if now := s.simulation; len(now.pushes) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(now.pushes))) - now.effect.Prewarm
		clear(now.pushes)
		s.forgetAfter(first)
	}
}

func (s *seeker) forgetAfter(frame int) {
	if s.simulation.Frame() > frame {
		_, state := s.checkpoints.latest(frame)
		if err := s.simulation.restore(state); err != nil {
			s.fail(err)
		}
	}
	s.takeCheckpoints()
	s.checkpoints.drop(func(at int) bool { return at > frame })
	if s.reached > frame {
		s.reached, s.failure = frame, nil
	}
}

// draw reports false if the simulation failed instead, and has to be approached again.
func (s *seeker) draw(frame *Frame) bool {
	err := s.simulation.Draw(frame)
	if err != nil {
		s.fail(err)
	}
	return err == nil
}

func (s *seeker) status() Status {
	status := Status{
		Reached: s.reached, StepTime: s.simulation.Progress().StepTime,
		Problems: slices.Concat(s.refusal, s.failure, s.simulation.Warnings()),
		OnGPU:    s.simulation.device != nil, Compiling: s.gpu.compiling, GPUFailure: s.gpu.failure,
	}
	if s.gpu.device != nil {
		status.Device = s.gpu.device.Name()
	}
	return status
}
