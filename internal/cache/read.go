package cache

import (
	"fmt"
	"hash/crc32"

	"mote/internal/parallel"
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// Reader reads spans, and keeps its scratch memory. One goroutine at a time may use it.
type Reader struct {
	readers  []pageReader
	pages    []int // those that have the frame
	mostKept int64 // bytes for each Frame
}

// NewReader works on a number of threads, or on one for each core if that is 0.
func NewReader(threads int) *Reader {
	return &Reader{readers: make([]pageReader, parallel.Threads(threads)), mostKept: mostKeptBytes}
}

// Frame is the particles that were read last, and what a read of the same span can keep of them.
// Nobody else may change them.
type Frame struct {
	sim.Container
	of    view
	frame int
	near  bool    // it was within dragFrames of the one before
	whole []uint8 // by block: which of its page's tiles it starts with, from 1, if it has all that tile's rows
	kept  keptTiles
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
	mostKept int64 // bytes of unpacked tiles
}

// pageReader is one thread's scratch memory.
type pageReader struct {
	buffer   []byte
	unpacker unpacker
	passing  tile // the one being read, if it is not kept
	leaper   leaper
	tiles    tileReader
	format1  format1Reader
}

// Read gets the particles of a frame that the span holds, sorted by id. Each page fills blocks of its own.
// The rate and the layout are those that the span was encoded with.
func (r *Reader) Read(span *Span, frame int, fps float64, layout *sim.Layout, into *Frame) error {
	job := &reading{view: view{span, fps, layout}, frame: frame - span.First, channels: attributeChannels(layout), into: into}
	if into.of == job.view && into.frame == frame {
		return nil
	}
	near := into.of.span != nil && max(frame-into.frame, into.frame-frame) <= dragFrames
	if near && into.near {
		job.mostKept = r.mostKept
	}
	into.near = near
	if into.of != job.view {
		into.whole = resized(into.whole, len(span.pages)*pageTiles)
		clear(into.whole)
		into.kept.reset(len(span.pages))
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
	if r.tiles.machine == nil {
		r.tiles.machine = newMachine()
		r.unpacker.machine, r.tiles.spareKeys = r.tiles.machine, vm.NewColumns(2*(1+motionWidth))
	}
	r.tiles.reading, r.format1.reading, r.tiles.uniforms = job, job, uniformsFor(job.span.Tolerance, job.fps)
	defer func() { r.tiles.reading, r.format1.reading, r.unpacker.coming = nil, nil, nil }()
	r.tiles.beginPage(page)
	defer r.tiles.endPage()
	if kept := &job.into.kept.pages[page]; kept.count > 0 {
		for i := range kept.count {
			r.tiles.readTile(&kept.tiles[i], &kept.tiles[min(i+1, kept.count-1)], i)
		}
		return nil
	}
	data := job.span.pages[page].data
	if data == nil {
		r.buffer, err = job.span.load(job.span.pages[page], r.buffer)
		if err != nil {
			return err
		}
		data = r.buffer
	}
	if job.span.format == 1 && r.format1.readPage(data, page*pageTiles) || job.span.format > 1 && r.readTiles(job, page, data) {
		return nil
	}
	return fmt.Errorf("%w: a page makes no sense", ErrDamaged)
}

// readTiles reports whether a page makes sense. It unpacks only the tiles that have the frame, unless it keeps them all.
func (r *pageReader) readTiles(job *reading, page int, data []byte) bool {
	var kept []tile
	if job.mostKept > 0 {
		kept = job.into.kept.open(page, job.mostKept)
	}
	rest, count := wordReader{data: data}, 0
	for ; count < pageTiles && len(rest.data) > 0; count++ {
		t := &r.passing
		if kept != nil {
			t = &kept[count]
		}
		t.rows, t.from, t.to = rest.number(tileRows), rest.number(LongestSpan), rest.number(len(job.span.Counts)-1)
		r.unpacker.coming = r.tiles.nextBlock()
		lists := rest.take(rest.number(len(rest.data)))
		if rest.failed || t.rows == 0 || (kept != nil || t.has(job.frame)) && !r.unpacker.unpackTile(t, lists, job.channels) {
			return false
		}
		if kept == nil && t.has(job.frame) {
			r.leaper.leap(&t.channels[0], t.rows, job.frame, r.tiles.machine, r.tiles.spareKeys)
		}
		r.tiles.readTile(t, t, count)
	}
	if kept != nil {
		job.into.kept.close(page, count)
	}
	return len(rest.data) == 0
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
