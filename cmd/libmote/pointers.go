package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"strings"
	"unsafe"

	"mote/play"
)

func isNull(what string) error { return fmt.Errorf("%s is a null pointer", what) }

// array views the host's memory. It is valid only during the call.
func array[T any](what string, first *T, count C.size_t) ([]T, error) {
	// No machine can address more, so such a count is a mistake, like -1.
	const mostBytes = min(1<<47, math.MaxInt)
	switch {
	case first == nil && count > 0:
		return nil, isNull(what)
	case uintptr(count) > mostBytes/unsafe.Sizeof(*first):
		return nil, fmt.Errorf("%s cannot have a length of %d", what, count)
	}
	return unsafe.Slice(first, count), nil
}

// text views the host's string. It is valid only during the call.
func text(what string, first *C.const_char) (string, error) {
	if first == nil {
		return "", isNull(what)
	}
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(first), length)) != 0 {
		length++
	}
	return unsafe.String((*byte)(unsafe.Pointer(first)), length), nil
}

// floats views the host's numbers. It is valid only during the call.
func floats(what string, first *C.const_float, count C.int) ([]float32, error) {
	if count < 0 {
		return nil, fmt.Errorf("%s cannot have a length of %d", what, count)
	}
	return array(what, (*float32)(first), C.size_t(count))
}

func vector(what string, first *C.const_float) (play.Vec3, error) {
	if first == nil {
		return play.Vec3{}, isNull(what)
	}
	return *(*play.Vec3)(unsafe.Pointer(first)), nil
}

func transformOrIdentity(first *C.const_float) play.Transform {
	if first == nil {
		return play.At(0, 0, 0)
	}
	return *(*play.Transform)(unsafe.Pointer(first))
}

func goVector(v [3]C.float) play.Vec3 { return play.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func cVector(v play.Vec3) [3]C.float { return [3]C.float{C.float(v[0]), C.float(v[1]), C.float(v[2])} }

// writeText fills a buffer with a C string, cut between two characters if it is too long.
func writeText(buffer *C.char, size int, message string) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(buffer)), size)
	message = strings.ToValidUTF8(message[:min(len(message), size-1)], "")
	bytes[copy(bytes, message)] = 0
}
