package render

import (
	"unsafe"

	"mote/internal/gl"
)

// texelFormat is a format of a bufferTexture.
type texelFormat struct {
	name, layout, kind uint32
	bytes              int
}

var (
	oneWord    = texelFormat{gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, wordBytes}
	twoWords   = texelFormat{gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT, 2 * wordBytes}
	fourWords  = texelFormat{gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 4 * wordBytes}
	fourFloats = texelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT, 4 * wordBytes}
	fourShorts = texelFormat{gl.RGBA16UI, gl.RGBA_INTEGER, gl.UNSIGNED_SHORT, 2 * texelChannels}
)

// rowBits gives the width of a bufferTexture in WebGL, where it is a 2D texture. Every browser allows 2,048 texels.
const rowBits = 11

// upload replaces the contents with values, which must hold no pointers, from an offset in bytes on.
func upload[T any](t *bufferTexture, unit int, format texelFormat, offset int, values []T) error {
	var one T
	return t.replace(unit, format, offset, len(values)*int(unsafe.Sizeof(one)), unsafe.Pointer(unsafe.SliceData(values)))
}
