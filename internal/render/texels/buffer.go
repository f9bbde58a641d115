//go:build !wasm

package texels

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/slack"
)

// Buffer is an array that a vertex shader can index, which in OpenGL 3.3 only a texture can be.
type Buffer struct {
	buffer, texture uint32
	capacity        int // in bytes
	mostTexels      int
	slack           slack.Watch
}

func (t *Buffer) open() {
	if t.buffer == 0 {
		t.buffer, t.texture = glutil.Generate(gl.GenBuffers), glutil.Generate(gl.GenTextures)
		t.mostTexels = glutil.Limit(gl.MAX_TEXTURE_BUFFER_SIZE)
	}
}

// Reserve discards the contents, which lets the driver hand out other memory while the last frame is
// still being drawn.
func (t *Buffer) Reserve(bytes int) error {
	t.open()
	gl.BindBuffer(gl.TEXTURE_BUFFER, t.buffer)
	if enough, shrink := t.slack.Note(bytes, t.capacity, leastBytes); shrink {
		bytes = enough
	} else if bytes <= t.capacity && t.capacity > 0 {
		gl.BufferData(gl.TEXTURE_BUFFER, t.capacity, nil, gl.STREAM_DRAW)
		return nil
	}
	return t.resize(bytes)
}

// Rest takes the place of an upload in a frame that shows another buffer, so that this one can shrink.
func (t *Buffer) Rest() error {
	enough, shrink := t.slack.Note(0, t.capacity, leastBytes)
	if !shrink {
		return nil
	}
	gl.BindBuffer(gl.TEXTURE_BUFFER, t.buffer)
	return t.resize(enough)
}

func (t *Buffer) resize(bytes int) error {
	t.capacity = withHeadroom(bytes)/64*64 + 64
	gl.BufferData(gl.TEXTURE_BUFFER, t.capacity, nil, gl.STREAM_DRAW)
	err := glutil.TakeError()
	if err != nil {
		t.capacity = 0
	}
	return err
}

// Allocate makes room for contents that will not change, and shows it.
func (t *Buffer) Allocate(unit int, format Format, bytes int) error {
	t.open()
	gl.BindBuffer(gl.TEXTURE_BUFFER, t.buffer)
	if err := t.Show(unit, format, t.buffer, bytes); err != nil {
		return err
	}
	gl.BufferData(gl.TEXTURE_BUFFER, bytes, nil, gl.STATIC_DRAW)
	return glutil.TakeError()
}

// Write fills a part of what was last reserved or allocated.
func (t *Buffer) Write(offset, bytes int, data unsafe.Pointer) {
	gl.BufferSubData(gl.TEXTURE_BUFFER, offset, bytes, data)
}

// replace is Upload for any memory.
func (t *Buffer) replace(unit int, format Format, offset, bytes int, data unsafe.Pointer) error {
	if err := t.Reserve(offset + bytes); err != nil {
		return err
	}
	if bytes > 0 {
		t.Write(offset, bytes, data)
	}
	return t.Show(unit, format, t.buffer, offset+bytes)
}

// Bind shows it on a texture unit.
func (t *Buffer) Bind(unit int) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_BUFFER, t.texture)
}

// Show lets shaders read so many bytes of a buffer.
func (t *Buffer) Show(unit int, format Format, buffer uint32, bytes int) error {
	t.open()
	if bytes/format.bytes > t.mostTexels {
		return fmt.Errorf("that takes a buffer of %d MiB, and this graphics driver draws from at most %d MiB",
			bytes>>20, (t.mostTexels*format.bytes)>>20)
	}
	t.Bind(unit)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format.name, buffer)
	return nil
}

// Close frees the GL objects.
func (t *Buffer) Close() {
	name := t.texture
	gl.DeleteTextures(1, &name)
	name = t.buffer
	gl.DeleteBuffers(1, &name)
}

// withHeadroom sizes a buffer so that a slowly rising count does not reallocate it on every frame.
func withHeadroom(count int) int { return count + count/4 }

// Name is the GL buffer, for compute shaders.
func (t *Buffer) Name() uint32 { return t.buffer }
