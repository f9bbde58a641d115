// Package vm runs kernels on the CPU, over a block's lanes.
//
// Compile specialises a kernel for its caller's storage, hoists whatever is the same for all lanes and
// gives the rest a few reused registers, so that they stay in cache. Package jit then fuses the
// instructions into loops of machine code. Where the system forbids that, each is an AVX2 routine, or on other
// processors a plain Go loop. All give the same bits.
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
	for i := range l[:n] {
		l[i] = word
	}
}

// NewColumns allocates columns side by side. The gap between them keeps equal lanes of different
// columns out of the same cache set.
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

// AppendSet appends the indices of the first n lanes in which a mask is set.
func (l *Lanes) AppendSet(indices []int32, n int) []int32 {
	if !useVector {
		for i, word := range l[:n] {
			if int32(word) < 0 {
				indices = append(indices, int32(i))
			}
		}
		return indices
	}
	var set [Width / 32]uint32
	topBitsVector(&set[0], &l[0], n)
	for group := 0; group*32 < n; group++ {
		for word := set[group]; word != 0; word &= word - 1 {
			if lane := group*32 + bits.TrailingZeros32(word); lane < n {
				indices = append(indices, int32(lane))
			}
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
