package wasmgen

import (
	"encoding/binary"
	"math"
)

// Value is code that works out one value. It runs wherever it is used, so one that is used twice should go through Let.
type Value string

const (
	beginLoop Value = "\x03\x40"
	beginIf   Value = "\x04\x40"
	beginElse Value = "\x05"
	end       Value = "\x0b"
	branchIf  Value = "\x0d"
	localGet  Value = "\x20"
	localSet  Value = "\x21"
	constant  Value = "\x41"
)

// Op is an instruction.
type Op uint16

// The operations on words. Comparisons give 1 or 0.
const (
	call       Op = 0x10
	Choose     Op = 0x1b // the first if the third is not 0, or else the second
	Load       Op = 0x28
	LoadLong   Op = 0x29
	Load16     Op = 0x2f
	Store      Op = 0x36
	StoreLong  Op = 0x37
	Store8     Op = 0x3a
	Equal      Op = 0x46
	Below      Op = 0x49 // unsigned
	CountOnes  Op = 0x69
	Add        Op = 0x6a
	Sub        Op = 0x6b
	Mul        Op = 0x6c
	And        Op = 0x71
	Or         Op = 0x72
	ShiftLeft  Op = 0x74
	ShiftRight Op = 0x76 // unsigned
)

const simd Op = 0x100

// The operations on vectors. Those with V take any bits, those with I integers and those with F floats.
// Comparisons give masks, and a shift takes one count, of which only five bits matter.
const (
	VLoad        = simd + 0x00
	VLoadSplat   = simd + 0x09 // one word, in every lane
	VStore       = simd + 0x0b
	vectorConst  = simd + 0x0c
	shuffle      = simd + 0x0d
	VSwizzle     = simd + 0x0e // the bytes of the first that those of the second name
	VSplat       = simd + 0x11
	extractLane  = simd + 0x1b
	replaceLane  = simd + 0x1c
	IEqual       = simd + 0x37
	ILess        = simd + 0x39
	IBelow       = simd + 0x3a // unsigned
	FEqual       = simd + 0x41
	FNotEqual    = simd + 0x42
	FLess        = simd + 0x43
	FLessEq      = simd + 0x45
	VNot         = simd + 0x4d
	VAnd         = simd + 0x4e
	VAndNot      = simd + 0x4f
	VOr          = simd + 0x50
	VXor         = simd + 0x51
	VChoose      = simd + 0x52 // the first's bits where the third's are set, and elsewhere the second's
	VAny         = simd + 0x53 // a word: whether any bit is set
	loadLane     = simd + 0x56
	storeLane    = simd + 0x5a
	FFloor       = simd + 0x68
	VTopBits     = simd + 0xa4 // a word, with a bit for each lane
	IShiftLeft   = simd + 0xab
	IShiftSigned = simd + 0xac
	IShiftRight  = simd + 0xad
	IAdd         = simd + 0xae
	ISub         = simd + 0xb1
	IMul         = simd + 0xb5
	IMin         = simd + 0xb7 // unsigned
	FSqrt        = simd + 0xe3
	FAdd         = simd + 0xe4
	FSub         = simd + 0xe5
	FMul         = simd + 0xe6
	FDiv         = simd + 0xe7
	FMin         = simd + 0xea // the second if it is less, or else the first
	FMax         = simd + 0xeb // the second if it is greater, or else the first
	FToInt       = simd + 0xf8 // towards zero; it saturates, and NaN gives 0
	IToFloat     = simd + 0xfa
)

// Of applies the operation.
func (op Op) Of(operands ...Value) Value {
	var room [64]byte
	code := room[:0]
	for _, operand := range operands {
		code = append(code, operand...)
	}
	if op < simd {
		return Value(append(code, byte(op)))
	}
	return Value(binary.AppendUvarint(append(code, 0xfd), uint64(op-simd)))
}

// At applies a load, at a fixed offset from an address. Nothing need be aligned.
func (op Op) At(address Value, offset uintptr) Value {
	return op.Of(address) + number(0) + number(int(offset))
}

// Int is a constant word.
func Int(n int) Value {
	var code []byte
	rest := int32(n)
	for ; rest < -64 || rest > 63; rest >>= 7 {
		code = append(code, byte(rest)|0x80)
	}
	return constant + Value(append(code, byte(rest)&0x7f))
}

// Words is a constant vector.
func Words(words [Lanes]uint32) Value {
	var bytes [VectorBytes]byte
	for i := range bytes {
		bytes[i] = byte(words[i/4] >> (i % 4 * 8))
	}
	return vectorConst.Of() + Value(bytes[:])
}

// Bits is a constant vector with the same word in every lane.
func Bits(word uint32) Value { return Words([Lanes]uint32{word, word, word, word}) }

// Float is Bits for a float.
func Float(x float32) Value { return Bits(math.Float32bits(x)) }

// Index is the address of a word in a list.
func Index(list, index Value) Value { return Add.Of(list, ShiftLeft.Of(index, Int(2))) }

// PointerBytes is the size of a Go pointer. Load reads one, since its upper half is 0.
const PointerBytes = 8

// Lane is one word of a vector.
func Lane(vector Value, lane int) Value { return extractLane.Of(vector) + number(lane) }

// Join makes a vector of a word for each lane.
func Join(word func(lane int) Value) Value {
	vector := VSplat.Of(word(0))
	for lane := 1; lane < Lanes; lane++ {
		vector = replaceLane.Of(vector, word(lane)) + number(lane)
	}
	return vector
}

// Gather loads each lane from an address of its own.
func Gather(address func(lane int) Value) Value {
	vector := VLoadSplat.At(address(0), 0)
	for lane := 1; lane < Lanes; lane++ {
		vector = loadLane.At(address(lane)+vector, 0) + number(lane)
	}
	return vector
}

// Shuffle picks four of the eight lanes of two vectors.
func Shuffle(a, b Value, lanes [Lanes]byte) Value {
	var bytes [VectorBytes]byte
	for i := range bytes {
		bytes[i] = 4*lanes[i/4] + byte(i%4)
	}
	return shuffle.Of(a, b) + Value(bytes[:])
}

// LowPairs and HighPairs are shuffles that take the lanes of two vectors in turn.
var (
	LowPairs  = [Lanes]byte{0, 4, 1, 5}
	HighPairs = [Lanes]byte{2, 6, 3, 7}
)

// Transpose turns four vectors, as the rows of a square, into its columns. Those are worked out where they are used.
func (f *Function) Transpose(rows [Lanes]Value) (columns [Lanes]Value) {
	for half, pairs := range [...][Lanes]byte{LowPairs, HighPairs} {
		even, odd := f.Let(Vector, Shuffle(rows[0], rows[2], pairs)), f.Let(Vector, Shuffle(rows[1], rows[3], pairs))
		columns[2*half], columns[2*half+1] = Shuffle(even, odd, LowPairs), Shuffle(even, odd, HighPairs)
	}
	return columns
}

// Call calls one of the module's functions.
func Call(function int, arguments ...Value) Value {
	return call.Of(arguments...) + number(function)
}

// PackOrders has an operand of VSwizzle for each value of VTopBits. It moves the lanes that are set to the front.
var PackOrders = func() (orders [1 << Lanes][Lanes]uint32) {
	for mask := range orders {
		packed := 0
		for lane := range uint32(Lanes) {
			if mask>>lane&1 != 0 {
				orders[mask][packed] = LaneOrder(lane)
				packed++
			}
		}
	}
	return orders
}()

// LaneOrder is the word with which VSwizzle picks a lane.
func LaneOrder(lane uint32) uint32 { return 0x03020100 + 0x04040404*lane }
