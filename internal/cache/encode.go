package cache

import (
	"bytes"
	"context"
	"hash/crc32"
	"slices"

	"mote/internal/parallel"
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// ExactFrames is one system's exact particles on consecutive frames.
type ExactFrames struct {
	First     int
	Frames    []*sim.Container // at most LongestSpan + 1
	FPS       float64
	Tolerance float64 // metres
}

// Encoder turns exact frames into spans, and keeps its scratch memory. One goroutine at a time may use it.
type Encoder struct {
	index   trackIndex
	writers []pageWriter
}

// NewEncoder works on a number of threads, or on one for each core if that is 0.
func NewEncoder(threads int) *Encoder {
	return &Encoder{writers: make([]pageWriter, parallel.Threads(threads))}
}

// Encode keeps the layout's columns, which the frames must have. It fails only if it is cancelled.
func (e *Encoder) Encode(ctx context.Context, exact ExactFrames, layout *sim.Layout) (*Span, error) {
	if err := e.index.build(ctx, exact); err != nil {
		return nil, err
	}
	job := &encoding{ExactFrames: exact, index: &e.index, channels: attributeChannels(layout)}
	for _, particles := range exact.Frames {
		job.lanes = append(job.lanes, lanesOf(particles, layout.Ports))
	}
	rankings := slices.Collect(slices.Chunk(e.index.ranking, pageParticles))
	span := &Span{First: exact.First, Tolerance: exact.Tolerance, pages: make([]page, len(rankings))}
	written := make([][]byte, len(rankings))
	err := parallel.Each(e.writers, len(rankings), func(w *pageWriter, i int) error {
		span.pages[i] = w.write(job, rankings[i])
		written[i] = slices.Clone(w.data)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(span.pages); i++ {
		span.pages[i].start = span.pages[i-1].start + span.pages[i-1].size
	}
	for _, frame := range exact.Frames {
		span.Counts = append(span.Counts, frame.Count())
	}
	span.source = bytes.NewReader(slices.Concat(written...))
	return span, nil
}

// encoding is what the writers of one span's pages share.
type encoding struct {
	ExactFrames
	index    *trackIndex
	channels []channel
	lanes    [][][]*vm.Lanes // by frame, block and column
}

func lanesOf(particles *sim.Container, ports []string) [][]*vm.Lanes {
	lanes := make([][]*vm.Lanes, particles.Blocks())
	for b := range lanes {
		columns, _ := particles.Block(b)
		lanes[b] = columns
		if !slices.Equal(ports, particles.Layout.Ports) {
			lanes[b] = make([]*vm.Lanes, len(ports))
			for i, port := range ports {
				column, _ := particles.Layout.Column(port)
				lanes[b][i] = columns[column]
			}
		}
	}
	return lanes
}

// pageWriter is one thread's scratch memory.
type pageWriter struct {
	wordWriter
	*encoding
	tracks []track
	list   []uint32

	samples []uint32
	keys    keyLists
}

// keyLists is a channel's keys, as a page stores them.
type keyLists struct {
	inner  []uint32              // for each particle, how many lie between its first and last
	gaps   []uint32              // from the key before each of those
	firsts [motionWidth][]uint32 // by component
	later  [motionWidth][]uint32 // by component: the difference from what the key before predicts
}

func (k *keyLists) reset() {
	k.inner, k.gaps = k.inner[:0], k.gaps[:0]
	for c := range motionWidth {
		k.firsts[c], k.later[c] = k.firsts[c][:0], k.later[c][:0]
	}
}

func (w *pageWriter) write(job *encoding, ranking []ranked) page {
	w.encoding, w.data, w.tracks = job, w.data[:0], w.tracks[:0]
	defer func() { w.encoding = nil }()
	p := page{from: len(job.Frames)}
	for _, r := range ranking {
		t := job.index.tracks[r.track]
		w.tracks, p.from, p.to = append(w.tracks, t), min(p.from, int(t.first)), max(p.to, int(t.last))
	}
	w.number(len(w.tracks))
	w.each(func(t *track) uint32 { return uint32(t.first) })
	w.each(func(t *track) uint32 { return uint32(t.last) })
	w.each(func(*track) uint32 { return 0 }) // the format's unused list
	w.writeSteady(channel{column: idLowColumn, width: motionColumn})
	if !w.writeCurved() {
		w.writeLinear(channel{column: motionColumn, width: motionWidth, whole: true})
	}
	for _, c := range job.channels {
		if !c.relative && w.steady(c) {
			w.number(steadyChannel)
			w.writeSteady(c)
		} else {
			w.writeLinear(c)
		}
	}
	p.size, p.checksum = len(w.data), crc32.Checksum(w.data, castagnoli)
	return p
}

func (w *pageWriter) each(word func(t *track) uint32) {
	w.list = resized(w.list, len(w.tracks))
	for i := range w.tracks {
		w.list[i] = word(&w.tracks[i])
	}
	w.words(w.list)
}

func (w *pageWriter) writeSteady(c channel) {
	for part := range c.width {
		w.each(func(t *track) uint32 {
			slot := uint32(w.index.slots[t.slots])
			return w.lanes[t.first][slot/sim.BlockSize][c.column+part][slot%sim.BlockSize]
		})
	}
}

// gather shows each track's words of a channel, frame by frame, until visit returns false. It fetches them for many
// tracks at once, a frame at a time, since neighbours in id are mostly neighbours in memory.
func (w *pageWriter) gather(c channel, visit func(t *track, samples []uint32) bool) bool {
	const together = 128
	stride := len(w.Frames) * c.width
	w.samples = resized(w.samples, together*stride)
	for tracks := range slices.Chunk(w.tracks, together) {
		for frame := range int32(len(w.Frames)) {
			blocks := w.lanes[frame]
			for i := range tracks {
				if t := &tracks[i]; t.first <= frame && frame <= t.last {
					slot := uint32(w.index.slots[t.slots+frame-t.first])
					into := w.samples[i*stride+int(frame)*c.width:][:c.width]
					for part, lanes := range blocks[slot/sim.BlockSize][c.column:][:len(into)] {
						into[part] = lanes[slot%sim.BlockSize]
						if c.relative {
							position := blocks[slot/sim.BlockSize][motionColumn+part][slot%sim.BlockSize]
							into[part] = addFloats(into[part], position^signBit)
						}
					}
				}
			}
		}
		for i := range tracks {
			if t := &tracks[i]; !visit(t, w.samples[i*stride:][int(t.first)*c.width:int(t.last+1)*c.width]) {
				return false
			}
		}
	}
	return true
}

func (w *pageWriter) steady(c channel) bool {
	return w.gather(c, func(_ *track, samples []uint32) bool {
		return slices.Equal(samples[c.width:], samples[:len(samples)-c.width])
	})
}

func (w *pageWriter) writeKeys(kind, width int) {
	w.number(kind)
	w.words(w.keys.inner)
	w.words(w.keys.gaps)
	for c := range width {
		w.words(w.keys.firsts[c])
		w.words(w.keys.later[c])
	}
}
