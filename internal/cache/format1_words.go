package cache

import (
	"github.com/klauspost/compress/huff0"
)

// In format 1, a list of words is stored as differences, split into four planes of bytes. Each plane has statistics of its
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

func (r *format1Reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

// words reads a list of a length, into the memory of an old one.
func (r *format1Reader) words(list []uint32, length int) []uint32 {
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

func (r *format1Reader) readPlane(list []uint32, shift uint) {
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

func (r *format1Reader) unpack(packed []byte, length int) []byte {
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
