package timeline

import (
	"slices"
	"time"
)

// This file is what a seeker does before it fills the cache: it runs to the end of the effect, and keeps only checkpoints.
// That is many times faster than caching, and it leaves every frame a few steps from a checkpoint.

// scouting is how far that has got.
type scouting struct {
	frame    int   // no checkpoint before it is lacking
	families []int // those that lack one on that frame; nil if that has to be found out
	added    int   // the checkpoints' count of additions, when the families were found
}

// lacksCheckpoints moves on past the checkpoints that are there, and reports whether any is still to be made.
func (s *seeker) lacksCheckpoints() bool {
	v, at := s.version, &s.scouting
	if s.options.Uncached || s.previewed != nil {
		return false
	}
	if at.families != nil && at.added == s.checkpoints.added {
		return true
	}
	interval := s.checkpoints.interval(v)
	at.families, at.added = nil, s.checkpoints.added
	for at.frame = (at.frame + interval - 1) / interval * interval; at.frame <= min(v.last, s.playhead+fillReach); {
		at.families = s.withoutCheckpoint(at.frame, interval)
		if at.families != nil {
			return true
		}
		at.frame += interval
	}
	return false
}

// withoutCheckpoint lists the families that have no checkpoint on a frame, and need one since what follows is not all cached.
func (s *seeker) withoutCheckpoint(frame, interval int) (families []int) {
	v := s.version
	for span := frame; span < min(frame+interval, v.last); span += v.spanLength() {
		if _, known := s.findCached(span); known {
			continue
		}
		for i, family := range v.familyOf {
			if s.store.find(v.spanKey(i, span)) == nil && !slices.Contains(families, family) && s.checkpoints.wants(v, family, frame) {
				families = append(families, family)
			}
		}
	}
	return families
}

// scout takes one step towards the first checkpoint that is lacking.
func (s *seeker) scout() (outcome, error) {
	s.recorder.abandon()
	next := s.scouting
	if err := s.position(next.families, next.frame); err != nil {
		return working, err
	}
	if s.simulation.Frame() < next.frame {
		return s.step(false)
	}
	// It moves on even if the checkpoint is not there: the GPU may still be copying it, or it may not fit the budget.
	s.scouting = scouting{frame: next.frame + 1}
	return working, nil
}

// returnIsSlow reports that playback would stutter if the simulation left the playhead between two frames, and had to
// come back from a checkpoint.
func (s *seeker) returnIsSlow() bool {
	const affordable = 4 * time.Millisecond
	return s.simulation.Progress().StepTime*time.Duration(s.checkpoints.interval(s.version)) > affordable
}
