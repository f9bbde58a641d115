package gpu

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/look"
	"mote/internal/shaders"
	"mote/internal/slack"
)

// looks is the programs that write some layers into the render buffer.
type looks struct {
	layers   []look.Layer
	of       *blueprint // which says where they find each attribute
	programs []*program
	tables   shaders.Tables
}

func (l *looks) draws(layers []look.Layer) bool {
	return l != nil && slices.EqualFunc(l.layers, layers, func(a, b look.Layer) bool { return a.Kernel == b.Kernel })
}

func (d *Device) printLooks(b *blueprint, layers []look.Layer) *looks {
	if d.looks.draws(layers) && d.looks.of == b {
		return d.looks
	}
	d.looks = &looks{layers: layers, of: b}
	for _, layer := range layers {
		pack := b.printPack(&layer, &d.looks.tables)
		d.looks.programs = append(d.looks.programs, pack)
	}
	return d.looks
}

// recordWriter is what an engine keeps for the looks that it last drew.
type recordWriter struct {
	*looks
	tables    buffer
	constants constants
}

func (e *engine) Records(layers []look.Layer, into *look.DeviceRecords) (bool, error) {
	if err := e.Wait(); err != nil {
		return false, err
	}
	most := 0
	for _, layer := range layers {
		most += e.known.typ(layer.Type).live() * layer.Span()
	}
	words := look.HeaderWords + most*look.RecordWords
	if words > e.device.Limits.BlockWords {
		return false, nil
	}
	output, err := e.device.output(buffer(into.Buffer), words)
	*into = look.DeviceRecords{Buffer: uint32(output), Most: most}
	if err == nil {
		err = e.pack(layers, output)
	}
	return err == nil, e.fail(err)
}

// outputRoom is the size of a buffer of records.
type outputRoom struct {
	words int
	slack slack.Watch
}

// output returns a buffer of at least so many words, which is the one given if that is the device's.
func (d *Device) output(b buffer, words int) (buffer, error) {
	if d.outputs[b] == nil {
		gl.GenBuffers(1, (*uint32)(&b))
		d.outputs[b] = &outputRoom{}
	}
	room := d.outputs[b]
	if enough, shrink := room.slack.Note(words, room.words, leastRoom*look.RecordWords); shrink {
		words = enough
	} else if words <= room.words {
		return b, nil
	}
	size := 0
	raise(&size, words, d.Limits.BlockWords)
	room.words = 0
	if err := b.resize(size, stateUsage); err != nil {
		return b, err
	}
	room.words = size
	return b, nil
}

func (e *engine) pack(layers []look.Layer, output buffer) (err error) {
	d, w := e.device, &e.records
	if !w.draws(layers) {
		w.tables.delete()
		w.looks = d.printLooks(e.blueprint, layers)
		w.tables, err = d.uploadTables(&w.looks.tables, 0)
		if err != nil {
			return err
		}
	}
	d.upload(&w.constants, w.programs, e.host.Clock)
	output.write(0, make([]uint32, look.HeaderWords))
	output.bind(outputBinding)
	w.tables.bind(shaders.TablesBinding)
	e.bindControl()
	for i, layer := range layers {
		if err := d.useWith(&w.constants, w.programs[i], 0); err != nil {
			return err
		}
		e.particles[layer.Type].bind()
		d.dispatchFrom(e.ofType(layer.Type), unsafe.Offsetof(typeRecord{}.SlotGroups))
	}
	// Another context draws them, and it can only rely on what has finished.
	barrier()
	done := newFence()
	defer done.delete()
	done.wait()
	return glutil.TakeError()
}
