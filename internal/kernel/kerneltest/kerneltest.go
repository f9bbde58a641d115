// Package kerneltest supplies the awkward values on which back ends are compared, and says when their results agree.
package kerneltest

import (
	"math"
	"math/rand/v2"
)

// EdgeCases are the words at which opcodes tend to disagree, as floats and as integers.
var EdgeCases = []uint32{
	0, 1, 2, 31, 32, 33, 0x7fffffff, 0x80000000, 0xffffffff,
	0x7f800000, 0xff800000, 0x7fc00000, 0x7f800001, 0x7f7fffff, 0x00800000,
	math.Float32bits(1), math.Float32bits(-1), math.Float32bits(0.5), math.Float32bits(-2.5), math.Float32bits(3),
	math.Float32bits(1 << 31), math.Float32bits(-(1 << 31)), math.Float32bits(1e20),
}

// Word returns an edge case, arbitrary bits or an ordinary float.
func Word(r *rand.Rand) uint32 {
	switch r.IntN(4) {
	case 0:
		return EdgeCases[r.IntN(len(EdgeCases))]
	case 1:
		return r.Uint32()
	}
	return math.Float32bits(float32(r.NormFloat64() * 10))
}
