package kernel

import (
	"math/bits"
	"strconv"
)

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
