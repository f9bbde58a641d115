// Package devicesort culls and sorts records that are in the GPU's memory, with the compute shaders of shaders/sort.
package devicesort

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
	"mote/internal/shaders/sort"
	"mote/internal/sorting"
)

const (
	wordBytes   = 4
	headerBytes = look.HeaderWords * wordBytes
	recordBytes = look.RecordWords * wordBytes
	mostGroups  = 65535 // in one dimension of a dispatch
)

// EntryBytes is the size of one entry of the order.
const EntryBytes = 2 * wordBytes

// keyBits is how much of each word of the key is sorted by. Each takes an even number of passes, so the
// entries end up in the same buffer whether or not the GPU skips a word.
var keyBits = [sort.KeyWords]uint32{16, 32, 32, 32, 32, 16}

// sortControl is the block Control of common.glsl. Only the GPU reads or writes it.
type sortControl struct {
	_                      uint32 // visible
	allSpans               [3]uint32
	spanGroups, scanGroups [sort.KeyWords][3]uint32
	_                      [3]uint32 // varyingWords, spanLength and columnLength
}

// Sorter culls and sorts records that are in the GPU's memory, into the order that sorting.Sorter gives.
//
// It is a radix sort from the least significant digit up. The GPU sizes the dispatches, so the CPU issues
// the same ones whatever the count.
type Sorter struct {
	programs  sortPrograms
	MostSpans uint32 // no more than sort.MostSpans
	sortBuffers
}

// New needs OpenGL 4.3. The layout is GLSL that says where the table of materials has the words which the shaders read.
func New(layout string) (*Sorter, error) {
	programs, err := compileSortPrograms(layout)
	if err != nil {
		return nil, err
	}
	return &Sorter{programs: programs, MostSpans: sort.MostSpans, sortBuffers: newSortBuffers()}, nil
}

// Job is a frame's records, and the buffers that say how to draw them.
type Job struct {
	Records                    look.DeviceRecords
	View                       *sorting.Frustum
	Materials, Commands, Links uint32
	Batches                    int
	PiecesPerInstance          int    // 0 if a blended record is one instance
	LinkMask                   uint32 // 0 if no record joins others
	SomeLieFlat                bool
}

// Run leaves the order in Entries, completes the commands and fills the links.
func (s *Sorter) Run(job *Job) error {
	source, most, view := job.Records.Buffer, job.Records.Most, job.View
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
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, materialsBinding, job.Materials)
	s.programs.setView(view)
	s.findPlanes(job, most)
	s.cull(most, view)
	for word := range keyBits {
		s.sortByWord(word)
	}
	if job.PiecesPerInstance > 0 {
		gl.UseProgram(s.programs.pieces)
		for _, summing := range [...]int32{1, 0} {
			gl.Uniform1i(0, summing)
			dispatchIndirect(unsafe.Offsetof(sortControl{}.allSpans))
		}
	}
	gl.UseProgram(s.programs.batches)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, resultBinding, job.Commands)
	gl.Uniform1ui(0, uint32(job.Batches))
	gl.Uniform1ui(1, uint32(job.PiecesPerInstance))
	dispatchOver(job.Batches)
	if job.LinkMask != 0 {
		gl.UseProgram(s.programs.link)
		gl.BindBufferRange(gl.SHADER_STORAGE_BUFFER, resultBinding, job.Links, 0, int(job.LinkMask+1)*wordBytes)
		gl.ClearBufferData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		gl.Uniform1ui(0, job.LinkMask)
		gl.Uniform1ui(1, uint32(most))
		dispatchOver(most)
	}
	gl.MemoryBarrier(gl.TEXTURE_FETCH_BARRIER_BIT | gl.COMMAND_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT)
	return nil
}

func (s *Sorter) findPlanes(job *Job, most int) {
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, planesBinding, s.planes)
	if !job.SomeLieFlat {
		gl.ClearBufferSubData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, 0, wordBytes, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		return
	}
	gl.ClearBufferData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	gl.UseProgram(s.programs.gather)
	setPlane(1, job.View.Right)
	setPlane(2, job.View.Up)
	gl.Uniform1ui(5, uint32(most))
	dispatchOver(most)

	gl.UseProgram(s.programs.choose)
	setPlane(1, job.View.Eye)
	dispatchOver(1)
}

func (s *Sorter) cull(most int, view *sorting.Frustum) {
	gl.ClearBufferData(gl.DISPATCH_INDIRECT_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	gl.UseProgram(s.programs.cull)
	setPlane(1, view.Right)
	setPlane(2, view.Up)
	gl.Uniform4f(3, view.Near, view.Far, view.FarthestSquared, view.Slant)
	gl.Uniform4f(4, view.HalfSize[0], view.HalfSize[1], view.Spread[0], view.Spread[1])
	gl.Uniform1ui(5, uint32(most))
	dispatchOver(most)

	gl.UseProgram(s.programs.plan)
	gl.Uniform1ui(0, s.MostSpans)
	gl.Uniform1ui(1, uint32(most))
	dispatchOver(1)
	gl.MemoryBarrier(gl.COMMAND_BARRIER_BIT)
}

func (s *Sorter) sortByWord(word int) {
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

// Rest takes the place of Run in a frame with nothing to sort, so that the buffers can shrink.
func (s *Sorter) Rest() error { return s.reserve(0) }

// Entries is the buffer that holds the order.
func (s *Sorter) Entries() uint32 { return s.entries }

// Control is a buffer whose first word is the number of entries.
func (s *Sorter) Control() uint32 { return s.control }

// LargestBlock is the most bytes that the records can have.
func (s *Sorter) LargestBlock() int { return s.largestBlock }

// Close frees the GL objects.
func (s *Sorter) Close() {
	s.programs.close()
	s.close()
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

func divideUp(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }
