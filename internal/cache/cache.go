// Package cache is the adaptive point cache: a small, lossy record of a simulation from which any frame is
// read at once. It knows nothing of the times between frames. docs/cache.md describes its bounds and its file.
//
// A Span holds one system over a few frames, and needs nothing outside itself. Its particles are sorted by id
// and cut into tiles, each the size of a block, which kernels write and read a column at a time. Each particle has keys
// on its first and last frames, and wherever else interpolation would miss by more than the tolerance. A few tiles make a
// page, and pages are written and read in parallel. A drag through neighbouring frames keeps the tiles unpacked.
package cache

import (
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"mote/internal/sim"
)

// LongestSpan is the most frames from a span's first to its last.
const LongestSpan = 64

const (
	tileRows      = sim.BlockSize
	pageTiles     = 8
	pageParticles = pageTiles * tileRows
)

// Span is one system's particles over consecutive frames. Frames count from the start of the simulation.
type Span struct {
	First     int
	Counts    []int // of live particles, by frame
	Tolerance float64

	format int
	pages  []page
	source io.ReaderAt // nil if the pages hold their data
	offset int64       // of the first page in the source
}

// page says where some particles' keys are. Pages follow each other without gaps.
type page struct {
	start, size int
	checksum    uint32
	from, to    int    // the frames on which it has any particle, from the span's first
	data        []byte // nil if it is in the span's source
}

// Last is the span's last frame, which is also the next span's first.
func (s *Span) Last() int { return s.First + len(s.Counts) - 1 }

// Size is the bytes of its pages.
func (s *Span) Size() int64 {
	if len(s.pages) == 0 {
		return 0
	}
	last := s.pages[len(s.pages)-1]
	return int64(last.start + last.size)
}

// WriteTo copies the pages out.
func (s *Span) WriteTo(w io.Writer) (written int64, err error) {
	if s.source != nil {
		return io.Copy(w, io.NewSectionReader(s.source, s.offset, s.Size()))
	}
	for _, p := range s.pages {
		n, err := w.Write(p.data)
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// At returns the span as read from a copy that WriteTo made.
func (s *Span) At(source io.ReaderAt, offset int64) *Span {
	moved := *s
	moved.source, moved.offset = source, offset
	moved.pages = slices.Clone(s.pages)
	for i := range moved.pages {
		moved.pages[i].data = nil
	}
	return &moved
}

// ErrDamaged is the cause of every error that is due to a cache's content.
var ErrDamaged = errors.New("the cache is damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Layout returns the attributes that a cache keeps: all but those which only the step reads.
func Layout(attributes []sim.Attribute) *sim.Layout {
	return sim.NewLayout(slices.DeleteFunc(slices.Clone(attributes), func(a sim.Attribute) bool { return a.Hidden }))
}

// The columns that every layout starts with.
const (
	idLowColumn = iota
	idHighColumn
	birthStepColumn
	birthPhaseColumn
	motionColumn
	motionWidth     = 6
	attributeColumn = motionColumn + motionWidth
)

// channel is a run of columns that share their keys.
type channel struct {
	column, width int
	whole         bool
	relative      bool // it is stored as an offset from the position, which keeps that offset precise
}

func attributeChannels(layout *sim.Layout) (channels []channel) {
	column := attributeColumn
	for _, a := range layout.Attributes {
		if !a.Shared {
			whole, nearby := a.Kind == sim.Int || a.Kind == sim.Byte, a.Name == sim.LastPosition && a.Kind == sim.Float3
			channels = append(channels, channel{column, len(a.Ports()), whole, nearby})
			column += len(a.Ports())
		}
	}
	return channels
}

// resized returns a slice of a length, whose content is left over from earlier use.
func resized[T any](slice []T, length int) []T { return slices.Grow(slice[:0], length)[:length] }
