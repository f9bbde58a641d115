package render

import (
	"slices"
	"unsafe"

	"mote/internal/gl"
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
	instances   []T
}

func (q *quads[T]) open(vertexFile, fragmentFile string, fields ...field) (err error) {
	q.buffer = generate(gl.GenBuffers)
	q.vertexArray = newInstanceArray(q.buffer, q.stride(), fields)
	q.program, err = linkProgram(variant{vertex: vertexFile, fragment: fragmentFile}, dialect)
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

// draw has fill write count instances, and draws them.
func (q *quads[T]) draw(count int, fill func(instances []T)) {
	if count == 0 {
		return
	}
	q.instances = slices.Grow(q.instances[:0], count)[:count]
	fill(q.instances)
	gl.BindBuffer(gl.ARRAY_BUFFER, q.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, count*q.stride(), unsafe.Pointer(&q.instances[0]), gl.STREAM_DRAW)
	gl.UseProgram(q.program.id)
	gl.BindVertexArray(q.vertexArray)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(count))
}

func (q *quads[T]) close() {
	if q.program != nil {
		gl.DeleteProgram(q.program.id)
	}
	release(gl.DeleteVertexArrays, q.vertexArray)
	release(gl.DeleteBuffers, q.buffer)
}
