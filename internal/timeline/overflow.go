package timeline

import (
	"cmp"
	"io"
	"os"
	"path/filepath"

	"mote/internal/cache"
)

// overflow is the files that hold the pages which memory has no room for.
type overflow struct {
	folder string // "" for the user's cache folder
	open   *segment
}

// segment is a file that is only appended to, and goes when nothing in it is wanted.
type segment struct {
	file    *os.File
	size    int64
	holders int
}

const segmentSize = 64 << 20

func (o *overflow) newSegment() (*segment, error) {
	// The temporary folder is often in memory, so it comes last.
	if base, err := os.UserCacheDir(); o.folder == "" && err == nil && os.MkdirAll(filepath.Join(base, "mote"), 0o700) == nil {
		o.folder = filepath.Join(base, "mote")
	}
	file, err := os.CreateTemp(cmp.Or(o.folder, os.TempDir()), "mote-pages-*")
	if err != nil {
		return nil, err
	}
	// Where an open file can lose its name, not even a crash leaves it behind.
	_ = os.Remove(file.Name())
	return &segment{file: file}, nil
}

// write returns the spans as they are read from a segment, which must be released.
func (o *overflow) write(spans []*cache.Span) (moved []*cache.Span, in *segment, err error) {
	if o.open == nil || o.open.size >= segmentSize {
		o.open, err = o.newSegment()
		if err != nil {
			return nil, nil, err
		}
	}
	in = o.open
	in.holders++
	for _, span := range spans {
		size, err := span.WriteTo(io.NewOffsetWriter(in.file, in.size))
		if err != nil {
			o.release(in)
			return nil, nil, err
		}
		moved, in.size = append(moved, span.At(in.file, in.size)), in.size+size
	}
	return moved, in, nil
}

func (o *overflow) release(s *segment) {
	s.holders--
	if s.holders > 0 {
		return
	}
	if o.open == s {
		o.open = nil
	}
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
