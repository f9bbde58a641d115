package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
	"mote/internal/shaders/sort"
)

const (
	wordBytes   = 4
	entryBytes  = 2 * wordBytes
	headerBytes = look.DeviceHeaderWords * wordBytes
	mostGroups  = 65535 // in one dimension of a dispatch
)

// keyBits is how much of each word of the key is sorted by. Each takes an even number of passes, so the
// entries end up in the same buffer whether or not the GPU skips a word.
var keyBits = [sort.KeyWords]uint32{16, 32, 32, 32}

// sortControl is the block Control of common.glsl. Only the GPU reads or writes it.
type sortControl struct {
	draw                     [4]uint32
	gatherGroups             [3]uint32
	spanGroups, scanGroups   [sort.KeyWords][3]uint32
	varyingWords, spanLength uint32
}

// deviceSorter culls and sorts records that are in the GPU's memory, into the order that sorter gives.
// A record starts as a look.Sprite does, and may go on with anything.
//
// It is a radix sort from the least significant digit up. The GPU sizes the dispatches, so the CPU issues
// the same ones whatever the count.
type deviceSorter struct {
	stride   int // a record's length in words
	programs sortPrograms
	sortBuffers
}

// newDeviceSorter needs OpenGL 4.3.
func newDeviceSorter(stride int) (*deviceSorter, error) {
	programs, err := compileSortPrograms(stride)
	if err != nil {
		return nil, err
	}
	return &deviceSorter{stride: stride, programs: programs, sortBuffers: newSortBuffers()}, nil
}

// backToFront leaves the records that can be seen in s.sorted, and a command that draws a quad for each at
// the start of s.control. The source is laid out as look.DeviceSprites describes.
func (s *deviceSorter) backToFront(source uint32, most int, view *frustum) error {
	recordBytes := s.stride * wordBytes
	if limit := (s.largestBlock - headerBytes) / recordBytes; most > limit {
		return fmt.Errorf("this graphics driver sorts at most %d, as its largest storage block is %d MiB", limit, s.largestBlock>>20)
	}
	size := s.sizeOf(source)
	if size < headerBytes+recordBytes {
		return fmt.Errorf("buffer %d has %d bytes, too few for a header and one record", source, size)
	}
	most = min(most, (size-headerBytes)/recordBytes)
	if err := s.reserve(most, recordBytes); err != nil {
		return err
	}

	s.bind(source, headerBytes+most*recordBytes)
	defer s.unbind()
	s.cull(most, view)
	for word := range keyBits {
		s.sortByWord(word, view)
	}
	gl.UseProgram(s.programs.gather)
	dispatchIndirect(unsafe.Offsetof(sortControl{}.gatherGroups))
	gl.MemoryBarrier(gl.VERTEX_ATTRIB_ARRAY_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT)
	return nil
}

func (s *deviceSorter) cull(most int, view *frustum) {
	gl.ClearBufferData(gl.DISPATCH_INDIRECT_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	gl.UseProgram(s.programs.cull)
	setPlane(0, view.forward)
	setPlane(1, view.right)
	setPlane(2, view.up)
	gl.Uniform2f(3, view.near, view.far)
	gl.Uniform4f(4, view.halfSize[0], view.halfSize[1], view.spread[0], view.spread[1])
	gl.Uniform1ui(5, uint32(most))
	groups := divideUp(most, sort.Lanes)
	rows := divideUp(groups, mostGroups)
	dispatch(divideUp(groups, rows), rows)

	gl.UseProgram(s.programs.plan)
	dispatch(1, 1)
	gl.MemoryBarrier(gl.COMMAND_BARRIER_BIT)
}

func (s *deviceSorter) sortByWord(word int, view *frustum) {
	var control sortControl
	command := uintptr(word) * unsafe.Sizeof(control.gatherGroups)
	spans, scans := unsafe.Offsetof(control.spanGroups)+command, unsafe.Offsetof(control.scanGroups)+command

	gl.UseProgram(s.programs.keys)
	setPlane(0, view.forward)
	gl.Uniform1ui(1, uint32(word))
	dispatchIndirect(spans)
	for shift := uint32(0); shift < keyBits[word]; shift += sort.DigitBits {
		gl.UseProgram(s.programs.count)
		gl.Uniform1ui(0, shift)
		dispatchIndirect(spans)
		gl.UseProgram(s.programs.scan)
		dispatchIndirect(scans)
		gl.UseProgram(s.programs.scatter)
		gl.Uniform1ui(0, shift)
		dispatchIndirect(spans)
		s.swapEntries()
	}
}

func (s *deviceSorter) close() {
	s.programs.close()
	s.sortBuffers.close()
}

// Every dispatch reads what the one before it wrote.
func dispatch(columns, rows int) {
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT)
	gl.DispatchCompute(uint32(columns), uint32(rows), 1)
}

func dispatchIndirect(offset uintptr) {
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT)
	gl.DispatchComputeIndirect(int(offset))
}

func setPlane(location int32, plane [4]float32) {
	gl.Uniform4f(location, plane[0], plane[1], plane[2], plane[3])
}

func divideUp(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }
