package particles

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/timeline"
)

// sortKey names a column of the particle table. The zero value is the id, rising.
type sortKey struct {
	attribute string
	part      int
	falling   bool
}

// sortedSample is a sample with its rows in an order. It is never changed.
type sortedSample struct {
	*timeline.Sample
	by   sortKey
	Rows []int32
}

// sortSample breaks ties by id, so that rows keep their places from frame to frame.
func sortSample(sample *timeline.Sample, by sortKey) *sortedSample {
	type entry struct {
		id   uint64
		rank uint32
		row  int32
	}
	entries := make([]entry, len(sample.IDs))
	for row, id := range sample.IDs {
		entries[row] = entry{id: id, row: int32(row)}
	}
	for _, column := range sample.Columns {
		if column.Name == by.attribute && by.part < len(column.Parts) {
			for row, word := range column.Parts[by.part] {
				entries[row].rank = rankOf(word, column.Whole)
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Compare(a.id, b.id)
	})
	rows := make([]int32, len(entries))
	for i, entry := range entries {
		rows[i] = entry.row
	}
	if by.falling {
		slices.Reverse(rows)
	}
	return &sortedSample{sample, by, rows}
}

// rankOf maps an integer's or a float's bits to a number that sorts as it does.
func rankOf(word uint32, whole bool) uint32 {
	const sign = 1 << 31
	if !whole && word > sign {
		return math.MaxUint32 - word
	} else if !whole {
		return word | sign
	}
	return word ^ sign
}
