// Package vm runs kernels on the CPU, over a block's lanes.
//
// Compile specialises a kernel for its caller's storage, hoists whatever is the same for all lanes and
// gives the rest a few reused registers, so that they stay in cache. Package jit then fuses the
// instructions into loops of machine code, or of WebAssembly. Where the system forbids that, each is an AVX2
// routine, or on other processors a loop of package plain. All give the same bits.
package vm

import (
	"math/bits"
	"unsafe"
)

//go:generate go run ./gen -out routines_amd64.s -stubs routines_amd64.go -pkg vm

// Width is the most lanes that one run handles. At 2 KiB a column, a kernel's registers fit the L1 cache.
const Width = 512

// Lanes is one 32-bit word for each particle of a block. Routines may touch lanes past those in use.
type Lanes [Width]uint32

// Floats views the first n lanes as floats.
func (l *Lanes) Floats(n int) []float32 { return unsafe.Slice((*float32)(unsafe.Pointer(l)), n) }

// Fill sets the first n lanes.
func (l *Lanes) Fill(n int, word uint32) {
	if useVector {
		fillVector(&l[0], word, n)
		return
	}
	four := [4]uint32{word, word, word, word}
	for i := 0; i < n; i += groupLanes {
		g := l.group(i)
		*(*[4]uint32)(g[:4]), *(*[4]uint32)(g[4:]) = four, four
	}
}

func (l *Lanes) group(first int) *[groupLanes]uint32 { return (*[groupLanes]uint32)(l[first:]) }

// NewColumns allocates columns side by side. The gap between them keeps equal lanes of different
// columns out of the same cache set, and takes what Selection.Pack writes past the end.
func NewColumns(count int) []*Lanes {
	type padded struct {
		lanes Lanes
		_     [16]uint32
	}
	slab, columns := make([]padded, count), make([]*Lanes, count)
	for i := range slab {
		columns[i] = &slab[i].lanes
	}
	return columns
}

// NewNarrowColumns is NewColumns with room for only some lanes: those asked for, rounded up as routines do.
// The lanes past the room belong to other columns, and must not be written.
func NewNarrowColumns(count, lanes int) (columns []*Lanes, room int) {
	room = (lanes + 31) &^ 31
	slab, columns := make([]uint32, count*room+Width), make([]*Lanes, count)
	for i := range columns {
		columns[i] = (*Lanes)(slab[i*room:])
	}
	return columns, room
}

// topBits has a bit for each of the first n lanes.
func (l *Lanes) topBits(n int) (set [Width / 64]uint64) {
	if n == 0 {
		return set
	}
	if useVector {
		topBitsVector((*uint32)(unsafe.Pointer(&set)), &l[0], n)
	} else {
		l.topBitsPlain(&set, uint(n))
	}
	set[(n-1)/64] &= 1<<((n-1)%64+1) - 1
	return set
}

// Bits has a bit for each lane.
type Bits [8]uint64

// Any reports whether any is set. It is quicker than a comparison, which is a call.
func (b Bits) Any() bool { return b[0]|b[1]|b[2]|b[3]|b[4]|b[5]|b[6]|b[7] != 0 }

// Count is how many are set.
func (b Bits) Count() (count int) {
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

// Set returns those of the first n lanes in which a mask is set.
func (l *Lanes) Set(n int) Bits { return l.topBits(n) }

// topBitsPlain reads two lanes at a time. Even lanes' bits gather in the low half of a word, and odd lanes' in the high one.
func (l *Lanes) topBitsPlain(set *[Width / 64]uint64, n uint) {
	tops := func(even, odd uint32) uint64 { return (uint64(even) | uint64(odd)<<32) & (1<<31 | 1<<63) }
	for i := uint(0); i < n; i += groupLanes {
		g := l.group(int(i))
		halves := tops(g[0], g[1])>>31 | tops(g[2], g[3])>>29 | tops(g[4], g[5])>>27 | tops(g[6], g[7])>>25
		if halves != 0 {
			set[i/64] |= uint64(uint8(halves|halves>>31)) << (i % 64)
		}
	}
}

// Any reports whether a mask is set in any of the first n lanes.
func (l *Lanes) Any(n int) bool { return l.Set(n).Any() }

// AppendSet appends the indices of the first n lanes in which a mask is set.
func (l *Lanes) AppendSet(indices []int32, n int) []int32 {
	for i, word := range l.topBits(n) {
		for ; word != 0; word &= word - 1 {
			indices = append(indices, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return indices
}

// AppendNonFinite appends the indices of the first n lanes in which x, y or z is NaN or infinite.
func AppendNonFinite(indices []int32, x, y, z *Lanes, n int) []int32 {
	const exponent = 0x7f800000
	start := 0
	if whole := n &^ 31; useVector && whole > 0 && allFiniteVector(&x[0], &y[0], &z[0], whole) {
		start = whole
	}
	for i := start; i < n; i++ {
		if x[i]&exponent == exponent || y[i]&exponent == exponent || z[i]&exponent == exponent {
			indices = append(indices, int32(i))
		}
	}
	return indices
}

// Gather sets each of the first n lanes to the word of a table that the same lane of indices names. An index past
// the end gives the last word. The table must not be empty.
func (l *Lanes) Gather(n int, table []uint32, indices *Lanes) {
	last := uint32(len(table) - 1)
	if useVector && n > 0 {
		gatherVector(&l[0], &indices[0], (*float32)(unsafe.Pointer(&table[0])), last, n)
		return
	}
	for i, index := range indices[:n] {
		l[i] = table[min(index, last)]
	}
}
