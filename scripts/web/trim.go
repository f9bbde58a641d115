package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The parts of WebAssembly's binary format that trim needs.
const (
	headerSize      = 8
	customSection   = 0
	functionSection = 3
	codeSection     = 10
	dataSection     = 11
)

var errUnknownLayout = errors.New("the module is not laid out as Go's linker is known to do")

// trim makes a module smaller to download. It drops the names for debuggers and the tables that only stack traces read,
// and writes the rest in a way that compresses better.
func trim(module []byte) ([]byte, error) {
	in := reader{rest: module}
	trimmed := bytes.Clone(in.take(headerSize))
	var functions []byte
	for len(in.rest) > 0 && !in.failed {
		id := in.number()
		body := in.take(in.number())
		var err error
		switch id {
		case customSection:
			continue
		case functionSection:
			functions = body
		case codeSection:
			body, err = rewriteCode(body, functions)
		case dataSection:
			body, err = rewriteData(body)
		}
		if err != nil {
			return nil, err
		}
		trimmed = append(binary.AppendUvarint(append(trimmed, byte(id)), uint64(len(body))), body...)
	}
	if in.failed {
		return nil, errUnknownLayout
	}
	return trimmed, nil
}

func rewriteData(section []byte) ([]byte, error) {
	memory, err := readData(section)
	if err != nil {
		return nil, err
	}
	if err := clearTraceTables(memory); err != nil {
		return nil, err
	}
	return writeData(memory), nil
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
		segments = append(appendSigned(append(segments, 0, opConstant), len(memory)-len(rest)), opEnd)
		segments = append(binary.AppendUvarint(segments, uint64(len(data))), data...)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, uint64(count)), segments...)
}
