package main

import "encoding/binary"

// The opcodes that are read or written by name.
const (
	opNothing     = 0x01
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opEnd         = 0x0b
	opBranch      = 0x0c
	opBranchIf    = 0x0d
	opBranchTable = 0x0e
	opReturn      = 0x0f
	opCall        = 0x10
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opLocalTee    = 0x22
	opStore64     = 0x37
	opConstant    = 0x41
	opConstant64  = 0x42
	opAdd         = 0x6a
	opAdd64       = 0x7c
	opNarrow      = 0xa7
	opWiden       = 0xad

	noResult = 0x40 // the type of a block
	type32   = 0x7f
	type64   = 0x7e
)

// instruction is one of WebAssembly's, with its immediate arguments still encoded.
type instruction struct {
	op        byte
	arguments []byte
}

// bare makes an instruction with no argument.
func bare(op byte) instruction { return instruction{op: op} }

// with makes an instruction whose argument is an index or a depth.
func with(op byte, index int) instruction {
	return instruction{op, binary.AppendUvarint(nil, uint64(index))}
}

// constant makes an instruction whose argument is a signed number, which must be positive.
func constant(op byte, value int) instruction { return instruction{op, appendSigned(nil, value)} }

// index returns the first argument. It is -1 for a constant that is negative.
func (i instruction) index() int {
	if (i.op == opConstant || i.op == opConstant64) && i.arguments[len(i.arguments)-1]&0x40 != 0 {
		return -1
	}
	in := reader{rest: i.arguments}
	return in.number()
}

// decode splits a function's code. It fails on an instruction that Go is not known to write.
func decode(in *reader) (code []instruction, known bool) {
	for len(in.rest) > 0 {
		op := in.take(1)[0]
		arguments := in.rest
		if !skipArguments(in, op) || in.failed {
			return nil, false
		}
		code = append(code, instruction{op, arguments[:len(arguments)-len(in.rest)]})
	}
	return code, true
}

func skipArguments(in *reader, op byte) (known bool) {
	numbers := 0
	switch {
	case op <= opNothing, op == 0x05, op == opEnd, op == opReturn, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
	case op <= opIf, op == opBranch, op == opBranchIf, op == opCall,
		op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= opConstant64:
		numbers = 1
	case op == 0x11, op >= 0x28 && op <= 0x3e: // an indirect call, a load or a store
		numbers = 2
	case op == opBranchTable:
		numbers = in.number() + 1
	case op == 0x43, op == 0x44: // a constant of four or eight bytes
		in.take(4 << (op - 0x43))
	case op == 0xfc:
		switch second := in.number(); {
		case second == 10: // memory.copy
			numbers = 2
		case second == 11: // memory.fill
			numbers = 1
		case second > 7: // the others are conversions
			return false
		}
	default:
		return false
	}
	for range numbers {
		in.skipNumber()
	}
	return true
}

func encode(to []byte, code []instruction) []byte {
	for _, i := range code {
		to = append(append(to, i.op), i.arguments...)
	}
	return to
}

// startsWith reports whether the code's first instructions have these opcodes.
func startsWith(code []instruction, ops ...byte) bool {
	for i, op := range ops {
		if i >= len(code) || code[i].op != op {
			return false
		}
	}
	return true
}

// appendSigned writes a positive number in signed LEB128, where the last byte's bit 6 is the sign.
func appendSigned(to []byte, value int) []byte {
	for ; value >= 1<<6; value >>= 7 {
		to = append(to, byte(value)|0x80)
	}
	return append(to, byte(value))
}

// reader gives nothing but zeros once it has passed the end.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(size int) []byte {
	if size < 0 || size > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

// skipNumber passes one of any size, signed or not, and returns its bytes.
func (r *reader) skipNumber() []byte {
	size := 1
	for size <= len(r.rest) && r.rest[size-1] >= 0x80 {
		size++
	}
	return r.take(size)
}

func (r *reader) number() int {
	value, _ := binary.Uvarint(r.skipNumber())
	return int(value)
}
