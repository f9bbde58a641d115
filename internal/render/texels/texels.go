// Package texels holds arrays that drawing shaders can index, on OpenGL 3.3 and on WebGL 2.
package texels

import (
	"unsafe"

	"mote/internal/gl"
)

// Format is a format of a Buffer.
type Format struct {
	name, layout, kind uint32
	bytes              int
}

// The formats.
var (
	OneWord    = Format{gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, 4}
	TwoWords   = Format{gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT, 8}
	FourWords  = Format{gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 16}
	FourFloats = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT, 16}
	FourShorts = Format{gl.RGBA16UI, gl.RGBA_INTEGER, gl.UNSIGNED_SHORT, 8}
)

// RowBits gives the width of a Buffer in WebGL, where it is a 2D texture. Every browser allows 2,048 texels.
const RowBits = 11

// A Buffer does not shrink below this size.
const leastBytes = 64 << 10

// Upload replaces the contents with values, which must hold no pointers, from an offset in bytes on.
func Upload[T any](t *Buffer, unit int, format Format, offset int, values []T) error {
	var one T
	return t.replace(unit, format, offset, len(values)*int(unsafe.Sizeof(one)), unsafe.Pointer(unsafe.SliceData(values)))
}
