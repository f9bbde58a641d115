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
	pages   []int // those that have the frame
}

// NewReader works on a number of threads, or on one for each core if that is 0.
func NewReader(threads int) *Reader {
	return &Reader{readers: make([]pageReader, parallel.Threads(threads))}
}

// Frame is the particles that were read last, and what a read of the same span can keep of them.
// Nobody else may change them.
type Frame struct {
	sim.Container
	of    view
	frame int
	whole []uint8 // by block: which of its page's tiles it starts with, from 1, if it has all that tile's rows
}

// view is a span and the way in which it is read.
type view struct {
	span   *Span
	fps    float64
	layout *sim.Layout
}

// reading is what the readers of one span's pages share.
type reading struct {
	view
	frame    int // from the span's first
	channels []channel
	into     *Frame
}

// pageReader is one thread's scratch memory.
type pageReader struct {
	buffer  []byte
	tiles   tileReader
	format1 format1Reader
}

// Read gets the particles of a frame that the span holds, sorted by id. Each page fills blocks of its own.
// The rate and the layout are those that the span was encoded with.
func (r *Reader) Read(span *Span, frame int, fps float64, layout *sim.Layout, into *Frame) error {
	job := &reading{view{span, fps, layout}, frame - span.First, attributeChannels(layout), into}
	if into.of == job.view && into.frame == frame {
		return nil
	}
	if into.of != job.view {
		into.whole = resized(into.whole, len(span.pages)*pageTiles)
		clear(into.whole)
	}
	r.pages = r.pages[:0]
	for i, p := range span.pages {
		if p.from <= job.frame && job.frame <= p.to {
			r.pages = append(r.pages, i)
		}
	}
	into.of = view{}
	into.Refill(layout, len(span.pages)*pageTiles)
	err := parallel.Each(r.readers, len(r.pages), func(reader *pageReader, i int) error { return reader.read(job, r.pages[i]) })
	into.Recount()
	if err != nil {
		return err
	}
	if len(r.pages) > 0 && into.Count() != span.Counts[job.frame] {
		return fmt.Errorf("%w: its pages and its index disagree", ErrDamaged)
	}
	into.of, into.frame = job.view, frame
	return nil
}

func (r *pageReader) read(job *reading, page int) (err error) {
	data := job.span.pages[page].data
	if data == nil {
		r.buffer, err = job.span.load(job.span.pages[page], r.buffer)
		if err != nil {
			return err
		}
		data = r.buffer
	}
	if r.tiles.machine == nil {
		r.tiles.machine = newMachine()
	}
	r.tiles.reading, r.format1.reading, r.tiles.uniforms = job, job, uniformsFor(job.span.Tolerance, job.fps)
	defer func() { r.tiles.reading, r.format1.reading = nil, nil }()
	readPage := r.tiles.readPage
	if job.span.format == 1 {
		readPage = r.format1.readPage
	}
	if !readPage(data, page*pageTiles) {
		return fmt.Errorf("%w: a page makes no sense", ErrDamaged)
	}
	return nil
}

func (s *Span) load(p page, buffer []byte) ([]byte, error) {
	buffer = resized(buffer, p.size+slackBytes)[:p.size]
	if n, err := s.source.ReadAt(buffer, s.offset+int64(p.start)); n < p.size {
		return buffer, fmt.Errorf("the cache cannot be read: %w", err)
	}
	if crc32.Checksum(buffer, castagnoli) != p.checksum {
		return buffer, fmt.Errorf("%w: a page's checksum is wrong", ErrDamaged)
	}
	return buffer, nil
}
