package timeline

import "slices"

// This file is what a seeker does when no frame is awaited.

// Stretch is consecutive cached frames.
type Stretch struct {
	First  int
	Counts []int   // of live particles, by frame
	bytes  []int64 // by type
}

// Last is its last frame.
func (s Stretch) Last() int { return s.First + len(s.Counts) - 1 }

// The cache is filled this many frames to either side of the playhead.
const fillReach = 1 << 16

// uncached lists the types of some families, or with nil of all, that lack the span which starts on a frame.
func (s *seeker) uncached(frame int, families []int) (types []int) {
	v := s.version
	if s.options.Uncached || s.full != "" || frame < 0 || frame > v.last || v.spanOf(frame) != frame {
		return nil
	}
	for i, family := range v.familyOf {
		included := families == nil || slices.Contains(families, family)
		if included && s.store.find(v.spanKey(i, frame)) == nil && !s.recorder.isEncoding(v, i, frame) {
			types = append(types, i)
		}
	}
	return types
}

// fill takes one step towards having every frame at hand. The checkpoints come first, and then the cache: from the playhead
// on, and then before it.
func (s *seeker) fill(playhead int) outcome {
	s.playhead = playhead
	result, err := s.fillStep(playhead)
	if err != nil {
		s.fail(err, false)
	}
	if result == finished {
		s.recorder.rest()
	}
	return result
}

func (s *seeker) fillStep(playhead int) (outcome, error) {
	if s.lacksCheckpoints() {
		return s.scout()
	}
	if s.recorder.open != nil {
		if s.recorder.due() {
			s.recorder.submit()
			if s.recorder.due() {
				return waiting, nil
			}
			return working, nil
		}
		return s.step(false)
	}
	span, types := s.nextUncached(playhead)
	if types == nil && s.recorder.busy != nil {
		return waiting, nil
	} else if types == nil {
		return finished, nil
	}
	var families []int
	for _, i := range types {
		if family := s.version.familyOf[i]; !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	if err := s.position(families, span); err != nil {
		return working, err
	}
	const leastBytes = 40 // of a particle
	if s.simulation.Progress().Count*leastBytes > s.recorder.pendingLimit {
		s.full = "the effect has too many particles to cache within the memory budget"
		return finished, nil
	}
	return s.step(s.simulation.Frame() == span)
}

func (s *seeker) nextUncached(playhead int) (span int, types []int) {
	v := s.version
	if s.options.Uncached || s.full != "" || v.last < 0 {
		return 0, nil
	}
	playhead = min(playhead, v.last)
	for _, frames := range [][2]int{{playhead, min(playhead+fillReach, v.last)}, {max(playhead-fillReach, 0), playhead}} {
		for span = v.spanOf(frames[0]); span <= v.spanOf(frames[1]); span += v.spanLength() {
			if _, known := s.findCached(span); known {
				continue
			}
			types = s.uncached(span, nil)
			if types != nil {
				return span, types
			}
		}
	}
	return 0, nil
}

func (s *seeker) findCached(span int) (int, bool) {
	return slices.BinarySearchFunc(s.cached, span, func(stretch Stretch, span int) int { return stretch.First - span })
}

// setVersion makes a version the present one, and finds what is cached of it.
func (s *seeker) setVersion(v *version) {
	s.version, s.cached, s.full, s.scouting = v, nil, "", scouting{}
	if len(v.layouts) == 0 {
		return // there is nothing to cache, and every frame is at hand
	}
	for span := 0; span <= min(s.store.reach, v.spanOf(v.last)) && v.last >= 0; span += v.spanLength() {
		if stretch, ok := s.stretchOf(span); ok {
			s.cached = append(s.cached, stretch)
		}
	}
}

func (s *seeker) stretchOf(span int) (Stretch, bool) {
	v := s.version
	stretch := Stretch{First: span, Counts: make([]int, v.endOf(span)-span+1), bytes: make([]int64, len(v.layouts))}
	for i := range v.layouts {
		parts := s.store.find(v.spanKey(i, span))
		if parts == nil {
			return stretch, false
		}
		for n, part := range parts {
			stretch.bytes[i] += part.Size()
			// A part's first frame is the last of the one before.
			for frame := min(n, 1); frame < len(part.Counts); frame++ {
				stretch.Counts[part.First-parts[0].First+frame] += part.Counts[frame]
			}
		}
	}
	return stretch, true
}

// collect stores what the encoder has finished, and reports whether there was any.
func (s *seeker) collect() bool {
	done := s.recorder.collect()
	if done == nil {
		return false
	}
	if v := s.version; len(v.layouts) > 0 && done.span <= v.last && v.spanOf(done.span) == done.span {
		at, known := s.findCached(done.span)
		if stretch, ok := s.stretchOf(done.span); ok && !known {
			// The player's caller may hold the old list, so nothing in it may move.
			if at < len(s.cached) {
				s.cached = slices.Clip(s.cached)
			}
			s.cached = slices.Insert(s.cached, at, stretch)
		}
	}
	s.trimStore()
	return true
}
