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
	b, count := x.b, len(r.Table.Words)/r.Width
	found := make([]Float, r.Width)
	if count <= fewRows {
		var reached Mask
		for i, word := range r.Table.Words {
			cell, column := b.Param(key+"#"+strconv.Itoa(i), float64(word)), i%r.Width
			if column == 0 {
				reached = cell.LessEq(x).Or(b.Bool(i == 0))
			}
			if i < r.Width {
				found[column] = cell
			}
			found[column] = reached.Select(cell, found[column])
		}
		return found
	}
	start, end := b.Int(0), b.IntParam(key+"#end", uint32(len(r.Table.Words)))
	for stride := 1 << (bits.Len(uint(count-1)) - 1); stride > 0; stride /= 2 {
		next := start.AddConst(uint32(stride * r.Width))
		start = next.Less(end).And(b.Gather(r.Table, next).LessEq(x)).SelectInt(next, start)
	}
	for column := range found {
		found[column] = b.Gather(r.Table, start.AddConst(uint32(column)))
	}
	return found
}
