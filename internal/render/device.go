//go:build !wasm

package render

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
	"mote/internal/render/devicesort"
	"mote/internal/render/texels"
	"mote/internal/sorting"
)

// deviceSorter is the sort on the GPU.
type deviceSorter struct {
	*devicesort.Sorter
	fetched *sorting.Command // see fetchLights; apart, since C may not be handed memory that holds Go pointers
}

func newDeviceSorter() (*deviceSorter, error) {
	layout := fmt.Sprintf("const uint materialWords = %du, pieceCountWord = %du, linkedWord = %du;\n",
		materialWords, pieceCountWord, linkedWord)
	layout += fmt.Sprintf("const uint thicknessWord = %du, batchWord = %du, flatWord = %du, normalWord = %du;\n",
		thicknessWord, batchWord, flatWord, normalWord)
	sorter, err := devicesort.New(layout)
	if err != nil {
		return nil, err
	}
	return &deviceSorter{Sorter: sorter, fetched: new(sorting.Command)}, nil
}

// setFromDevice gives the same picture, from records on the GPU. Nothing is read back, not even their count.
func (s *stream) setFromDevice(records look.DeviceRecords, m *materials, view *sorting.Frustum) (err error) {
	if s.device == nil {
		s.device, err = newDeviceSorter()
		if err != nil {
			return err
		}
	}
	linkBytes := int(s.linkMask+1) * wordBytes
	err = errors.Join(texels.Upload(&s.commandTable, commandsUnit, texels.FourWords, 0, s.commands), s.links.Reserve(linkBytes))
	if err != nil {
		return err
	}
	job := devicesort.Job{
		Records: records, View: view, Materials: m.table.Name(), Commands: s.commandTable.Name(), Batches: len(s.commands),
		PiecesPerInstance: s.piecesPerInstance(), Links: s.links.Name(), LinkMask: s.linkMask,
		SomeLieFlat: sorting.SomeLieFlat(m.rules),
	}
	if err := s.device.Run(&job); err != nil {
		return err
	}
	return errors.Join(
		s.records.Rest(), s.order.Rest(),
		s.showRecords(records.Buffer, records.Most),
		s.order.Show(orderUnit, texels.TwoWords, s.device.Entries(), records.Most*devicesort.EntryBytes),
		s.links.Show(linksUnit, texels.OneWord, s.links.Name(), linkBytes),
	)
}

// restDevice lets the sort's buffers shrink while the records come from the CPU.
func (s *stream) restDevice() error {
	if s.device == nil {
		return nil
	}
	return s.device.Rest()
}

func (s *stream) showRecords(buffer uint32, count int) error {
	return s.records.Show(recordsUnit, texels.FourWords, buffer, headerBytes+count*recordBytes)
}

func (s *stream) drawFromDevice(mode uint32, batch int) {
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, s.commandTable.Name())
	gl.DrawArraysIndirect(mode, gl.PtrOffset(batch*4*wordBytes)) //nolint:staticcheck // the binding has no form with an offset
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, 0)
}

// fetchLights reads the lights in view back from the GPU, and no other record.
func (r *Renderer) fetchLights(batch int) error {
	const lightsInRow = 512 // as lamps.frag has it
	l, command := &r.lights, r.stream.device.fetched
	size := int(unsafe.Sizeof(*command))
	gl.BindBuffer(gl.TEXTURE_BUFFER, r.stream.commandTable.Name())
	gl.GetBufferSubData(gl.TEXTURE_BUFFER, batch*size, size, unsafe.Pointer(command))
	count := int(command.Instances)
	if count == 0 {
		return nil
	}
	rows := int32(divideUp(count, lightsInRow))
	if err := l.fetched.resize(gl.RGBA32F, 2*lightsInRow, max(rows, l.fetched.height)); err != nil {
		return err
	}
	p, err := r.programs.use(screenProgram("lamps.frag"))
	if err != nil {
		return err
	}
	gl.Uniform1i(p.at("batch"), int32(batch))
	l.fetched.begin()
	gl.Disable(gl.BLEND)
	r.drawScreen()
	l.seen = slices.Grow(l.seen, int(rows)*lightsInRow)[:count]
	gl.ReadPixels(0, 0, 2*lightsInRow, rows, gl.RGBA, gl.FLOAT, unsafe.Pointer(&l.seen[0]))
	return nil
}
