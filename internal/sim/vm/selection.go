package vm

import (
	"math/bits"
	"unsafe"
)

// Selection is some of a block's lanes. It moves them to consecutive lanes of other columns and back,
// eight at a time.
type Selection struct {
	groups [Width / groupLanes]group
	used   int
	count  int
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
	used, count := 0, 0
	for i, word := range set {
		for word != 0 {
			shift := bits.TrailingZeros64(word) &^ (groupLanes - 1)
			own := uint8(word >> shift)
			s.groups[used] = group{uint16(64*i + shift), uint16(count), uint32(own)}
			used, count, word = used+1, count+bits.OnesCount8(own), word&^(0xff<<shift)
		}
	}
	s.used, s.count = used, count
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
	if useVector {
		packVector(pointers(to), pointers(from), len(to), &s.groups[0].lane, s.used, at, &permutations[0][0])
		return
	}
	s.movePlain(to, from, at, true)
}

// Unpack copies the lanes from at on back to the selected ones.
func (s *Selection) Unpack(to, from []*Lanes, at int) {
	if s.count == 0 || len(to) == 0 {
		return
	}
	from = from[:len(to)]
	if useVector {
		unpackVector(pointers(to), pointers(from), len(to), &s.groups[0].lane, s.used, at, &permutations[0][1])
		return
	}
	s.movePlain(from, to, at, false)
}

// movePlain lists the lanes once, and then packs or unpacks a column at a time.
func (s *Selection) movePlain(packed, spread []*Lanes, at int, packs bool) {
	var room [Width]uint16
	lanes := room[:0]
	for _, g := range s.groups[:s.used] {
		for mask := g.mask; mask != 0; mask &= mask - 1 {
			lanes = append(lanes, g.lane+uint16(bits.TrailingZeros32(mask)))
		}
	}
	for c, column := range spread {
		run := packed[c][at:][:len(lanes)]
		if packs {
			for i, lane := range lanes {
				run[i] = column[lane%Width]
			}
		} else {
			for i, lane := range lanes {
				column[lane%Width] = run[i]
			}
		}
	}
}

func pointers(columns []*Lanes) **[Width]uint32 {
	return (**[Width]uint32)(unsafe.Pointer(&columns[0]))
}
