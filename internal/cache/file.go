package cache

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"sort"

	"mote/internal/sim"
)

// Version is the newest format that this build reads, and the one that it writes.
const Version = 2

const (
	magic       = "MOTECACH"
	headerSize  = len(magic) + 4
	trailerSize = 8 + 4 + len(magic)
	// A file up to this size is checked whole when it is opened. A larger one's pages are checked as they are read.
	checkedWhole = 256 << 20
)

// System is one system's part of a file.
type System struct {
	Name        string
	Fingerprint [32]byte
	Layout      *sim.Layout
	Spans       []*Span // in order, each starting on the frame where the one before ends
}

// SpanAt returns the one of some consecutive spans that holds a frame, or nil.
func SpanAt(spans []*Span, frame int) *Span {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].First > frame }) - 1
	if i < 0 || frame > spans[i].Last() {
		return nil
	}
	return spans[i]
}

// FileWriter writes a .motecache from start to end, and holds no page back.
type FileWriter struct {
	out     io.Writer
	written int64
	systems []System
}

// NewFileWriter starts a file for some systems, which have no spans yet.
func NewFileWriter(out io.Writer, systems []System) (*FileWriter, error) {
	_, err := out.Write(binary.LittleEndian.AppendUint32([]byte(magic), Version))
	return &FileWriter{out, int64(headerSize), slices.Clone(systems)}, err
}

// Add writes a system's next span.
func (w *FileWriter) Add(system int, span *Span) error {
	size, err := span.WriteTo(w.out)
	w.written, w.systems[system].Spans = w.written+size, append(w.systems[system].Spans, span.At(nil, w.written))
	return err
}

// Finish writes the index, without which the file is refused.
func (w *FileWriter) Finish() error {
	var index wordWriter
	index.number(len(w.systems))
	for _, system := range w.systems {
		index.text(system.Name)
		index.data = append(index.data, system.Fingerprint[:]...)
		stored := slices.DeleteFunc(slices.Clone(system.Layout.Attributes), func(a sim.Attribute) bool { return a.Shared })
		index.number(len(stored))
		for _, a := range stored {
			index.text(a.Name)
			index.number(int(a.Kind))
		}
		index.number(len(system.Spans))
		for _, span := range system.Spans {
			index.span(span)
		}
	}
	_, err := w.out.Write(endingOf(index.data))
	return err
}

// indexChecksum starts from the format, less one, so that a damaged header cannot pass for another format's.
func indexChecksum(index []byte, format uint32) uint32 {
	return crc32.Update(format-1, castagnoli, index)
}

// endingOf returns the compressed index and the trailer. A small effect's index would otherwise be much of its file.
func endingOf(index []byte) []byte {
	var packed bytes.Buffer
	// None of this can fail: the level is valid, and the bytes go to memory.
	deflater, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = deflater.Write(index)
	_ = deflater.Close()
	ending := binary.LittleEndian.AppendUint64(packed.Bytes(), uint64(packed.Len()))
	return append(binary.LittleEndian.AppendUint32(ending, indexChecksum(packed.Bytes(), Version)), magic...)
}

// inflate refuses an index that is far larger than any real one of its compressed size.
func inflate(packed []byte) ([]byte, error) {
	most := 16<<20 + 64*int64(len(packed))
	index, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), most))
	if err != nil || int64(len(index)) == most {
		return nil, errSenselessIndex
	}
	return index, nil
}

var errSenselessIndex = fmt.Errorf("%w: its index makes no sense", ErrDamaged)

func (w *wordWriter) text(text string) {
	w.number(len(text))
	w.data = append(w.data, text...)
}

func (w *wordWriter) span(s *Span) {
	w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(s.Tolerance))
	for _, n := range slices.Concat([]int{int(s.offset), s.First, len(s.Counts)}, s.Counts, []int{len(s.pages)}) {
		w.number(n)
	}
	for _, p := range s.pages {
		for _, n := range []int{p.size, int(p.checksum), p.from, p.to} {
			w.number(n)
		}
	}
}

// ReadFile reads a file's index. The spans go on reading from the source. Their layouts have only the attributes
// that are stored for each particle.
func ReadFile(source io.ReaderAt, size int64) ([]System, error) {
	data, format, err := readIndex(source, size)
	pagesEnd := size - int64(trailerSize+len(data))
	if err == nil && format > 1 {
		data, err = inflate(data)
	}
	if err != nil {
		return nil, err
	}
	index := wordReader{data: data}
	var systems []System
	for left := index.number(len(data)); left > 0 && !index.failed; left-- {
		systems = append(systems, index.system(source, pagesEnd, format))
	}
	if index.failed || len(index.data) > 0 {
		return nil, errSenselessIndex
	}
	if size <= checkedWhole {
		err = checkPages(systems)
	}
	return systems, err
}

func readIndex(source io.ReaderAt, size int64) (index []byte, format int, err error) {
	read := func(offset int64, length int) ([]byte, error) {
		data := make([]byte, length)
		if n, err := source.ReadAt(data, offset); n < length {
			return nil, fmt.Errorf("the cache cannot be read: %w", err)
		}
		return data, nil
	}
	header, err := read(0, int(min(size, int64(headerSize))))
	if err != nil {
		return nil, 0, err
	}
	if known := min(len(header), len(magic)); size == 0 || string(header[:known]) != magic[:known] {
		return nil, 0, errors.New("this is not a Mote cache")
	}
	cut := fmt.Errorf("%w: it is cut short", ErrDamaged)
	if size < int64(headerSize+trailerSize) {
		return nil, 0, cut
	}
	version := binary.LittleEndian.Uint32(header[len(magic):])
	if version > Version {
		return nil, 0, fmt.Errorf("the cache's format %d is newer than this Mote, which reads up to format %d; update Mote",
			version, Version)
	} else if version == 0 {
		return nil, 0, fmt.Errorf("%w: it has no format", ErrDamaged)
	}
	trailer, err := read(size-int64(trailerSize), trailerSize)
	if err != nil {
		return nil, 0, err
	}
	length := binary.LittleEndian.Uint64(trailer)
	if string(trailer[trailerSize-len(magic):]) != magic || length > uint64(size)-uint64(headerSize+trailerSize) {
		return nil, 0, cut
	}
	index, err = read(size-int64(trailerSize)-int64(length), int(length))
	if err == nil && indexChecksum(index, version) != binary.LittleEndian.Uint32(trailer[8:]) {
		err = fmt.Errorf("%w: its index's checksum is wrong", ErrDamaged)
	}
	return index, int(version), err
}

func (r *wordReader) text() string { return string(r.take(r.number(len(r.data)))) }

// system reads one whose pages all lie before the end.
func (r *wordReader) system(source io.ReaderAt, end int64, format int) System {
	const mostAttributes = 1 << 12
	system := System{Name: r.text()}
	copy(system.Fingerprint[:], r.take(len(system.Fingerprint)))
	var attributes []sim.Attribute
	for left := r.number(mostAttributes); left > 0; left-- {
		attributes = append(attributes, sim.Attribute{Name: r.text(), Kind: sim.Kind(r.number(int(sim.Color)))})
	}
	system.Layout = sim.NewLayout(attributes)
	for left := r.number(len(r.data)); left > 0 && !r.failed; left-- {
		span := r.spanEntry(source, end)
		span.format = format
		r.failed = r.failed || len(system.Spans) > 0 && span.First != system.Spans[len(system.Spans)-1].Last()
		system.Spans = append(system.Spans, span)
	}
	return system
}

func (r *wordReader) spanEntry(source io.ReaderAt, end int64) *Span {
	s := &Span{source: source}
	if bits := r.take(8); bits != nil {
		s.Tolerance = math.Float64frombits(binary.LittleEndian.Uint64(bits))
	}
	s.offset, s.First = int64(r.number(int(end))), r.number(math.MaxInt32)
	particles := 0
	for left := r.number(LongestSpan + 1); left > 0; left-- {
		s.Counts = append(s.Counts, r.number(math.MaxInt32))
		particles += s.Counts[len(s.Counts)-1]
	}
	r.failed = r.failed || len(s.Counts) == 0 || !(s.Tolerance > 0) || math.IsInf(s.Tolerance, 0)
	for left := r.number((particles + pageParticles - 1) / pageParticles); left > 0 && !r.failed; left-- {
		start := s.Size()
		s.pages = append(s.pages, page{
			start: int(start), size: r.number(int(end - s.offset - start)), checksum: uint32(r.number(math.MaxUint32)),
			from: r.number(LongestSpan), to: r.number(LongestSpan),
		})
	}
	return s
}

func checkPages(systems []System) (err error) {
	var buffer []byte
	for _, system := range systems {
		for _, span := range system.Spans {
			for _, p := range span.pages {
				buffer, err = span.load(p, buffer)
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}
