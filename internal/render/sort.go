package render

import (
	"math"
	"slices"

	"mote/internal/look"
)

// entry is a sort key in the high half and a sprite's index in the low half.
type entry uint64

func newEntry(key, index uint32) entry { return entry(key)<<32 | entry(index) }

func (e entry) key() uint32   { return uint32(e >> 32) }
func (e entry) index() uint32 { return uint32(e) }

// sorter finds the order in which sprites are drawn, in linear time.
type sorter struct {
	entries, scratch []entry
}

// backToFront lists the sprites that can be seen: the farthest first, and at one depth by rising id.
// Sprites that share both, which are several looks of one particle, stay in the order given.
// The result is valid until the next call.
func (s *sorter) backToFront(sprites []look.Sprite, view *frustum) []entry {
	if len(sprites) > len(s.entries) {
		size := withHeadroom(len(sprites))
		s.entries, s.scratch = make([]entry, size), make([]entry, size)
	}
	order := s.entries[:0]
	for i := range sprites {
		sprite := &sprites[i]
		if depth, visible := view.sees(&sprite.Position, float32(sprite.Size*(1/math.Sqrt2))); visible && drawable(sprite) {
			// The bits of a positive float order as the float does.
			order = append(order, newEntry(^math.Float32bits(depth), uint32(i)))
		}
	}
	sortByKey(order, s.scratch)
	s.breakTies(order, sprites, 1)
	return order
}

// drawable rejects what shows nothing, and what would spread NaN through the pixels under it.
func drawable(s *look.Sprite) bool {
	return s.Size > 0 && s.Color[3] > 0 && finite(s.Size, s.Roll) && finite(s.Color[:]...)
}

// breakTies sorts each run of equal keys by the given word of the id, and then by the words below it.
// In a flat effect seen head-on every sprite is in one run, so this must be linear too.
func (s *sorter) breakTies(order []entry, sprites []look.Sprite, word int) {
	for len(order) > 1 {
		length := 1
		for length < len(order) && order[length].key() == order[0].key() {
			length++
		}
		if run := order[:length]; length > 1 {
			for i, e := range run {
				run[i] = newEntry(sprites[e.index()].ID[word], e.index())
			}
			sortByKey(run, s.scratch)
			if word > 0 {
				s.breakTies(run, sprites, word-1)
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
func sortByKey(entries, scratch []entry) {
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
func distribute(from, to []entry, shift int) bool {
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
