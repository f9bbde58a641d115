package gl

import "unsafe"

// WebGL says whether the calls go to a browser.
const WebGL = true

// EnableExtension turns on an extension of WebGL, and reports whether the browser has it.
//
//go:wasmimport gl EnableExtension
//go:noescape
func EnableExtension(name string) bool

// MostSamples is how many samples a renderbuffer of the format can have.
//
//go:wasmimport gl MostSamples
func MostSamples(format uint32) int32

// IsContextLost reports whether the browser has taken the context away.
//
//go:wasmimport gl IsContextLost
func IsContextLost() bool

// ResetState undoes what another user of the context may have set, and drawing never does. It empties so many texture units.
//
//go:wasmimport gl ResetState
func ResetState(units int32)

// BufferData replaces the bound buffer's contents.
func BufferData(target uint32, size int, data unsafe.Pointer, usage uint32) {
	bufferData(target, int32(size), data, usage)
}

// ShaderSource takes the one source that Strs returned.
func ShaderSource(shader uint32, _ int32, source **uint8, _ *int32) { shaderSource(shader, *source) }

// PolygonMode does nothing, since WebGL only fills triangles.
func PolygonMode(_, _ uint32) {}

// Ptr is the address of a slice's first element.
func Ptr[T any](values []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(values)) }

// Str is the address of a text, which must end with a zero byte.
func Str(text string) *uint8 { return unsafe.StringData(text) }

// Strs is Str for ShaderSource.
func Strs(text string) (source **uint8, free func()) {
	first := Str(text)
	return &first, func() {}
}
