package sim

import (
	"cmp"
	"errors"
	"slices"

	"mote/internal/parallel"
)

// DefaultMaxParticles is the most live particles that a new Stepper allows.
const DefaultMaxParticles = 32_000_000

// Stepper holds the threads and memory that steps use. One goroutine at a time may call it.
type Stepper struct {
	MaxParticles int

	workers []*worker
	pool    *parallel.Pool[*worker]
	blocks  blockPool
	threads Threads

	*setup     // of the description in use
	retained   map[*Description]*setup
	containers []*Container // by type

	// Made once, since a method value is allocated.
	stepRunTask, spawnTask func(w *worker, task int)

	emitterMemory EmitterMemory
	timed         bool // the step notes each type's effort
	competing     bool // some instance has room for only a part of the births in birthBatches
	runs          []blockRun
	wave          Births
	birthBatches  []birthBatch
	lastAdmitted  []birthKey // by type
	partial       []*block
}

// blockRun is some of one type's blocks, taken by one worker.
type blockRun struct {
	typeIndex int
	blocks    []*block
}

// NewStepper starts a number of threads, or one for each core if that is 0.
func NewStepper(threads int) *Stepper {
	s := &Stepper{MaxParticles: DefaultMaxParticles, retained: map[*Description]*setup{}}
	s.stepRunTask, s.spawnTask = s.stepRun, s.spawnBatch
	for index := range parallel.Threads(threads) {
		s.workers = append(s.workers, newWorker(s, index))
	}
	s.pool = parallel.NewPool(s.workers)
	s.threads = newStepperThreads(s)
	s.use(&Description{})
	return s
}

// Close ends the threads.
func (s *Stepper) Close() { s.pool.Close() }

// stepperThreads lends a stepper's threads to a Coupling.
type stepperThreads struct {
	stepper *Stepper
	do      func(thread, part int)
	task    func(w *worker, part int) // calls do
}

func newStepperThreads(s *Stepper) *stepperThreads {
	t := &stepperThreads{stepper: s}
	t.task = func(w *worker, part int) { t.do(w.index, part) }
	return t
}

// Count implements Threads.
func (t *stepperThreads) Count() int { return len(t.stepper.workers) }

// Run implements Threads.
func (t *stepperThreads) Run(parts int, do func(thread, part int)) {
	if parts == 1 {
		do(0, 0)
		return
	}
	t.do = do
	t.stepper.pool.Run(parts, t.task, nil)
}

// Warnings returns those since the description last changed, in a fixed order.
func (s *Stepper) Warnings() []Warning { return SortedWarnings(s.wave.Warnings) }

// SortedWarnings returns a copy in an order that does not depend on which thread warned first.
func SortedWarnings(warnings []Warning) []Warning {
	return slices.SortedFunc(slices.Values(warnings), func(a, b Warning) int {
		return cmp.Or(cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.Cause, b.Cause))
	})
}

// Step advances the state to the next frame. After an error the state is of no further use.
func (s *Stepper) Step(state *State, d *Description) error { return s.StepTo(state, d, 1) }

// ErrPartial is the error for stepping on from a partial step.
var ErrPartial = errors.New("sim: no step can follow a partial step")

// StepTo advances the state to a phase of the next step. Unless that is 1, no step can follow.
func (s *Stepper) StepTo(state *State, d *Description, phase float64) error {
	if state.Clock.End != 1 {
		return ErrPartial
	}
	state.Clock = Clock{Step: state.Clock.Step + 1, End: phase, FPS: d.FPS}
	s.prepare(state, d)
	if d.Instances != nil {
		d.Instances.Emit(&s.workers[0].births)
	} else {
		s.emit(state)
	}
	if err := s.grids.build(d, s.containers, s.threads); err != nil {
		return err
	}
	for i, coupling := range s.couplings {
		if coupling != nil {
			start := s.effortClock()
			s.containers[i].widen(&s.blocks)
			if err := coupling.Couple(s.containers[i], state.Clock, s.threads); err != nil {
				return err
			}
			for _, w := range s.workers {
				w.addEffort(i, start)
			}
		}
	}
	s.stepExisting()
	if err := s.runWaves(state); err != nil {
		return err
	}
	for i, c := range s.containers {
		s.partial = c.compress(&s.blocks, s.partial)
		if forEditor && len(c.sheets.all) > 0 {
			c.arrange(&s.blocks)
			if len(c.sheets.all) == 0 {
				s.forgetBlocks(c.Layout)
			}
		}
		// Narrow blocks are not recycled, and instances must allocate nothing.
		if d.Instances == nil && s.couplings[i] == nil {
			c.fit(&s.blocks)
		}
	}
	if d.Instances != nil {
		d.Instances.Warnings, s.wave.Warnings = append(d.Instances.Warnings, s.wave.Warnings...), s.wave.Warnings[:0]
	} else {
		s.blocks.trim()
	}
	s.finishTiming()
	return nil
}

// Emit runs emitters for the step of the state's clock.
func (s *State) Emit(emitters []Emitter, births *Births) {
	memory := new(EmitterMemory)
	for _, emitter := range emitters {
		s.emit(emitter, emitter.Name(), memory, births)
	}
}

// emit runs one emitter, with memory as its scratch space.
func (s *State) emit(emitter Emitter, name string, memory *EmitterMemory, births *Births) {
	*memory = s.Emitters[name]
	emitter.Emit(s.Clock, memory, births)
	s.Emitters[name] = *memory
}

func (s *Stepper) emit(state *State) {
	for i, emitter := range s.description.Emitters {
		state.emit(emitter, s.emitterNames[i], &s.emitterMemory, &s.workers[0].births)
	}
}

func (s *Stepper) prepare(state *State, d *Description) {
	s.use(d)
	s.containers = s.containers[:0]
	for i, t := range d.Types {
		c := state.Containers[s.typeNames[i]]
		if c == nil {
			c = &Container{}
			state.Containers[s.typeNames[i]] = c
		}
		c.adapt(t)
		s.containers = append(s.containers, c)
	}
	for _, w := range s.workers {
		w.setClock(state.Clock)
		w.births.Reset(len(d.Sources))
		for i := range d.Sources {
			w.births.Queues[i].most = 0
			if d.Types[d.Sources[i].Type].Limit == Unlimited && d.Instances == nil {
				w.births.Queues[i].most = uint64(s.MaxParticles)
			}
		}
	}
	s.startTiming()
}

// Forget drops the compiled kernels. Call it when those given to Read are replaced.
func (s *Stepper) Forget() {
	for _, w := range s.workers {
		w.forget()
		w.view.space, w.view.columns = nil, nil
	}
}

func (s *Stepper) stepExisting() {
	s.runs = s.runs[:0]
	for i, c := range s.containers {
		// Several runs for each worker even out their loads.
		size := min(max(len(c.blocks)/(16*len(s.workers)), 1), 32)
		for first := 0; first < len(c.blocks); first += size {
			s.runs = append(s.runs, blockRun{i, c.blocks[first:min(first+size, len(c.blocks))]})
		}
	}
	s.pool.Run(len(s.runs), s.stepRunTask, finishBlocksTask)
	s.recount()
}

var finishBlocksTask = (*worker).finishBlocks

func (s *Stepper) stepRun(w *worker, task int) {
	run, start := s.runs[task], s.effortClock()
	last := len(run.blocks) - 1
	for i, b := range run.blocks[:last] {
		w.stepBlock(run.typeIndex, b, run.blocks[i+1])
	}
	// The next run is most likely this worker's too.
	w.stepBlock(run.typeIndex, run.blocks[last], s.runs[min(task+1, len(s.runs)-1)].blocks[0])
	w.addEffort(run.typeIndex, start)
}

// Read shows a container's particles to visit, in parallel. first is a batch's place among them all.
// Kernels run there see the state's time as PortEnd, and must write no attribute.
func (s *Stepper) Read(state *State, name string, visit func(b *Batch, first int)) {
	c := state.Containers[name]
	if c == nil {
		return
	}
	firsts := make([]int, len(c.blocks)+1)
	for i, b := range c.blocks {
		firsts[i+1] = firsts[i] + b.count
	}
	for _, w := range s.workers {
		w.setClock(state.Clock)
	}
	s.pool.Run(len(c.blocks), func(w *worker, i int) {
		if c.blocks[i].count > 0 {
			visit(w.open(w.space(c.Layout), c.blocks[i]), firsts[i])
		}
	}, nil)
}
