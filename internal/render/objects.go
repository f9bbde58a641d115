package render

import (
	"fmt"
	"unsafe"

	"mote/internal/gl"
	"mote/internal/glutil"
)

const wordBytes = 4

// generate makes one GL object with a function such as gl.GenBuffers.
func generate(gen func(count int32, names *uint32)) uint32 {
	var name uint32
	gen(1, &name)
	return name
}

// release frees one GL object with a function such as gl.DeleteBuffers. GL ignores the name 0.
func release(del func(count int32, names *uint32), name uint32) { del(1, &name) }

func limit(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

func bindTexture(unit int, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
}

// setSampling sets the bound texture's filters, and clamps it at its edges.
func setSampling(kind uint32, minify int32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}

// bufferTexture is an array that a vertex shader can index, which in OpenGL 3.3 only a texture can be.
type bufferTexture struct {
	buffer, texture uint32
	capacity        int // in bytes
	mostTexels      int
}

// The formats of a bufferTexture.
type texelFormat struct {
	name  uint32
	bytes int
}

var (
	oneWord    = texelFormat{gl.R32UI, wordBytes}
	twoWords   = texelFormat{gl.RG32UI, 2 * wordBytes}
	fourWords  = texelFormat{gl.RGBA32UI, 4 * wordBytes}
	fourFloats = texelFormat{gl.RGBA32F, 4 * wordBytes}
)

func (t *bufferTexture) open() {
	if t.buffer == 0 {
		t.buffer, t.texture, t.mostTexels = generate(gl.GenBuffers), generate(gl.GenTextures), limit(gl.MAX_TEXTURE_BUFFER_SIZE)
	}
}

// reserve discards the contents, which lets the driver hand out other memory while the last frame is
// still being drawn.
func (t *bufferTexture) reserve(bytes int) error {
	t.open()
	gl.BindBuffer(gl.TEXTURE_BUFFER, t.buffer)
	if bytes <= t.capacity && t.capacity > 0 {
		gl.BufferData(gl.TEXTURE_BUFFER, t.capacity, nil, gl.STREAM_DRAW)
		return nil
	}
	t.capacity = withHeadroom(bytes)/64*64 + 64
	gl.BufferData(gl.TEXTURE_BUFFER, t.capacity, nil, gl.STREAM_DRAW)
	err := glutil.TakeError()
	if err != nil {
		t.capacity = 0
	}
	return err
}

// allocate makes room for contents that will not change, and shows it.
func (t *bufferTexture) allocate(unit int, format texelFormat, bytes int) error {
	t.open()
	gl.BindBuffer(gl.TEXTURE_BUFFER, t.buffer)
	if err := t.show(unit, format, t.buffer, bytes); err != nil {
		return err
	}
	gl.BufferData(gl.TEXTURE_BUFFER, bytes, nil, gl.STATIC_DRAW)
	return glutil.TakeError()
}

// upload replaces the contents with values, which must hold no pointers, from an offset in bytes on.
func upload[T any](t *bufferTexture, unit int, format texelFormat, offset int, values []T) error {
	var one T
	bytes := len(values) * int(unsafe.Sizeof(one))
	if err := t.reserve(offset + bytes); err != nil {
		return err
	}
	if bytes > 0 {
		gl.BufferSubData(gl.TEXTURE_BUFFER, offset, bytes, unsafe.Pointer(&values[0]))
	}
	return t.show(unit, format, t.buffer, offset+bytes)
}

// show lets shaders read so many bytes of a buffer.
func (t *bufferTexture) show(unit int, format texelFormat, buffer uint32, bytes int) error {
	t.open()
	if bytes/format.bytes > t.mostTexels {
		return fmt.Errorf("that takes a buffer of %d MiB, and this graphics driver draws from at most %d MiB",
			bytes>>20, (t.mostTexels*format.bytes)>>20)
	}
	bindTexture(unit, gl.TEXTURE_BUFFER, t.texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format.name, buffer)
	return nil
}

func (t *bufferTexture) close() {
	release(gl.DeleteTextures, t.texture)
	release(gl.DeleteBuffers, t.buffer)
}

func divideUp(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }
