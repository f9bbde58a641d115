package weave

import (
	"bytes"
	"math"
	"slices"
	"unsafe"

	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// clothPatch is all the emissions that have one size, end to end and in the order of their cells, with holes for the
// dead. A partner is then a fixed distance away, and a pass reads it as a shifted column.
type clothPatch struct {
	counts  [3]int
	strides []int // by rule
	members int   // the lanes that emissions take
	lanes   int   // with those that vectors run over
	margin  int   // zeros on either side of each row
	pitch   int
	words   []uint32
}

const wordBytes = 4

// The routines work on this many lanes at a time.
const laneGroup = 32

func roundUp(n int) int { return (n + laneGroup - 1) / laneGroup * laneGroup }

// arrange makes room for so many rows. A grid takes it whole, however few of its particles are alive.
func (b *clothPatch) arrange(s *Solver, rows int) error {
	if b.lanes == roundUp(b.members) {
		return nil
	}
	b.strides, b.lanes = b.strides[:0], roundUp(b.members)
	for _, rule := range s.Rules {
		b.strides = append(b.strides, rule.Stride(b.counts))
	}
	b.margin = roundUp(slices.Max(append(b.strides, 0)))
	// An odd number of cache lines keeps the rows out of each other's sets.
	b.pitch = b.margin + b.lanes + laneGroup/2
	need := rows*b.pitch + b.margin + vm.Width
	if need <= cap(b.words) && 4*need >= cap(b.words) {
		b.words = b.words[:need]
		clear(b.words)
		return nil
	}
	// A patch that has changed its size will most likely do so again, so it gets some room to spare.
	room := need + min(need, cap(b.words))/4
	b.words = nil
	if err := s.gridOf(b.counts).checkRoom(room); err != nil {
		b.lanes = 0
		return err
	}
	b.words = make([]uint32, need, room)
	return nil
}

func (b *clothPatch) row(index int) []uint32 { return b.words[index*b.pitch+b.margin:][:b.lanes] }

func (b *clothPatch) floats(row int) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(&b.row(row)[0])), b.members)
}

// anySet searches a row of masks.
func (b *clothPatch) anySet(row int) bool {
	return bytes.IndexByte(unsafe.Slice((*byte)(unsafe.Pointer(&b.row(row)[0])), wordBytes*b.members), 0xff) >= 0
}

func (b *clothPatch) column(row, lane int) *vm.Lanes {
	return (*vm.Lanes)(unsafe.Pointer(&b.words[row*b.pitch+b.margin+lane]))
}

// run is particles that follow each other both in a block and in a patch.
type run struct {
	patch                    *clothPatch
	block, slot, lane, count int
	instance                 uint32
}

// emission is a grid, known by its first id.
type emission struct {
	firstID  uint64
	counts   [3]uint32
	instance uint32
}

type placement struct {
	patch *clothPatch
	lane  int
}

// place gives each woven particle a lane. The order of emissions follows the slots, and changes no result.
func (s *cpuSolver) place(c *sim.Container) {
	s.runs = s.runs[:0]
	clear(s.emissions)
	for _, b := range s.patches {
		b.members = 0
	}
	var last emission
	var at placement
	for index := range c.Blocks() {
		columns, count := c.Block(index)
		read := func(port string) *vm.Lanes {
			if column, stored := c.Layout.Column(port); stored {
				return columns[column]
			}
			return s.shared[port]
		}
		springs, members, low, high := read(SpringsAttribute(0)), read(MemberAttribute), read(sim.PortIDLow), read(sim.PortIDHigh)
		x, y, z := read(gridPorts[0]), read(gridPorts[1]), read(gridPorts[2])
		instances := read(sim.PortInstance)
		for slot := range count {
			if springs[slot]&1 == 0 {
				continue
			}
			id := uint64(high[slot])<<32 | uint64(low[slot])
			own := emission{id - uint64(members[slot]), [3]uint32{x[slot], y[slot], z[slot]}, instances[slot]}
			if own != last {
				last, at = own, s.placeEmission(own)
			}
			s.addRun(run{at.patch, index, slot, at.lane + int(members[slot]), 1, own.instance})
		}
	}
	s.patches = slices.DeleteFunc(s.patches, func(b *clothPatch) bool { return b.members == 0 })
}

var gridPorts = sim.Attribute{Name: GridAttribute, Kind: sim.Float3}.Ports()

func (s *cpuSolver) addRun(next run) {
	if len(s.runs) > 0 {
		r := &s.runs[len(s.runs)-1]
		together := r.patch == next.patch && r.block == next.block && r.instance == next.instance
		if together && r.slot+r.count == next.slot && r.lane+r.count == next.lane {
			r.count++
			return
		}
	}
	s.runs = append(s.runs, next)
}

func (s *cpuSolver) placeEmission(e emission) placement {
	at, known := s.emissions[e]
	if known {
		return at
	}
	var counts [3]int
	for axis, bits := range e.counts {
		counts[axis] = int(math.Float32frombits(bits))
	}
	i := slices.IndexFunc(s.patches, func(b *clothPatch) bool { return b.counts == counts })
	if i < 0 {
		i, s.patches = len(s.patches), append(s.patches, &clothPatch{counts: counts})
	}
	at = placement{s.patches[i], s.patches[i].members}
	at.patch.members += max(counts[0]*counts[1]*counts[2], 1) // an empty patch would be dropped before checkPatch saw it
	s.emissions[e] = at
	return at
}
