package instance

import (
	"slices"

	"mote/internal/look"
	"mote/internal/sim"
)

// spareLanes may be written past the last record, to fill a vector.
const spareLanes = 3

// Visit implements sim.Visitor.
func (l *looks) Visit(b *sim.Batch) {
	if l.content == nil {
		l.scratch = l.appendRecords(l.scratch[:0], b)
		return
	}
	l.content.Records = l.appendRecords(l.content.Records, b)
}

// appendRecords evaluates the layer, makes each record its instance's, and widens that instance's bounds to hold it.
func (l *looks) appendRecords(records []look.Record, b *sim.Batch) []look.Record {
	if b.N == 0 {
		return records
	}
	first, span := len(records), l.layer.Span()
	records = slices.Grow(records, (b.N+spareLanes)*span)[:first+b.N*span]
	from, slots := l.layer.Read(b), b.Slots()
	if l.write(records, first, from, slots) || span > 1 {
		l.claimRest(records[first:], slots)
	}
	if l.sorter != nil {
		l.sorter.Sift(records)
	}
	return records
}

// writePlainly fills in the records from the first on, and is claimFirsts for them.
func (l *looks) writePlainly(records []look.Record, first int, from *sim.Reading, slots []uint32) (unbounded bool) {
	look.Interleave(records[first:], from, len(slots))
	return claimFirsts(l.claims, records[first:], l.layer.Span(), slots)
}
