package cache

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// This file stores words as fields of one width, above a base. Reading one is a shift and a mask.

// Unpacking may read so many bytes past a list, and write so many words past it.
const slackBytes, slackWords = 64, 8

// extremesPlain takes the words as signed.
func extremesPlain(list []uint32) (low, high int32) {
	low, high = math.MaxInt32, math.MinInt32
	for _, word := range list {
		low, high = min(low, int32(word)), max(high, int32(word))
	}
	return low, high
}

func rangeOf(list []uint32) (base uint32, width int) {
	low, high := extremes(list)
	return uint32(low), bits.Len32(uint32(high - low))
}

func (w *wordWriter) pack(list []uint32, base uint32, width int) {
	if width == 0 {
		return
	}
	start, size := len(w.data), (len(list)*width+7)/8
	w.data = slices.Grow(w.data, size+8)[:start+size]
	out := w.data[start : start+size+8]
	// Eight fields end on a byte. Narrow ones go four to a store.
	for ; len(list) >= 8 && width <= 14; list, out = list[8:], out[width:] {
		early, late := packFour((*[4]uint32)(list), base, width), packFour((*[4]uint32)(list[4:]), base, width)
		binary.LittleEndian.PutUint64(out, early)
		binary.LittleEndian.PutUint64(out[width/2:], early>>(width/2*8&63)|late<<(width&1*4))
	}
	packEach(out, list, base, width)
}

func packFour(four *[4]uint32, base uint32, width int) uint64 {
	shift := width & 15
	mask := uint32(1)<<shift - 1
	early, late := (four[0]-base)&mask|(four[1]-base)&mask<<shift, (four[2]-base)&mask|(four[3]-base)&mask<<shift
	return uint64(early) | uint64(late)<<(2*shift)
}

func packEach(out []byte, list []uint32, base uint32, width int) {
	mask, pending, at, filled := uint32(1<<width-1), uint64(0), uint(0), uint(0)
	for _, word := range list {
		pending |= uint64((word-base)&mask) << (filled & 63)
		filled += uint(width)
		binary.LittleEndian.PutUint64(out[at:at+8], pending)
		at, pending, filled = at+filled/8, pending>>(filled&56), filled%8
	}
}

func unpackPlain(into []uint32, packed []byte, base uint32, width int) {
	mask, bit := uint32(1<<width-1), uint(0)
	for i := range into {
		into[i] = base + uint32(binary.LittleEndian.Uint64(packed[bit/8:bit/8+8])>>(bit%8))&mask
		bit += uint(width)
	}
}

// sumUpPlain adds to each word a sum, and all the words before it.
func sumUpPlain(list []uint32, sum uint32) {
	for i, step := range list {
		sum += step
		list[i] = sum
	}
}
