package sorting

import (
	"math"
	"math/bits"
)

const (
	// Two digits of this length cover the depths from any distance to four times as far.
	mostDigitBits = 12
	// More entries than this outgrow the caches. They are first split by a short digit, which writes to few places at a time.
	longestCached = 1 << 18
	splitBits     = 8
	// Up to this length, clearing counters costs more than comparing does.
	longestInsertionSort = 32
)

// span bounds some keys.
type span struct{ low, high uint32 }

var noKeys = span{low: math.MaxUint32}

func (s span) with(key uint32) span { return span{min(s.low, key), max(s.high, key)} }

func (s span) joined(t span) span { return span{min(s.low, t.low), max(s.high, t.high)} }

// digit is some bits of how far a key is above the lowest.
type digit struct{ low, shift, mask uint32 }

// of has two more masks than it needs, which spare its callers' loops their range checks.
func (d digit) of(e Entry) uint32 {
	return (e.key() - d.low) >> (d.shift & 31) & d.mask & (1<<mostDigitBits - 1)
}

// above is the next digit up.
func (d digit) above() digit { return digit{d.low, d.shift + uint32(bits.Len32(d.mask)), d.mask} }

// counters has one for each value of a digit.
type counters [1 << mostDigitBits]uint32

// toPlaces turns the counts of a digit's values into the places where their entries start.
func (c *counters) toPlaces(d digit) {
	var start uint32
	for i, count := range c[:d.mask+1] {
		c[i] = start
		start += count
	}
}

// radix is the memory of a stable radix sort.
type radix struct {
	scratch []Entry      // at least as long as what is sorted
	next    *[2]counters // for a digit and the one above it
	crew    crew
}

// counters are made when first needed.
func (r *radix) counters() *[2]counters {
	if r.next == nil {
		r.next = new([2]counters)
	}
	return r.next
}

// sort orders entries by key, in as few passes as the span of their keys allows.
func (r *radix) sort(entries []Entry, keys span) {
	if len(entries) <= longestInsertionSort {
		insertionSort(entries)
		return
	}
	if keys.low == keys.high {
		return
	}
	if len(entries) > longestCached {
		copy(entries, r.sortInParts(entries, keys, nil))
		return
	}
	keyBits, longest := bits.Len32(keys.high-keys.low), min(bits.Len(uint(len(entries))), mostDigitBits)
	passes := (keyBits + longest - 1) / longest
	digitBits := (keyBits + passes - 1) / passes
	from, to := entries, r.scratch[:len(entries)]
	for pass := range passes {
		d, next := digit{low: keys.low, shift: uint32(pass * digitBits), mask: 1<<digitBits - 1}, &r.counters()[pass%2]
		switch {
		case pass%2 == 1: // it has been counted
		case pass+1 < passes:
			clear(next[:d.mask+1])
			clear(r.next[1][:d.mask+1])
			countTwoDigits(from, d, r.next)
		default:
			clear(next[:d.mask+1])
			countDigits(from, d, next)
		}
		if distribute(from, to, d, next) {
			from, to = to, from
		}
	}
	if &from[0] != &entries[0] {
		copy(entries, from)
	}
}

// distribute copies entries in the order of one digit, given its counts. If all share it, it does nothing and returns false.
func distribute(from, to []Entry, d digit, next *counters) bool {
	if int(next[d.of(from[0])]) == len(from) {
		return false
	}
	next.toPlaces(d)
	scatter(from, to, d, next)
	return true
}

func insertionSort(entries []Entry) {
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0 && entries[at-1].key() > e.key(); at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
}
