package gpu

import (
	"fmt"
	"slices"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/shaders"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// printer writes the functions that a skeleton of package shaders calls, for one type's particles.
type printer struct {
	*shaders.Printer
	blueprint *blueprint
	columns   *columns
	head      string
}

func (b *blueprint) newPrinter(typeIndex int, tables *shaders.Tables) *printer {
	p := &printer{
		Printer:   shaders.NewPrinter(sim.UniformPorts[:], tables),
		blueprint: b, columns: b.columns[typeIndex], head: controlGLSL,
	}
	p.Optional, p.Known = p.columns.optional, p.columns.layout.Shared
	for bank := range p.columns.rows {
		p.head += fmt.Sprintf("layout(std430, binding = %d) buffer Bank%d { uint bank%d[]; };\n",
			firstBankBinding+bank, bank, bank)
	}
	p.head += "uint capacity;\n"
	p.define("TYPE", p.Constant(uint32(b.ofType(typeIndex))))
	p.define("PHASES(slot)", p.cell(sim.PortBirthPhase))
	p.define("FREE_LIST(slot)", p.cell(freeList))
	p.define("NEWBORN_LIST(slot)", p.cell(newbornList))
	p.define("PHASE", p.Port(sim.PortBirthPhase))
	p.define("DEAD", p.Port(sim.PortDead))
	return p
}

func (p *printer) define(name, text string) { p.head += "#define " + name + " " + text + "\n" }

func (p *printer) finish(name, skeleton string) *program {
	return newProgram(name, p.GLSL(p.blueprint.target, p.head, shaders.Compute(skeleton)), p.Constants)
}

// cell is a port's word in a slot, for the ports that are always stored.
func (p *printer) cell(port string) string {
	return p.cellInRow(port, strconv.Itoa(int(p.columns.places[port].row))+"u")
}

func (p *printer) cellInRow(port, row string) string {
	return fmt.Sprintf("bank%d[%s * capacity + (slot)]", p.columns.places[port].bank, row)
}

func (p *printer) load() {
	p.Line("void load(uint slot) {")
	for _, port := range p.columns.ports {
		p.loadPort(port)
	}
	p.Line("}")
}

func (p *printer) loadPort(port string) {
	if !p.columns.optional(port) {
		p.Line(p.Port(port), " = ", p.cell(port), ";")
		return
	}
	shared, _ := p.columns.layout.Shared(port)
	row := p.Constant(p.columns.places[port].row)
	p.Line(p.Port(port), " = ", p.Constant(shared), ";")
	p.Line("if (", row, " != VACANT) ", p.Port(port), " = ", p.cellInRow(port, row), ";")
}

func (p *printer) store(written func(port string) bool) {
	p.Line("void store(uint slot) {")
	for _, port := range p.columns.ports {
		if written(port) {
			p.storePort(port)
		}
	}
	p.Line("}")
}

func (p *printer) storePort(port string) {
	if !p.columns.optional(port) {
		p.Line(p.cell(port), " = ", p.Port(port), ";")
		return
	}
	row := p.Constant(p.columns.places[port].row)
	p.Line("if (", row, " != VACANT) ", p.cellInRow(port, row), " = ", p.Port(port), ";")
}

func (p *printer) warning(w sim.Warning) string { return p.Constant(p.blueprint.warning(w)) }

// pass prints a kernel, and the warnings and requests that follow from it.
func (p *printer) pass(pass *plan.Pass) {
	if len(pass.Kernel.Outputs) == 0 {
		return
	}
	p.Kernel(pass.Kernel)
	for i, fault := range pass.Faults {
		p.Line("if (", p.Port(plan.PortFault), " == ", strconv.Itoa(i+1), "u) warn(", p.warning(fault), ");")
	}
	for _, spawn := range pass.Spawns {
		p.Line("if (", p.Port(spawn.Count), " != 0u) {")
		p.Line("uint at = request(", p.Constant(uint32(p.blueprint.ofSource(spawn.Source))), ", ", p.Port(spawn.Count), ");")
		for i, port := range spawn.Carried {
			p.Line("if (at != 0u) queue[at + ", strconv.Itoa(i), "u] = ", p.Port(port), ";")
		}
		p.Line("}")
	}
}

func (p *printer) function(name string, pass *plan.Pass) {
	p.Line("void ", name, "() {")
	p.pass(pass)
	p.Line("}")
}

func build(code func(b *kernel.Builder)) *kernel.Kernel {
	b := kernel.NewBuilder()
	code(b)
	return b.Finish(nil)
}

var advance, wait = build(sim.Advance), build(sim.Wait)

func (b *blueprint) printStep(typeIndex int) *program {
	t, p := b.plan.Types[typeIndex], b.newPrinter(typeIndex, &b.tables)
	p.head += shaders.Compute("request.glsl")
	for _, alias := range [][2]string{
		{"START", sim.PortStart}, {"REACH", sim.PortReach}, {"REPLAN", sim.PortReplan},
		{"X", sim.Position + ".x"}, {"Y", sim.Position + ".y"}, {"Z", sim.Position + ".z"},
	} {
		p.define(alias[0], p.Port(alias[1]))
	}
	p.define("LOST_WARNING", p.warning(sim.LostWarning(t.Name)))
	p.load()
	p.store(func(port string) bool {
		return slices.ContainsFunc(append(t.Passes(), &plan.Pass{Kernel: advance}), func(pass *plan.Pass) bool {
			_, written := pass.Kernel.Output(port)
			return written
		})
	})

	p.Line("void integrate() {")
	for _, port := range sim.OffsetPorts {
		p.Line(p.Port(port), " = 0u;")
	}
	p.pass(t.Integrator)
	p.Line("}\nvoid wait() {")
	p.Kernel(wait)
	p.Line("if (", p.Port(sim.PortFlagged), " != 0u) warn(", p.warning(sim.WaitWarning(t.Name)), ");\n}")
	p.function("watch", t.Handler)
	p.function("advance", &plan.Pass{Kernel: advance})
	p.function("modify", t.Modifier)
	p.events(t.Events)
	return p.finish("step of "+t.Name, "step.comp")
}

func (p *printer) events(events []plan.Event) {
	when := func(event int) string { return p.Port(sim.PortWhen + strconv.Itoa(event)) }
	p.Line("uint filterEvents(bool moving) {\nuint earliest = NEVER;")
	for i, event := range events {
		p.Line(when(i), " = NEVER;\nif (moving || ", strconv.FormatBool(!event.Motion), ") {")
		// A quick test before a filter only pays if it is much less work than the filter itself.
		screened := len(event.Screen.Kernel.Calls) == 0 && 3*len(event.Screen.Kernel.Code) < 2*len(event.Filtered.Kernel.Code)
		if screened {
			p.pass(event.Screen)
			p.Line("if (", p.Port(plan.PortMay), " != 0u)")
		}
		p.Line("{")
		p.pass(event.Filtered)
		p.Line(when(i), " = ", p.Port(sim.PortWhen), ";\n}\n}\nearliest = lesser(", when(i), ", earliest);")
	}
	p.Line("return earliest;\n}\nvoid executeEvents(float earliest) {\n", p.Port(sim.PortFired), " = 0xffffffffu;")
	for i, event := range events {
		p.Line("if (F(", when(i), ") <= earliest) {\n", p.Port(sim.PortWhen), " = ", when(i), ";")
		p.pass(event.Executed)
		p.Line("}")
	}
	p.Line("}")
}

var stampBirthStep = build(func(b *kernel.Builder) { b.Store(sim.PortBirthStep, b.LoadInt(sim.PortStep)) })

func (b *blueprint) printBirth(sourceIndex int) *program {
	source := b.plan.Sources[sourceIndex]
	p := b.newPrinter(source.Type, &b.tables)
	p.define("SOURCE", p.Constant(uint32(b.ofSource(sourceIndex))))
	p.define("FED_BY_CPU", strconv.FormatBool(b.fed[sourceIndex]))
	p.define("INDEX", p.Port(sim.PortIndex))
	p.define("ID_LOW", p.Port(sim.PortIDLow))
	p.define("ID_HIGH", p.Port(sim.PortIDHigh))
	p.store(func(string) bool { return true })
	p.Line("void create(uint carried) {")
	for _, attribute := range b.plan.Types[source.Type].Attributes {
		for i, port := range attribute.Ports() {
			p.Line(p.Port(port), " = ", p.Constant(attribute.Default[i]), ";")
		}
	}
	for i, port := range source.Carried {
		p.Line(p.Port(port), " = queue[carried + ", strconv.Itoa(i), "u];")
	}
	p.Kernel(stampBirthStep)
	p.pass(source.Creator)
	p.Line("}")
	return p.finish("birth from "+source.Name, "birth.comp")
}

// printPack prints a program that runs a layer's kernel on its type's live particles, and writes their records behind a header.
func (b *blueprint) printPack(layer *look.Layer, tables *shaders.Tables) *program {
	p := b.newPrinter(layer.Type, tables)
	p.load()
	p.Line(fmt.Sprintf("const uint SPAN = %du;", layer.Span()))
	p.Line("void pack(uint record) {")
	p.Kernel(layer.Kernel)
	for i, port := range layer.Ports() {
		p.Line(fmt.Sprintf("outputs[%du + %du * record] = %s;", look.HeaderWords+i, look.RecordWords, p.Port(port)))
	}
	p.Line("}")
	return p.finish("look of "+b.plan.Types[layer.Type].Name, "pack.comp")
}
