package sorting

import "math/bits"

// parts is a long list, split by the top digit of its keys. Each part is then sorted within the fastest caches.
type parts struct {
	longer lengthening
	top    digit // of the longer keys
	ends   [1 << splitBits]uint32
}

// sortInParts is sort for more than longestCached entries. It spoils them, and returns the result in the scratch memory.
// Given the records' ages, it may lengthen the keys.
func (r *radix) sortInParts(entries []Entry, keys span, ages []float32) []Entry {
	p := parts{longer: lengtheningOf(entries, keys, ages)}
	keys = p.longer.span(keys)
	shift := max(bits.Len32(keys.high-keys.low)-splitBits, 0)
	p.top = digit{low: keys.low, shift: uint32(shift), mask: 1<<splitBits - 1}
	split := r.scratch[:len(entries)]
	if r.crew.takes(len(entries)) {
		p.ends = r.crew.sortParts(p, entries, split)
	} else {
		next := &r.counters()[0]
		p.count(entries, next)
		next.toPlaces(p.top)
		scatterFar(entries, split, p.top, next)
		copy(p.ends[:], next[:])
		p.sortShort(split, entries, 0, len(entries), r.next)
	}
	start, scratch := uint32(0), r.scratch
	for _, end := range p.ends {
		if end-start > longestCached {
			r.scratch = entries[start:end]
			r.sort(split[start:end], spanOf(split[start:end]))
		}
		start = end
	}
	r.scratch = scratch
	return split
}

// count lengthens the keys of some entries, and counts their top digits.
func (p *parts) count(entries []Entry, counts *counters) {
	clear(counts[:len(p.ends)])
	if !canLengthen || p.longer.bits == 0 {
		countDigits(entries, p.top, counts)
		return
	}
	lengthenAndCount(entries, &p.longer, p.top, counts)
}

// sortShort sorts the parts that fit the caches, of those that start within a stretch of the list. They all borrow the
// spare memory at the place of the first, which so stays in the cache.
func (p *parts) sortShort(split, spare []Entry, from, to int, next *[2]counters) {
	start, own := 0, radix{next: next}
	for i := range p.ends {
		end := int(p.ends[i])
		if from <= start && start < to && end-start <= longestCached {
			if own.scratch == nil {
				own.scratch = spare[start:]
			}
			low := p.top.low + uint32(i)<<p.top.shift
			own.sort(split[start:end], span{low, low + 1<<p.top.shift - 1})
		}
		start = end
	}
}

func spanOf(entries []Entry) span {
	keys := noKeys
	for _, e := range entries {
		keys = keys.with(e.key())
	}
	return keys
}
