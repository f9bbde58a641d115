package timeline

import (
	"time"

	"mote/internal/runner"
)

// read is the goroutine that sees each request first. It serves those that are cached, and makes the others the
// seeker's job.
func (p *Player) read(s *spanStore) {
	c := newComposer(p.options.Threads)
	defer c.close()
	for range p.wakeReader {
		p.mutex.Lock()
		previous := p.requests.take()
		state, wanted, loaded, closed := p.requests.state(), p.requests.taken, p.loaded, p.closed
		exact := wanted.original != nil || p.status.steppingIsFaster(previous, wanted)
		p.mutex.Unlock()

		switch {
		case closed:
			return
		case state == requestReading:
			mayBeCached := !exact && wanted.setup == loaded.setup
			delivered := mayBeCached && p.serveCached(c, s, loaded.version, wanted)
			if !delivered {
				p.mutex.Lock()
				p.requests.leaveToSeeker(exact)
				p.requests.job.playing = wanted.follows(previous)
				p.mutex.Unlock()
			}
			wake(p.wakeSeeker)
		case state == requestServed && wanted != previous:
			// A request that was changed and changed back needs no new frame, but it is no longer pending.
			p.options.OnFrame()
		}
	}
}

// follows reports that a request comes after another as in playback, which may run either way and skip a few frames.
func (r request) follows(previous request) bool {
	apart := max(r.frame-previous.frame, previous.frame-r.frame)
	return r.phase == 0 && apart >= 1 && apart <= 6
}

// steppingIsFaster reports that playback has moved on a little, and that the particles are so many and so cheap to
// simulate that a step takes less time than reading them from the cache.
func (s *Status) steppingIsFaster(previous, wanted request) bool {
	const readTime = 10 * time.Nanosecond // for one particle
	count := s.countAt(wanted.frame)
	playing := wanted.follows(previous) && wanted.frame > previous.frame
	return playing && count > heavyCount && s.StepTime < time.Duration(count)*readTime
}

func (s *Status) countAt(frame int) int {
	for _, stretch := range s.Cached {
		if stretch.First <= frame && frame <= stretch.Last() {
			return stretch.Counts[frame-stretch.First]
		}
	}
	return 0
}

func (p *Player) serveCached(c *composer, s *spanStore, v *version, r request) bool {
	data, all := v.storedData(s, r.frame)
	return all && r.phase == 0 && p.publish(func(frame *runner.Frame) bool {
		snapshot, err := c.compose(v.effect, clockAt(v.effect, r.frame, 0), data)
		if err == nil {
			snapshot.Draw(frame)
		}
		return err == nil
	}, func() bool {
		p.requests.serveCached()
		return true
	})
}
