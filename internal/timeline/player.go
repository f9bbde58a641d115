package timeline

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// Options configure a Player.
type Options struct {
	Threads int            // 0 for one on each core
	Budget  int            // bytes for checkpoints; 0 for 1 GiB
	GPU     backend.Opener // nil if there is none
	OnFrame func()         // called from the background when there is a new frame or status
}

// Status is how the player is getting on.
type Status struct {
	Pending  bool // the newest frame is not yet the one asked for
	Behind   bool // it is only one passed on a long way there
	Reached  int  // the furthest frame simulated
	StepTime time.Duration
	Problems effect.Problems

	OnGPU      bool
	Device     string // the GPU's name, once it has been asked for
	Compiling  bool   // the GPU's last programs play meanwhile, or else the CPU does
	GPUFailure string // why the CPU has taken over
}

// Player simulates in the background. None of its methods waits for a step.
type Player struct {
	options Options
	wake    chan struct{}
	done    chan struct{}

	mutex  sync.Mutex
	wanted request
	pushes []pushed
	closed bool
	status Status
	// The caller holds shown, the background fills spare, and ready passes between them.
	shown, ready, spare *Frame
	serial              uint64
}

type request struct {
	effect     *nodes.Effect
	frame      int
	gpu        bool
	gpuAttempt int // asking again forgives a failure
	news       int // counts whatever else calls for a new frame
}

// pushed is pushes at a frame. With none, it stands for forgetting all earlier ones.
type pushed struct {
	frame  int
	pushes []plan.Push
}

// NewPlayer starts a player with no effect.
func NewPlayer(options Options) *Player {
	options.Budget = cmp.Or(options.Budget, 1<<30)
	if options.OnFrame == nil {
		options.OnFrame = func() {}
	}
	p := &Player{options: options, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go p.work()
	return p
}

// SetEffect replaces the effect. Checkpoints survive if only its looks changed.
func (p *Player) SetEffect(e *nodes.Effect) { p.ask(func() { p.wanted.effect = e }) }

// Seek asks for a frame. The latest request wins. Going back to frame 0 forgets the pushes.
func (p *Player) Seek(frame int) {
	p.ask(func() {
		if frame = max(frame, 0); frame == 0 && p.wanted.frame > 0 {
			p.pushes = append(p.pushes[:0], pushed{})
			p.wanted.news++
		}
		p.wanted.frame = frame
	})
}

// UseGPU chooses the back end. After a failure, it tries the GPU again.
func (p *Player) UseGPU(on bool) {
	p.ask(func() {
		p.wanted.gpu = on
		p.wanted.gpuAttempt++
	})
}

// Push emits from the effect's pushed emitters, just after the frame last asked for. Pushes last through
// seeks, until the simulation is edited.
func (p *Player) Push(pushes ...plan.Push) {
	if len(pushes) > 0 {
		p.ask(func() {
			p.pushes = append(p.pushes, pushed{p.wanted.frame, slices.Clone(pushes)})
			p.wanted.news++
		})
	}
}

// Close stops the background work and waits for it.
func (p *Player) Close() {
	p.ask(func() { p.closed = true })
	<-p.done
}

func (p *Player) ask(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before := p.wanted
	change()
	p.status.Pending = p.status.Pending || (p.wanted != before && p.wanted.effect != nil)
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Frame returns the newest frame, or nil before the first. It is valid until the next call.
func (p *Player) Frame() *Frame {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.ready != nil {
		p.shown, p.ready, p.spare = p.ready, nil, cmp.Or(p.shown, p.spare)
	}
	return p.shown
}

// Status returns the state of the work.
func (p *Player) Status() Status {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.status
}

// On a long way to a frame, the frames passed are shown this often, so that the viewport is seen to work.
const progressInterval = 250 * time.Millisecond

func (p *Player) work() {
	defer close(p.done)
	s := seeker{options: p.options}
	s.gpu.compiled = func() { p.ask(func() { p.wanted.news++ }) }
	defer s.close()
	var served request
	for range p.wake {
		for lastShown := time.Now(); ; {
			p.mutex.Lock()
			wanted, closed := p.wanted, p.closed
			// A request that was changed and changed back needs no new frame, but is news.
			withdrawn := wanted == served && p.status.Pending
			p.status.Pending = p.status.Pending && !withdrawn
			p.mutex.Unlock()
			if closed {
				return
			}
			if withdrawn {
				p.options.OnFrame()
			}
			if wanted.effect == nil || wanted == served {
				break
			}
			served = request{}
			if p.deliverPushes(&s, wanted); s.approach(wanted) {
				served = wanted
			}
			if served == wanted || time.Since(lastShown) > progressInterval {
				if !p.publish(&s, served) {
					served = request{}
				}
				lastShown = time.Now()
			}
		}
	}
}

func (p *Player) deliverPushes(s *seeker, wanted request) {
	p.mutex.Lock()
	all := p.pushes
	p.pushes = nil
	p.mutex.Unlock()
	if len(all) == 0 {
		return
	}
	// An edit forgets the pushes before it, so it has to be taken in first.
	if err := s.load(wanted); err != nil {
		s.fail(err)
	}
	for _, some := range all {
		if len(some.pushes) == 0 {
			s.forgetPushes()
		} else {
			s.push(some.frame, some.pushes)
		}
	}
}

func (p *Player) publish(s *seeker, served request) bool {
	p.mutex.Lock()
	frame := cmp.Or(p.spare, &Frame{})
	p.spare = nil
	p.mutex.Unlock()

	drawn := s.draw(frame)
	status := s.status()

	p.mutex.Lock()
	if !drawn {
		defer p.mutex.Unlock()
		p.spare = frame
		return false
	}
	p.serial++
	frame.Serial, status.Pending, status.Behind = p.serial, served != p.wanted, served == request{}
	p.ready, p.spare, p.status = frame, cmp.Or(p.ready, p.spare), status
	p.mutex.Unlock()
	p.options.OnFrame()
	return true
}
