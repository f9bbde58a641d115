package cache

import (
	"fmt"
	"hash/crc32"

	"mote/internal/parallel"
	"mote/internal/sim"
)

// Reader reads spans, and keeps its scratch memory. One goroutine at a time may use it.
type Reader struct {
	readers []pageReader
	pages   []page
}

// NewReader works on a number of threads, or on one for each core if that is 0.
func NewReader(threads int) *Reader {
	return &Reader{readers: make([]pageReader, parallel.Threads(threads))}
}

// Read puts the particles of a frame that the span holds into a container, sorted by id. It keeps the container's
// memory, and each page fills blocks of its own there. The rate and the layout are those that the span was encoded with.
func (r *Reader) Read(span *Span, frame int, fps float64, layout *sim.Layout, into *sim.Container) error {
	job := &reading{
		span: span, frame: frame - span.First, fps: fps, layout: layout, channels: attributeChannels(layout), into: into,
	}
	r.pages = r.pages[:0]
	for _, p := range span.pages {
		if p.from <= job.frame && job.frame <= p.to {
			r.pages = append(r.pages, p)
		}
	}
	into.Refill(layout, len(r.pages)*pageBlocks)
	defer into.Recount()
	return parallel.Each(r.readers, len(r.pages), func(reader *pageReader, i int) error {
		return reader.read(job, r.pages[i], i*pageBlocks)
	})
}

// reading is what the readers of one span's pages share.
type reading struct {
	span     *Span
	frame    int // from the span's first
	fps      float64
	layout   *sim.Layout
	channels []channel
	into     *sim.Container
}

// pageReader is one thread's scratch memory.
type pageReader struct {
	wordReader
	*reading
	buffer []byte

	firsts, lasts []uint32 // by particle
	present       []int32  // the particles that are alive on the frame
	list          []uint32
	keys          keyLists
	columns       [][]uint32 // of those present
}

func (s *Span) load(p page, buffer []byte) ([]byte, error) {
	buffer = resized(buffer, p.size)
	if n, err := s.source.ReadAt(buffer, s.offset+int64(p.start)); n < p.size {
		return buffer, fmt.Errorf("the cache cannot be read: %w", err)
	}
	if crc32.Checksum(buffer, castagnoli) != p.checksum {
		return buffer, fmt.Errorf("%w: a page's checksum is wrong", ErrDamaged)
	}
	return buffer, nil
}

func (r *pageReader) read(job *reading, p page, firstBlock int) (err error) {
	r.buffer, err = job.span.load(p, r.buffer)
	if err != nil {
		return err
	}
	r.reading, r.data, r.failed = job, r.buffer, false
	defer func() { r.reading = nil }()
	r.readLifespans()
	for len(r.columns) < len(job.layout.Ports) {
		r.columns = append(r.columns, make([]uint32, pageParticles))
	}
	r.readSteady(channel{column: idLowColumn, width: motionColumn})
	r.readChannel(channel{column: motionColumn, width: motionWidth})
	for _, c := range job.channels {
		r.readChannel(c)
		for part := 0; c.relative && part < c.width; part++ {
			for row, position := range r.columns[motionColumn+part][:len(r.present)] {
				r.columns[c.column+part][row] = addFloats(r.columns[c.column+part][row], position)
			}
		}
	}
	if r.failed || len(r.data) > 0 {
		return fmt.Errorf("%w: a page makes no sense", ErrDamaged)
	}
	job.into.Fill(firstBlock, r.columns, len(r.present))
	return nil
}

// readLifespans finds the live particles: those with keys at the frame or on both sides. One with keys only before
// it is dead, and one with keys only after it is unborn.
func (r *pageReader) readLifespans() {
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

func (r *pageReader) readSteady(c channel) {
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

func (r *pageReader) readChannel(c channel) {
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
func (r *pageReader) readKeys(width int) {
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
