//go:build !wasip1

package jit

import "mote/internal/kernel"

// operate writes an instruction for one stream. The target may be any of the operands. What the stream that is written
// first leaves in spare registers may serve the other.
func (g *neonBody) operate(in Instr, target int, from [3]int, first bool) {
	a, b, c := from[0], from[1], from[2]
	switch form := neonForms[in.Op]; in.Op {
	case kernel.OpAdd, kernel.OpSub, kernel.OpMul, kernel.OpDiv, kernel.OpSqrt:
		g.arithmetic(form, target, a, b)
	case kernel.OpMulAdd:
		g.arithmetic(fmul, spareA, a, b)
		g.arithmetic(fadd, target, spareA, c)
	case kernel.OpMin:
		g.extreme(target, a, b, b, a)
	case kernel.OpMax:
		g.extreme(target, a, b, a, b)
	case kernel.OpLess, kernel.OpLessEq, kernel.OpIntLess:
		g.emit(form, target, b, a)
	case kernel.OpSelect:
		if !g.masks[in.Args[0]] {
			signs := maskRegister(target, b, c)
			g.emit(cmltZero, signs, a, 0)
			a = signs
		}
		g.blend(target, a, b, c)
	case kernel.OpShiftLeft, kernel.OpShiftRight:
		if first || !g.values[in.Args[1]].Scalar {
			g.shiftCount(b, in.Op == kernel.OpShiftRight)
		}
		g.emit(ushl, target, a, spareA)
	case kernel.OpToInt:
		g.toInt(target, a, first)
	case kernel.OpGather:
		g.gather(in, target, a, first)
	default:
		g.emit(form, target, a, b)
	}
}

// arithmetic, in the careful body, chooses a NaN as kernel.Rounded does.
func (g *neonBody) arithmetic(op a64, target, a, b int) {
	if !g.careful {
		g.emit(op, target, a, b)
		return
	}
	const nan, isNumber, exact = spareB, spareC, carefulSpare
	g.emit(op, exact, a, b)
	if op == fsqrt {
		b = a
	}
	g.withByte(mvniThird, nan, 0x3f) // 0xffc00000
	for _, operand := range []int{b, a} {
		g.emit(fcmeq, isNumber, operand, operand)
		g.emit(vbif, nan, operand, isNumber)
	}
	g.withByte(orrThird, nan, 0x40) // the quiet bit
	g.emit(fcmeq, isNumber, exact, exact)
	g.blend(target, isNumber, exact, nan)
}

// extreme chooses a if high > low, and otherwise b. ARM's own minimum and maximum treat NaNs and zeros differently.
func (g *neonBody) extreme(target, a, b, high, low int) {
	mask := maskRegister(target, a, b)
	g.emit(fcmgt, mask, high, low)
	g.blend(target, mask, a, b)
}

// maskRegister is where a mask is best made, for blend.
func maskRegister(target, yes, no int) int {
	if target == yes || target == no {
		return spareA
	}
	return target
}

// blend picks the one of three instructions that overwrites the right operand.
func (g *neonBody) blend(target, mask, yes, no int) {
	switch target {
	case no:
		g.emit(vbit, target, yes, mask)
	case yes:
		g.emit(vbif, target, no, mask)
	default:
		g.move(target, mask)
		g.emit(vbsl, target, yes, no)
	}
}

// shiftCount leaves in spareA what ushl needs. That reads only a count's lowest byte, and shifts right if it is negative.
func (g *neonBody) shiftCount(count int, right bool) {
	g.withByte(movi, spareA, 32)
	g.emit(umin, spareA, spareA, count)
	if right {
		g.emit(vneg, spareA, spareA, 0)
	}
}

// toInt mends ARM's results for NaN and for what is too high, which are 0 and the highest integer.
func (g *neonBody) toInt(target, a int, first bool) {
	const fits, limit, lowest = spareA, spareB, spareC
	if first {
		g.withByte(moviTop, limit, 0x4f) // 2³¹ as a float
		g.withByte(moviTop, lowest, 0x80)
	}
	g.emit(fcmgt, fits, limit, a)
	g.emit(fcvtzs, target, a, 0)
	g.emit(vbif, target, lowest, fits)
}

// gather loads lane by lane, since NEON has no instruction for it.
func (g *neonBody) gather(in Instr, target, indices int, first bool) {
	const clamped, last = spareA, spareB
	if first {
		g.number(in.Last)
		g.emit(dupWord, last, xTemporary, 0)
		g.loadPointer(xPlaces, int(in.Args[1]))
		g.pointed = nothing
	}
	g.emit(umin, clamped, indices, last)
	for lane := range a64(neonBytes / 4) {
		g.emit(umovLane|lane<<19, xTemporary, clamped, 0)
		g.emit(addWords, xTemporary, xPointer, xTemporary)
		g.emit(ld1Lane|lane>>1<<30|lane&1<<12, target, xTemporary, 0)
	}
}
