//go:build !wasm

package glutil

import (
	"fmt"

	"github.com/go-gl/gl/all-core/gl"
)

// TakeError returns and clears an error that OpenGL has recorded, or nil.
// It may wait for the driver, so call it after allocating and not on every frame.
func TakeError() error {
	code := gl.GetError()
	if code == gl.CONTEXT_LOST || ContextLost() {
		return ErrContextLost
	}
	switch code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return ErrOutOfMemory
	default:
		return fmt.Errorf("OpenGL error 0x%04X", code)
	}
}

// ContextLost reports whether the GPU has been reset since the context was made. It leaves recorded errors alone.
func ContextLost() bool { return resetStatus() != gl.NO_ERROR }

// resetStatus asks through whichever function the driver has, since calling a missing one would crash.
func resetStatus() uint32 {
	var major, minor int32
	gl.GetIntegerv(gl.MAJOR_VERSION, &major)
	gl.GetIntegerv(gl.MINOR_VERSION, &minor)
	switch {
	case major == 0: // a lost context answers no query
		return gl.UNKNOWN_CONTEXT_RESET
	case major > 4 || major == 4 && minor >= 5:
		return gl.GetGraphicsResetStatus()
	case HasExtension("GL_ARB_robustness"):
		return gl.GetGraphicsResetStatusARB()
	default:
		return gl.NO_ERROR
	}
}

// HasExtension reports whether the driver offers the named extension.
func HasExtension(name string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}
