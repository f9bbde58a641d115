package timeline

import (
	"fmt"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/look"
	"mote/internal/sysmem"
)

// CheckTable refuses a type's Table if it would not fit in memory.
func (s Snapshot) CheckTable(typeIndex int) error {
	const idAndSortingBytes = 32
	each := idAndSortingBytes
	for _, column := range s.Effect.Reports[typeIndex].Columns {
		each += 4 * len(column.Ports)
	}
	return checkRoom(s.Effect, typeIndex, "list", int64(each)*int64(s.Count(typeIndex)))
}

// checkRecords refuses to draw more records than fit in memory, given that there is room for some already.
func checkRecords(e *compile.Effect, count func(typeIndex int) int, held int) error {
	// The renderer sorts them into a copy, and a software driver keeps another.
	const bytesEach = 3*4*look.RecordWords + 32
	records, largest := 0, 0
	for _, layer := range e.Look.Layers {
		if records == 0 || count(layer.Type) > count(largest) {
			largest = layer.Type
		}
		records += count(layer.Type)
	}
	if records <= held {
		return nil
	}
	return checkRoom(e, largest, "draw", bytesEach*int64(records))
}

// CheckRecords refuses to Draw into a frame if that would not fit in memory.
func (s Snapshot) CheckRecords(frame *Frame) error {
	return checkRecords(s.Effect, s.Count, cap(frame.Records))
}

// checkEncoding refuses to encode a pending span if that would not fit in memory.
func (p *pendingSpan) checkEncoding(e *compile.Effect) error {
	last, largest := NewSnapshot(e, p.states[len(p.states)-1], nil), 0
	for _, i := range p.types {
		if last.Count(i) > last.Count(largest) {
			largest = i
		}
	}
	return checkRoom(e, largest, "bake", 2*int64(p.bytes))
}

func checkRoom(e *compile.Effect, typeIndex int, verb string, bytes int64) error {
	if err := sysmem.CheckLarge(bytes); err != nil {
		cause := fmt.Sprintf("too many particles to %s: %v", verb, err)
		return diag.Problem{File: e.File, Node: e.Plan.Types[typeIndex].Name, Cause: cause}
	}
	return nil
}
