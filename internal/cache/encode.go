package cache

import (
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
	index   rowIndex
	writers []tileWriter
	spare   [][]byte // the memory of recycled pages
}

// NewEncoder works on a number of threads, or on one for each core if that is 0.
func NewEncoder(threads int) *Encoder {
	return &Encoder{writers: make([]tileWriter, parallel.Threads(threads))}
}

// Encode keeps the layout's columns, which the frames must have. It fails only if it is cancelled.
func (e *Encoder) Encode(ctx context.Context, exact ExactFrames, layout *sim.Layout) (*Span, error) {
	if err := e.index.build(ctx, exact.Frames, len(e.writers)); err != nil {
		return nil, err
	}
	job := &encoding{ExactFrames: exact, index: &e.index, channels: attributeChannels(layout)}
	for _, particles := range exact.Frames {
		job.lanes = append(job.lanes, lanesOf(particles, layout.Ports))
	}
	pages := (e.index.rows + pageParticles - 1) / pageParticles
	span := &Span{First: exact.First, Tolerance: exact.Tolerance, format: Version, pages: make([]page, pages)}
	for i := 0; i < pages && len(e.spare) > 0; i++ {
		span.pages[i].data, e.spare = e.spare[0], e.spare[1:]
	}
	err := parallel.Each(e.writers, pages, func(w *tileWriter, i int) error {
		span.pages[i] = w.writePage(job, i, span.pages[i].data)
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
	return span, nil
}

// Recycle takes over the memory of spans from Encode that nobody will read again. Fresh memory is slow to get.
func (e *Encoder) Recycle(spans []*Span) {
	e.spare = nil
	for _, span := range spans {
		for _, p := range span.pages {
			e.spare = append(e.spare, p.data)
		}
	}
}

// The smallest forms of list take several times as long to read. A span of up to smallSpan rows is read quickly all the same,
// and always gets them. A larger one gets them while its page takes more than ampleBytes for each particle and frame.
const smallSpan, ampleBytes = 1 << 16, 1.8

// encoding is what the writers of one span's pages share.
type encoding struct {
	ExactFrames
	index    *rowIndex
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

// writePage reuses some memory, if that is large enough.
func (w *tileWriter) writePage(job *encoding, index int, memory []byte) page {
	if w.machine == nil {
		w.machine, w.laterKeys = newMachine(), vm.NewColumns(motionWidth)
	}
	w.encoding, w.uniforms, w.page.data = job, uniformsFor(job.Tolerance, job.FPS), w.page.data[:0]
	defer func() { w.encoding = nil }()
	p, particleFrames := page{from: len(job.Frames)}, 0
	for tile := index * pageTiles; tile < min((index+1)*pageTiles, job.index.tiles()); tile++ {
		w.thrifty = job.index.rows <= smallSpan || float64(len(w.page.data)) > ampleBytes*float64(particleFrames)
		w.writeTile(tile)
		for frame := max(w.from, 1); frame <= w.to; frame++ {
			particleFrames += w.alive(frame)
		}
		p.from, p.to = min(p.from, w.from), max(p.to, w.to)
	}
	p.size, p.checksum = len(w.page.data), crc32.Checksum(w.page.data, castagnoli)
	p.data = append(memory[:0], append(w.page.data, make([]byte, slackBytes)...)...)[:p.size]
	return p
}
