package render

import (
	"fmt"
	"unsafe"

	"mote/internal/gl"
	"mote/internal/glutil"
)

const rowTexels = 1 << rowBits

// bufferTexture is an array that a vertex shader can index. WebGL has no buffer textures, so it fills the rows of a 2D one.
type bufferTexture struct {
	texture uint32
	format  texelFormat
	rows    int
}

// allocate discards the contents, makes room for new ones, and shows it.
func (t *bufferTexture) allocate(unit int, format texelFormat, bytes int) error {
	return t.allocateRows(unit, format, rowsFor(format, bytes), 0)
}

func rowsFor(format texelFormat, bytes int) int {
	return max(divideUp(bytes, rowTexels*format.bytes), 1)
}

func (t *bufferTexture) allocateRows(unit int, format texelFormat, rows, spare int) error {
	rowBytes, most := rowTexels*format.bytes, limit(gl.MAX_TEXTURE_SIZE)
	if rows > most && !glutil.ContextLost() {
		return fmt.Errorf("that takes a buffer of %d MiB, and this browser draws from at most %d MiB",
			(rows*rowBytes)>>20, (most*rowBytes)>>20)
	}
	if t.texture == 0 {
		t.texture = generate(gl.GenTextures)
	}
	t.bind(unit)
	t.format, t.rows = format, min(rows+spare, most)
	setUnfiltered()
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format.name), rowTexels, int32(t.rows), 0, format.layout, format.kind, nil)
	err := glutil.TakeError()
	if err != nil {
		t.rows = 0
	}
	return err
}

// write fills a part of what was last allocated: the rest of a row, then whole rows, and then the start of one.
func (t *bufferTexture) write(offset, bytes int, data unsafe.Pointer) {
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

// replace is upload for any memory. Growing waits for the GPU, so it doubles the room.
func (t *bufferTexture) replace(unit int, format texelFormat, offset, bytes int, data unsafe.Pointer) error {
	if rows := rowsFor(format, offset+bytes); rows > t.rows {
		if err := t.allocateRows(unit, format, rows, rows); err != nil {
			return err
		}
	}
	t.bind(unit)
	t.write(offset, bytes, data)
	return nil
}

func (t *bufferTexture) bind(unit int) { bindTexture(unit, gl.TEXTURE_2D, t.texture) }

func (t *bufferTexture) close() { release(gl.DeleteTextures, t.texture) }
