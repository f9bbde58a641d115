package cache

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"mote/internal/parallel"
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// rowIndex gives each particle of a span a row, in order of id, and says where each frame keeps it.
// Ids mostly come in sequences, so it works on runs and groups of them, and sorts only the groups.
type rowIndex struct {
	rows   int
	frames []frameIndex

	groups  []idGroup
	table   []int32 // one more than a group, by the hash of its key
	ranking []rankedGroup
	threads []indexScratch
}

// indexScratch is one thread's memory.
type indexScratch struct {
	pieces []piece
	known  map[blockIDs][]idRun // frames often share a block's ids
}

// blockIDs is where the ids of a block are.
type blockIDs struct {
	lows, highs *vm.Lanes
	count       int
}

type frameIndex struct {
	runs   []idRun
	pieces []piece // in order of tile
	starts []int32 // of each tile's pieces
}

const groupIDs = 64

// idGroup is the ids that differ only in their lowest bits. Each mask has a bit for each.
type idGroup struct {
	key              uint64
	all, before, now uint64 // seen at all, on the frame before, and on this one
	frame, row       int32
}

type rankedGroup struct {
	key   uint64
	group int32
}

// idRun is consecutive ids of one group, in consecutive lanes.
type idRun struct {
	id     uint64
	slot   int32 // its block times sim.BlockSize, plus its lane
	group  int32 // or else the complement of its place among the strays
	length uint8
}

// piece is consecutive rows of one tile, in consecutive lanes of one block.
type piece struct{ slot, row, length int32 }

func (f *frameIndex) piecesOf(tile int) []piece { return f.pieces[f.starts[tile]:f.starts[tile+1]] }

func (x *rowIndex) tiles() int { return (x.rows + tileRows - 1) / tileRows }

func (x *rowIndex) build(ctx context.Context, frames []*sim.Container, threads int) error {
	x.frames, x.threads = resized(x.frames, len(frames)), resized(x.threads, threads)
	err := parallel.Each(x.threads, len(frames), func(scratch *indexScratch, frame int) error {
		x.frames[frame].runs = scratch.appendRuns(x.frames[frame].runs[:0], frames[frame])
		return ctx.Err()
	})
	for i := range x.threads {
		clear(x.threads[i].known)
	}
	x.groups = x.groups[:0]
	x.rehash()
	strays := int32(0)
	for frame := 0; frame < len(frames) && err == nil; frame++ {
		strays, err = x.join(int32(frame), strays), ctx.Err()
	}
	if err != nil {
		return err
	}
	regular := x.rank()
	x.rows = int(regular + strays)
	return parallel.Each(x.threads, len(frames), func(scratch *indexScratch, frame int) error {
		f := &x.frames[frame]
		scratch.pieces = x.cut(scratch.pieces[:0], f.runs, regular)
		f.sortByTile(scratch.pieces, x.tiles())
		return ctx.Err()
	})
}

func (s *indexScratch) appendRuns(runs []idRun, particles *sim.Container) []idRun {
	if s.known == nil {
		s.known = map[blockIDs][]idRun{}
	}
	for b := range particles.Blocks() {
		columns, count := particles.Block(b)
		ids, first := blockIDs{columns[idLowColumn], columns[idHighColumn], count}, len(runs)
		if known, ok := s.known[ids]; ok {
			runs = append(runs, known...)
		} else {
			runs = ids.appendRuns(runs)
			s.known[ids] = runs[first:]
		}
		for i := first; i < len(runs); i++ {
			runs[i].slot = int32(b*sim.BlockSize) + runs[i].slot%sim.BlockSize
		}
	}
	return runs
}

// appendRuns takes the block for the first.
func (ids blockIDs) appendRuns(runs []idRun) []idRun {
	for lane := 0; lane < ids.count; {
		low, high := ids.lows[lane], ids.highs[lane]
		end := min(ids.count, lane+groupIDs-int(low%groupIDs))
		length := sequenceLength(ids.lows[lane:end], ids.highs[lane:end])
		runs = append(runs, idRun{id: uint64(high)<<32 | uint64(low), slot: int32(lane), length: uint8(length)})
		lane += length
	}
	return runs
}

// sequenceLength says how many ids at the start are consecutive.
func sequenceLength(lows, highs []uint32) int {
	low, high := lows[0], highs[0]
	highs = highs[:len(lows)]
	i := 0
	for ; i+4 <= len(lows); i += 4 {
		l, h, next := (*[4]uint32)(lows[i:i+4]), (*[4]uint32)(highs[i:i+4]), low+uint32(i)
		if l[0]^next|(l[1]^(next+1))|(l[2]^(next+2))|(l[3]^(next+3)) != 0 || *h != [4]uint32{high, high, high, high} {
			break
		}
	}
	for i < len(lows) && lows[i] == low+uint32(i) && highs[i] == high {
		i++
	}
	return i
}

// join finds the groups of a frame's runs, and returns the new number of strays. A stray has an id that the frame has
// twice, or that comes back after a gap. It gets a row for that frame alone.
func (x *rowIndex) join(frame, strays int32) int32 {
	runs := x.frames[frame].runs
	for i := range runs {
		r := &runs[i]
		entry := x.place(r.id / groupIDs)
		if *entry == 0 {
			x.groups = append(x.groups, idGroup{key: r.id / groupIDs})
			*entry = int32(len(x.groups))
		}
		r.group = *entry - 1
		g := &x.groups[r.group]
		if g.frame != frame {
			if g.frame != frame-1 {
				g.now = 0
			}
			g.frame, g.before, g.now = frame, g.now, 0
		}
		ids := (uint64(1)<<r.length - 1) << (r.id % groupIDs)
		if ids&(g.now|g.all&^g.before) != 0 {
			r.group, strays = ^strays, strays+int32(r.length)
		} else {
			g.all, g.now = g.all|ids, g.now|ids
		}
		if 2*len(x.groups) > len(x.table) {
			x.rehash()
		}
	}
	return strays
}

// place returns the table's entry for a group's key, which is empty if it has none.
func (x *rowIndex) place(key uint64) *int32 {
	mask := uint64(len(x.table) - 1)
	for at := key * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(mask); ; at++ {
		if entry := &x.table[at&mask]; *entry == 0 || x.groups[*entry-1].key == key {
			return entry
		}
	}
}

func (x *rowIndex) rehash() {
	x.table = resized(x.table, 4<<bits.Len(uint(len(x.groups))))
	clear(x.table)
	for i := range x.groups {
		*x.place(x.groups[i].key) = int32(i + 1)
	}
}

// rank gives each group its first row, and returns the number of rows that they take.
func (x *rowIndex) rank() (rows int32) {
	x.ranking = resized(x.ranking, len(x.groups))
	for i := range x.groups {
		x.ranking[i] = rankedGroup{x.groups[i].key, int32(i)}
	}
	slices.SortFunc(x.ranking, func(a, b rankedGroup) int { return cmp.Compare(a.key, b.key) })
	for _, ranked := range x.ranking {
		g := &x.groups[ranked.group]
		g.row, rows = rows, rows+int32(bits.OnesCount64(g.all))
	}
	return rows
}

// cut appends the runs as pieces, each as long as can be.
func (x *rowIndex) cut(pieces []piece, runs []idRun, firstStray int32) []piece {
	for _, r := range runs {
		row := firstStray + ^r.group
		if r.group >= 0 {
			g := &x.groups[r.group]
			row = g.row + int32(bits.OnesCount64(g.all&(1<<(r.id%groupIDs)-1)))
		}
		for slot, left := r.slot, int32(r.length); left > 0; {
			length, last := min(left, tileRows-row%tileRows), len(pieces)-1
			if last >= 0 && pieces[last].slot+pieces[last].length == slot && pieces[last].row+pieces[last].length == row &&
				slot%sim.BlockSize != 0 && row%tileRows != 0 {
				pieces[last].length += length
			} else {
				pieces = append(pieces, piece{slot, row, length})
			}
			slot, row, left = slot+length, row+length, left-length
		}
	}
	return pieces
}

// sortByTile also makes the rows count from their tile's first.
func (f *frameIndex) sortByTile(pieces []piece, tiles int) {
	f.pieces, f.starts = resized(f.pieces, len(pieces)), resized(f.starts, tiles+2)
	clear(f.starts)
	for _, p := range pieces {
		f.starts[p.row/tileRows+2]++
	}
	for i := 2; i < len(f.starts); i++ {
		f.starts[i] += f.starts[i-1]
	}
	for _, p := range pieces {
		next := &f.starts[p.row/tileRows+1]
		f.pieces[*next] = piece{p.slot, p.row % tileRows, p.length}
		*next++
	}
}
