package timeline

import (
	"time"

	"mote/internal/runner"
)

const (
	// On a long way to a frame, the frames passed are shown this often, so that the viewport is seen to work.
	progressInterval = 250 * time.Millisecond
	// The growth of the checkpoints and the cache is reported this often.
	reportInterval = 100 * time.Millisecond
	// seekerHolding lasts this long after each frame.
	holdTime = 300 * time.Millisecond
)

// seekLoop is the goroutine that simulates. In each turn it picks a state, and does at most one step's work in it,
// so a new request never waits longer than that. docs/timeline.md has the table of states.
type seekLoop struct {
	player *Player
	seeker *seeker

	current    request   // that of the latest job
	jobBegan   time.Time // since when it has worked on jobs without showing a frame; zero if it has not
	lastServed time.Time
	lastReport time.Time
	unreported bool // there are more checkpoints or spans than at the last report
}

// seekerState is what the seeker does in its next turn.
type seekerState uint8

const (
	// seekerSeeking steps towards the frame of the reader's job, and then serves it.
	seekerSeeking seekerState = iota
	// seekerIdle has nothing to cache: there is no effect, a newer one is on its way, or this is a preview.
	seekerIdle
	// seekerHolding leaves the simulation where playback will need it next, since coming back there would be slow.
	seekerHolding
	// seekerFilling simulates what is lacking: checkpoints first, and then the cache.
	seekerFilling
)

func (l *seekLoop) state(job seekJob, wanted request) seekerState {
	s := l.seeker
	switch {
	case job.effect != nil:
		return seekerSeeking
	case s.version == nil || wanted.setup != l.current.setup || s.previewed != nil:
		return seekerIdle
	case time.Since(l.lastServed) < holdTime && l.playbackNeedsSimulation():
		return seekerHolding
	default:
		return seekerFilling
	}
}

// playbackNeedsSimulation reports that the next frame will be a step from the present one, and slow to reach from elsewhere.
func (l *seekLoop) playbackNeedsSimulation() bool {
	s := l.seeker
	return l.current.phase > 0 || s.playing && (s.heavy() || s.returnIsSlow() && s.lacksCheckpoints())
}

func (l *seekLoop) run() {
	defer l.seeker.close()
	p := l.player
	for {
		p.mutex.Lock()
		job, wanted, budget, closed := p.requests.job, p.requests.newest, p.budget, p.closed
		p.mutex.Unlock()
		if closed {
			return
		}
		if budget != l.seeker.options.Budget {
			l.setBudget(budget)
		}
		cacheGrew := l.seeker.collect()
		switch l.state(job, wanted) {
		case seekerSeeking:
			l.seek(job)
		case seekerIdle:
			l.sleep()
		case seekerHolding:
			select {
			case <-p.wakeSeeker:
			case <-time.After(holdTime):
			}
		case seekerFilling:
			l.fill(wanted.frame, cacheGrew)
		}
	}
}

// sleep lasts until there is a new request, the encoder finishes, or the player closes.
func (l *seekLoop) sleep() { <-l.player.wakeSeeker }

func (l *seekLoop) seek(job seekJob) {
	if l.jobBegan.IsZero() {
		l.jobBegan = time.Now()
	}
	l.current, l.seeker.playing = job.request, job.playing
	l.player.deliverPushes(l.seeker, job.request)
	result := l.seeker.approach(job.request, job.exact)
	switch {
	case result == finished || time.Since(l.jobBegan) > progressInterval:
		l.player.serveSimulated(l.seeker, job, result == finished)
		l.jobBegan, l.lastServed = time.Time{}, time.Now()
	case result == waiting:
		l.sleep()
	}
}

func (l *seekLoop) fill(playhead int, cacheGrew bool) {
	l.jobBegan = time.Time{}
	scouted := l.seeker.scouting.frame
	result := l.seeker.fill(playhead)
	l.unreported = l.unreported || cacheGrew || l.seeker.scouting.frame != scouted
	if result == finished || l.unreported && time.Since(l.lastReport) > reportInterval {
		l.player.report(l.seeker, l.current.setup, result != finished)
		l.lastReport, l.unreported = time.Now(), false
	}
	if result != working {
		l.sleep()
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
	s.load(wanted)
	for _, some := range all {
		if len(some.pushes) == 0 {
			s.forgetPushes()
		} else {
			s.push(some.frame, some.pushes)
		}
	}
}

func (p *Player) serveSimulated(s *seeker, job seekJob, arrived bool) {
	var status Status
	p.publish(func(frame *runner.Frame) bool {
		drawn := s.draw(frame, job.request, arrived, job.exact)
		status = s.status()
		return drawn
	}, func() bool {
		p.setStatus(status, loaded{job.setup, s.version}, p.caches(job.setup))
		return p.requests.serveSimulated(job.request, arrived)
	})
}

// setStatus needs the mutex. An engine that has just been made has no step time, so the last one stands.
func (p *Player) setStatus(status Status, now loaded, filling bool) {
	if status.StepTime == 0 {
		status.StepTime = p.status.StepTime
	}
	status.Filling = filling
	p.status, p.loaded = status, now
}

// report passes on the status while the cache is being filled.
func (p *Player) report(s *seeker, current setup, filling bool) {
	status := s.status()
	p.mutex.Lock()
	changed := filling || p.status.Filling || len(status.Cached) != len(p.status.Cached)
	p.setStatus(status, loaded{current, s.version}, filling)
	p.mutex.Unlock()
	if changed {
		p.options.OnFrame()
	}
}
