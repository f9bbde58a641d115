package timeline

import (
	"errors"
	"slices"

	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/runner"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// seeker is the side of a player that simulates. It reaches the frames that are not cached, and between those it
// makes checkpoints and fills the cache. It only runs the families that it has to.
type seeker struct {
	options     Options
	gpu         gpuChoice
	trials      trials
	store       *spanStore
	checkpoints *checkpoints
	recorder    recorder
	composer    *composer
	stepTimes   *stepTimes

	version, next *version // next is that of the newest effect, which may be waiting for the GPU's compiler
	simulation    *runner.Simulation
	device        backend.Device        // where the version runs, or will once the simulation is started again; nil for the CPU
	previewed     *compile.Effect       // the original, during a preview
	running       []int                 // the families whose particles the simulation holds
	copying       map[int]map[int]key   // by frame and family: the checkpoints that the engine is copying
	warnings      map[key][]sim.Warning // by family; kept, since cached steps are not taken again
	playhead      int
	playing       bool // the latest job is one of playback
	scouting      scouting
	cached        []Stretch
	full          string // why no more is cached, if that is so
}

// newSeeker calls encoded from the background when waiting for the encoder is over.
func newSeeker(options Options, encoded func()) *seeker {
	s := &seeker{
		options: options, store: newSpanStore(options.Folder), checkpoints: newCheckpoints(options.Budget / 2),
		composer: newComposer(options.Threads), copying: map[int]map[int]key{}, warnings: map[key][]sim.Warning{},
		stepTimes: &stepTimes{spans: map[key]spanTimes{}},
	}
	s.recorder = recorder{
		store: s.store, encoder: cache.NewEncoder(options.Threads), copier: sim.Copier{Threads: options.Threads},
		pendingLimit: pendingLimit(options.Budget), encoded: encoded,
	}
	return s
}

func (s *seeker) close() {
	s.recorder.cancel()
	if s.simulation != nil {
		s.simulation.Close()
	}
	s.composer.close()
	s.gpu.close()
	s.store.close()
}

// outcome is what came of one turn of work.
type outcome uint8

const (
	working outcome = iota
	waiting         // for the encoder
	finished
)

// approach takes one step towards a request. It is finished once it is as near as it can get.
func (s *seeker) approach(r request, exact bool) outcome {
	s.playhead = r.frame
	result, err := s.advance(r, exact)
	if err != nil {
		s.fail(err, true)
		return working
	}
	if result == finished && s.target(r) == r.frame {
		s.trials.reached(s.version.effect)
	}
	return result
}

// target is the frame of a request, or the last one if the effect stops before that.
func (s *seeker) target(r request) int {
	if s.trials.stopped() {
		return min(r.frame, s.version.last)
	}
	return r.frame
}

// phase is how far past its target a request lies. There is nothing past the last frame of an effect that has failed.
func (s *seeker) phase(r request) float64 {
	if s.trials.stopped() && r.frame >= s.version.last {
		return 0
	}
	return r.phase
}

func (s *seeker) advance(r request, exact bool) (outcome, error) {
	s.load(r)
	target := s.target(r)
	if target < 0 {
		return finished, nil
	}
	var missing []int
	for i, from := range s.available(target, exact || s.phase(r) > 0) {
		if family := s.version.familyOf[i]; from.span == nil && from.state == nil && !slices.Contains(missing, family) {
			missing = append(missing, family)
		}
	}
	if len(missing) == 0 {
		return finished, nil
	}
	if err := s.position(missing, target); err != nil {
		return working, err
	}
	run := s.simulation
	if run.Frame() == target {
		return finished, run.Wait()
	}
	// Recording slows the way, so it is only done where playback is about to go, and once the checkpoints are made.
	record := s.playing && target-run.Frame() <= 2*s.version.spanLength() && !s.heavy() && !exact && !s.lacksCheckpoints()
	if !record {
		s.recorder.abandon()
	}
	if !s.playing {
		s.recorder.interrupt()
	}
	return s.step(record)
}

// available says where each type's particles on a frame can be had without simulating.
func (s *seeker) available(frame int, exact bool) []particleData {
	data, _ := s.version.storedData(s.store, frame)
	for i := range data {
		if exact {
			data[i] = particleData{}
		} else if data[i].span == nil {
			data[i].state = s.recorder.exact(s.version, i, frame)
		}
	}
	return data
}

// heavyCount is the number of particles above which copying a frame takes longer than showing it.
const heavyCount = 500_000

func (s *seeker) heavy() bool { return s.simulation.Progress().Count > heavyCount }

// position leaves the simulation with some families at or before a frame, and as near to it as a checkpoint allows.
func (s *seeker) position(families []int, target int) error {
	run, v := s.simulation, s.version
	s.takeCheckpoints()
	covered := !slices.ContainsFunc(families, func(f int) bool { return !slices.Contains(s.running, f) })
	usable, after := covered && run.Frame() <= target, -1
	if usable {
		after = run.Frame()
		// A checkpoint knows nothing of what a preview's earlier variants did.
		if s.previewed != nil || target < after+v.spanLength()-after%v.spanLength() {
			return nil
		}
	}
	checkpoint := s.checkpoints.latest(v, families, after, target)
	if usable && checkpoint == nil {
		return nil
	}
	s.recorder.abandon()
	clear(s.copying)
	if !covered || len(families) != len(s.running) {
		s.running = nil
		partial := v.plan.Only(func(typeIndex int) bool { return slices.Contains(families, v.familyOf[typeIndex]) })
		if err := s.start(partial, s.device); err != nil {
			return err
		}
	}
	s.running = families
	return run.Restore(checkpoint)
}

// start runs a plan from its beginning. If the GPU refuses it, the simulation is left on the CPU.
func (s *seeker) start(p *plan.Plan, device backend.Device) error {
	if err := s.simulation.StartPlan(p, device); err != nil {
		s.device = nil
		return err
	}
	s.device = device
	return nil
}

// step simulates one frame, and keeps the checkpoints that are due. With record set, it may start to record a span.
func (s *seeker) step(record bool) (outcome, error) {
	run, r := s.simulation, &s.recorder
	r.submit()
	if r.due() {
		return waiting, nil
	}
	if types := s.uncached(run.Frame(), s.running); record && r.open == nil && len(types) > 0 {
		state, err := run.CopyStateWith(&r.copier)
		if err != nil {
			return working, err
		}
		r.begin(s.version, run.Frame(), types, state)
		if r.due() {
			return working, nil
		}
	}
	if err := run.Step(); err != nil {
		return working, err
	}
	s.noteStepTime()
	copying := map[int]key{}
	for _, family := range s.running {
		if s.previewed == nil && s.checkpoints.wants(s.version, family, run.Frame()) {
			copying[family] = s.version.checkpointKey(family, run.Frame())
		}
	}
	if r.open == nil {
		if len(copying) == 0 {
			return working, nil
		}
		s.copying[run.Frame()] = copying
		return working, run.BeginCheckpoint()
	}
	state, err := run.CopyStateWith(&r.copier)
	if err != nil {
		return working, err
	}
	if len(copying) > 0 {
		// The recorder's copy is soon written over.
		lasting, err := state.Copy()
		if err != nil {
			return working, err
		}
		s.keep(lasting, copying)
	}
	r.add(state)
	r.submit()
	return working, nil
}

func (s *seeker) takeCheckpoints() {
	for _, state := range s.simulation.FinishedCheckpoints() {
		frame := s.simulation.FrameOf(state.Clock)
		s.keep(state, s.copying[frame])
		delete(s.copying, frame)
	}
	s.noteWarnings()
}

func (s *seeker) keep(state *sim.State, keys map[int]key) {
	for family, k := range keys {
		s.checkpoints.add(s.version, k, s.version.families[family].Part(s.version.plan, state))
	}
}

func (s *seeker) noteWarnings() {
	for _, warning := range s.simulation.StepWarnings() {
		for _, family := range s.running {
			if !slices.Contains(s.version.families[family].Origins, warning.Origin) {
				continue
			}
			if k := s.version.checkpointKey(family, forever); !slices.Contains(s.warnings[k], warning) {
				s.warnings[k] = append(s.warnings[k], warning)
			}
		}
	}
}

// fail goes on with the CPU if the GPU is at fault, and otherwise ends the effect before the failed step.
// asked is set if that step was on the way to a requested frame, and not just filling the cache.
func (s *seeker) fail(err error, asked bool) {
	run, v := s.simulation, *s.version
	s.running = nil
	if _, ok := errors.AsType[*backend.DeviceError](err); ok {
		s.gpu.fail(err)
		v.gpu = false
	} else {
		problem := diag.Problem{Cause: err.Error()}
		errors.As(err, &problem)
		v.last = min(v.last, run.Frame()-1)
		s.trials.fail(v.effect, problem, asked)
	}
	s.recorder.abandon()
	clear(s.copying)
	_ = run.StartOn(nil) // only a GPU can fail to start
	if !v.gpu {
		s.device = nil
	}
	s.setVersion(&v)
}
