package cache

import "github.com/klauspost/compress/huff0"

// The files named format1 read the pages of caches that earlier versions of Mote baked.

// format1Reader is one thread's scratch memory.
type format1Reader struct {
	wordReader
	*reading
	plane   []byte
	huffman *huff0.Scratch

	firsts, lasts []uint32 // by particle
	present       []int32  // the particles that are alive on the frame
	list          []uint32
	keys          keyLists
	columns       [][]uint32 // of those present
}

// keyLists is a channel's keys, as a page stores them.
type keyLists struct {
	inner  []uint32              // for each particle, how many lie between its first and last
	gaps   []uint32              // from the key before each of those
	firsts [motionWidth][]uint32 // by component
	later  [motionWidth][]uint32 // by component: the difference from what the key before predicts
}

// readPage fills the blocks from one on, and reports whether the page makes sense.
func (r *format1Reader) readPage(data []byte, firstBlock int) bool {
	r.wordReader = wordReader{data: data}
	r.readLifespans()
	for len(r.columns) < len(r.layout.Ports) {
		r.columns = append(r.columns, make([]uint32, pageParticles))
	}
	r.readSteady(channel{column: idLowColumn, width: motionColumn})
	r.readChannel(channel{column: motionColumn, width: motionWidth})
	for _, c := range r.channels {
		r.readChannel(c)
		for part := 0; c.relative && part < c.width; part++ {
			for row, position := range r.columns[motionColumn+part][:len(r.present)] {
				r.columns[c.column+part][row] = addFloats(r.columns[c.column+part][row], position)
			}
		}
	}
	if r.failed || len(r.data) > 0 {
		return false
	}
	for first := 0; first < len(r.present); first += tileRows {
		for column, lanes := range r.into.Open(firstBlock+first/tileRows, min(tileRows, len(r.present)-first)) {
			copy(lanes[:], r.columns[column][first:len(r.present)])
		}
	}
	return true
}

// readLifespans finds the live particles: those with keys at the frame or on both sides. One with keys only before
// it is dead, and one with keys only after it is unborn.
func (r *format1Reader) readLifespans() {
	n := r.number(pageParticles)
	r.firsts, r.lasts = r.words(r.firsts, n), r.words(r.lasts, n)
	r.list = r.words(r.list, n) // the format's unused list
	frame := uint32(r.frame)
	r.present = r.present[:0]
	for i, first := range r.firsts {
		last := r.lasts[i]
		r.failed = r.failed || first > last || last >= uint32(len(r.span.Counts))
		if first <= frame && frame <= last {
			r.present = append(r.present, int32(i))
		}
	}
}

func (r *format1Reader) readSteady(c channel) {
	for _, column := range r.columns[c.column:][:c.width] {
		if len(r.present) == len(r.firsts) {
			r.words(column, len(r.firsts))
			continue
		}
		r.list = r.words(r.list, len(r.firsts))
		for row, i := range r.present {
			column[row] = r.list[i]
		}
	}
}

func (r *format1Reader) readChannel(c channel) {
	kind := r.number(curvedChannel)
	if kind == steadyChannel {
		r.readSteady(c)
		return
	}
	r.readKeys(c.width)
	r.failed = r.failed || kind == curvedChannel && c.width != motionWidth
	switch {
	case r.failed:
	case kind == curvedChannel:
		r.followCurves()
	default:
		r.followLines(c, kind)
	}
}

// readKeys also checks that every particle's keys lie in order between its first and last frames.
func (r *format1Reader) readKeys(width int) {
	k, inner, later := &r.keys, 0, 0
	k.inner = r.words(k.inner, len(r.firsts))
	for i, count := range k.inner {
		steps := r.lasts[i] - r.firsts[i]
		r.failed = r.failed || count >= max(steps, 1)
		inner, later = inner+int(count), later+int(count+min(steps, 1))
	}
	if r.failed {
		return
	}
	k.gaps = r.words(k.gaps, inner)
	gaps := k.gaps
	for i, count := range k.inner {
		left := r.lasts[i] - r.firsts[i]
		for _, gap := range gaps[:count] {
			r.failed = r.failed || gap == 0 || gap >= left
			left -= gap
		}
		gaps = gaps[count:]
	}
	for c := range width {
		k.firsts[c], k.later[c] = r.words(k.firsts[c], len(r.firsts)), r.words(k.later[c], later)
	}
}
