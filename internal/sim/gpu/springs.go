package gpu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/kernel"
	"mote/internal/shaders"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// springProgram is a type's spring solver as programs. Rows are constants, so all rules share a few shaders.
type springProgram struct {
	*weave.Solver
	rows                   map[string]uint32
	before, substep, after []*program
}

// The table from ids to slots is never more than half full.
const tableRows = 2

func (s *springProgram) programs() []*program {
	if s == nil {
		return nil
	}
	return slices.Concat(s.before, s.substep, s.after)
}

// cell is a row's word for a slot.
func (s *springProgram) cell(p *printer, row, slot string) string {
	if _, known := s.rows[row]; !known {
		s.rows[row] = uint32(tableRows + len(s.rows))
	}
	return "outputs[" + p.Constant(s.rows[row]) + " * capacity + " + slot + "]"
}

func partnerRow(rule int, side weave.Side) string { return fmt.Sprint("@partner", rule, side) }

func (b *blueprint) printSprings(typeIndex int) *springProgram {
	t := b.plan.Types[typeIndex]
	if t.Springs == nil {
		return nil
	}
	s := &springProgram{Solver: t.Springs, rows: map[string]uint32{}}
	printed := func(body func(p *printer)) *program {
		p := b.newPrinter(typeIndex, &b.tables)
		first := weave.SpringsAttribute(0)
		p.define("SPRINGS(slot)", p.cellInRow(first, p.Constant(p.columns.places[first].row)))
		p.define("IDS_LOW(slot)", p.cell(sim.PortIDLow))
		p.define("IDS_HIGH(slot)", p.cell(sim.PortIDHigh))
		p.head += shaders.Compute("partners.glsl")
		p.Line("void run(uint slot) {")
		body(p)
		p.Line("}")
		return p.finish("springs of "+t.Name, "weave.comp")
	}
	s.before = append(s.before, printed(func(p *printer) { p.Line("enter(slot);") }))
	for rule, offset := range s.Rules {
		s.before = append(s.before, printed(func(p *printer) { s.findPartners(p, rule, offset) }))
	}
	for stage, list := range []*[]*program{&s.before, &s.substep, &s.after} {
		for _, pass := range [][]weave.Pass{s.Before, s.Substep, s.After}[stage] {
			*list = append(*list, printed(func(p *printer) { s.printPass(p, pass) }))
		}
	}
	return s
}

func (s *springProgram) findPartners(p *printer, rule int, offset weave.Offset) {
	const aheadPort, behindPort = "@stride.ahead", "@stride.behind"
	s.printPass(p, weave.Pass{Rule: weave.NoRule, Kernel: build(func(b *kernel.Builder) {
		stride := offset.StrideIn(b)
		b.Store(aheadPort, stride)
		// Lower ids are another emission's, whose springs may have another stride.
		b.Store(behindPort, b.LoadInt(weave.MemberAttribute).Less(stride).SelectInt(b.Int(0), stride))
	})})
	p.Line(s.cell(p, partnerRow(rule, weave.Ahead), "slot"), " = partner(slot, int(", p.Port(aheadPort), "));")
	p.Line(s.cell(p, partnerRow(rule, weave.Behind), "slot"), " = partner(slot, -int(", p.Port(behindPort), "));")
}

func (s *springProgram) printPass(p *printer, pass weave.Pass) {
	if pass.Kernel == nil {
		s.printLines(p, pass)
		return
	}
	partners := map[weave.Side]string{weave.Ahead: "ahead", weave.Behind: "behind"}
	if pass.Rule != weave.NoRule {
		for _, side := range []weave.Side{weave.Ahead, weave.Behind} {
			p.Line("uint ", partners[side], " = ", s.cell(p, partnerRow(pass.Rule, side), "slot"), ";")
		}
	}
	for _, port := range pass.Kernel.Inputs {
		switch row, side, isRow := weave.RowOf(port); {
		case isRow && side == weave.Own:
			p.Line(p.Port(port), " = ", s.cell(p, row, "slot"), ";")
		case isRow:
			p.Line("if (", partners[side], " != 0u) ", p.Port(port), " = ", s.cell(p, row, partners[side]+" - 1u"), ";")
		case slices.Contains(p.columns.ports, port):
			p.loadPort(port)
		}
	}
	p.Kernel(pass.Kernel)
	for _, out := range pass.Kernel.Outputs {
		if row, _, isRow := weave.RowOf(out.Port); isRow {
			p.Line(s.cell(p, row, "slot"), " = ", p.Port(out.Port), ";")
		} else if slices.Contains(p.columns.ports, out.Port) {
			p.storePort(out.Port)
		}
	}
}

func (s *springProgram) printLines(p *printer, pass weave.Pass) {
	p.define("AHEAD(slot)", s.cell(p, partnerRow(pass.Rule, weave.Ahead), "(slot)"))
	p.define("BEHIND(slot)", s.cell(p, partnerRow(pass.Rule, weave.Behind), "(slot)"))
	p.define("DIAGONAL(slot)", s.cell(p, weave.DiagonalRow, "(slot)"))
	p.define("COUPLING(slot)", s.cell(p, weave.CouplingRow, "(slot)"))
	p.define("INVERSE(slot)", s.cell(p, weave.InverseRow, "(slot)"))
	var loads, stores []string
	for i, row := range pass.Unknowns {
		cell := s.cell(p, row, "(slot)")
		loads, stores = append(loads, "F("+cell+")"), append(stores, fmt.Sprintf("%s = U(value[%d])", cell, i))
	}
	p.define("LOAD(slot)", "vec3("+strings.Join(loads, ", ")+")")
	p.define("STORE(slot, value)", strings.Join(stores, "; "))
	p.head += shaders.Compute("lines.glsl")
	p.Line("solveLine(slot);")
}

func (s *springProgram) describe() string {
	var emitters []string
	for _, grid := range s.Grids {
		emitters = append(emitters, strconv.Quote(grid.Emitter))
	}
	return "the springs of emitter " + strings.Join(slices.Compact(emitters), " and ")
}

// solveSprings runs before a type's step.
func (e *engine) solveSprings(t int, phase float64) error {
	s, capacity := e.springs[t], e.particles[t].capacity
	if s == nil {
		return nil
	}
	if words := (tableRows + len(s.rows)) * capacity; words > e.rowWords {
		if err := e.device.fits(s.describe(), words); err != nil {
			return err
		}
		if err := e.rowBuffer.resize(words, stateUsage); err != nil {
			return err
		}
		e.rowWords = words
	}
	barrier()
	e.rowBuffer.bind(outputBinding)
	gl.ClearBufferSubData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, 0, tableRows*capacity*wordBytes,
		gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	e.particles[t].bind()
	for _, p := range slices.Concat(s.before, slices.Repeat(s.substep, s.SubstepsUntil(phase)), s.after) {
		if err := e.device.useWith(&e.constants, p, existing); err != nil {
			return err
		}
		e.device.dispatchFrom(e.ofType(t), unsafe.Offsetof(typeRecord{}.SlotGroups))
		barrier()
	}
	return nil
}
