package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The parts of WebAssembly's binary format that trim needs.
const (
	headerSize    = 8
	customSection = 0
	dataSection   = 11
	opConstant    = 0x41
	opEnd         = 0x0b
)

var errUnknownLayout = errors.New("the module is not laid out as Go's linker is known to do")

// trim makes a module smaller to download, and leaves its code as it is. It drops the names for debuggers, and the tables
// that only stack traces read.
func trim(module []byte) ([]byte, error) {
	in := reader{rest: module}
	trimmed := bytes.Clone(in.take(headerSize))
	for len(in.rest) > 0 && !in.failed {
		id := in.number()
		body := in.take(in.number())
		switch id {
		case customSection:
			continue
		case dataSection:
			memory, err := readData(body)
			if err != nil {
				return nil, err
			}
			if err := clearTraceTables(memory); err != nil {
				return nil, err
			}
			body = writeData(memory)
		}
		trimmed = append(binary.AppendUvarint(append(trimmed, byte(id)), uint64(len(body))), body...)
	}
	if in.failed {
		return nil, errUnknownLayout
	}
	return trimmed, nil
}

// readData returns the memory that a data section starts a module with.
func readData(section []byte) (memory []byte, err error) {
	in := reader{rest: section}
	for range in.number() {
		// An address is a signed number, which reads like an unsigned one while it is positive.
		kind, op, address, end := in.number(), in.number(), in.number(), in.number()
		data := in.take(in.number())
		if in.failed || kind != 0 || op != opConstant || end != opEnd {
			return nil, errUnknownLayout
		}
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return memory, nil
}

// writeData is the reverse of readData. The linker starts a segment after every few zeros, but the addresses of those
// compress far worse than the zeros do. So this skips only long runs.
func writeData(memory []byte) []byte {
	gap := make([]byte, 256)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, gap)
		segments = append(appendAddress(append(segments, 0, opConstant), len(memory)-len(rest)), opEnd)
		segments = append(binary.AppendUvarint(segments, uint64(len(data))), data...)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, uint64(count)), segments...)
}

// appendAddress writes a positive number in signed LEB128, where the last byte's bit 6 is the sign.
func appendAddress(to []byte, address int) []byte {
	for ; address >= 1<<6; address >>= 7 {
		to = append(to, byte(address)|0x80)
	}
	return append(to, byte(address))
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

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		size = -1
	}
	r.take(size)
	return int(value)
}
