package cache

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/huff0"
)

// listWriter appends lists of words, each in the form that suits it. The reader knows their lengths.
type listWriter struct {
	wordWriter
	thrifty bool // it tries every form, even those that are slow to write and to read

	shifted []uint32
	steps   [3][]uint32 // of order 1, of order 2, and lagged
	widths  []byte
	huffman huff0.Scratch
}

// listPlan is one way to store a list.
type listPlan struct {
	listForm
	residues    []uint32
	base, usual uint32 // of the fields, and of coded widths
	bits        int    // about how many the fields take
	codedBits   int    // and coded widths would
}

func (p *listPlan) least() int { return min(p.bits, p.codedBits) }

// noise stores a list that is not likely to have a pattern. Unless the writer is thrifty, it only glances for one.
func (w *listWriter) noise(list []uint32) {
	base, width := rangeOf(list)
	if w.thrifty || neighboursAlike(list, width) {
		w.list(list)
		return
	}
	w.write(listPlan{listForm: listForm{width: width}, residues: list, base: base}, 0, 0)
}

// neighboursAlike reports that a few pairs of neighbours all differ by far less than the list's width allows.
func neighboursAlike(list []uint32, width int) bool {
	const pairs, savedBits = 8, 4
	steps := uint32(0)
	for i := 0; i < pairs && len(list) > 1; i++ {
		at := i * (len(list) - 1) / pairs
		steps |= zigzag(list[at+1] - list[at])
	}
	return bits.Len32(steps)+savedBits <= width
}

// list stores one that is not empty.
func (w *listWriter) list(list []uint32) {
	if base, width := rangeOf(list); width == 0 {
		w.write(listPlan{base: base}, 0, 0)
		return
	}
	list, shift := w.shift(list)
	best, lag := w.plan(list, listForm{shift: shift}), 0
	improves := func(residues []uint32, form listForm) bool {
		plan := w.plan(residues, form)
		header := 8 + bits.Len32(zigzag(list[0]))
		plan.bits, plan.codedBits = plan.bits+header, plan.codedBits+header
		if plan.least() >= best.least() {
			return false
		}
		best = plan
		return true
	}
	steps := differences(&w.steps[0], list, 1)
	if improves(steps, listForm{shift: shift, order: 1}) && w.thrifty {
		steps[0] = 0
		second := differences(&w.steps[1], steps, 1)
		steps[0] = steps[1]
		improves(second, listForm{shift: shift, order: 2})
	}
	if w.thrifty {
		lag = period(list)
	}
	if lag > 1 {
		improves(differences(&w.steps[2], list, lag), listForm{shift: shift, order: 1, lagged: true})
	}
	if best.codedBits < best.bits && w.writeCoded(best, lag, list[0]) {
		return
	}
	w.write(best, lag, list[0])
}

// shift drops the low bits that no word uses, as in floats that are whole numbers.
func (w *listWriter) shift(list []uint32) (shifted []uint32, by int) {
	used := uint32(0)
	for i := 0; i < len(list) && used&1 == 0; i++ {
		used |= list[i]
	}
	by = bits.TrailingZeros32(used)
	if by*len(list) <= 8 {
		return list, 0
	}
	w.shifted = resized(w.shifted, len(list))
	for i, word := range list {
		w.shifted[i] = uint32(int32(word) >> by)
	}
	return w.shifted, by
}

// period guesses after how many words a list repeats itself, as the columns of a grid do. It returns 0 if it does not.
func period(list []uint32) int {
	if len(list) < 8 {
		return 0
	}
	changes := 1
	for changes < len(list)-1 && list[changes] == list[0] {
		changes++
	}
	for at := changes + 1; at < len(list); at++ {
		if list[at] == list[changes] && list[at-1] == list[0] {
			return at - changes
		}
	}
	return 0
}

// differences subtracts from each word the one that is a lag before it, or else its neighbour. The first word is stored
// apart, so its place repeats the next, which costs least.
func differences(scratch *[]uint32, list []uint32, lag int) []uint32 {
	steps := resized(*scratch, len(list))
	*scratch = steps
	for i := 1; i < lag; i++ {
		steps[i] = list[i] - list[i-1]
	}
	later := steps[lag:]
	before := list[:len(later)]
	for i, word := range list[lag:][:len(later)] {
		later[i] = word - before[i]
	}
	steps[0] = steps[1]
	return steps
}

// usualOf is the median of a few words, unless three of them are far closer together than those around it.
func usualOf(list []uint32) uint32 {
	var few [9]int32
	for i := range few {
		few[i] = int32(list[(2*i+1)*len(list)/(2*len(few))])
	}
	slices.Sort(few[:])
	usual, spread := few[4], uint32(few[6]-few[2])/32
	for i := range len(few) - 2 {
		if closer := uint32(few[i+2] - few[i]); closer < spread {
			usual, spread = few[i+1], closer
		}
	}
	return uint32(usual)
}

// plan finds the best width for some residues, and what coding their widths would take.
func (w *listWriter) plan(residues []uint32, form listForm) listPlan {
	p := listPlan{listForm: form, residues: residues, usual: usualOf(residues), codedBits: math.MaxInt32}
	p.base, p.width = rangeOf(residues)
	p.bits = p.width * len(residues)
	if p.width == 0 {
		return p
	}
	var needing [33]int
	for _, residue := range residues {
		if residue != p.usual {
			needing[bits.Len32(zigzag(residue-p.usual))]++
		}
	}
	// A patch has a byte for its place, and is slow to read.
	patchBits, others, placeBytes := 16, 0, 4
	if w.thrifty {
		placeBytes = 1
	}
	for width := 32; width > 0; width-- {
		patchBits, others = patchBits+needing[width]*8*(placeBytes+(width+6)/7), others+needing[width]
		if size := (width-1)*len(residues) + patchBits; size < p.bits {
			p.width, p.bits, p.base, p.patched = width-1, size, p.usual-1<<(width-1)>>1, true
		}
	}
	if w.thrifty {
		needing[0] = len(residues) - others
		p.codedBits = codedBits(&needing, len(residues))
	}
	return p
}

// codedBits estimates the size of a list with coded widths, from how many residues need each width.
func codedBits(needing *[33]int, length int) int {
	const headerBits, tableBits = 32, 4
	size := float32(headerBits)
	if length >= longList {
		size += float32(length) / 2 // less than half a bit a word is not worth the time
	}
	for width, count := range needing {
		if count > 0 {
			// A float's bits are close to its logarithm.
			code := float32(math.Float32bits(float32(length)/float32(count)))/(1<<23) - 127
			size += tableBits + float32(float32(count)*(max(code, 1)+float32(storedBits[width].count)))
		}
	}
	return int(size)
}

func (w *listWriter) header(form listForm, lag int, first, base uint32) {
	w.number(form.number())
	if form.lagged {
		w.number(lag - 1)
	}
	if form.order > 0 {
		w.signed(first)
	}
	w.signed(base)
}

func (w *listWriter) write(p listPlan, lag int, first uint32) {
	w.header(p.listForm, lag, first, p.base)
	w.pack(p.residues, p.base, p.width)
	if !p.patched {
		return
	}
	patches := 0
	for _, residue := range p.residues {
		if (residue-p.base)>>p.width != 0 {
			patches++
		}
	}
	w.number(patches)
	for i, last := 0, 0; patches > 0; i++ {
		if above := p.residues[i] - p.base; above>>p.width != 0 {
			w.number(i - last)
			w.signed(above)
			last, patches = i, patches-1
		}
	}
}

// writeCoded stores a list with coded widths, unless they cannot be coded.
func (w *listWriter) writeCoded(p listPlan, lag int, first uint32) bool {
	if len(p.residues) > huff0.BlockSizeMax {
		return false
	}
	w.widths = resized(w.widths, len(p.residues))
	for i, residue := range p.residues {
		w.widths[i] = byte(bits.Len32(zigzag(residue - p.usual)))
	}
	w.huffman.Reuse, w.huffman.TableLog = huff0.ReusePolicyNone, 8
	compress := huff0.Compress1X
	if len(w.widths) >= longList {
		compress = huff0.Compress4X
	}
	coded, _, err := compress(w.widths, &w.huffman)
	if err != nil {
		return false
	}
	p.width, p.patched = codedWidths, false
	w.header(p.listForm, lag, first, p.usual)
	w.number(len(coded))
	w.data = slices.Grow(append(w.data, coded...), 4*len(p.residues)+8)
	out, pending, at, filled := w.data[:cap(w.data)], uint64(0), uint(len(w.data)), uint(0)
	for i, width := range w.widths {
		stored := &storedBits[width%byte(len(storedBits))]
		pending |= uint64(zigzag(p.residues[i]-p.usual)&stored.mask) << (filled & 63)
		filled += uint(stored.count)
		binary.LittleEndian.PutUint64(out[at:at+8], pending)
		at, pending, filled = at+filled/8, pending>>(filled&56), filled%8
	}
	w.data = out[:at+(filled+7)/8]
	return true
}
