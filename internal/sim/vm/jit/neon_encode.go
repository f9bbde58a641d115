//go:build !wasip1

package jit

import "encoding/binary"

// ARM64's general registers, as enter sets them.
const (
	xPointer   = iota // the lanes in hand
	xOffset           // bytes into each column
	xPlaces           // the pointers to columns and tables, by place
	xScalars          // the scalars, by place
	xScratch          // the spilled values
	xEnd              // where xOffset ends
	xAhead            // from a streamed column to its successor
	xGiven            // the pointers to the caller's columns, by slot
	xTemporary        // an address or a number, for a moment
)

// a64 is an instruction without its registers. Those on vectors take four lanes of 32 bits.
type a64 uint32

// They have the names that ARM's manual gives them.
const (
	fadd, fsub, fmul, fdiv a64 = 0x4e20d400, 0x4ea0d400, 0x6e20dc00, 0x6e20fc00
	fsqrt, frintm          a64 = 0x6ea1f800, 0x4e219800
	fcmeq, fcmge, fcmgt    a64 = 0x4e20e400, 0x6e20e400, 0x6ea0e400
	fmax, fmaxv, fcmp      a64 = 0x4e20f400, 0x6e30f800, 0x1e202000
	scvtf, fcvtzs          a64 = 0x4e21d800, 0x4ea1b800
	vand, vorr, veor, vbic a64 = 0x4e201c00, 0x4ea01c00, 0x6e201c00, 0x4e601c00
	vbsl, vbit, vbif       a64 = 0x6e601c00, 0x6ea01c00, 0x6ee01c00
	vadd, vsub, vmul, vneg a64 = 0x4ea08400, 0x6ea08400, 0x4ea09c00, 0x6ea0b800
	cmgt, cmeq, cmltZero   a64 = 0x4ea03400, 0x6ea08c00, 0x4ea0a800
	ushl, umin             a64 = 0x6ea04400, 0x6ea06c00
	dupWord, umovLane      a64 = 0x4e040c00, 0x0e043c00
	ld1r, ld1Lane          a64 = 0x4d40c800, 0x0d408000
	ldpVectors, stpVectors a64 = 0xad400000, 0xad000000

	// These take a byte: as it is, as the top one, inverted with ones below it, and as the third.
	movi, moviTop, mvniThird, orrThird a64 = 0x4f000400, 0x4f006400, 0x6f00d400, 0x4f005400

	addRegister, addNumber, addWords a64 = 0x8b000000, 0x91000000, 0x8b000800
	movz, movkHigh                   a64 = 0x52800000, 0x72a00000
	ldrPointer, prfmSecondCache      a64 = 0xf9400000, 0xf8a06802
	cmpRegister, ret                 a64 = 0xeb00001f, 0xd65f03c0
	jump, jumpIfLess, jumpIfNaN      a64 = 0x14000000, 0x5400000b, 0x54000006
)

const instructionBytes = 4

type armEncoder struct{ text []byte }

// emit writes an instruction with its target and its sources. An unused one is 0.
func (e *armEncoder) emit(op a64, target, first, second int) {
	e.text = binary.LittleEndian.AppendUint32(e.text, uint32(op)|uint32(target|first<<5|second<<16))
}

func (e *armEncoder) withByte(op a64, target int, value byte) {
	e.emit(op, target, int(value&31), int(value>>5))
}

func (e *armEncoder) move(target, source int) {
	if target != source {
		e.emit(vorr, target, source, source)
	}
}

// number sets xTemporary.
func (e *armEncoder) number(value uint32) {
	e.emit(movz|a64(value&0xffff)<<5, xTemporary, 0, 0)
	if value > 0xffff {
		e.emit(movkHigh|a64(value>>16)<<5, xTemporary, 0, 0)
	}
}

// An instruction has twelve bits for a number to add.
const numberLimit = 1 << 12

// address sets xTemporary to a register plus an offset, and returns it.
func (e *armEncoder) address(base, offset int) int {
	if offset < numberLimit {
		e.emit(addNumber|a64(offset)<<10, xTemporary, base, 0)
	} else {
		e.number(uint32(offset))
		e.emit(addRegister, xTemporary, base, xTemporary)
	}
	return xTemporary
}

// loadPointer sets xPointer to one of a list of pointers.
func (e *armEncoder) loadPointer(list, index int) {
	if index >= numberLimit {
		list, index = e.address(list, 8*index), 0
	}
	e.emit(ldrPointer|a64(index)<<10, xPointer, list, 0)
}

// pair loads or stores a register of each stream.
func (e *armEncoder) pair(op a64, register, base, offset int) {
	const reach = 64 * neonBytes
	if offset >= reach {
		base, offset = e.address(base, offset), 0
	}
	e.emit(op|a64(offset/neonBytes)<<15|a64(ofStream(register, 1))<<10, register, base, 0)
}

// branch writes a jump, and returns where it is, for aim.
func (e *armEncoder) branch(op a64) int {
	e.emit(op, 0, 0, 0)
	return len(e.text) - instructionBytes
}

// aim gives a jump its destination.
func (e *armEncoder) aim(from, to int) {
	op, distance := binary.LittleEndian.Uint32(e.text[from:]), uint32((to-from)/instructionBytes)
	if a64(op) == jump {
		op |= distance & (1<<26 - 1)
	} else {
		op |= distance & (1<<19 - 1) << 5
	}
	binary.LittleEndian.PutUint32(e.text[from:], op)
}
