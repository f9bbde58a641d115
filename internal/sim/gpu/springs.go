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

// loom is a type's spring solver as programs. Rows are constants, so all rules share a few shaders.
type loom struct {
	*weave.Solver
	rows                   map[string]uint32
	before, substep, after []*program
}

// The table from ids to slots is never more than half full.
const tableRows = 2

func (l *loom) programs() []*program {
	if l == nil {
		return nil
	}
	return slices.Concat(l.before, l.substep, l.after)
}

// cell is a row's word for a slot.
func (l *loom) cell(p *printer, row, slot string) string {
	if _, known := l.rows[row]; !known {
		l.rows[row] = uint32(tableRows + len(l.rows))
	}
	return "outputs[" + p.Constant(l.rows[row]) + " * capacity + " + slot + "]"
}

func partnerRow(rule int, side weave.Side) string { return fmt.Sprint("@partner", rule, side) }

func (b *blueprint) printLoom(typeIndex int) *loom {
	t := b.plan.Types[typeIndex]
	if t.Springs == nil {
		return nil
	}
	l := &loom{Solver: t.Springs, rows: map[string]uint32{}}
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
	l.before = append(l.before, printed(func(p *printer) { p.Line("enter(slot);") }))
	for rule, offset := range l.Rules {
		l.before = append(l.before, printed(func(p *printer) { l.findPartners(p, rule, offset) }))
	}
	for stage, list := range []*[]*program{&l.before, &l.substep, &l.after} {
		for _, pass := range [][]weave.Pass{l.Before, l.Substep, l.After}[stage] {
			*list = append(*list, printed(func(p *printer) { l.printPass(p, pass) }))
		}
	}
	return l
}

func (l *loom) findPartners(p *printer, rule int, offset weave.Offset) {
	const aheadPort, behindPort = "@stride.ahead", "@stride.behind"
	l.printPass(p, weave.Pass{Rule: weave.NoRule, Kernel: build(func(b *kernel.Builder) {
		stride := offset.StrideIn(b)
		b.Store(aheadPort, stride)
		// Lower ids are another emission's, whose springs may have another stride.
		b.Store(behindPort, b.LoadInt(weave.MemberAttribute).Less(stride).SelectInt(b.Int(0), stride))
	})})
	p.Line(l.cell(p, partnerRow(rule, weave.Ahead), "slot"), " = partner(slot, int(", p.Port(aheadPort), "));")
	p.Line(l.cell(p, partnerRow(rule, weave.Behind), "slot"), " = partner(slot, -int(", p.Port(behindPort), "));")
}

func (l *loom) printPass(p *printer, pass weave.Pass) {
	if pass.Kernel == nil {
		l.printLines(p, pass)
		return
	}
	partners := map[weave.Side]string{weave.Ahead: "ahead", weave.Behind: "behind"}
	if pass.Rule != weave.NoRule {
		for _, side := range []weave.Side{weave.Ahead, weave.Behind} {
			p.Line("uint ", partners[side], " = ", l.cell(p, partnerRow(pass.Rule, side), "slot"), ";")
		}
	}
	for _, port := range pass.Kernel.Inputs {
		switch row, side, isRow := weave.RowOf(port); {
		case isRow && side == weave.Own:
			p.Line(p.Port(port), " = ", l.cell(p, row, "slot"), ";")
		case isRow:
			p.Line("if (", partners[side], " != 0u) ", p.Port(port), " = ", l.cell(p, row, partners[side]+" - 1u"), ";")
		case slices.Contains(p.columns.ports, port):
			p.loadPort(port)
		}
	}
	p.Kernel(pass.Kernel)
	for _, out := range pass.Kernel.Outputs {
		if row, _, isRow := weave.RowOf(out.Port); isRow {
			p.Line(l.cell(p, row, "slot"), " = ", p.Port(out.Port), ";")
		} else if slices.Contains(p.columns.ports, out.Port) {
			p.storePort(out.Port)
		}
	}
}

func (l *loom) printLines(p *printer, pass weave.Pass) {
	p.define("AHEAD(slot)", l.cell(p, partnerRow(pass.Rule, weave.Ahead), "(slot)"))
	p.define("BEHIND(slot)", l.cell(p, partnerRow(pass.Rule, weave.Behind), "(slot)"))
	p.define("DIAGONAL(slot)", l.cell(p, weave.DiagonalRow, "(slot)"))
	p.define("COUPLING(slot)", l.cell(p, weave.CouplingRow, "(slot)"))
	p.define("INVERSE(slot)", l.cell(p, weave.InverseRow, "(slot)"))
	var loads, stores []string
	for i, row := range pass.Unknowns {
		cell := l.cell(p, row, "(slot)")
		loads, stores = append(loads, "F("+cell+")"), append(stores, fmt.Sprintf("%s = U(value[%d])", cell, i))
	}
	p.define("LOAD(slot)", "vec3("+strings.Join(loads, ", ")+")")
	p.define("STORE(slot, value)", strings.Join(stores, "; "))
	p.head += shaders.Compute("lines.glsl")
	p.Line("solveLine(slot);")
}

func (l *loom) describe() string {
	var emitters []string
	for _, grid := range l.Grids {
		emitters = append(emitters, strconv.Quote(grid.Emitter))
	}
	return "the springs of emitter " + strings.Join(slices.Compact(emitters), " and ")
}

// solveSprings runs before a type's step.
func (e *engine) solveSprings(t int, phase float64) error {
	l, capacity := e.looms[t], e.particles[t].capacity
	if l == nil {
		return nil
	}
	if words := (tableRows + len(l.rows)) * capacity; words > e.rowWords {
		if err := e.device.fits(l.describe(), words); err != nil {
			return err
		}
		if err := e.rowBuffer.resize(words, stateUsage); err != nil {
			return err
		}
		e.rowWords = words
	}
	barrier()
	e.rowBuffer.bind(outputBinding)
	gl.ClearBufferSubData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, 0, tableRows*capacity*wordBytes, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	e.particles[t].bind()
	for _, p := range slices.Concat(l.before, slices.Repeat(l.substep, l.SubstepsUntil(phase)), l.after) {
		if err := e.device.useWith(&e.constants, p, existing); err != nil {
			return err
		}
		e.device.dispatchFrom(e.ofType(t), unsafe.Offsetof(typeRecord{}.SlotGroups))
		barrier()
	}
	return nil
}
