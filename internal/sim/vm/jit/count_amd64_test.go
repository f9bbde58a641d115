package jit

import (
	"encoding/binary"
	"testing"
	"unsafe"
)

// Tally is how much one loop has run, and what a lane of it costs with each set.
type Tally struct {
	Bytes   uint64 // of each column
	PerLane map[Set]float64
}

// CountLoops makes every loop that is compiled from now on keep a tally, until the benchmark ends.
func CountLoops(b *testing.B, made func(*Tally)) {
	original := translate
	b.Cleanup(func() { translate = original })
	translate = func(set Set, code []Instr, storage func(Place) Storage) ([]byte, int) {
		neon, _ := generateNEON(code, storage)
		turn := 0
		for a64(binary.LittleEndian.Uint32(neon[turn*instructionBytes:])) != ret {
			turn++
		}
		tally := &Tally{PerLane: map[Set]float64{NEON: float64(turn) / (neonStreams * neonBytes / 4)}}
		for _, x86 := range []Set{AVX2, AVX512} {
			g := generateX86(x86, code, storage)
			tally.PerLane[x86] = float64(g.count) / float64(g.stride/4)
		}
		made(tally)
		// mov rax, &tally.Bytes; add [rax], rbx
		counting := binary.LittleEndian.AppendUint64([]byte{0x48, 0xb8}, uint64(uintptr(unsafe.Pointer(&tally.Bytes))))
		text, spills := original(set, code, storage)
		return append(append(counting, 0x48, 0x01, 0x18), text...), spills
	}
}
