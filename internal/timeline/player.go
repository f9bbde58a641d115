// Package timeline gives any frame of an effect, in any order. A Player does so in the background, with checkpoints and a
// cache of its own; docs/timeline.md explains it. Bake writes a cache file, and Baked reads frames from one.
package timeline

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/runner"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// DefaultBudget is the memory that a player may use for its cache and checkpoints, in bytes.
const DefaultBudget = 2 << 30

// Options configure a Player.
type Options struct {
	Threads  int            // 0 for one on each core
	Budget   int            // 0 for DefaultBudget
	Folder   string         // for the pages beyond the budget; "" for the user's cache folder
	Uncached bool           // it simulates only what is asked for, and every frame is exact
	GPU      backend.Opener // nil if there is none
	OnFrame  func()         // called from the background when there is a new frame or status
}

// Status is the player's states as the editor needs them, and how far the cache has got.
type Status struct {
	Pending  bool // the newest frame is not yet the one asked for
	Behind   bool // the newest frame is one on the way to a distant one
	StepTime time.Duration
	Problems diag.Problems
	Pushed   int // how many pushes the simulation holds

	Refused     bool // the effect failed, and the last one that worked is given instead
	Stopped     bool // there is no frame after LastReached
	LastReached int

	Scouting bool // checkpoints are being made, and the cache waits for them
	Scouted  int  // each frame before this one is cached, or is a few steps from a checkpoint

	Cached       []Stretch // in order, and never changed; each may start on the last frame of the one before
	Filling      bool      // there are checkpoints or frames still to be kept
	Full         string    // why the cache has stopped short, if it has
	Memory, Disk int64     // bytes

	OnGPU      bool
	Device     string // the GPU's name, once it has been asked for
	Compiling  bool   // the GPU's last programs play meanwhile, or else the CPU does
	GPUFailure string // why the CPU has taken over
}

// Player gives frames from two goroutines: one reads the cache, and the other simulates. So a cached frame never waits
// for a step, and none of its methods waits for either.
type Player struct {
	options                Options
	wakeReader, wakeSeeker chan struct{}
	workers                sync.WaitGroup
	stepTimes              *stepTimes

	mutex    sync.Mutex // guards all that follows
	requests requests
	budget   int
	pushes   []pushed // those that the seeker has yet to take
	frames   frameQueue
	loaded   loaded
	status   Status // as the seeker last reported it
	closed   bool
}

// loaded is the setup that the seeker last worked on, and the version that it runs for that.
type loaded struct {
	setup
	version *version
}

// pushed is some pushes at a frame. An empty list tells the seeker to forget all earlier ones.
type pushed struct {
	frame  int
	pushes []plan.Push
}

// NewPlayer starts a player with no effect.
func NewPlayer(options Options) *Player {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	if options.OnFrame == nil {
		options.OnFrame = func() {}
	}
	p := &Player{options: options, wakeReader: make(chan struct{}, 1), wakeSeeker: make(chan struct{}, 1)}
	p.budget = options.Budget
	s := newSeeker(options, func() { wake(p.wakeSeeker) })
	p.stepTimes = s.stepTimes
	s.gpu.compiled = func() { p.ask(func() { p.requests.newest.revision++ }) }
	p.workers.Go(func() { p.read(s.store) })
	p.workers.Go((&seekLoop{player: p, seeker: s}).run)
	return p
}

func wake(worker chan struct{}) {
	select {
	case worker <- struct{}{}:
	default:
	}
}

// SetEffect replaces the effect. What is cached of the systems that have not changed stays in use.
func (p *Player) SetEffect(e *compile.Effect) { p.Preview(nil, e) }

// Seek asks for a frame. The latest request wins. Going back to frame 0 forgets the pushes.
func (p *Player) Seek(frame int) { p.SeekBetween(frame, 0) }

// SeekBetween asks for a time that is a phase from 0 up to 1 after a frame. Only frames are cached, so it is simulated.
func (p *Player) SeekBetween(frame int, phase float64) {
	p.ask(func() {
		newest := &p.requests.newest
		// A push that is not served yet is not counted in the status.
		mayHavePushes := p.status.Pushed > 0 || newest.revision != p.requests.served.revision
		if frame <= 0 && newest.frame > 0 && mayHavePushes {
			p.pushes = append(p.pushes[:0], pushed{})
			newest.revision++
		}
		newest.frame, newest.phase = max(frame, 0), phase
	})
}

// UseGPU chooses the back end. After a failure, it tries the GPU again.
func (p *Player) UseGPU(on bool) {
	p.ask(func() {
		p.requests.newest.gpu = on
		p.requests.newest.gpuAttempt++
	})
}

// Push emits from the effect's pushed emitters, just after the frame last asked for. Pushes last through
// seeks, until the simulation is edited.
func (p *Player) Push(pushes ...plan.Push) {
	if len(pushes) > 0 {
		p.ask(func() {
			p.pushes = append(p.pushes, pushed{p.requests.newest.frame, slices.Clone(pushes)})
			p.requests.newest.revision++
		})
	}
}

// Budget is the memory that it was made with, in bytes.
func (p *Player) Budget() int { return p.options.Budget }

// Limit changes how much memory it may use from now on. What no longer fits of the cache goes to disk.
func (p *Player) Limit(bytes int) {
	p.ask(func() { p.budget = bytes })
	wake(p.wakeSeeker)
}

// Close stops the background work, waits for it, and removes the cache's files.
func (p *Player) Close() {
	p.ask(func() { p.closed = true })
	wake(p.wakeSeeker)
	p.workers.Wait()
}

// ask makes a change under the mutex, and has the reader look at the newest request.
func (p *Player) ask(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change()
	wake(p.wakeReader)
}

// Frame returns the newest frame, or nil before the first. It is valid until the next call.
func (p *Player) Frame() *runner.Frame {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.frames.newest()
}

// HasNewFrame reports whether Frame would return a newer frame than it last did.
func (p *Player) HasNewFrame() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.frames.ready != nil
}

// Status returns the state of the work.
func (p *Player) Status() Status {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	status := p.status
	status.Pending, status.Behind = p.requests.state() != requestServed, p.requests.behind
	// The seeker will start to fill the cache once it has loaded a new setup.
	if next := p.requests.newest.setup; status.Pending && p.caches(next) && next != p.loaded.setup {
		status.Filling = true
	}
	return status
}

func (p *Player) caches(s setup) bool { return !p.options.Uncached && s.original == nil }

// publish hands over the frame that draw makes, unless draw fails or accept refuses it. Only accept holds the mutex.
func (p *Player) publish(draw func(frame *runner.Frame) bool, accept func() bool) bool {
	p.mutex.Lock()
	frame := p.frames.blank()
	p.mutex.Unlock()

	drawn := draw(frame)

	p.mutex.Lock()
	accepted := drawn && accept()
	if accepted {
		p.frames.deliver(frame)
	} else {
		p.frames.recycle(frame)
	}
	p.mutex.Unlock()
	if accepted {
		p.options.OnFrame()
	}
	return accepted
}
