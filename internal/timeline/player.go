package timeline

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
)

// Options configure a Player.
type Options struct {
	Threads int    // 0 for one on each core
	Budget  int    // bytes for checkpoints; 0 for 1 GiB
	OnFrame func() // called from the background when there is a new frame or status
}

// Frame is what the viewport draws.
type Frame struct {
	Serial    uint64 // differs for every frame handed out
	Number    int
	Particles int
	Sprites   []look.Sprite
	Guides    []look.Line
}

// Status is how the player is getting on.
type Status struct {
	Pending  bool // the newest frame is not yet the one asked for
	Reached  int  // the furthest frame simulated
	StepTime time.Duration
	Problems effect.Problems
}

// Player simulates in the background. None of its methods waits for a step.
type Player struct {
	options Options
	wake    chan struct{}
	done    chan struct{}

	mutex  sync.Mutex
	wanted request
	closed bool
	status Status
	// The caller holds shown, the background fills spare, and ready passes between them.
	shown, ready, spare *Frame
}

type request struct {
	effect *nodes.Effect
	frame  int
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

// Seek asks for a frame. The latest request wins.
func (p *Player) Seek(frame int) { p.ask(func() { p.wanted.frame = max(frame, 0) }) }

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
			if s.approach(wanted) {
				served = wanted
			}
			if served == wanted || time.Since(lastShown) > progressInterval {
				p.publish(&s, served)
				lastShown = time.Now()
			}
		}
	}
}

func (p *Player) publish(s *seeker, served request) {
	p.mutex.Lock()
	frame := cmp.Or(p.spare, &Frame{})
	p.spare = nil
	p.mutex.Unlock()

	s.draw(frame)
	problems := slices.Concat(s.refusal, s.failure, s.simulation.Warnings())

	p.mutex.Lock()
	p.ready, p.spare = frame, cmp.Or(p.ready, p.spare)
	p.status = Status{Pending: served != p.wanted, Reached: s.reached, StepTime: s.stepTime, Problems: problems}
	p.mutex.Unlock()
	p.options.OnFrame()
}

// seeker is the background's side of a player.
type seeker struct {
	options     Options
	simulation  *Simulation
	checkpoints *checkpoints
	reached     int
	failure     effect.Problems // why there is no frame after reached, if there is none
	stepTime    time.Duration
	serial      uint64

	// An effect that fails gives way to the last one that reached a frame asked for, and is not tried again.
	good, failed *nodes.Effect
	provisional  *nodes.Effect // the present one, if it has reached such a frame and not failed
	refusal      effect.Problems
}

func (s *seeker) close() {
	if s.simulation != nil {
		s.simulation.Close()
	}
}

// approach takes one step towards a request, and reports whether it is as near as it can get.
func (s *seeker) approach(r request) bool {
	if r.effect == s.failed {
		r.effect = s.good
	} else {
		s.failed, s.refusal = nil, nil
	}
	s.load(r.effect)
	target, now := r.frame, s.simulation
	if s.failure != nil {
		target = min(target, s.reached)
	}
	if at, state := s.checkpoints.latest(target); now.Frame() > target || (state != nil && at > now.Frame()) {
		now.restore(state)
	}
	if now.Frame() >= target {
		return true
	}
	start, before := time.Now(), now.Frame()
	if err := now.Step(); err != nil {
		problem := effect.Problem{Cause: err.Error()}
		errors.As(err, &problem)
		s.failure, s.reached = effect.Problems{problem}, before
		if s.provisional = nil; s.good != nil && s.good != r.effect {
			s.failed, s.refusal = r.effect, s.failure
		}
		now.restore(nil)
		return false
	}
	s.stepTime, s.reached = time.Since(start), max(s.reached, now.Frame())
	if s.checkpoints.wants(now.Frame()) {
		s.checkpoints.add(now.Frame(), now.checkpoint())
	}
	if now.Frame() == r.frame {
		s.provisional = r.effect
	}
	return now.Frame() == target
}

func (s *seeker) load(e *nodes.Effect) {
	if s.simulation == nil {
		s.simulation = NewSimulation(e, s.options.Threads)
	} else if s.simulation.effect == e || s.simulation.replace(e) {
		return
	}
	s.good, s.provisional = cmp.Or(s.provisional, s.good), nil
	s.checkpoints, s.reached, s.failure = newCheckpoints(s.options.Budget), 0, nil
}

func (s *seeker) draw(frame *Frame) {
	snapshot := s.simulation.Snapshot()
	s.serial++
	*frame = Frame{
		Serial: s.serial, Number: max(s.simulation.Frame(), 0), Particles: s.simulation.Count(),
		Sprites: snapshot.AppendSprites(frame.Sprites[:0]), Guides: snapshot.AppendGuides(frame.Guides[:0]),
	}
}
