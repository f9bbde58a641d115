package cache

import (
	"encoding/binary"
	"math"
)

func zigzag(n uint32) uint32   { return n<<1 ^ uint32(int32(n)>>31) }
func unzigzag(n uint32) uint32 { return n>>1 ^ -(n & 1) }

// wordWriter appends numbers.
type wordWriter struct{ data []byte }

func (w *wordWriter) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

// signed stores a word in few bytes if it is near 0.
func (w *wordWriter) signed(word uint32) { w.number(int(zigzag(word))) }

// wordReader reads what a wordWriter wrote. After a fault it returns zeros.
type wordReader struct {
	data   []byte
	failed bool
}

// number reads one from 0 to most.
func (r *wordReader) number(most int) int {
	n, size := binary.Uvarint(r.data)
	r.failed = r.failed || size <= 0 || most < 0 || n > uint64(most)
	if r.failed {
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

func (r *wordReader) signed() uint32 { return unzigzag(uint32(r.number(math.MaxUint32))) }

// take returns nil if there are not so many bytes.
func (r *wordReader) take(size int) (taken []byte) {
	r.failed = r.failed || size > len(r.data)
	if !r.failed {
		taken, r.data = r.data[:size], r.data[size:]
	}
	return taken
}
