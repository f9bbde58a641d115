package render

import (
	"errors"
	"unsafe"

	"mote/internal/gl"
	"mote/internal/glutil"
)

// field is a member of an instance, and the vertex shader input whose location is its place in the list.
type field struct {
	offset     uintptr
	components int32
}

// quads draws one quad for each instance of T, which must hold no pointers, in a single call.
type quads[T any] struct {
	program     *program
	vertexArray uint32
	buffer      uint32
	capacity    int // in instances
}

func (q *quads[T]) open(vertexFile, fragmentFile string, fields ...field) (err error) {
	q.buffer = generate(gl.GenBuffers)
	q.vertexArray = newInstanceArray(q.buffer, q.stride(), fields)
	q.program, err = linkProgram(variant{vertex: vertexFile, fragment: fragmentFile})
	return err
}

// newInstanceArray makes a vertex array that reads an instance from every stride bytes of a buffer.
func newInstanceArray(buffer uint32, stride int, fields []field) uint32 {
	vertexArray := generate(gl.GenVertexArrays)
	gl.BindVertexArray(vertexArray)
	defer gl.BindVertexArray(0)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for i, f := range fields {
		location := uint32(i)
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribDivisor(location, 1)
		gl.VertexAttribPointerWithOffset(location, f.components, gl.FLOAT, false, int32(stride), f.offset)
	}
	return vertexArray
}

func (q *quads[T]) stride() int {
	var instance T
	return int(unsafe.Sizeof(instance))
}

// draw has fill write count instances straight into the driver's memory, which it must not read, and draws them.
func (q *quads[T]) draw(count int, fill func(instances []T)) error {
	if count == 0 {
		return nil
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, q.buffer)
	if err := q.reserve(count); err != nil {
		return err
	}
	// Invalidating lets the driver hand out other memory while the last frame is still being drawn.
	memory := gl.MapBufferRange(gl.ARRAY_BUFFER, 0, count*q.stride(), gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if memory == nil {
		return errors.Join(errors.New("the graphics driver cannot map a buffer"), glutil.TakeError())
	}
	fill(unsafe.Slice((*T)(memory), count))
	if !gl.UnmapBuffer(gl.ARRAY_BUFFER) {
		return errors.New("the graphics driver lost a buffer")
	}
	gl.UseProgram(q.program.id)
	gl.BindVertexArray(q.vertexArray)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(count))
	return nil
}

func (q *quads[T]) reserve(count int) error {
	if count <= q.capacity {
		return nil
	}
	q.capacity = withHeadroom(count)
	gl.BufferData(gl.ARRAY_BUFFER, q.capacity*q.stride(), nil, gl.STREAM_DRAW)
	err := glutil.TakeError()
	if err != nil {
		q.capacity = 0
	}
	return err
}

func (q *quads[T]) close() {
	if q.program != nil {
		gl.DeleteProgram(q.program.id)
	}
	release(gl.DeleteVertexArrays, q.vertexArray)
	release(gl.DeleteBuffers, q.buffer)
}

// withHeadroom sizes a buffer so that a slowly rising count does not reallocate it on every frame.
func withHeadroom(count int) int { return count + count/4 }
