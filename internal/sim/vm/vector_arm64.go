package vm

import (
	"os"
	"unsafe"

	"mote/internal/kernel"
)

// These are the routines of routines_amd64.s that are no opcodes. A kernel that cannot be fused runs the plain loops.

var useVector = os.Getenv("MOTE_NO_VECTOR") == ""

var vectorRoutines [kernel.OpCount][8]routine

//go:noescape
func fillVector(dst *uint32, word uint32, n int)

//go:noescape
func topBitsVector(dst, mask *uint32, n int)

//go:noescape
func allFiniteVector(x, y, z *uint32, n int) bool

// gatherVector goes lane by lane, since NEON has no instruction for it.
func gatherVector(dst, indices *uint32, table *float32, last uint32, n int) {
	out, words := unsafe.Slice(dst, n), unsafe.Slice((*uint32)(unsafe.Pointer(table)), int(last)+1)
	for i, index := range unsafe.Slice(indices, n) {
		out[i] = words[min(index, last)]
	}
}

func packVector(to, from **[Width]uint32, columns int, groups *uint16, count, at int, _ *uint64) {
	packBytes(to, from, columns, groups, count, at, &packOrders)
}

func unpackVector(to, from **[Width]uint32, columns int, groups *uint16, count, at int, _ *uint64) {
	unpackBytes(from, to, columns, groups, count, at, &unpackOrders)
}

//go:noescape
func packBytes(packed, spread **[Width]uint32, columns int, groups *uint16, count, at int, orders *byteOrders)

//go:noescape
func unpackBytes(packed, spread **[Width]uint32, columns int, groups *uint16, count, at int, orders *byteOrders)

// byteOrders say, for each mask, where each byte of a group comes from. NEON leaves a byte alone if that is out of range.
type byteOrders [1 << groupLanes][4 * groupLanes]byte

var packOrders, unpackOrders = func() (pack, unpack byteOrders) {
	for mask := range pack {
		packed := 0
		for spread := range 4 * groupLanes {
			unpack[mask][spread] = 0xff
			if mask>>(spread/4)&1 != 0 {
				pack[mask][packed], unpack[mask][spread] = byte(spread), byte(packed)
				packed++
			}
		}
	}
	return pack, unpack
}()
