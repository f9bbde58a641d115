package cache

import (
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// tileWriter is one thread's scratch memory.
type tileWriter struct {
	wordWriter // the tile's lists
	*machine
	*encoding
	page wordWriter

	tile, rows            int
	from, to              int         // the frames on which the tile has any particle
	lastBirth, firstDeath int         // the latest of the rows' first frames, and the earliest of their last
	samples               []*vm.Lanes // of one channel, by frame and then component
	chosen                vm.Selection
	lifespans             [2]vm.Lanes // as in firstSlot and lastSlot, which packing spoils
	flagged               []int32
	inner                 innerKeys
}

// innerKeys is the keys between the rows' first and last, in order of frame.
type innerKeys struct {
	counts [LongestSpan + 1]int // by frame
	rows   []uint32
	parts  [motionWidth][]uint32
}

// writeTile appends a tile to the page.
func (w *tileWriter) writeTile(tile int) {
	w.tile, w.rows, w.data = tile, min(tileRows, w.index.rows-tile*tileRows), w.data[:0]
	w.findLifespans()
	w.sequence(w.lifespans[0][:w.rows])
	w.sequence(w.lifespans[1][:w.rows])
	w.writeBirths()
	w.writeChannel(channel{column: motionColumn, width: motionWidth})
	for _, c := range w.channels {
		w.writeChannel(c)
	}
	for _, n := range [...]int{w.rows, w.from, w.to, len(w.data)} {
		w.page.number(n)
	}
	w.page.data = append(w.page.data, w.data...)
}

func (w *tileWriter) pieces(frame int) []piece { return w.index.frames[frame].piecesOf(w.tile) }

func (w *tileWriter) findLifespans() {
	mark := func(column *vm.Lanes, frame int) {
		if w.alive(frame) == w.rows {
			column.Fill(w.rows, uint32(frame))
			return
		}
		for _, p := range w.pieces(frame) {
			for row := p.row; row < p.row+p.length; row++ {
				column[row] = uint32(frame)
			}
		}
	}
	w.from, w.to = 0, len(w.Frames)-1
	for len(w.pieces(w.from)) == 0 {
		w.from++
	}
	for len(w.pieces(w.to)) == 0 {
		w.to--
	}
	for i := range w.to - w.from + 1 {
		mark(&w.lifespans[0], w.to-i)
		mark(&w.lifespans[1], w.from+i)
	}
	_, lastBirth := extremes(w.lifespans[0][:w.rows])
	firstDeath, _ := extremes(w.lifespans[1][:w.rows])
	w.lastBirth, w.firstDeath = int(lastBirth), int(firstDeath)
}

func (w *tileWriter) alive(frame int) (rows int) {
	for _, p := range w.pieces(frame) {
		rows += int(p.length)
	}
	return rows
}

// writeBirths stores the ids and the times of birth, as they are on each row's first frame.
func (w *tileWriter) writeBirths() {
	firsts, births := &w.lifespans[0], w.columns[startSlot:][:motionColumn]
	w.gather(w.from, idLowColumn, births)
	for frame := w.from + 1; frame <= w.lastBirth; frame++ {
		for _, p := range w.pieces(frame) {
			block := w.lanes[frame][p.slot/sim.BlockSize]
			for i := range p.length {
				if firsts[p.row+i] == uint32(frame) {
					for part, column := range births {
						column[p.row+i] = block[part][p.slot%sim.BlockSize+i]
					}
				}
			}
		}
	}
	for _, column := range births {
		w.sequence(column[:w.rows])
	}
}

// gather copies some of a frame's columns into the order of the rows. Rows that are not alive keep what they had.
func (w *tileWriter) gather(frame, column int, into []*vm.Lanes) {
	blocks := w.lanes[frame]
	for _, p := range w.pieces(frame) {
		from, lane, row := blocks[uint32(p.slot)/sim.BlockSize][column:][:len(into)], uint32(p.slot)%sim.BlockSize, uint32(p.row)
		if p.length == 1 {
			for part, to := range into {
				to[row%tileRows] = from[part][lane]
			}
			continue
		}
		for part, to := range into {
			copy(to[row:row+uint32(p.length)], from[part][lane:])
		}
	}
}

func (w *tileWriter) samplesOf(c channel, frame int) []*vm.Lanes {
	return w.samples[(frame-w.from)*c.width:][:c.width]
}

// runOn runs a stage with a frame's samples.
func (w *tileWriter) runOn(s stage, kind int, c channel, frame, rows int) {
	w.show(w.samplesOf(c, frame))
	w.run(s, kind, c.width, frame, rows)
}

func (w *tileWriter) writeChannel(c channel) {
	kind := w.surveyChannel(c)
	w.number(kind)
	if kind == steadyChannel {
		for _, column := range w.columns[startSlot:][:c.width] {
			w.sequence(column[:w.rows])
		}
		return
	}
	w.run(endsStage, kind, c.width, 0, w.rows)
	for part := range c.width {
		w.fields(w.columns[startSlot+part][:w.rows])
		w.fields(w.columns[endSlot+part][:w.rows])
	}
	for frame := w.from + 1; frame < w.to; frame++ {
		w.runOn(checkStage, kind, c, frame, w.rows)
	}
	w.chosen.Choose(w.columns[flagSlot], w.rows)
	if w.chosen.Count() == 0 {
		w.number(0)
		return
	}
	w.chooseInnerKeys(kind, c)
	w.number(len(w.inner.rows))
	for _, count := range w.inner.counts[w.from+1 : w.to] {
		w.number(count)
	}
	w.fields(w.inner.rows)
	for _, part := range w.inner.parts[:c.width] {
		w.fields(part)
	}
}

// surveyChannel fetches a channel's samples, and returns how to store it.
func (w *tileWriter) surveyChannel(c channel) (kind int) {
	if lacking := (w.to-w.from+1)*c.width - len(w.samples); lacking > 0 {
		w.samples = append(w.samples, vm.NewColumns(lacking)...)
	}
	*w.columns[firstSlot], *w.columns[lastSlot] = w.lifespans[0], w.lifespans[1]
	clear(w.columns[flagSlot][:w.rows])
	clear(w.columns[largestSlot][:w.rows])
	kind = blendedChannel
	if c.whole {
		kind = heldChannel
	} else if c.column == motionColumn {
		kind = curvedChannel
	}
	for frame := w.from; frame <= w.to; frame++ {
		w.gather(frame, c.column, w.samplesOf(c, frame))
		if c.relative {
			w.gather(frame, motionColumn, w.columns[baseSlot:][:c.width])
			w.runOn(subtractStage, kind, c, frame, w.rows)
		}
		if frame <= w.lastBirth || frame >= w.firstDeath {
			w.runOn(keepEndsStage, kind, c, frame, w.rows)
		}
		w.runOn(surveyStage, kind, c, frame, w.rows)
	}
	flagged := w.columns[flagSlot].Any(w.rows)
	if kind == curvedChannel && flagged {
		return heldChannel
	}
	if kind != curvedChannel && !flagged && !c.relative {
		return steadyChannel
	}
	return kind
}

// chooseInnerKeys fits the chosen rows, for which one curve was not enough. All stretch their curves a frame at a time.
// When one misses, its row gets a key on the frame before, up to which it has been checked.
func (w *tileWriter) chooseInnerKeys(kind int, c channel) {
	rows, keys := w.chosen.Count(), &w.inner
	for row := range w.rows {
		w.columns[rowSlot][row] = uint32(row)
	}
	for _, columns := range [...][]*vm.Lanes{
		w.columns[:sampleSlot], w.columns[startSlot:][:c.width], w.samples[:(w.to-w.from+1)*c.width],
	} {
		w.chosen.Pack(columns, 0, columns)
	}
	keys.rows = keys.rows[:0]
	for part := range keys.parts {
		keys.parts[part] = keys.parts[part][:0]
	}
	for to := w.from + 2; to <= w.to; to++ {
		w.runOn(attemptStage, kind, c, to, rows)
		earliest, _ := extremes(w.columns[fromSlot][:rows])
		for frame := int(earliest) + 1; frame < to; frame++ {
			w.runOn(checkStage, kind, c, frame, rows)
		}
		w.flagged = w.columns[flagSlot].AppendSet(w.flagged[:0], rows)
		keys.counts[to-1] = len(w.flagged)
		if len(w.flagged) > 0 {
			w.runOn(advanceStage, kind, c, to-1, rows)
			w.keepFlaggedKeys(kind, c.width)
		}
	}
}

func (w *tileWriter) keepFlaggedKeys(kind, width int) {
	keep := func(list []uint32, column *vm.Lanes) []uint32 {
		for _, lane := range w.flagged {
			list = append(list, column[lane])
		}
		return list
	}
	keys, first := &w.inner, len(w.inner.rows)
	keys.rows = keep(keys.rows, w.columns[rowSlot])
	for part := range width {
		keys.parts[part] = keep(keys.parts[part], w.columns[startSlot+part])
		// An attribute stays near its first value, but motion does not.
		for i := first; i < len(keys.rows) && kind != curvedChannel; i++ {
			keys.parts[part][i] -= w.columns[originSlot+part][keys.rows[i]]
		}
	}
}
