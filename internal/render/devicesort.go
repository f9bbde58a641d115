//go:build !wasm

package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
	"mote/internal/shaders/sort"
	"mote/internal/sorting"
)

const (
	entryBytes = 2 * wordBytes
	mostGroups = 65535 // in one dimension of a dispatch
)

// keyBits is how much of each word of the key is sorted by. Each takes an even number of passes, so the
// entries end up in the same buffer whether or not the GPU skips a word.
var keyBits = [sort.KeyWords]uint32{16, 32, 32, 32, 32, 16}

// sortControl is the block Control of common.glsl. Only the GPU reads or writes it.
type sortControl struct {
	visible                uint32
	allSpans               [3]uint32
	spanGroups, scanGroups [sort.KeyWords][3]uint32
	_                      [2]uint32 // varyingWords and spanLength
}

// deviceSorter culls and sorts records that are in the GPU's memory, into the order that sorter gives.
//
// It is a radix sort from the least significant digit up. The GPU sizes the dispatches, so the CPU issues
// the same ones whatever the count.
type deviceSorter struct {
	programs  sortPrograms
	mostSpans uint32           // no more than sort.MostSpans
	fetched   *sorting.Command // see fetchLights; apart, since C may not be handed memory that holds Go pointers
	sortBuffers
}

// newDeviceSorter needs OpenGL 4.3.
func newDeviceSorter() (*deviceSorter, error) {
	programs, err := compileSortPrograms()
	if err != nil {
		return nil, err
	}
	return &deviceSorter{programs: programs, mostSpans: sort.MostSpans, fetched: new(sorting.Command),
		sortBuffers: newSortBuffers()}, nil
}

// sortJob is a frame's records, and the buffers that say how to draw them.
type sortJob struct {
	records                    look.DeviceRecords
	view                       *sorting.Frustum
	materials, commands, links uint32
	batches                    int
	piecesPerInstance          int    // 0 if a blended record is one instance
	linkMask                   uint32 // 0 if no record joins others
	someLieFlat                bool
}

// run leaves the order in s.entries, completes the commands and fills the links.
func (s *deviceSorter) run(job *sortJob) error {
	source, most, view := job.records.Buffer, job.records.Most, job.view
	if limit := (s.largestBlock - headerBytes) / recordBytes; most > limit {
		return fmt.Errorf("this graphics driver sorts at most %d, as its largest storage block is %d MiB",
			limit, s.largestBlock>>20)
	}
	size := s.sizeOf(source)
	if size < headerBytes+recordBytes {
		return fmt.Errorf("buffer %d has %d bytes, too few for a header and one record", source, size)
	}
	most = min(most, (size-headerBytes)/recordBytes)
	if err := s.reserve(most); err != nil {
		return err
	}

	s.bind(source, headerBytes+most*recordBytes)
	defer s.unbind()
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, materialsBinding, job.materials)
	s.programs.setView(view)
	s.findPlanes(job, most)
	s.cull(most, view)
	for word := range keyBits {
		s.sortByWord(word)
	}
	if job.piecesPerInstance > 0 {
		gl.UseProgram(s.programs.pieces)
		for _, summing := range [...]int32{1, 0} {
			gl.Uniform1i(0, summing)
			dispatchIndirect(unsafe.Offsetof(sortControl{}.allSpans))
		}
	}
	gl.UseProgram(s.programs.batches)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, resultBinding, job.commands)
	gl.Uniform1ui(0, uint32(job.batches))
	gl.Uniform1ui(1, uint32(job.piecesPerInstance))
	dispatchOver(job.batches)
	if job.linkMask != 0 {
		gl.UseProgram(s.programs.link)
		gl.BindBufferRange(gl.SHADER_STORAGE_BUFFER, resultBinding, job.links, 0, int(job.linkMask+1)*wordBytes)
		gl.ClearBufferData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		gl.Uniform1ui(0, job.linkMask)
		gl.Uniform1ui(1, uint32(most))
		dispatchOver(most)
	}
	gl.MemoryBarrier(gl.TEXTURE_FETCH_BARRIER_BIT | gl.COMMAND_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT)
	return nil
}

func (s *deviceSorter) findPlanes(job *sortJob, most int) {
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, planesBinding, s.planes)
	if !job.someLieFlat {
		gl.ClearBufferSubData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, 0, wordBytes, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		return
	}
	gl.ClearBufferData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	gl.UseProgram(s.programs.gather)
	setPlane(1, job.view.Right)
	setPlane(2, job.view.Up)
	gl.Uniform1ui(5, uint32(most))
	dispatchOver(most)

	gl.UseProgram(s.programs.choose)
	setPlane(1, job.view.Eye)
	dispatchOver(1)
}

func (s *deviceSorter) cull(most int, view *sorting.Frustum) {
	gl.ClearBufferData(gl.DISPATCH_INDIRECT_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	gl.UseProgram(s.programs.cull)
	setPlane(1, view.Right)
	setPlane(2, view.Up)
	gl.Uniform4f(3, view.Near, view.Far, view.FarthestSquared, view.Slant)
	gl.Uniform4f(4, view.HalfSize[0], view.HalfSize[1], view.Spread[0], view.Spread[1])
	gl.Uniform1ui(5, uint32(most))
	dispatchOver(most)

	gl.UseProgram(s.programs.plan)
	gl.Uniform1ui(0, s.mostSpans)
	dispatchOver(1)
	gl.MemoryBarrier(gl.COMMAND_BARRIER_BIT)
}

func (s *deviceSorter) sortByWord(word int) {
	var control sortControl
	command := uintptr(word) * unsafe.Sizeof(control.allSpans)
	spans, scans := unsafe.Offsetof(control.spanGroups)+command, unsafe.Offsetof(control.scanGroups)+command

	gl.UseProgram(s.programs.keys)
	gl.Uniform1ui(0, uint32(word))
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
func dispatchOver(invocations int) {
	groups := divideUp(invocations, sort.Lanes)
	rows := divideUp(groups, mostGroups)
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT)
	gl.DispatchCompute(uint32(divideUp(groups, rows)), uint32(rows), 1)
}

func dispatchIndirect(offset uintptr) {
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT)
	gl.DispatchComputeIndirect(int(offset))
}

func setPlane(location int32, plane [4]float32) {
	gl.Uniform4f(location, plane[0], plane[1], plane[2], plane[3])
}
