package resolve

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/program"
)

// findSlopes returns a row for each frame on which the value's slope changes: the frame, and the change in each frame
// from then on. Up to a jump the earlier slope goes on. A frame with no value has no slope.
func (t *ScriptTable) findSlopes() kernel.Rows {
	rows, width := slices.Collect(slices.Chunk(t.Rows.Table.Words, t.Rows.Width)), t.Rows.Width-ScriptRowHead
	// arrival is the change into a row, if the row is on the given frame.
	arrival := func(i int, frame float32) (change program.Change) {
		if i < 1 || i >= len(rows) || rows[i][0] != frame || rows[i][1] == 0 || rows[i-1][1] == 0 {
			return change
		}
		for c := range width {
			change[c] = rows[i][ScriptRowHead+c] - rows[i-1][ScriptRowHead+c]
		}
		return change
	}
	slopes := kernel.Rows{Width: 1 + width, Table: &kernel.Table{}}
	add := func(frame float32, slope program.Change) {
		slopes.Table.Words = append(append(slopes.Table.Words, frame), slope[:width]...)
	}
	var slope, none program.Change
	add(-1, none) // for a prewarm
	for i := 1; i < len(rows); i++ {
		frame := rows[i][0]
		var changes [5]program.Change
		for j := range changes {
			changes[j] = arrival(i+j-2, frame+float32(j-2))
		}
		slope = program.ScriptSlope(&changes, rows[i][1] != 0, slope)
		add(frame-1, slope)
		if i+1 == len(rows) || rows[i+1][0] > frame+1 {
			add(frame, none)
		}
	}
	return slopes
}
