package cache

import (
	"os"

	"golang.org/x/sys/cpu"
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

func unpack(into []uint32, packed []byte, base uint32, width int) {
	if !useVector {
		unpackPlain(into, packed, base, width)
		return
	}
	into = into[:(len(into)+7)&^7]
	unpackVector(&into[0], &packed[0], len(into)/8, width, &unpackings[width], base)
}

//go:noescape
func unpackVector(into *uint32, packed *byte, groups, width int, how *unpacking, base uint32)
