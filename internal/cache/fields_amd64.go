package cache

import (
	"os"
	"slices"

	"golang.org/x/sys/cpu"

	"mote/internal/sim/vm"
)

var useVector = cpu.X86.HasAVX2 && os.Getenv("MOTE_NO_VECTOR") == ""

// unpacking is how to read eight fields of one width, four from each of two loads. unpackVector knows its layout.
type unpacking struct {
	bytes, shifts [8]uint32
	mask          uint32
}

var unpackings = func() (all [33]unpacking) {
	for width := range uint32(len(all)) {
		all[width].mask = 1<<width - 1
		for i := range uint32(8) {
			bit := i*width - i/4*(width/2*8)
			all[width].bytes[i], all[width].shifts[i] = bit/8*0x01010101+0x03020100, bit%8
		}
	}
	return all
}()

// unpack also prefetches as many words of a column, unless that is nil.
func unpack(into []uint32, packed []byte, base uint32, width int, fetched *vm.Lanes) {
	// The vector code takes each field from four bytes, which hold 25 bits wherever those start.
	if !useVector || len(into) == 0 || width > 25 && width < 32 {
		unpackPlain(into, packed, base, width)
		return
	}
	into = into[:(len(into)+7)&^7]
	unpackVector(&into[0], &packed[0], len(into)/8, width, &unpackings[width], base, fetched)
}

//go:noescape
func unpackVector(into *uint32, packed *byte, groups, width int, how *unpacking, base uint32, fetched *vm.Lanes)

func extremes(list []uint32) (low, high int32) {
	var lows, highs [8]int32
	if !useVector || len(list) < len(lows) {
		return extremesPlain(list)
	}
	extremesVector(&list[0], len(list), &lows, &highs)
	return slices.Min(lows[:]), slices.Max(highs[:])
}

//go:noescape
func extremesVector(list *uint32, n int, lows, highs *[8]int32)

func sumUp(list []uint32) {
	if !useVector || len(list) < 8 {
		sumUpPlain(list, 0)
		return
	}
	done := len(list) &^ 7
	sumUpVector(&list[0], done/8)
	sumUpPlain(list[done:], list[done-1])
}

//go:noescape
func sumUpVector(list *uint32, groups int)
