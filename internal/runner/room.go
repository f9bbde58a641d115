package runner

import (
	"fmt"

	"mote/internal/diag"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sysmem"
)

// CheckTable refuses a type's Table if it would not fit in memory.
func (s Snapshot) CheckTable(typeIndex int) error {
	const idAndSortingBytes = 32
	each := idAndSortingBytes
	for _, column := range s.Program.Reports[typeIndex].Columns {
		each += 4 * len(column.Ports)
	}
	return CheckRoom(s.Program, typeIndex, "list", int64(each)*int64(s.Count(typeIndex)))
}

// checkRecords refuses to draw more records than fit in memory, given that there is room for some already.
func checkRecords(p *program.Program, count func(typeIndex int) int, held int) error {
	// The renderer sorts them into a copy, and a software driver keeps another.
	const bytesEach = 3*4*look.RecordWords + 32
	records, largest := 0, 0
	for _, layer := range p.Look.Layers {
		if records == 0 || count(layer.Type) > count(largest) {
			largest = layer.Type
		}
		records += count(layer.Type) * layer.Span()
	}
	if records <= held {
		return nil
	}
	return CheckRoom(p, largest, "draw", bytesEach*int64(records))
}

// CheckRecords refuses to Draw into a frame if that would not fit in memory.
func (s Snapshot) CheckRecords(frame *Frame) error {
	return checkRecords(s.Program, s.Count, cap(frame.Records))
}

// CheckRoom returns a problem that blames one of the plan's types, if so many more bytes would not fit in memory.
// The verb says what they are needed for.
func CheckRoom(p *program.Program, typeIndex int, verb string, bytes int64) error {
	if err := sysmem.CheckLarge(bytes); err != nil {
		cause := fmt.Sprintf("too many particles to %s: %v", verb, err)
		return diag.Problem{File: p.File, Node: p.Plan.Types[typeIndex].Name, Cause: cause}
	}
	return nil
}
