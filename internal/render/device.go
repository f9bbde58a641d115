//go:build !wasm

package render

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
	"mote/internal/sorting"
)

// setFromDevice gives the same picture, from records on the GPU. Nothing is read back, not even their count.
func (s *stream) setFromDevice(records look.DeviceRecords, m *materials, view *sorting.Frustum) (err error) {
	if s.device == nil {
		s.device, err = newDeviceSorter()
		if err != nil {
			return err
		}
	}
	linkBytes := int(s.linkMask+1) * wordBytes
	err = errors.Join(upload(&s.commandTable, commandsUnit, fourWords, 0, s.commands), s.links.reserve(linkBytes))
	if err != nil {
		return err
	}
	job := sortJob{
		records: records, view: view, materials: m.table.buffer, commands: s.commandTable.buffer, batches: len(s.commands),
		piecesPerInstance: s.piecesPerInstance(), links: s.links.buffer, linkMask: s.linkMask,
		someLieFlat: sorting.SomeLieFlat(m.rules),
	}
	if err := s.device.run(&job); err != nil {
		return err
	}
	return errors.Join(
		s.showRecords(records.Buffer, records.Most),
		s.order.show(orderUnit, twoWords, s.device.entries, records.Most*entryBytes),
		s.links.show(linksUnit, oneWord, s.links.buffer, linkBytes),
	)
}

func (s *stream) showRecords(buffer uint32, count int) error {
	return s.records.show(recordsUnit, fourWords, buffer, headerBytes+count*recordBytes)
}

func (s *stream) drawFromDevice(mode uint32, batch int) {
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, s.commandTable.buffer)
	gl.DrawArraysIndirect(mode, gl.PtrOffset(batch*4*wordBytes)) //nolint:staticcheck // the binding has no form with an offset
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, 0)
}

// fetchLights reads the lights in view back from the GPU, and no other record.
func (r *Renderer) fetchLights(batch int) error {
	const lightsInRow = 512 // as lamps.frag has it
	l, command := &r.lights, r.stream.device.fetched
	size := int(unsafe.Sizeof(*command))
	gl.BindBuffer(gl.TEXTURE_BUFFER, r.stream.commandTable.buffer)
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
