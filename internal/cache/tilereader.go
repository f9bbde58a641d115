package cache

import "mote/internal/sim/vm"

// tileReader is one thread's scratch memory.
type tileReader struct {
	wordReader // the tile's lists
	*machine
	*reading

	rows     int
	from, to int // the frames on which the tile has any particle
	alive    vm.Selection
	spare    []*vm.Lanes // for a tile that shares a block with the one before
	keyRows  []uint32    // of the inner keys
	keyWords []uint32
}

// readPage fills the blocks from one on, and reports whether the page makes sense.
func (r *tileReader) readPage(data []byte, firstBlock int) bool {
	page := wordReader{data: data}
	block, filled := firstBlock-1, tileRows
	var whole [pageTiles]uint8
	for tile := uint8(1); tile <= pageTiles && len(page.data) > 0; tile++ {
		r.rows, r.from, r.to = page.number(tileRows), page.number(LongestSpan), page.number(len(r.span.Counts)-1)
		r.wordReader = wordReader{data: page.take(page.number(len(page.data)))}
		if page.failed || r.rows == 0 {
			return false
		}
		if r.frame < r.from || r.frame > r.to {
			continue
		}
		count := r.readLifespans()
		switch {
		case r.failed:
			return false
		case count == 0:
			continue
		case filled+count > tileRows:
			block, filled = block+1, count
			columns := r.into.Open(block, filled)
			if count == r.rows {
				whole[block-firstBlock] = tile
			}
			r.readColumns(columns, count == r.rows && r.into.whole[block] == tile)
			if count < r.rows {
				r.alive.Pack(columns, 0, columns)
			}
		default:
			if lacking := len(r.layout.Ports) - len(r.spare); lacking > 0 {
				r.spare = append(r.spare, vm.NewColumns(lacking)...)
			}
			r.readColumns(r.spare, false)
			r.alive.Pack(r.into.Open(block, filled+count), filled, r.spare)
			filled += count
		}
		if r.failed || len(r.data) > 0 {
			return false
		}
	}
	copy(r.into.whole[firstBlock:], whole[:])
	return len(page.data) == 0
}

// readLifespans finds the live rows, and returns their number.
func (r *tileReader) readLifespans() int {
	r.fields(r.columns[firstSlot][:], r.rows)
	r.fields(r.columns[lastSlot][:], r.rows)
	r.run(aliveStage, steadyChannel, 0, r.frame, r.rows)
	r.alive.Choose(r.columns[flagSlot], r.rows)
	return r.alive.Count()
}

// readColumns gives every row its values, which mean nothing unless it is alive. If the columns are known to have
// this tile from another frame, it passes over what does not change.
func (r *tileReader) readColumns(columns []*vm.Lanes, known bool) {
	r.readSteady(columns[:motionColumn], known)
	r.readChannel(columns[motionColumn:][:motionWidth], known)
	for _, c := range r.channels {
		kind := r.readChannel(columns[c.column:][:c.width], known)
		r.failed = r.failed || kind == curvedChannel || c.relative && kind == steadyChannel
		if c.relative && !r.failed {
			copy(r.columns[baseSlot:][:c.width], columns[motionColumn:])
			r.run(addStage, kind, c.width, r.frame, r.rows)
		}
	}
}

func (r *tileReader) readSteady(columns []*vm.Lanes, known bool) {
	for _, column := range columns {
		if known {
			r.fields(nil, r.rows)
		} else {
			r.fields(column[:], r.rows)
		}
	}
}

func (r *tileReader) readChannel(columns []*vm.Lanes, known bool) (kind int) {
	kind, width := r.number(curvedChannel), len(columns)
	if kind == steadyChannel {
		r.readSteady(columns, known)
		return kind
	}
	for part := range width {
		r.fields(r.columns[startSlot+part][:], r.rows)
		r.fields(r.columns[endSlot+part][:], r.rows)
	}
	r.failed = r.failed || kind == curvedChannel && width != motionWidth
	if !r.failed {
		r.run(restoreStage, kind, width, r.frame, r.rows)
		r.readInnerKeys(kind, width)
		r.show(columns)
		r.run(interpolateStage, kind, width, r.frame, r.rows)
	}
	return kind
}

// readInnerKeys replaces each row's first and last keys with those nearest to the frame.
func (r *tileReader) readInnerKeys(kind, width int) {
	count := r.number(r.rows * max(r.to-r.from-1, 0))
	if count == 0 {
		return
	}
	var ends [LongestSpan + 1]int // of each frame's keys
	for frame := r.from + 1; frame < r.to; frame++ {
		ends[frame] = ends[frame-1] + r.number(r.rows)
	}
	r.keyRows, r.keyWords = resized(r.keyRows, count+slackWords)[:count], resized(r.keyWords, count+slackWords)[:count]
	r.fields(r.keyRows, count)
	lowest, highest := extremes(r.keyRows)
	r.failed = r.failed || ends[r.to-1] != count || lowest < 0 || int(highest) >= r.rows
	if r.failed {
		return
	}
	rows, words, passed := r.keyRows, r.keyWords, ends[min(r.frame, r.to-1)]
	for frame := r.from + 1; frame < r.to; frame++ {
		// Fields of no width are all the base.
		unpack(words[ends[frame-1]:ends[frame]], r.data[:slackBytes], uint32(frame), 0)
	}
	placeNearest(r.columns[fromSlot], r.columns[toSlot], rows, words, passed)
	for part := range width {
		start := r.columns[startSlot+part]
		r.fields(words, count)
		for i := 0; i < count && kind != curvedChannel; i++ {
			words[i] += start[rows[i]%tileRows]
		}
		placeNearest(start, r.columns[endSlot+part], rows, words, passed)
	}
}

// placeNearest writes the keys from both ends of the list towards the frame, so that the nearest are written last.
func placeNearest(before, after *vm.Lanes, rows, words []uint32, passed int) {
	_, _, words = before[0], after[0], words[:len(rows)]
	// Four are loaded before any is stored, since a load may have to wait until it is known where each earlier store goes.
	i := 0
	for ; i+4 <= passed; i += 4 {
		r, w := (*[4]uint32)(rows[i:i+4]), (*[4]uint32)(words[i:i+4])
		r0, r1, r2, r3 := r[0]%tileRows, r[1]%tileRows, r[2]%tileRows, r[3]%tileRows
		before[r0], before[r1], before[r2], before[r3] = w[0], w[1], w[2], w[3]
	}
	for ; i < passed; i++ {
		before[rows[i]%tileRows] = words[i]
	}
	for i = len(rows); i-4 >= passed; i -= 4 {
		r, w := (*[4]uint32)(rows[i-4:i]), (*[4]uint32)(words[i-4:i])
		r0, r1, r2, r3 := r[0]%tileRows, r[1]%tileRows, r[2]%tileRows, r[3]%tileRows
		after[r3], after[r2], after[r1], after[r0] = w[3], w[2], w[1], w[0]
	}
	for ; i > passed; i-- {
		after[rows[i-1]%tileRows] = words[i-1]
	}
}
