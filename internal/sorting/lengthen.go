package sorting

import (
	"math"
	"math/bits"
	"runtime"
)

// canLengthen is false in a browser, where Go's own loops are too slow for it to pay.
const canLengthen = runtime.GOARCH != "wasm"

// lengthening appends a rough age to each key. Among a million records, one in eight has the very depth of another, and
// fetching their ages after the sort would take as long as the sort. Before it they are read in order.
//
// The rough age never rises with the true one, so the order stays the same. Only fewer ties are left.
type lengthening struct {
	ages []float32
	low  uint32 // the lowest key, which becomes 0
	bits uint32 // that are appended; with none, the keys stay as they are
	// Ages are held to this range, as the bits of their floats, and then lose so many bits.
	young, old int32
	dropped    uint32
}

func lengtheningOf(entries []Entry, keys span, ages []float32) lengthening {
	const (
		samples   = 64
		spareBits = 8       // of keys for each entry, which makes ties rare
		widest    = 4 << 23 // from an age to 16 times as much
	)
	room := min(bits.Len(uint(len(entries)))+spareBits, 32) - bits.Len32(keys.high-keys.low)
	if !canLengthen || ages == nil || room <= 0 {
		return lengthening{}
	}
	young, old := int32(math.MaxInt32), int32(0)
	for i := range samples {
		age := max(int32(math.Float32bits(ages[entries[len(entries)/samples*i].Index()])), 0)
		young, old = min(young, age), max(old, age)
	}
	young = max(young, old-widest+1)
	ageBits := bits.Len32(uint32(old - young))
	room = min(room, ageBits)
	return lengthening{ages: ages, low: keys.low, bits: uint32(room), young: young, old: old, dropped: uint32(ageBits - room)}
}

// span bounds the longer keys.
func (l *lengthening) span(keys span) span {
	if l.bits == 0 {
		return keys
	}
	return span{0, (keys.high-keys.low+1)<<l.bits - 1}
}

// plainLengthenAndCount also counts a digit of the longer keys.
func plainLengthenAndCount(entries []Entry, l *lengthening, d digit, counts *counters) {
	for i, e := range entries {
		age := min(max(int32(math.Float32bits(l.ages[e.Index()])), l.young), l.old)
		e = newEntry((e.key()-l.low)<<(l.bits&31)|uint32(l.old-age)>>(l.dropped&31), e.Index())
		entries[i] = e
		counts[d.of(e)]++
	}
}
