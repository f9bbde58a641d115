package flipbook

import (
	"fmt"
	"runtime"

	"mote/internal/look"
	"mote/internal/sysmem"
)

// checkMemory refuses a sheet that would not fit in memory, with the cells that are being packed into it.
func (l *Layout) checkMemory() error {
	sheetBytes, cellBytes := 4, min(runtime.GOMAXPROCS(0), l.Count)*(16*l.Supersample*l.Supersample+32)
	if l.Motion {
		sheetBytes, cellBytes = sheetBytes+8, cellBytes+48
	}
	bytes := int64(l.Size.X*l.Size.Y)*int64(sheetBytes) + int64(l.Frame.X*l.Frame.Y)*int64(cellBytes)
	if err := sysmem.CheckLarge(bytes); err != nil {
		return fmt.Errorf("a sheet of %dx%d is too large: %w", l.Size.X, l.Size.Y, err)
	}
	return nil
}

// checkRecords refuses a cell of more records than fit in memory. Loops and motion vectors copy and index them,
// and the renderer sorts them.
func checkRecords(records int) error {
	const copies = 9
	if err := sysmem.CheckLarge(int64(records) * 4 * look.RecordWords * copies); err != nil {
		return fmt.Errorf("too many particles for a cell of the flipbook: %w", err)
	}
	return nil
}
