package cache

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// This file stores a list of words as fields of one width, above a base. Reading one is a shift and a mask.

const (
	// A field up to this wide lies within four bytes, wherever it starts. Wider ones take all 32 bits.
	widestShifted = 25
	// summed is added to the width if the list holds the differences between neighbours.
	summed = 64
	// Unpacking may read so many bytes past a list, and write so many words past it.
	slackBytes, slackWords = 64, 8
)

func fieldWidth(needed int) int {
	if needed > widestShifted {
		return 32
	}
	return needed
}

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
	return uint32(low), fieldWidth(bits.Len32(uint32(high - low)))
}

// fields stores a list that is not empty. The reader knows its length.
func (w *wordWriter) fields(list []uint32) {
	base, width := rangeOf(list)
	w.number(width)
	w.pack(list, base, width)
}

// sequence is fields for a list that may rise evenly but for a few jumps, as ids and times of birth do.
func (w *wordWriter) sequence(list []uint32) {
	base, width := rangeOf(list)
	if width > 0 && w.differences(list, width*len(list)) {
		return
	}
	w.number(width)
	w.pack(list, base, width)
}

// differences stores a list as those, if that takes fewer than so many bits.
func (w *wordWriter) differences(list []uint32, most int) bool {
	w.steps = resized(w.steps, len(list))
	steps, before := w.steps, uint32(0)
	for i, word := range list {
		steps[i], before = word-before, word
	}
	a, b, c := int32(steps[len(list)/4]), int32(steps[len(list)/2]), int32(steps[len(list)*3/4])
	usual := uint32(max(min(a, b), min(max(a, b), c)))
	var needing [33]int
	for _, step := range steps {
		if step != usual {
			needing[bits.Len32(zigzag(step-usual))]++
		}
	}
	const exceptionBits = 48
	width, exceptions := -1, 0
	for tried, wider := 32, 0; tried >= 0; tried, wider = tried-1, wider+needing[tried] {
		if size := tried*len(list) + wider*exceptionBits; size < most && tried <= widestShifted {
			width, exceptions, most = tried, wider, size
		}
	}
	if width < 0 {
		return false
	}
	base := usual - 1<<width>>1
	w.number(summed + width)
	w.pack(steps, base, width)
	w.number(exceptions)
	for i, last := 0, 0; exceptions > 0; i++ {
		if (steps[i]-base)>>width != 0 {
			w.number(i - last)
			w.number(int(zigzag(steps[i])))
			last, exceptions = i, exceptions-1
		}
	}
	return true
}

func (w *wordWriter) pack(list []uint32, base uint32, width int) {
	w.number(int(zigzag(base)))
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

// fields reads a list of a length, or passes it if there is nowhere to put it. The list must have room for a
// multiple of slackWords, and the data for slackBytes more.
func (r *wordReader) fields(into []uint32, length int) {
	form := r.number(summed + 32)
	width, base := form%summed, unzigzag(uint32(r.number(math.MaxUint32)))
	r.failed = r.failed || width != fieldWidth(width)
	packed := r.take((length*width + 7) / 8)
	if into != nil && !r.failed {
		into = into[:length]
		unpack(into, packed[:len(packed)+slackBytes], base, width)
	}
	if form < summed {
		return
	}
	for at, left := 0, r.number(length); left > 0 && !r.failed; left-- {
		at += r.number(length - 1 - at)
		if step := unzigzag(uint32(r.number(math.MaxUint32))); into != nil {
			into[at] = step
		}
	}
	sum := uint32(0)
	for i, step := range into {
		sum += step
		into[i] = sum
	}
}

func unpackPlain(into []uint32, packed []byte, base uint32, width int) {
	mask, bit := uint32(1<<width-1), uint(0)
	for i := range into {
		into[i] = base + binary.LittleEndian.Uint32(packed[bit/8:bit/8+4])>>(bit%8)&mask
		bit += uint(width)
	}
}
