// Package sorting culls a frame's records, puts them in the order of drawing, and finds their neighbours, with no OpenGL.
// The renderer and the plain triangles of a game share it, so both draw in one order.
package sorting

import (
	"math"
	"slices"

	"mote/internal/look"
)

// Entry is a record's index in the high half, where shaders read it, and a sort key in the low half.
type Entry uint64

func newEntry(key, index uint32) Entry { return Entry(index)<<32 | Entry(key) }

func (e Entry) key() uint32 { return uint32(e) }

// Index is the record's.
func (e Entry) Index() uint32 { return uint32(e >> 32) }

// Command is an indirect draw. Shaders find a batch's records from its start.
type Command struct{ Vertices, Instances, _, Start uint32 }

// Sorter finds the order in which records are drawn, in linear time.
type Sorter struct {
	// AnyOrder leaves the blended batch unsorted if all of it only adds light. The picture is then the same but for the
	// rounding of its sums, which follows the order of the records.
	AnyOrder bool

	entries []Entry
	batches []uint16  // of the entries, as they are listed
	ages    []float32 // of the records, close together for breaking ties
	ties    []uint32
	spans   []span // of each batch's keys
	fetched uint32 // a sum of words that were read only to bring them into the cache
	early   early
	radix   radix
	planes  planes
}

// recordsAtOnce stay in the fastest cache, for those that need a second look.
const recordsAtOnce = 256

// InOrder lists the records that can be seen by batch, then by depth, then by falling age, then by id. Records
// that share all of these, which are several layers of one particle, stay in the order given.
// It gives each batch's command its start and count. The result is valid until the next call.
func (s *Sorter) InOrder(records []look.Record, view *Frustum, rules []Rule, batches []Command) []Entry {
	s.early.view.Thinnest = view.Thinnest // which culling does not read
	if *view != s.early.view || len(records) < s.early.records {
		s.Expect(view)
	}
	defer s.Expect(view)
	count := len(records)
	s.makeRoom(count)
	s.radix.scratch, s.batches, s.ties = atLeast(s.radix.scratch, count), atLeast(s.batches, count), atLeast(s.ties, count)
	if s.radix.crew.takes(count) && s.early.records == 0 {
		s.siftTogether(records)
	}
	s.planes.find(records, view, rules)
	order := s.list(records, rules, batches)
	if !slices.ContainsFunc(batches, func(batch Command) bool { return int(batch.Instances) == len(order) }) {
		order = s.byBatch(order, batches)
	}
	start := uint32(0)
	for i := range batches {
		batches[i].Start = start
		end := start + batches[i].Instances
		if i != look.Blended || !s.AnyOrder || !onlyAdd(order[start:end], records, rules) {
			order = s.sortByKey(order, start, end, s.spans[i])
			s.breakTies(order[start:end], records)
		}
		start = end
	}
	return order
}

// sortByKey sorts a stretch of the order, and returns the whole, which may have moved.
func (s *Sorter) sortByKey(order []Entry, start, end uint32, keys span) []Entry {
	some := order[start:end]
	if len(some) <= longestCached || keys.low == keys.high {
		s.radix.sort(some, keys)
		return order
	}
	sorted := s.radix.sortInParts(some, keys, s.ages)
	if len(some) < len(order) {
		copy(some, sorted)
		return order
	}
	s.entries, s.radix.scratch = s.radix.scratch, s.entries
	return sorted
}

// atLeast lengthens a list, with some to spare, so that a slowly rising count seldom allocates.
func atLeast[T any](list []T, count int) []T {
	if count <= len(list) {
		return list
	}
	longer := make([]T, count+count/4)
	copy(longer, list)
	return longer
}

// list makes an entry for each record that can be seen, and counts and spans those of each batch.
func (s *Sorter) list(records []look.Record, rules []Rule, batches []Command) []Entry {
	s.spans = atLeast(s.spans, len(batches))
	for i := range batches {
		s.spans[i] = noKeys
	}
	listed, known := 0, 0 // the entries so far, and those whose batches have been written
	for next := 0; next < len(s.early.sightings) || s.early.records < len(records); next++ {
		if next == len(s.early.sightings) {
			s.Sift(records[:min(s.early.records+recordsAtOnce, len(records))])
		}
		seen := &s.early.sightings[next]
		entries, batchOfEntry := s.entries[listed:][:seen.count], s.batches[listed:][:seen.count]
		listed += len(entries)
		if seen.styles.Batch() == look.Blended && len(s.planes.shared) == 0 {
			s.spans[look.Blended] = s.spans[look.Blended].joined(seen.keys)
			batches[look.Blended].Instances += seen.count
			continue
		}
		clear(s.batches[known : listed-len(entries)])
		s.lookAgain(entries, batchOfEntry, records, rules, batches)
		known = listed
	}
	if known > 0 {
		clear(s.batches[known:listed])
	}
	return s.entries[:listed]
}

// lookAgain finds the batches of some entries, and mends their keys. Those from cull put what is blended back to front. Solids
// go front to back, where the nearer spare the work of shading the farther, and flat solids all get one key.
func (s *Sorter) lookAgain(entries []Entry, batchOfEntry []uint16, records []look.Record, rules []Rule, batches []Command) {
	view := &s.early.view
	for i, e := range entries {
		r, key := &records[e.Index()], e.key()
		depth := distanceFrom(&view.Forward, &r.Position)
		batch := batchOf(r, depth, view, rules)
		switch {
		case batch != look.Blended && rules[r.Style.Layer()].Flat:
			key = 0
		case batch != look.Blended:
			key = ^key
		case len(s.planes.shared) > 0:
			key = ^risingKey(s.planes.sortingDepth(r, depth, rules))
		}
		entries[i], batchOfEntry[i], s.spans[batch] = newEntry(key, e.Index()), uint16(batch), s.spans[batch].with(key)
		batches[batch].Instances++
	}
}

// byBatch groups the entries, and keeps their order within each batch.
func (s *Sorter) byBatch(order []Entry, batches []Command) []Entry {
	start := uint32(0)
	for i := range batches {
		batches[i].Start = start
		start += batches[i].Instances
	}
	s.entries, s.radix.scratch = s.radix.scratch, s.entries
	for i, e := range order {
		batch := &batches[s.batches[i]]
		s.entries[batch.Start] = e
		batch.Start++
	}
	return s.entries[:len(order)]
}

// risingKey keeps the order of floats.
func risingKey(x float32) uint32 {
	bits := math.Float32bits(x)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}
