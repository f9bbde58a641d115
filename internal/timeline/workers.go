package timeline

import "time"

const (
	// On a long way to a frame, the frames passed are shown this often, so that the viewport is seen to work.
	progressInterval = 250 * time.Millisecond
	// The cache's growth is reported this often.
	reportInterval = 100 * time.Millisecond
	// A simulation that is playing keeps its place for this long after each frame, if it is heavy or in slow motion.
	playingPause = 300 * time.Millisecond
	// readTime is about what a particle takes to read from the cache.
	readTime = 30 * time.Nanosecond
)

// read serves the requests that are cached, and leaves the others to the seeker.
func (p *Player) read(s *spanStore) {
	c := newComposer(p.options.Threads)
	defer c.close()
	var previous request
	for range p.wakeReader {
		p.mutex.Lock()
		wanted, served, loaded, closed := p.wanted, p.served, p.loaded, p.closed
		// Playing on is faster by a step than from the cache, for many particles that are cheap to simulate.
		count, ahead := p.status.countAt(wanted.frame), wanted.frame-previous.frame
		exact := count > heavyCount && p.status.StepTime < time.Duration(count)*readTime && wanted.phase == 0 && ahead >= 1 && ahead <= 6
		exact = exact || wanted.original != nil
		if wanted == served {
			p.job = seekJob{}
		}
		p.mutex.Unlock()
		if closed {
			return
		}
		if wanted.effect == nil || wanted == served {
			// A request that was changed and changed back needs no new frame, but the caller must hear that it is no longer pending.
			if wanted != previous {
				p.options.OnFrame()
			}
			previous = wanted
			continue
		}
		if wanted == previous {
			continue
		}
		previous = wanted
		if exact || wanted.setup != loaded.setup || !p.serveCached(c, s, loaded.version, wanted) {
			p.mutex.Lock()
			p.job = seekJob{wanted, exact}
			p.mutex.Unlock()
		}
		wake(p.wakeSeeker)
	}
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
	origins, all := v.storedOrigins(s, r.frame)
	return all && r.phase == 0 && p.publish(func(frame *Frame) bool {
		snapshot, err := c.compose(v.effect, clockAt(v.effect, r.frame, 0), origins)
		if err == nil {
			snapshot.Draw(frame)
		}
		return err == nil
	}, func() bool {
		p.served, p.job, p.status.Behind = r, seekJob{}, false
		return true
	})
}

// seek simulates the frames that the reader asks for, and fills the cache while it asks for none.
func (p *Player) seek(s *seeker) {
	defer s.close()
	var began, arrived, reported time.Time
	var current request
	for {
		p.mutex.Lock()
		job, playhead, closed := p.job, p.wanted.frame, p.closed
		outdated := p.wanted.setup != current.setup
		p.mutex.Unlock()
		if closed {
			return
		}
		result, pause := finished, time.Duration(0)
		grown := s.collect()
		switch {
		case job.effect != nil:
			if began.IsZero() {
				began = time.Now()
			}
			current = job.request
			p.deliverPushes(s, job.request)
			result = s.approach(job.request, job.exact)
			if result == finished || time.Since(began) > progressInterval {
				p.serveSimulated(s, job, result == finished)
				began, arrived, result = time.Time{}, time.Now(), working
			}
		case outdated || s.version == nil || s.previewed != nil:
		case (s.heavy() || current.phase > 0) && time.Since(arrived) < playingPause:
			pause = playingPause
		default:
			began, result = time.Time{}, s.fill(playhead)
			if result == finished || grown && time.Since(reported) > reportInterval {
				p.report(s, current.setup, result != finished)
				reported = time.Now()
			}
		}
		if pause > 0 {
			select {
			case <-p.wakeSeeker:
			case <-time.After(pause):
			}
		} else if result != working {
			<-p.wakeSeeker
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
	p.publish(func(frame *Frame) bool {
		drawn := s.draw(frame, job.request, arrived, job.exact)
		status = s.status()
		return drawn
	}, func() bool {
		p.adopt(status, loaded{job.setup, s.version}, p.caches(job.setup))
		// The reader has served a later request meanwhile.
		if p.job.effect == nil {
			return false
		}
		p.served, p.status.Behind = request{}, !arrived
		if arrived {
			p.served = job.request
		}
		if p.job.request == p.served {
			p.job = seekJob{}
		}
		return true
	})
}

// adopt needs the mutex. An engine that has just been made has no step time, so the last one stands.
func (p *Player) adopt(status Status, now loaded, filling bool) {
	if status.StepTime == 0 {
		status.StepTime = p.status.StepTime
	}
	status.Behind, status.Filling = p.status.Behind, filling
	p.status, p.loaded = status, now
}

// report passes on the status while the cache is being filled.
func (p *Player) report(s *seeker, current setup, filling bool) {
	status := s.status()
	p.mutex.Lock()
	changed := filling || p.status.Filling || len(status.Cached) != len(p.status.Cached)
	p.adopt(status, loaded{current, s.version}, filling)
	p.mutex.Unlock()
	if changed {
		p.options.OnFrame()
	}
}
