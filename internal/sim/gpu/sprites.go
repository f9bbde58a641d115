package gpu

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/shaders"
	"mote/internal/sim"
)

// looks is the programs that write some billboards into the render buffer.
type looks struct {
	billboards []look.Billboard
	programs   []*program
	tables     shaders.Tables
}

const stylePort = "@sprite.style"

var spritePorts = slices.Concat(look.SpritePorts[:], []string{stylePort, sim.PortIDLow, sim.PortIDHigh})

func (l *looks) draws(billboards []look.Billboard) bool {
	return l != nil && slices.Equal(l.billboards, billboards)
}

func (d *Device) printLooks(b *blueprint, billboards []look.Billboard) *looks {
	if d.looks.draws(billboards) {
		return d.looks
	}
	d.looks = &looks{billboards: billboards}
	for i, billboard := range billboards {
		k := build(func(b *kernel.Builder) {
			b.Inline(billboard.Kernel)
			b.Store(stylePort, b.IntParam(stylePort, uint32(billboard.Style)|uint32(i)<<look.LookShift))
		})
		d.looks.programs = append(d.looks.programs, b.printPack(billboard.Type, k, spritePorts, look.DeviceHeaderWords, &d.looks.tables))
	}
	return d.looks
}

// spriteWriter is what an engine keeps for the looks that it last drew.
type spriteWriter struct {
	*looks
	tables    buffer
	constants constants
}

func (e *engine) Sprites(billboards []look.Billboard, into *look.DeviceSprites) (bool, error) {
	if err := e.Wait(); err != nil {
		return false, err
	}
	most := 0
	for _, billboard := range billboards {
		most += e.known.typ(billboard.Type).live()
	}
	words := look.DeviceHeaderWords + most*look.SpriteWords
	if words > e.device.Limits.BlockWords {
		return false, nil
	}
	output, err := e.device.output(buffer(into.Buffer), words)
	if *into = (look.DeviceSprites{Buffer: uint32(output), Most: most}); err == nil {
		err = e.pack(billboards, output)
	}
	return err == nil, e.fail(err)
}

// output returns a buffer of at least so many words, which is the one given if that is the device's.
func (d *Device) output(b buffer, words int) (buffer, error) {
	size, known := d.outputs[b]
	if !known {
		gl.GenBuffers(1, (*uint32)(&b))
	}
	if words <= size && size <= 8*max(words, 1<<16) {
		return b, nil
	}
	size, d.outputs[b] = 0, 0
	raise(&size, words, d.Limits.BlockWords)
	if err := b.resize(size, stateUsage); err != nil {
		return b, err
	}
	d.outputs[b] = size
	return b, nil
}

func (e *engine) pack(billboards []look.Billboard, output buffer) (err error) {
	d, w := e.device, &e.sprites
	if !w.draws(billboards) {
		w.tables.delete()
		w.looks = d.printLooks(e.blueprint, billboards)
		if w.tables, err = d.uploadTables(&w.looks.tables); err != nil {
			return err
		}
	}
	d.upload(&w.constants, w.programs, e.host.Clock)
	output.write(0, make([]uint32, look.DeviceHeaderWords))
	output.bind(outputBinding)
	w.tables.bind(shaders.TablesBinding)
	e.bindControl()
	for i, billboard := range billboards {
		if err := d.useWith(&w.constants, w.programs[i], 0); err != nil {
			return err
		}
		e.particles[billboard.Type].bind()
		d.dispatchFrom(e.ofType(billboard.Type), unsafe.Offsetof(typeRecord{}.SlotGroups))
	}
	// Another context draws them, and it can only rely on what has finished.
	barrier()
	done := newFence()
	defer done.delete()
	done.wait()
	return glutil.TakeError()
}
