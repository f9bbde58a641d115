package cache

import (
	"fmt"
	"hash/crc32"
	"math"

	"mote/internal/sim"
)

// Reader reads spans, and keeps its scratch memory. One goroutine at a time may use it.
type Reader struct {
	readers []pageReader
	pages   []page
}

// NewReader works on a number of threads, or on one for each core if that is 0.
func NewReader(threads int) *Reader {
	return &Reader{readers: make([]pageReader, threadCount(threads))}
}

// Instant is a time in a simulation: a frame, and a phase from 0 up to 1 of the step that leaves it.
type Instant struct {
	Frame int
	Phase float64
	FPS   float64
}

// Clock is that of a state at the instant.
func (at Instant) Clock() sim.Clock {
	if at.Phase > 0 {
		return sim.Clock{Step: at.Frame, End: at.Phase, FPS: at.FPS}
	}
	return sim.Clock{Step: at.Frame - 1, End: 1, FPS: at.FPS}
}

// Holds reports whether an instant lies within the span.
func (s *Span) Holds(at Instant) bool {
	return s.First <= at.Frame && (at.Frame < s.Last() || at.Frame == s.Last() && at.Phase == 0)
}

// Read puts the particles of an instant that the span holds into a container, sorted by id. It keeps the container's
// memory, and each page fills blocks of its own there. The layout is the one that the span was encoded with.
func (r *Reader) Read(span *Span, at Instant, layout *sim.Layout, into *sim.Container) error {
	job := &reading{Instant: at, span: span, frame: at.Frame - span.First, layout: layout, channels: attributeChannels(layout), into: into}
	r.pages = r.pages[:0]
	for _, p := range span.pages {
		if p.from <= job.frame+int(math.Ceil(at.Phase)) && job.frame <= p.to {
			r.pages = append(r.pages, p)
		}
	}
	into.Refill(layout, len(r.pages)*pageBlocks)
	defer into.Recount()
	return inParallel(r.readers, len(r.pages), func(reader *pageReader, i int) error {
		return reader.read(job, r.pages[i], i*pageBlocks)
	})
}

// reading is what the readers of one span's pages share.
type reading struct {
	Instant
	span     *Span
	frame    int // from the span's first
	layout   *sim.Layout
	channels []channel
	into     *sim.Container
}

// pageReader is one thread's scratch memory.
type pageReader struct {
	wordReader
	*reading
	buffer []byte

	firsts, lasts, deaths []uint32 // by particle
	present               []int32  // the particles that have keys for the instant
	list                  []uint32
	keys                  keyLists
	columns               [][]uint32 // of those present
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
	if r.buffer, err = job.span.load(p, r.buffer); err != nil {
		return err
	}
	r.reading, r.data, r.failed = job, r.buffer, false
	defer func() { r.reading = nil }()
	r.readStays()
	for len(r.columns) < len(job.layout.Ports) {
		r.columns = append(r.columns, make([]uint32, pageParticles))
	}
	r.readSteady(channel{column: idLowColumn, width: motionColumn})
	r.readChannel(channel{column: motionColumn, width: motionWidth})
	for _, c := range job.channels {
		r.readChannel(c)
		for part := 0; c.nearby && part < c.width; part++ {
			for row, position := range r.columns[motionColumn+part][:len(r.present)] {
				r.columns[c.column+part][row] = addFloats(r.columns[c.column+part][row], position)
			}
		}
	}
	if r.failed || len(r.data) > 0 {
		return fmt.Errorf("%w: a page makes no sense", ErrDamaged)
	}
	count := len(r.present)
	if job.Phase > 0 {
		count = r.keepLiving()
	}
	job.into.Fill(firstBlock, r.columns, count)
	return nil
}

// readStays finds who is there. A particle with keys at the frame or on both sides is; one with keys only before it
// is dead, and one with keys only after it is unborn. Between frames, those that die or are born meanwhile may be.
func (r *pageReader) readStays() {
	n := r.number(pageParticles)
	r.firsts, r.lasts, r.deaths = r.words(r.firsts, n), r.words(r.lasts, n), r.words(r.deaths, n)
	frame, latestFirst := uint32(r.frame), uint32(r.frame)+uint32(math.Ceil(r.Phase))
	r.present = r.present[:0]
	for i, first := range r.firsts {
		last := r.lasts[i]
		if r.failed = r.failed || first > last || last >= uint32(len(r.span.Counts)); first <= latestFirst && frame <= last {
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
	switch r.failed = r.failed || kind == curvedChannel && c.width != motionWidth; {
	case r.failed:
	case kind == curvedChannel:
		r.followCurves()
	default:
		r.followLines(c, kind)
	}
}

// readKeys also checks that every particle's keys lie in order within its stay.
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

// keepLiving drops those present that are not alive at the phase, by the step's own rules, and counts the rest.
func (r *pageReader) keepLiving() (count int) {
	const slack = 1e-6
	phase, frame := float32(r.Phase), uint32(r.frame)
	lifetimeColumn, stored := r.layout.Column(sim.Lifetime)
	lifetime, mortal := r.layout.Shared(sim.Lifetime)
	for row, i := range r.present {
		birth := math.Float32frombits(r.columns[birthPhaseColumn][row])
		if stored {
			lifetime = r.columns[lifetimeColumn][row]
		}
		alive := r.firsts[i] <= frame || birth <= phase+slack
		switch {
		case r.lasts[i] != frame:
		case r.deaths[i] != 0:
			alive = phase < math.Float32frombits(r.deaths[i])
		case stored || mortal:
			age := float32(int32(r.Frame)-int32(r.columns[birthStepColumn][row])) + (phase - birth)
			alive = age < sim.DueAt(math.Float32frombits(lifetime)*float32(r.FPS))
		}
		if alive {
			for _, column := range r.columns[:len(r.layout.Ports)] {
				column[count] = column[row]
			}
			count++
		}
	}
	return count
}
