//go:build wasip1

package main

import (
	"unsafe"

	"mote/internal/sysmem"
	"mote/play"
)

// request holds the arguments that JavaScript writes before a call.
var request struct {
	// floats has a transform, and then up to 16 other numbers.
	floats [32]float32
	// bytes has a name, a file or a mesh. It starts at a multiple of four.
	bytes []byte
}

// usualRequest is the most bytes that are kept for the next call.
const usualRequest = 1 << 20

//go:wasmexport requestFloats
func requestFloats() unsafe.Pointer { return unsafe.Pointer(&request.floats) }

// requestBytes makes room for the bytes of the next call. It returns nil if there is none, and replies with the reason.
//
//go:wasmexport requestBytes
func requestBytes(size uint32) unsafe.Pointer {
	if int(size) >= cap(request.bytes) {
		if size > usualRequest && !succeeds(func() error { return sysmem.Check(int64(size)) }) {
			return nil
		}
		request.bytes = make([]byte, max(int(size)+1, 256))
	}
	request.bytes = request.bytes[:size]
	return unsafe.Pointer(unsafe.SliceData(request.bytes))
}

func givenTransform() play.Transform { return play.Transform(request.floats[:]) }

// givenFloats returns those after the transform.
func givenFloats() []float32 { return request.floats[len(play.Transform{}):] }

// givenVector returns three of givenFloats.
func givenVector(index int) play.Vec3 { return play.Vec3(givenFloats()[3*index:]) }

// givenName is good only until the next call.
func givenName() string { return unsafe.String(unsafe.SliceData(request.bytes), len(request.bytes)) }

// givenArray reads bytes as the numbers that they hold.
func givenArray[T play.Vec3 | uint32 | handle](bytes []byte) []T {
	var one T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/int(unsafe.Sizeof(one)))
}
