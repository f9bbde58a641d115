package shaders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mote/internal/kernel"
)

// Printer writes kernels as the GLSL of one compute shader. A port is a global uint with a made-up name,
// so no text of an artist's reaches the driver. Numbers go to Constants, so the source holds structure alone.
type Printer struct {
	// Constants grow as code is printed.
	Constants *Constants
	// Optional reports the ports that Known could answer for. Both are set, or neither.
	Optional func(port string) bool
	// Known gives the ports that the CPU folds into its kernels.
	Known func(port string) (uint32, bool)

	tables     *Tables
	ports      map[string]string
	intrinsics []string
	body       strings.Builder
}

// NewPrinter starts a shader. uniforms are the ports that are the same for all particles.
func NewPrinter(uniforms []string, tables *Tables) *Printer {
	return &Printer{
		Constants: &Constants{uniforms: uniforms}, Optional: func(string) bool { return false },
		tables: tables, ports: map[string]string{},
	}
}

// Line adds a line of GLSL.
func (p *Printer) Line(parts ...string) {
	for _, part := range parts {
		p.body.WriteString(part)
	}
	p.body.WriteByte('\n')
}

// Port returns the variable that holds a port.
func (p *Printer) Port(port string) string {
	if p.ports[port] == "" {
		p.ports[port] = "p" + strconv.Itoa(len(p.ports))
	}
	return p.ports[port]
}

// Constant returns an expression for a word that can change while the source stays the same.
func (p *Printer) Constant(word uint32) string { return constantAt(p.Constants.add(word)) }

func constantAt(i int) string { return "constants[" + strconv.Itoa(i/4) + "]." + "xyzw"[i%4:i%4+1] }

// GLSL returns the shader: the declarations that kernels need, a head, the printed lines and a tail.
func (p *Printer) GLSL(target Target, head, tail string) string {
	var text strings.Builder
	block := "layout(std140, binding = %d) uniform"
	if p.Constants.Len() > target.UniformWords {
		block = "layout(std430, binding = %d) readonly buffer"
	}
	fmt.Fprintf(&text, Version+block+" Constants { uvec4 constants[%d]; };\n", ConstantsBinding, p.Constants.Len()/4)
	fmt.Fprintf(&text, "#define TABLES_BINDING %d\nconst bool FUSED_FMA = %t;\n", TablesBinding, target.FusedFMA)
	text.WriteString(Compute("opcodes.glsl"))
	for _, name := range p.intrinsics {
		text.WriteString(intrinsicSource(name))
	}
	for i := range len(p.ports) {
		fmt.Fprintf(&text, "uint p%d = 0u;\n", i)
	}
	return text.String() + head + p.body.String() + tail
}

// Kernel prints a block that runs a kernel on the ports.
func (p *Printer) Kernel(k *kernel.Kernel) {
	uniform := k.Uniform(func(port string) bool { return slices.Contains(p.Constants.uniforms, port) })
	values := p.hoist(k, uniform)
	foldable, zeros := k.Foldable(p.Optional), k.Zeros(p.Known)
	tables := make([]string, len(k.Tables))
	for i, table := range k.Tables {
		tables[i] = p.table(table)
	}
	p.Line("{")
	for r, in := range k.Code {
		if uniform[r] {
			continue
		}
		name, a := "v"+strconv.Itoa(r), values[in.Args[0]]
		var v expression
		switch in.Op {
		case kernel.OpInput:
			v = expression{word, p.Port(k.Inputs[in.Imm])}
		case kernel.OpGather:
			v = expression{word, "gather(" + tables[in.Imm] + ", " + a.as(word) + ")"}
		case kernel.OpCall:
			p.call(name, k.Calls[in.Imm], values)
			values[r] = expression{number, name}
			continue
		case kernel.OpResult:
			v = expression{number, a.text + "[" + strconv.Itoa(int(in.Imm)) + "]"}
		default:
			v = operation(in.Op, a, values[in.Args[1]], values[in.Args[2]])
		}
		if in.Op == kernel.OpMul && foldable[r] {
			kept := kernel.True
			if zeros[r] {
				kept = 0
			}
			p.Line("precise float ", name, "raw = ", v.text, ";")
			v = expression{word, "U(" + name + "raw) & " + p.Constant(kept)}
		}
		p.Line(declarations[v.kind], name, " = ", v.text, ";")
		values[r] = expression{v.kind, name}
	}
	for _, out := range k.Outputs {
		p.Line(p.Port(out.Port), " = ", values[out.Ref].as(word), ";")
	}
	p.Line("}")
}

// hoist returns expressions for the uniform values that the rest of a kernel reads.
func (p *Printer) hoist(k *kernel.Kernel, uniform []bool) []expression {
	values, read := make([]expression, len(k.Code)), make([]bool, len(k.Code))
	for r := range k.Code {
		for _, operand := range k.Operands(kernel.Ref(r)) {
			read[operand] = read[operand] || !uniform[r]
		}
	}
	for _, out := range k.Outputs {
		read[out.Ref] = true
	}
	var hoisted []kernel.Ref
	for r, in := range k.Code {
		if in.Op == kernel.OpConst {
			values[r] = literal(in.Imm)
		} else if uniform[r] && read[r] {
			hoisted = append(hoisted, kernel.Ref(r))
		}
	}
	first := p.Constants.hoist(k.Part(hoisted))
	for i, r := range hoisted {
		values[r] = expression{word, constantAt(first + i)}
	}
	return values
}

// table returns the arguments that stand for a table: its start and its length.
func (p *Printer) table(table *kernel.Table) string {
	return p.Constant(uint32(p.tables.Place(table))) + ", " + p.Constant(uint32(len(table.Words)))
}

func (p *Printer) call(results string, call kernel.Call, values []expression) {
	name := call.Intrinsic.Name()
	if !slices.Contains(p.intrinsics, name) {
		p.intrinsics = append(p.intrinsics, name)
	}
	args := make([]string, len(call.Args))
	for i, arg := range call.Args {
		args[i] = values[arg].as(number)
	}
	p.Line("float ", results, "[", strconv.Itoa(call.Intrinsic.Results()), "];")
	p.Line(name, "(", p.table(p.tables.dataOf(call.Intrinsic)), ", float[](", strings.Join(args, ", "), "), ", results, ");")
}
