package kernel

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"strconv"
	"sync"
)

// Table is constant data for Gather. It has at least one word.
type Table struct {
	Words []float32

	once   sync.Once
	digest [sha256.Size]byte
}

// At returns a word's bits. An index past either end gives the last word.
func (t *Table) At(index uint32) uint32 {
	return bitsOf(t.Words[min(index, uint32(len(t.Words)-1))])
}

// Digest identifies the table's content. It is worked out once, since a mesh's tables are large.
func (t *Table) Digest() []byte {
	t.once.Do(func() {
		data := make([]byte, 0, 4*len(t.Words))
		for _, word := range t.Words {
			data = binary.LittleEndian.AppendUint32(data, bitsOf(word))
		}
		t.digest = sha256.Sum256(data)
	})
	return t.digest[:]
}

// Rows is a table of equal rows, sorted by their first column.
type Rows struct {
	Width int
	Table *Table
}

// Up to this many rows, a chain of selects is faster than gathering.
const fewRows = 8

// Find returns the last row whose first column is at most x, or else the first row.
// The key names the table's numbers as parameters.
func (r Rows) Find(key string, x Float) []Float {
	return r.Last(x.b, key, func(cell func(column int) Float) Mask { return cell(0).LessEq(x) })
}

// Last returns the last row that has been reached, or else the first. Those that have been must come before the others.
func (r Rows) Last(b *Builder, key string, reached func(cell func(column int) Float) Mask) []Float {
	count, found := len(r.Table.Words)/r.Width, make([]Float, r.Width)
	if count <= fewRows {
		row := make([]Float, r.Width)
		for first := 0; first < len(r.Table.Words); first += r.Width {
			for column := range row {
				row[column] = b.Param(key+"#"+strconv.Itoa(first+column), float64(r.Table.Words[first+column]))
			}
			if first == 0 {
				copy(found, row)
				continue
			}
			taken := reached(func(column int) Float { return row[column] })
			for column, cell := range row {
				found[column] = taken.Select(cell, found[column])
			}
		}
		return found
	}
	start, end := b.Int(0), b.IntParam(key+"#end", uint32(len(r.Table.Words)))
	for stride := 1 << (bits.Len(uint(count-1)) - 1); stride > 0; stride /= 2 {
		next := start.AddConst(uint32(stride * r.Width))
		taken := reached(func(column int) Float { return b.Gather(r.Table, next.AddConst(uint32(column))) })
		start = next.Less(end).And(taken).SelectInt(next, start)
	}
	for column := range found {
		found[column] = b.Gather(r.Table, start.AddConst(uint32(column)))
	}
	return found
}
