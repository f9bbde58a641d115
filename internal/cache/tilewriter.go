package cache

import (
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// tileWriter is one thread's scratch memory.
type tileWriter struct {
	listWriter // the tile's lists
	*machine
	*encoding
	page wordWriter

	tile, rows            int
	from, to              int         // the frames on which the tile has any particle
	lastBirth, firstDeath int         // the latest of the rows' first frames, and the earliest of their last
	samples               []*vm.Lanes // of one channel, by frame and then component
	chosen                vm.Selection
	lifespans             [2]vm.Lanes // as in firstSlot and lastSlot, which packing spoils
	laterKeys             []*vm.Lanes // one for each row, as it is stored
	kicks                 [3][]kick
	flagged               []int32
	inner                 innerKeys
}

// writeTile appends a tile to the page.
func (w *tileWriter) writeTile(tile int) {
	w.tile, w.rows, w.data = tile, min(tileRows, w.index.rows-tile*tileRows), w.data[:0]
	w.findLifespans()
	w.list(w.lifespans[0][:w.rows])
	w.list(w.lifespans[1][:w.rows])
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
	w.lastBirth, w.firstDeath = sharedFrames(w.lifespans[0][:w.rows], w.lifespans[1][:w.rows])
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
	w.run(splitBirthStage, steadyChannel, 0, 0, w.rows)
	w.lists(births[:birthStepColumn])
	w.lists(w.columns[surpriseSlot:][:birthWords])
}

func (w *tileWriter) lists(columns []*vm.Lanes) {
	for _, column := range columns {
		w.list(column[:w.rows])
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
