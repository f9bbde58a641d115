package vm

import (
	"unsafe"

	"mote/internal/kernel"
	"mote/internal/sim/vm/jit"
)

// Registers is one goroutine's scratch memory. Its programs share it, which keeps it in cache.
type Registers struct {
	columns []*Lanes
	spills  jit.Scratch
}

func (r *Registers) at(index int) *Lanes {
	for index >= len(r.columns) {
		r.columns = append(r.columns, NewColumns(16)...)
	}
	return r.columns[index]
}

// Program is a kernel ready to run. It belongs to the goroutine that owns its Registers.
type Program struct {
	kernel   *kernel.Kernel
	scalars  []uint32 // by Ref, for the values that are the same in all lanes
	hoisted  []kernel.Ref
	steady   int // how many at the start of hoisted do not depend on the first uniform
	gated    gated
	uniforms []binding // scalars[place] comes from uniforms[slot]
	columns  []binding // places[place] is columns[slot]
	places   []*uint32
	steps    []step
	primed   bool
	slots    int // how many of the caller's columns its loops use
	spills   *jit.Scratch
	ahead    int
	moved    map[int]Found // by the slot of a Movable output
}

type binding struct{ place, slot int }

type step struct {
	loop         *jit.Loop // if it is nil, run is used
	run          routine
	dst, a, b, c int32 // indices into places
}

// Run computes every output for the first n lanes. The first uniform should be the one that changes most often.
func (p *Program) Run(columns []*Lanes, uniforms []uint32, n int) {
	p.bind(columns, uniforms)
	if n == 0 {
		return
	}
	places := p.places
	for i := range p.steps {
		s := &p.steps[i]
		if s.loop != nil {
			s.loop.Run(places, p.scalars, p.spills, n, p.ahead, unsafe.Pointer(unsafe.SliceData(columns[:p.slots:len(columns)])))
		} else {
			s.run(places[s.dst], places[s.a], places[s.b], places[s.c], n)
		}
	}
}

// Prefetch makes Run prefetch the next block's streamed columns while it works on the present ones. Each argument is
// the first column of a result of NewColumns.
func (p *Program) Prefetch(present, following *Lanes) {
	p.ahead = int(uintptr(unsafe.Pointer(following)) - uintptr(unsafe.Pointer(present)))
}

// IsOneLoop reports that the program is one loop, which keeps nothing in columns of its own. Run then takes any
// number of lanes, if that many follow each column's first.
func (p *Program) IsOneLoop() bool { return len(p.steps) == 1 && p.steps[0].loop != nil }

// Steps is the number of passes that a run makes over its lanes.
func (p *Program) Steps() int { return len(p.steps) }

func (p *Program) bind(columns []*Lanes, uniforms []uint32) {
	for _, column := range p.columns {
		// Taking the first lane's address would check for nil by reading it, and wait for the cache.
		p.places[column.place] = (*uint32)(unsafe.Pointer(columns[column.slot]))
	}
	fresh, all := len(p.hoisted), !p.primed
	for _, uniform := range p.uniforms {
		if p.scalars[uniform.place] != uniforms[uniform.slot] {
			fresh, all = p.steady, all || uniform.slot != 0
		}
		p.scalars[uniform.place] = uniforms[uniform.slot]
	}
	if all {
		fresh, p.primed = 0, true
	}
	p.refresh(fresh, all)
}

// Inputs lists the ports that it reads, which leaves out those that were folded away.
func (p *Program) Inputs() []string { return p.kernel.Inputs }
