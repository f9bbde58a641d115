package resolve

import (
	"math"
	"slices"

	"mote/internal/kernel"
)

// A script is known only on frames. A change is taken for a jump if it is this many times those before and after it.
const jumpRatio = 4

// findSlopes returns a row for each frame on which the value's slope changes: the frame, and the change in each frame
// from then on. Up to a jump the earlier slope goes on. A frame with no value has no slope.
func (t *ScriptTable) findSlopes() kernel.Rows {
	rows := slices.Collect(slices.Chunk(t.Rows.Table.Words, t.Rows.Width))
	none := make([]float32, t.Rows.Width-ScriptRowHead)
	// arrival is the change into a row, if the row is on the given frame.
	arrival := func(i int, frame float32) []float32 {
		if i < 1 || i >= len(rows) || rows[i][0] != frame || rows[i][1] == 0 || rows[i-1][1] == 0 {
			return none
		}
		change := slices.Clone(rows[i][ScriptRowHead:])
		for c := range change {
			change[c] -= rows[i-1][ScriptRowHead+c]
		}
		return change
	}
	slopes := kernel.Rows{Width: 1 + len(none), Table: &kernel.Table{}}
	add := func(frame float32, slope []float32) {
		slopes.Table.Words = append(append(slopes.Table.Words, frame), slope...)
	}
	latest := none
	add(-1, none) // for a prewarm
	for i := 1; i < len(rows); i++ {
		frame := rows[i][0]
		before, slope, after := arrival(i-1, frame-1), arrival(i, frame), arrival(i+1, frame+1)
		around := max(pace(before, slope, arrival(i-2, frame-2)), pace(after, slope, arrival(i+2, frame+2)))
		if rows[i][1] == 0 || norm(slope) > jumpRatio*around {
			slope = before
			if norm(before) > 0 {
				slope = latest
			}
		}
		latest = slope
		add(frame-1, slope)
		if i+1 == len(rows) || rows[i+1][0] > frame+1 {
			add(frame, none)
		}
	}
	return slopes
}

// pace is how fast the value changes on one side of a change, which is next. If next turns back, and beyond is much
// smaller, then both are jumps, one out and one back, and beyond is the pace.
func pace(next, change, beyond []float32) float64 {
	agreement := 0.0
	for c := range change {
		agreement += float64(next[c]) * float64(change[c])
	}
	if agreement < 0 {
		return min(norm(next), norm(beyond))
	}
	return norm(next)
}

func norm(v []float32) (length float64) {
	for _, x := range v {
		length = math.Hypot(length, float64(x))
	}
	return length
}
