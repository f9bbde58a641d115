//go:build !wasip1

package plain

import (
	"math"
	"unsafe"

	"mote/internal/kernel"
)

// Loop returns the code for a pure opcode. Bit i of uniform is set if operand i is one word for all lanes, which not all
// may be. The code handles n > 0 lanes, and may touch those up to the next multiple of 8. dst may be one of its columns.
func Loop(op kernel.Op, uniform int) func(dst, a, b, c *uint32, n int) { return loops[op][uniform] }

// groupLanes is how many lanes one turn of a loop handles.
const groupLanes = 8

func words(column *uint32, lane int) *[groupLanes]uint32 {
	return (*[groupLanes]uint32)(unsafe.Add(unsafe.Pointer(column), 4*lane))
}

func floats(column *uint32, lane int) *[groupLanes]float32 {
	return (*[groupLanes]float32)(unsafe.Add(unsafe.Pointer(column), 4*lane))
}

// evaluate does the group at a lane slowly.
func evaluate(op kernel.Op, uniform int, dst, a, b, c *uint32, lane int) {
	var from [3][groupLanes]uint32
	for operand, first := range []*uint32{a, b, c}[:op.Arity()] {
		if uniform>>operand&1 == 0 {
			from[operand] = *words(first, lane)
			continue
		}
		for i := range groupLanes {
			from[operand][i] = *first
		}
	}
	for i := range groupLanes {
		words(dst, lane)[i] = op.Eval(from[0][i], from[1][i], from[2][i])
	}
}

func float(word *uint32) float32 { return *(*float32)(unsafe.Pointer(word)) }
func bits(x float32) uint32      { return math.Float32bits(x) }
func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func floor(x float32) float32    { return float32(math.Floor(float64(x))) }
func mask(set bool) uint32       { return pick(set, kernel.True, 0) }

// pick is written so that the compiler needs no branch.
func pick(condition bool, yes, no uint32) uint32 {
	if condition {
		no = yes
	}
	return no
}

func toInt(word uint32, x float32) uint32 {
	const sign, tooLarge = 1 << 31, 0x4f000000 // 2³¹, and all NaNs lie above it
	return pick(word&^sign < tooLarge, uint32(int32(x)), sign)
}
