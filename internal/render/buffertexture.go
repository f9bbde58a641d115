//go:build !wasm

package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
)

// bufferTexture is an array that a vertex shader can index, which in OpenGL 3.3 only a texture can be.
type bufferTexture struct {
	buffer, texture uint32
	capacity        int // in bytes
	mostTexels      int
}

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

// write fills a part of what was last reserved or allocated.
func (t *bufferTexture) write(offset, bytes int, data unsafe.Pointer) {
	gl.BufferSubData(gl.TEXTURE_BUFFER, offset, bytes, data)
}

// replace is upload for any memory.
func (t *bufferTexture) replace(unit int, format texelFormat, offset, bytes int, data unsafe.Pointer) error {
	if err := t.reserve(offset + bytes); err != nil {
		return err
	}
	if bytes > 0 {
		t.write(offset, bytes, data)
	}
	return t.show(unit, format, t.buffer, offset+bytes)
}

func (t *bufferTexture) bind(unit int) { bindTexture(unit, gl.TEXTURE_BUFFER, t.texture) }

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

// withHeadroom sizes a buffer so that a slowly rising count does not reallocate it on every frame.
func withHeadroom(count int) int { return count + count/4 }
