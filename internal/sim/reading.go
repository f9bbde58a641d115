package sim

import (
	"unsafe"

	"mote/internal/kernel"
)

// Reading says where the words of some ports are, until the batch is next used. They must not be changed.
type Reading struct {
	// Words has the first lane of each port.
	Words []*uint32
	// Varies has a byte for each port: 1 if a column follows its first lane, and 0 if that word holds for all lanes.
	Varies string

	program *program
	columns []portColumn
}

type portColumn struct{ port, slot int }

// Read runs a kernel, and finds a list of ports, which must be the same whenever that kernel is read. Unlike Run, it fills no
// column with what is the same in all lanes or is in a column already.
func (b *Batch) Read(k *kernel.Kernel, ports []string) *Reading {
	r := b.space.readings[k]
	if r == nil {
		b.worker.limitPrograms()
		r = b.space.newReading(b.space.newProgram(k, b == &b.worker.view, true, &b.worker.registers), ports)
		b.space.readings[k] = r
	}
	b.grow()
	b.run(r.program)
	for _, c := range r.columns {
		r.Words[c.port] = (*uint32)(unsafe.Pointer(b.columns[c.slot]))
	}
	return r
}

func (s *workspace) newReading(p *program, ports []string) *Reading {
	r, varies := &Reading{Words: make([]*uint32, len(ports)), program: p}, make([]byte, len(ports))
	for i, port := range ports {
		found := p.Find(s.slot(port))
		if bits, shared := s.layout.Shared(port); shared {
			found.Same = &bits
		}
		r.Words[i] = found.Same
		if found.Same == nil {
			r.columns, varies[i] = append(r.columns, portColumn{i, found.Slot}), 1
		}
	}
	r.Varies = string(varies)
	return r
}

// Slots is Words for PortInstance, in a batch that has instances.
func (b *Batch) Slots() []uint32 { return b.columns[b.space.instance][:b.N] }
