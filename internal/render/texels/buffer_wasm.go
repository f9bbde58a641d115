package texels

import (
	"fmt"
	"unsafe"

	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/slack"
)

const rowTexels = 1 << RowBits

// Buffer is an array that a vertex shader can index. WebGL has no buffer textures, so it fills the rows of a 2D one.
type Buffer struct {
	texture uint32
	format  Format
	rows    int
	slack   slack.Watch
}

// Allocate discards the contents, makes room for new ones, and shows it.
func (t *Buffer) Allocate(unit int, format Format, bytes int) error {
	return t.allocateRows(unit, format, rowsFor(format, bytes), 0)
}

func rowsFor(format Format, bytes int) int {
	return (bytes-1)/(rowTexels*format.bytes) + 1
}

func (t *Buffer) allocateRows(unit int, format Format, rows, spare int) error {
	rowBytes, most := rowTexels*format.bytes, glutil.Limit(gl.MAX_TEXTURE_SIZE)
	if rows > most && !glutil.ContextLost() {
		return fmt.Errorf("that takes a buffer of %d MiB, and this browser draws from at most %d MiB",
			(rows*rowBytes)>>20, (most*rowBytes)>>20)
	}
	if t.texture == 0 {
		t.texture = glutil.Generate(gl.GenTextures)
	}
	t.Bind(unit)
	t.format, t.rows = format, min(rows+spare, most)
	glutil.SetUnfiltered()
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format.name), rowTexels, int32(t.rows), 0, format.layout, format.kind, nil)
	err := glutil.TakeError()
	if err != nil {
		t.rows = 0
	}
	return err
}

// Write fills a part of what was last allocated: the rest of a row, then whole rows, and then the start of one.
func (t *Buffer) Write(offset, bytes int, data unsafe.Pointer) {
	size := t.format.bytes
	for done, count := 0, bytes/size; done < count; {
		at, left := offset/size+done, count-done
		x, width, height := at%rowTexels, min(left, rowTexels-at%rowTexels), 1
		if width == rowTexels {
			height = left / rowTexels
		}
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(x), int32(at/rowTexels), int32(width), int32(height),
			t.format.layout, t.format.kind, unsafe.Add(data, done*size))
		done += width * height
	}
}

// replace is Upload for any memory. Growing waits for the GPU, so it doubles the room.
func (t *Buffer) replace(unit int, format Format, offset, bytes int, data unsafe.Pointer) error {
	rows := rowsFor(format, offset+bytes)
	enough, shrink := t.slack.Note(rows, t.rows, rowsFor(format, leastBytes))
	if shrink || rows > t.rows {
		rows = max(rows, enough)
		if err := t.allocateRows(unit, format, rows, rows); err != nil {
			return err
		}
	}
	t.Bind(unit)
	t.Write(offset, bytes, data)
	return nil
}

// Bind shows it on a texture unit.
func (t *Buffer) Bind(unit int) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
}

// Close frees the GL objects.
func (t *Buffer) Close() {
	name := t.texture
	gl.DeleteTextures(1, &name)
}
