// Package sorting culls a frame's records, puts them in the order of drawing, and finds their neighbours, with no OpenGL.
// The renderer and the plain triangles of a game share it, so both draw in one order.
package sorting

import (
	"math"
	"slices"

	"mote/internal/look"
)

// Entry is a sort key in the high half and a record's index in the low half.
type Entry uint64

func newEntry(key, index uint32) Entry { return Entry(key)<<32 | Entry(index) }

func (e Entry) key() uint32 { return uint32(e >> 32) }

// Index is the record's.
func (e Entry) Index() uint32 { return uint32(e) }

// Command is an indirect draw. Shaders find a batch's records from its start.
type Command struct{ Vertices, Instances, _, Start uint32 }

// Sorter finds the order in which records are drawn, in linear time.
type Sorter struct {
	entries, scratch []Entry
	planes           planes
}

// InOrder lists the records that can be seen by batch, then by depthKey, then by tieKey. Records that
// share all of these, which are several layers of one particle, stay in the order given.
// It gives each batch's command its start and count. The result is valid until the next call.
func (s *Sorter) InOrder(records []look.Record, view *Frustum, rules []Rule, batches []Command) []Entry {
	if len(records) > len(s.entries) {
		size := len(records) + len(records)/4 // a slowly rising count then seldom allocates
		s.entries, s.scratch = make([]Entry, size), make([]Entry, size)
	}
	s.planes.find(records, view, rules)
	order := s.entries[:0]
	for i := range records {
		r := &records[i]
		if depth, visible := view.Sees(&r.Position, r.Radius); visible {
			batch := batchOf(r, depth, view, rules)
			key := depthKey(r, depth, batch, rules)
			if batch == look.Blended && len(s.planes.shared) > 0 {
				key = ^risingKey(s.planes.sortingDepth(r, depth, rules))
			}
			order = append(order, newEntry(key, uint32(i)))
			batches[batch].Instances++
		}
	}
	start := uint32(0)
	for i := range batches {
		start += batches[i].Instances
		batches[i].Start = start
	}
	if int(batches[look.Blended].Instances) == len(order) {
		batches[look.Blended].Start = 0
	} else {
		for _, e := range slices.Backward(order) {
			r := &records[e.Index()]
			batch := &batches[batchOf(r, distanceFrom(&view.Forward, &r.Position), view, rules)]
			batch.Start--
			s.scratch[batch.Start] = e
		}
		copy(order, s.scratch)
	}
	for _, batch := range batches {
		some := order[batch.Start:][:batch.Instances]
		sortByKey(some, s.scratch)
		s.breakTies(some, records, tieWords-1)
	}
	return order
}

// depthKey puts what is blended back to front, and solids front to back, where the nearer spare the work
// of shading the farther. Flat solids all get one key.
func depthKey(r *look.Record, depth float32, batch int, rules []Rule) uint32 {
	switch {
	case batch == look.Blended:
		return ^risingKey(depth - r.Bias)
	case rules[r.Style.Layer()].Flat:
		return 0
	}
	return risingKey(depth - r.Bias)
}

// risingKey keeps the order of floats.
func risingKey(x float32) uint32 {
	bits := math.Float32bits(x)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

const tieWords = 3

// tieKey gives a word of what orders records at one depth, the least significant first: rising id within falling age.
func tieKey(r *look.Record, word int) uint32 {
	if word < len(r.ID) {
		return r.ID[word]
	}
	return ^risingKey(r.Age)
}

// breakTies sorts each run of equal keys by the given word of tieKey, and then by the words below it.
// In a flat effect seen head-on every record is in one run, so this must be linear too.
func (s *Sorter) breakTies(order []Entry, records []look.Record, word int) {
	for len(order) > 1 {
		length := 1
		for length < len(order) && order[length].key() == order[0].key() {
			length++
		}
		if run := order[:length]; length > 1 {
			for i, e := range run {
				run[i] = newEntry(tieKey(&records[e.Index()], word), e.Index())
			}
			sortByKey(run, s.scratch)
			if word > 0 {
				s.breakTies(run, records, word-1)
			}
		}
		order = order[length:]
	}
}

const (
	digitBits = 11 // three passes over a key, with counters that fit the fastest cache
	digitMask = 1<<digitBits - 1

	// Below this length, clearing the counters costs more than comparing does.
	shortestRadixSort = 256
)

// sortByKey is a stable radix sort, given entries whose indices rise.
func sortByKey(entries, scratch []Entry) {
	if len(entries) < shortestRadixSort {
		slices.Sort(entries)
		return
	}
	from, to := entries, scratch[:len(entries)]
	for shift := 32; shift < 64; shift += digitBits {
		if distribute(from, to, shift) {
			from, to = to, from
		}
	}
	if &from[0] != &entries[0] {
		copy(entries, from)
	}
}

// distribute copies entries in the order of one digit. If all share that digit, it does nothing and returns false.
func distribute(from, to []Entry, shift int) bool {
	shift &= 63 // spares the loops a range check
	var next [digitMask + 1]uint32
	for _, e := range from {
		next[e>>shift&digitMask]++
	}
	if int(next[from[0]>>shift&digitMask]) == len(from) {
		return false
	}
	var start uint32
	for digit, count := range &next {
		next[digit] = start
		start += count
	}
	for _, e := range from {
		digit := e >> shift & digitMask
		to[next[digit]] = e
		next[digit]++
	}
	return true
}
