package sysfont

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
)

// aligned shows the first font of a file with its tables at multiples of four bytes.
// The parser insists on that, and common fonts such as WenQuanYi do not keep to it.
type aligned struct {
	file      io.ReaderAt
	directory []byte
	tables    []movedTable // in rising order
}

type movedTable struct{ shownAt, storedAt int64 }

func align(file io.ReaderAt) (*aligned, error) {
	const headerSize, entrySize = 12, 16
	header, start := make([]byte, entrySize), int64(0)
	_, err := file.ReadAt(header, 0)
	if err == nil && bytes.HasPrefix(header, []byte("ttcf")) {
		start = int64(binary.BigEndian.Uint32(header[headerSize:]))
		_, err = file.ReadAt(header, start)
	}
	if err != nil {
		return nil, err
	}
	a := &aligned{file: file, directory: make([]byte, headerSize+entrySize*int(binary.BigEndian.Uint16(header[4:])))}
	if _, err := file.ReadAt(a.directory, start); err != nil {
		return nil, err
	}
	next := int64(len(a.directory))
	for entry := range slices.Chunk(a.directory[headerSize:], entrySize) {
		offset, length := entry[8:], entry[12:]
		a.tables = append(a.tables, movedTable{next, int64(binary.BigEndian.Uint32(offset))})
		binary.BigEndian.PutUint32(offset, uint32(next))
		next += (int64(binary.BigEndian.Uint32(length)) + 3) &^ 3
	}
	return a, nil
}

// ReadAt reads within the directory or within one table.
func (a *aligned) ReadAt(to []byte, offset int64) (int, error) {
	for _, table := range slices.Backward(a.tables) {
		if offset >= table.shownAt {
			return a.file.ReadAt(to, offset-table.shownAt+table.storedAt)
		}
	}
	return bytes.NewReader(a.directory).ReadAt(to, offset)
}
