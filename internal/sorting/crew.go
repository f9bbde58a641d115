package sorting

import (
	"runtime"
	"sync"

	"mote/internal/look"
)

// mostThreads use up the memory's bandwidth.
const mostThreads = 8

// crew shares out the work on lists that outgrow the caches. It has a helper for each thread, and gives the order that one gives.
type crew []*helper

// helper is one thread's memory.
type helper struct {
	next [2]counters
	seen []sighting
}

// SetThreads says how many threads may sort a large frame, which then allocates a little. At first there is one.
func (s *Sorter) SetThreads(count int) {
	c, count := &s.radix.crew, max(min(count, mostThreads), 1)
	for len(*c) < count && count > 1 {
		*c = append(*c, new(helper))
	}
	*c = (*c)[:min(len(*c), count)]
}

// takes reports whether a list is worth sharing. A browser has one thread, and is spared the code.
func (c crew) takes(length int) bool {
	return runtime.GOARCH != "wasm" && len(c) > 1 && length > longestCached
}

// share gives each helper its stretch of a list, and waits for them all.
func (c crew) share(length int, work func(h *helper, start, end int)) {
	var done sync.WaitGroup
	for i, h := range c {
		done.Go(func() { work(h, i*length/len(c), (i+1)*length/len(c)) })
	}
	done.Wait()
}

// sortParts splits a list and sorts its short parts, and returns where each part ends.
func (c crew) sortParts(p parts, entries, split []Entry) [1 << splitBits]uint32 {
	c.share(len(entries), func(h *helper, start, end int) { p.count(entries[start:end], &h.next[0]) })
	var place uint32
	for i := range p.ends {
		for _, h := range c {
			h.next[0][i], place = place, place+h.next[0][i]
		}
		p.ends[i] = place
	}
	c.share(len(entries), func(h *helper, start, end int) { scatterFar(entries[start:end], split, p.top, &h.next[0]) })
	c.share(len(entries), func(h *helper, start, end int) { p.sortShort(split, entries, start, end, &h.next) })
	return p.ends
}

// siftTogether is Sift for a whole frame.
func (s *Sorter) siftTogether(records []look.Record) {
	c, entries, ages, view := s.radix.crew, s.entries, s.ages, s.early.view
	c.share(len(records), func(h *helper, start, end int) {
		h.seen = h.seen[:0]
		for first, listed := start, start; first < end; first += recordsAtOnce {
			seen := sighting{keys: noKeys}
			cull(records[first:min(first+recordsAtOnce, end)], first, &view, entries[listed:], ages[first:], &seen)
			h.seen, listed = append(h.seen, seen), listed+int(seen.count)
		}
	})
	for i, h := range c {
		start, count := i*len(records)/len(c), 0
		for _, seen := range h.seen {
			count += int(seen.count)
		}
		if start > s.early.entries {
			copy(entries[s.early.entries:], entries[start:][:count])
		}
		s.early.entries, s.early.sightings = s.early.entries+count, append(s.early.sightings, h.seen...)
	}
	s.early.records = len(records)
}

// breakTiesTogether is breakTies. It moves the ends of the stretches, so that each run of equal keys is in one.
func (s *Sorter) breakTiesTogether(order []Entry, records []look.Record) {
	c, ages, ties, scratch := s.radix.crew, s.ages, s.ties, s.radix.scratch
	var done sync.WaitGroup
	var ends [mostThreads + 1]int
	for i := range c {
		end := max((i+1)*len(order)/len(c), ends[i])
		for end < len(order) && order[end].key() == order[end-1].key() {
			end++
		}
		ends[i+1] = end
	}
	for i, h := range c {
		start, end := ends[i], ends[i+1]
		done.Go(func() {
			own := Sorter{ages: ages, ties: ties[start:end], radix: radix{scratch: scratch[start:end], next: &h.next}}
			own.breakTies(order[start:end], records)
		})
	}
	done.Wait()
}
