//go:build !wasip1

package jit

import "encoding/binary"

// The general registers, as enter sets them. BX is where CX ends, and R8 runs ahead of CX.
const (
	offsetRegister  = 1 // CX: bytes into each column
	scratchRegister = 2 // DX
	scalarsRegister = 6 // SI
	placesRegister  = 7 // DI
)

// pointerRegisters hold the addresses of the columns that were used last. R14 is the runtime's.
var pointerRegisters = [...]int{0, 10, 11, 12, 13, 15}

// opcode is an instruction's bytes, which VEX and EVEX share.
type opcode struct{ prefix, table, code byte }

const (
	noPrefix, prefix66, prefixF3  = 0, 1, 2
	table0F, table0F38, table0F3A = 1, 2, 3
)

var (
	vmovupsLoad  = opcode{noPrefix, table0F, 0x10}
	vmovupsStore = opcode{noPrefix, table0F, 0x11}
	vbroadcastss = opcode{prefix66, table0F38, 0x18}
	vxorps       = opcode{noPrefix, table0F, 0x57}
	vcmpps       = opcode{noPrefix, table0F, 0xc2}
	vpcmpeqd     = opcode{prefix66, table0F, 0x76}
	vpminud      = opcode{prefix66, table0F38, 0x3b}
	vgatherdps   = opcode{prefix66, table0F38, 0x92}
	vblendvps    = opcode{prefix66, table0F3A, 0x4a}
	vblendmps    = opcode{prefix66, table0F38, 0x65}
	vpmovm2d     = opcode{prefixF3, table0F38, 0x38}
	vpmovd2m     = opcode{prefixF3, table0F38, 0x39}
)

// operand is a vector register, or memory.
type operand struct {
	register, base, index int
	memory, indexed       bool
	gathered              bool // the index is a vector register, and counts words
	word                  bool // it reads one word, not a vector
	displacement          int
}

func inRegister(register int) operand { return operand{register: register} }

type encoder struct {
	wide  bool // AVX-512
	text  []byte
	count int // of instructions
}

// begin starts an instruction.
func (e *encoder) begin(bytes ...byte) { e.text, e.count = append(e.text, bytes...), e.count+1 }

func (e *encoder) bytes(bytes ...byte) { e.text = append(e.text, bytes...) }
func (e *encoder) word(word uint32)    { e.text = binary.LittleEndian.AppendUint32(e.text, word) }

func bit(n, place int) byte { return byte(n >> place & 1) }

// vector emits an instruction on whole registers. An unused source is 0, and so is the mask for none.
func (e *encoder) vector(op opcode, target, source int, last operand, mask int) {
	x, b, high := bit(last.register, 4), bit(last.register, 3), bit(source, 4)
	if last.memory {
		b = bit(last.base, 3)
	}
	if last.gathered {
		x, high = bit(last.index, 3), bit(last.index, 4)
	}
	extensions, middle := ^(bit(target, 3)<<7|x<<6|b<<5)&0xe0|op.table, ^byte(source)&15<<3|4|op.prefix
	scale := 1
	if e.wide {
		const length512 = 0x40
		broadcast := byte(0)
		scale = 64
		if last.word {
			scale = 4
		}
		if last.word && op != vbroadcastss && !last.gathered {
			broadcast = 0x10
		}
		e.begin(0x62, extensions|(bit(target, 4)^1)<<4, middle, length512|broadcast|(high^1)<<3|byte(mask))
	} else {
		e.begin(0xc4, extensions, middle)
	}
	e.bytes(op.code)
	e.address(target, last, scale)
}

// address emits ModRM and what follows it. A short displacement counts in units of scale.
func (e *encoder) address(target int, at operand, scale int) {
	if !at.memory {
		e.bytes(0xc0 | byte(target&7<<3|at.register&7))
		return
	}
	short := at.displacement%scale == 0 && at.displacement/scale < 128
	mode := byte(0x80)
	if short {
		mode = 0x40
	}
	mode |= byte(target & 7 << 3)
	switch {
	case at.gathered:
		e.bytes(mode|4, byte(2<<6|at.index&7<<3|at.base&7))
	case at.indexed:
		e.bytes(mode|4, byte(at.index<<3|at.base&7))
	default:
		e.bytes(mode | byte(at.base))
	}
	if short {
		e.bytes(byte(at.displacement / scale))
	} else {
		e.word(uint32(at.displacement))
	}
}

// loadPointer is mov register, [rdi + 8·place].
func (e *encoder) loadPointer(register int, place Place) {
	e.begin(0x48|bit(register, 3)<<2, 0x8b)
	e.address(register, operand{memory: true, base: placesRegister, displacement: 8 * int(place)}, 1)
}

// loadGiven is mov register, [r9 + 8·slot].
func (e *encoder) loadGiven(register, slot int) {
	e.begin(0x49|bit(register, 3)<<2, 0x8b)
	e.address(register, operand{memory: true, base: 9 & 7, displacement: 8 * slot}, 1)
}

// storeWord is mov dword [rdx], word.
func (e *encoder) storeWord(word uint32) {
	e.begin(0xc7, scratchRegister)
	e.word(word)
}

// setMask is kxnorw k, k0, k0.
func (e *encoder) setMask(mask int) { e.begin(0xc5, 0xfc, 0x46, 0xc0|byte(mask<<3)) }

// prefetch is prefetcht1 [column + r8 + offset].
func (e *encoder) prefetch(column, offset int) {
	e.begin(0x42|bit(column, 3), 0x0f, 0x18, 0x54, byte(column&7), byte(offset))
}

// repeat is add r8, step; add rcx, step; cmp rcx, rbx; jl start; ret.
func (e *encoder) repeat(step int) {
	e.begin(0x49, 0x81, 0xc0)
	e.word(uint32(step))
	e.begin(0x48, 0x81, 0xc1)
	e.word(uint32(step))
	e.begin(0x48, 0x39, 0xd9)
	e.begin(0x0f, 0x8c)
	e.word(uint32(-int32(len(e.text) + 4)))
	e.bytes(0xc3)
}
