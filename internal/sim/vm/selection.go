package vm

import (
	"math/bits"
	"runtime"
	"unsafe"
)

// Selection is some of a block's lanes. It moves them to consecutive lanes of other columns and back: eight at a time,
// or one at a time if they are scattered.
type Selection struct {
	count  int
	used   int // how many groups it has, or 0 if its lanes are listed instead
	lanes  [Width]uint16
	groups [Width / groupLanes]group
}

const groupLanes = 8

// group is eight lanes of which some are selected. The routines know its layout.
type group struct {
	lane, packed uint16 // its first lane, and how many are selected before it
	mask         uint32
}

// permutations has two orders of a group's lanes for each mask, a byte for each lane. The first packs them.
// The second undoes that, and has the top bit set in the selected lanes.
var permutations = func() (table [256][2]uint64) {
	for mask := range table {
		packed := 0
		for lane := range groupLanes {
			if mask>>lane&1 != 0 {
				table[mask][0] |= uint64(lane) << (8 * packed)
				table[mask][1] |= uint64(0x80|packed) << (8 * lane)
				packed++
			}
		}
	}
	return table
}()

// Choose selects those of the first n lanes in which a mask is set.
func (s *Selection) Choose(mask *Lanes, n int) { s.ChooseBits(mask.topBits(n)) }

// ChooseBits selects the lanes whose bits are set.
func (s *Selection) ChooseBits(set Bits) {
	// Moving a group takes as long as moving so many lanes. In WebAssembly, Go's own loops are far slower.
	const lanesForAGroup = 3
	s.count = set.Count()
	if useVector && (runtime.GOARCH == "wasm" || s.count > lanesForAGroup*countGroups(&set)) {
		s.group(&set)
	} else {
		s.list(&set)
	}
}

// countGroups counts the bytes that are not 0.
func countGroups(set *Bits) (groups int) {
	const low = 0x7f7f7f7f7f7f7f7f
	for _, word := range set {
		groups += bits.OnesCount64((word&low + low | word) &^ low)
	}
	return groups
}

// list writes eight lanes for each group, and keeps only those selected. A loop over the set bits would be mispredicted.
func (s *Selection) list(set *Bits) {
	const each = 0x0001000100010001 // adds a number to four lanes at once
	s.used = 0
	listed := 0
	for i, word := range set {
		if word == 0 {
			continue
		}
		for first := uint64(64*i) * each; first < uint64(64*i+64)*each; first, word = first+groupLanes*each, word>>groupLanes {
			own := &groupLists[uint8(word)]
			from, to := (*[2]uint64)(unsafe.Pointer(&own.lanes)), (*[2]uint64)(unsafe.Pointer(&s.lanes[listed]))
			to[0], to[1] = from[0]+first, from[1]+first
			listed += own.count
		}
	}
}

// groupLists has the lanes of a group that each mask selects.
var groupLists = func() (table [1 << groupLanes]struct {
	count int
	lanes [groupLanes]uint16
}) {
	for mask := range table {
		for own, lane := &table[mask], uint16(0); lane < groupLanes; lane++ {
			own.lanes[own.count] = lane
			own.count += mask >> lane & 1
		}
	}
	return table
}()

func (s *Selection) group(set *Bits) {
	used, count := 0, 0
	for i, word := range set {
		for word != 0 {
			shift := bits.TrailingZeros64(word) &^ (groupLanes - 1)
			own := uint8(word >> shift)
			s.groups[used] = group{uint16(64*i + shift), uint16(count), uint32(own)}
			used, count, word = used+1, count+bits.OnesCount8(own), word&^(0xff<<shift)
		}
	}
	s.used = used
}

// Count is the number of selected lanes.
func (s *Selection) Count() int { return s.count }

// Pack copies the selected lanes of each column to the lanes from at on, and spoils up to eight beyond those.
// Both lists come from NewColumns, and may be the same if at is 0.
func (s *Selection) Pack(to []*Lanes, at int, from []*Lanes) {
	if s.count == 0 || len(to) == 0 {
		return
	}
	from = from[:len(to)]
	if s.used > 0 {
		packVector(pointers(to), pointers(from), len(to), &s.groups[0].lane, s.used, at, &permutations[0][0])
		return
	}
	packListed(s.lanes[:s.count], to, from, at)
}

// Unpack copies the lanes from at on back to the selected ones.
func (s *Selection) Unpack(to, from []*Lanes, at int) {
	if s.count == 0 || len(to) == 0 {
		return
	}
	from = from[:len(to)]
	if s.used > 0 {
		unpackVector(pointers(to), pointers(from), len(to), &s.groups[0].lane, s.used, at, &permutations[0][1])
		return
	}
	unpackListed(s.lanes[:s.count], from, to, at)
}

// threeFrom returns three columns, which share the work of reading a list of lanes. The last one fills any gap.
func threeFrom(columns []*Lanes, first int) (x, y, z *Lanes) {
	last := len(columns) - 1
	return columns[first], columns[min(first+1, last)], columns[min(first+2, last)]
}

func packListed(lanes []uint16, packed, spread []*Lanes, at int) {
	for c := 0; c < len(packed); c += 3 {
		x, y, z := threeFrom(packed, c)
		u, v, w := threeFrom(spread, c)
		copyFromLanes(lanes, x[at:], y[at:], z[at:], u, v, w)
	}
}

func unpackListed(lanes []uint16, packed, spread []*Lanes, at int) {
	for c := 0; c < len(packed); c += 3 {
		x, y, z := threeFrom(packed, c)
		u, v, w := threeFrom(spread, c)
		copyToLanes(lanes, x[at:], y[at:], z[at:], u, v, w)
	}
}

// copyFromLanes is kept out of its caller, where it would run short of registers.
//
//go:noinline
func copyFromLanes(lanes []uint16, x, y, z []uint32, u, v, w *Lanes) {
	x, y, z = x[:len(lanes)], y[:len(lanes)], z[:len(lanes)]
	_, _, _ = u[0], v[0], w[0]
	for i, lane := range lanes {
		lane %= Width
		x[i], y[i], z[i] = u[lane], v[lane], w[lane]
	}
}

//go:noinline
func copyToLanes(lanes []uint16, x, y, z []uint32, u, v, w *Lanes) {
	x, y, z = x[:len(lanes)], y[:len(lanes)], z[:len(lanes)]
	_, _, _ = u[0], v[0], w[0]
	for i, lane := range lanes {
		lane %= Width
		u[lane], v[lane], w[lane] = x[i], y[i], z[i]
	}
}

func pointers(columns []*Lanes) **[Width]uint32 {
	return (**[Width]uint32)(unsafe.Pointer(&columns[0]))
}
