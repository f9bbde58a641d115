package cache

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/klauspost/compress/huff0"
)

// A list of words is stored as differences, split into four planes of bytes. Each plane has statistics of its
// own: the lowest is often noise, and the highest nearly constant.
const (
	sparsePlane = iota // one common byte, and the exceptions
	rawPlane
	huffmanPlane
)

const (
	highestOrder = 2
	planeChunk   = 1 << 16
)

func zigzag(n uint32) uint32   { return n<<1 ^ uint32(int32(n)>>31) }
func unzigzag(n uint32) uint32 { return n>>1 ^ -(n & 1) }

// wordWriter appends lists of words to a page.
type wordWriter struct {
	data    []byte
	plane   []byte
	huffman huff0.Scratch
}

func (w *wordWriter) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

// words stores a list, which it overwrites. The reader knows its length.
func (w *wordWriter) words(list []uint32) {
	if len(list) == 0 {
		return
	}
	order := bestOrder(list)
	w.number(order)
	for range order {
		for i := len(list) - 1; i > 0; i-- {
			list[i] -= list[i-1]
		}
	}
	for i, word := range list {
		list[i] = zigzag(word)
	}
	for ; len(list) > 0; list = list[min(len(list), planeChunk):] {
		w.plane = resized(w.plane, min(len(list), planeChunk))
		for shift := 0; shift < 32; shift += 8 {
			for i, word := range list[:len(w.plane)] {
				w.plane[i] = byte(word >> shift)
			}
			w.writePlane()
		}
	}
}

// bestOrder says how often to take the differences between neighbours, judging by a sample.
func bestOrder(list []uint32) int {
	const samples = 256
	var cost [highestOrder + 1]int
	for i := 2; i < len(list); i += len(list)/samples | 1 {
		cost[0] += bits.Len32(zigzag(list[i]))
		cost[1] += bits.Len32(zigzag(list[i] - list[i-1]))
		cost[2] += bits.Len32(zigzag(list[i] - 2*list[i-1] + list[i-2]))
	}
	best := 0
	for order := range cost {
		if cost[order] < cost[best] {
			best = order
		}
	}
	return best
}

func (w *wordWriter) writePlane() {
	plane := w.plane
	// A majority vote finds the common byte, if there is one.
	common, lead := plane[0], 0
	for i := 0; i < len(plane); i += 1 + len(plane)/64 {
		switch {
		case plane[i] == common:
			lead++
		case lead == 0:
			common = plane[i]
		default:
			lead--
		}
	}
	// Huffman codes take at least a bit a byte, and an exception takes sixteen.
	if exceptions := len(plane) - bytes.Count(plane, []byte{common}); exceptions <= len(plane)/14 {
		w.data = append(w.data, sparsePlane, common)
		w.number(exceptions)
		for i, last := 0, 0; exceptions > 0; i++ {
			if plane[i] != common {
				w.number(i - last)
				w.data, last, exceptions = append(w.data, plane[i]), i, exceptions-1
			}
		}
		return
	}
	w.huffman.Reuse, w.huffman.WantLogLess = huff0.ReusePolicyNone, 4
	if packed, _, err := huff0.Compress4X(plane, &w.huffman); err == nil {
		w.data = append(w.data, huffmanPlane)
		w.number(len(packed))
		w.data = append(w.data, packed...)
		return
	}
	w.data = append(append(w.data, rawPlane), plane...)
}

// wordReader reads what a wordWriter wrote. After a fault it returns zeros.
type wordReader struct {
	data    []byte
	failed  bool
	plane   []byte
	huffman *huff0.Scratch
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

// take returns nil if there are not so many bytes.
func (r *wordReader) take(size int) (taken []byte) {
	r.failed = r.failed || size > len(r.data)
	if !r.failed {
		taken, r.data = r.data[:size], r.data[size:]
	}
	return taken
}

func (r *wordReader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

// words reads a list of a length, into the memory of an old one.
func (r *wordReader) words(list []uint32, length int) []uint32 {
	list = resized(list, length)
	if length == 0 {
		return list
	}
	order := r.number(highestOrder)
	clear(list)
	for rest := list; len(rest) > 0; rest = rest[min(len(rest), planeChunk):] {
		for shift := uint(0); shift < 32; shift += 8 {
			r.readPlane(rest[:min(len(rest), planeChunk)], shift)
		}
	}
	var sum, step uint32
	switch order {
	case 0:
		for i, word := range list {
			list[i] = unzigzag(word)
		}
	case 1:
		for i, word := range list {
			sum += unzigzag(word)
			list[i] = sum
		}
	default:
		for i, word := range list {
			step += unzigzag(word)
			sum += step
			list[i] = sum
		}
	}
	return list
}

func (r *wordReader) readPlane(list []uint32, shift uint) {
	var plane []byte
	shift &= 31
	switch r.number(huffmanPlane) {
	case sparsePlane:
		common := r.byte()
		if common != 0 {
			for i := range list {
				list[i] |= uint32(common) << shift
			}
		}
		for at, left := 0, r.number(len(list)); left > 0; left-- {
			at += r.number(len(list) - 1 - at)
			list[at] ^= uint32(r.byte()^common) << shift
		}
	case rawPlane:
		plane = r.take(len(list))
	default:
		plane = r.unpack(r.take(r.number(len(r.data))), len(list))
	}
	list = list[:len(plane)]
	for i, b := range plane {
		list[i] |= uint32(b) << shift
	}
}

func (r *wordReader) unpack(packed []byte, length int) []byte {
	table, packed, err := huff0.ReadTable(packed, r.huffman)
	var plane []byte
	r.plane = resized(r.plane, length)
	if err == nil {
		r.huffman = table
		plane, err = table.Decoder().Decompress4X(r.plane[:0:length], packed)
	}
	r.failed = r.failed || err != nil || len(plane) != length
	if r.failed {
		return nil
	}
	return plane
}
