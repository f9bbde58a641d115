package devicesort

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/shaders/sort"
	"mote/internal/slack"
	"mote/internal/sorting"
)

// The storage bindings of the shaders in shaders/sort.
const (
	entriesBinding = iota
	recordsBinding
	controlBinding
	talliesBinding
	scatteredBinding
	keysBinding
	materialsBinding
	planesBinding
	sortBindings

	// OpenGL promises only eight bindings, and the results come after the last scatter.
	resultBinding = scatteredBinding
)

// planesBytes is the size of the block Planes of planes.glsl.
const planesBytes = 16 + sorting.MostPlanes*48 + sorting.PlaneBuckets*(wordBytes+64)

// keyBytes is what the block Keys of key.glsl holds for a record.
const keyBytes = (sort.KeyWords - 1) * wordBytes

// The buffers do not shrink below room for this many records.
const leastRecords = 1024

// sortBuffers is the memory that a Sorter works in.
type sortBuffers struct {
	entries, scattered uint32
	control, tallies   uint32
	planes, keys       uint32
	capacity           int // in records
	slack              slack.Watch
	largestBlock       int   // in bytes
	answer             int64 // to a query; a local would be allocated on every frame
}

func newSortBuffers() sortBuffers {
	var largest int64
	gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &largest)
	return sortBuffers{
		entries: newBuffer(), scattered: newBuffer(),
		control: newBuffer(), tallies: newBuffer(), planes: newBuffer(), keys: newBuffer(),
		// Drivers work out a shader's offsets in 32 bits.
		largestBlock: int(min(largest, math.MaxInt32)),
	}
}

// sizeOf gives a buffer's size in bytes, or 0 if there is no such buffer. It does not wait for the GPU.
func (b *sortBuffers) sizeOf(buffer uint32) int {
	if !gl.IsBuffer(buffer) {
		return 0
	}
	gl.BindBuffer(gl.SHADER_STORAGE_BUFFER, buffer)
	gl.GetBufferParameteri64v(gl.SHADER_STORAGE_BUFFER, gl.BUFFER_SIZE, &b.answer)
	return int(b.answer)
}

func (b *sortBuffers) reserve(count int) error {
	if peak, shrink := b.slack.Note(count, b.capacity, leastRecords); shrink {
		count = peak
	} else if count <= b.capacity {
		return nil
	}
	b.capacity = 0
	capacity := min(count+count/4, b.largestBlock/recordBytes)
	for _, wanted := range [...]struct {
		buffer uint32
		size   int
	}{
		{b.entries, capacity * EntryBytes},
		{b.scattered, capacity * EntryBytes},
		{b.keys, capacity * keyBytes},
		{b.tallies, (1 + sort.MostSpans) * sort.Lanes * wordBytes},
		{b.planes, planesBytes},
		// A driver may round a block's size up to that of a vec4.
		{b.control, divideUp(int(unsafe.Sizeof(sortControl{})), 16) * 16},
	} {
		gl.BindBuffer(gl.SHADER_STORAGE_BUFFER, wanted.buffer)
		gl.BufferData(gl.SHADER_STORAGE_BUFFER, wanted.size, nil, gl.DYNAMIC_COPY)
		if err := glutil.TakeError(); err != nil {
			return err
		}
	}
	b.capacity = capacity
	return nil
}

func (b *sortBuffers) bind(source uint32, size int) {
	gl.BindBufferRange(gl.SHADER_STORAGE_BUFFER, recordsBinding, source, 0, size)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, controlBinding, b.control)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, talliesBinding, b.tallies)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, keysBinding, b.keys)
	gl.BindBuffer(gl.DISPATCH_INDIRECT_BUFFER, b.control)
	b.bindEntries()
}

func (b *sortBuffers) bindEntries() {
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, entriesBinding, b.entries)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, scatteredBinding, b.scattered)
}

// swapEntries makes one pass's output the next one's input.
func (b *sortBuffers) swapEntries() {
	b.entries, b.scattered = b.scattered, b.entries
	b.bindEntries()
}

// unbind lets go of the source, whose memory a binding would hold after its owner has deleted it.
func (b *sortBuffers) unbind() {
	for binding := range uint32(sortBindings) {
		gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, binding, 0)
	}
	gl.BindBuffer(gl.DISPATCH_INDIRECT_BUFFER, 0)
}

func (b *sortBuffers) close() {
	for _, buffer := range [...]uint32{b.entries, b.scattered, b.control, b.tallies, b.planes, b.keys} {
		gl.DeleteBuffers(1, &buffer)
	}
}

func newBuffer() (name uint32) {
	gl.GenBuffers(1, &name)
	return name
}
