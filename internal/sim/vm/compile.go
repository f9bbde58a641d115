package vm

import (
	"slices"
	"unsafe"

	"mote/internal/kernel"
	"mote/internal/sim/vm/jit"
)

// Storage says where a port's value lives.
type Storage uint8

// The kinds of Storage. An output that is no Column is not computed.
const (
	Constant Storage = iota
	Uniform
	Column
)

// Binding places a port.
type Binding struct {
	Storage Storage
	Slot    int    // its index in the columns or uniforms given to Run
	Bits    uint32 // a Constant's value
	// Streamed marks a Column that comes from memory, for Program.Prefetch.
	Streamed bool
	// Movable marks an output that need not be copied to its Column if it is somewhere else too. See Program.Find.
	Movable bool
}

// Compile prepares a kernel.
func Compile(source *kernel.Kernel, bind func(port string) Binding, registers *Registers) *Program {
	k := source.Specialise(
		func(port string) (uint32, bool) { b := bind(port); return b.Bits, b.Storage == Constant },
		func(port string) bool { return bind(port).Storage == Column },
	)
	c := &compiler{
		Program: &Program{
			kernel: k, spills: &registers.spills, scalars: make([]uint32, len(k.Code)), places: make([]*uint32, len(k.Code)),
		},
		bind: bind, registers: registers, values: make([]valueInfo, len(k.Code)),
	}
	c.classify()
	c.fuse()
	c.schedule()
	c.generate()
	c.fuseLoops()
	return c.Program
}

type compiler struct {
	*Program
	bind      func(port string) Binding
	registers *Registers
	values    []valueInfo
	order     []kernel.Ref
	free      []int
	used      int
	instrs    []jit.Instr // by step
	called    []int       // the places that intrinsics read
}

// valueInfo is what is known of one instruction. Its place is its Ref.
type valueInfo struct {
	varying       bool
	streamed      bool
	timeDependent bool // it depends on the first uniform, which is the time
	scheduled     bool
	uses          int
	lastUse       int // an index into order
	register      int // plus one; 0 for none
}

// classify finds what differs between lanes, and hoists the rest.
func (c *compiler) classify() {
	k := c.kernel
	var changing []kernel.Ref
	for i, in := range k.Code {
		ref, v := kernel.Ref(i), &c.values[i]
		v.lastUse, v.varying = -1, in.Op == kernel.OpCall
		for _, operand := range k.Operands(ref) {
			v.varying = v.varying || c.values[operand].varying
			v.timeDependent = v.timeDependent || c.values[operand].timeDependent
			c.values[operand].uses++
		}
		c.places[i] = &c.scalars[i]
		switch {
		case in.Op == kernel.OpConst:
			c.scalars[i] = in.Imm
		case in.Op == kernel.OpInput:
			b := c.bind(k.Inputs[in.Imm])
			v.varying = b.Storage == Column
			if v.varying {
				c.columns, v.streamed = append(c.columns, binding{i, b.Slot}), b.Streamed
			} else {
				c.uniforms, v.timeDependent = append(c.uniforms, binding{i, b.Slot}), b.Slot == 0
			}
		case v.varying:
		case v.timeDependent:
			changing = append(changing, ref)
		default:
			c.hoisted = append(c.hoisted, ref)
		}
	}
	c.steady = len(c.hoisted)
	c.hoistChanging(changing)
	for _, out := range k.Outputs {
		c.values[out.Ref].uses++
	}
}

// fuse joins a product to the sum that alone uses it, which saves a pass.
func (c *compiler) fuse() {
	code := c.kernel.Code
	for i, in := range code {
		if in.Op != kernel.OpAdd {
			continue
		}
		for side, ref := range in.Args[:2] {
			if v := c.values[ref]; code[ref].Op == kernel.OpMul && v.varying && v.uses == 1 {
				factors := code[ref].Args
				code[i] = kernel.Instr{Op: kernel.OpMulAdd, Args: [3]kernel.Ref{factors[0], factors[1], in.Args[1-side]}}
				break
			}
		}
	}
}

// schedule orders the work depth first, so that a value is used soon after it is made.
func (c *compiler) schedule() {
	k := c.kernel
	var visit func(ref kernel.Ref)
	visit = func(ref kernel.Ref) {
		v := &c.values[ref]
		if !v.varying || v.scheduled || k.Code[ref].Op == kernel.OpInput {
			return
		}
		v.scheduled = true
		for _, operand := range k.Operands(ref) {
			visit(operand)
		}
		for _, operand := range k.Operands(ref) {
			c.values[operand].lastUse = len(c.order)
		}
		c.order = append(c.order, ref)
	}
	for _, out := range k.Outputs {
		visit(out.Ref)
	}
	for _, out := range k.Outputs {
		c.values[out.Ref].lastUse = len(c.order)
	}
}

// result is an output on its way to its column.
type result struct {
	ref     kernel.Ref
	from    int // the place that holds it
	slot    int
	written bool
}

func (c *compiler) generate() {
	k := c.kernel
	inputAt := map[int]int{}
	for _, column := range c.columns {
		inputAt[column.slot] = column.place
	}
	results := make([]result, len(k.Outputs))
	for i, out := range k.Outputs {
		r := result{ref: out.Ref, from: int(out.Ref), slot: c.bind(out.Port).Slot}
		r.written = c.bind(out.Port).Movable && c.leave(r, results[:i])
		// An input that is passed on may be overwritten before then, so it is set aside.
		if !r.written && c.values[out.Ref].varying && k.Code[out.Ref].Op == kernel.OpInput {
			r.from = c.newPlace(&c.registers.at(c.take())[0])
			c.copy(r.from, int(out.Ref))
		}
		results[i] = r
	}
	for position, ref := range c.order {
		direct := slices.IndexFunc(results, func(r result) bool {
			input, read := inputAt[r.slot]
			return !r.written && r.ref == ref && (!read || c.values[input].lastUse <= position)
		})
		c.instruction(ref, position, func() {
			if direct < 0 {
				c.values[ref].register = c.take() + 1
				c.places[ref] = &c.registers.at(c.values[ref].register - 1)[0]
				return
			}
			results[direct].written = true
			c.columns = append(c.columns, binding{int(ref), results[direct].slot})
		})
	}
	// The results that were not computed in their columns are copied there.
	for _, r := range results {
		if r.written {
			continue
		}
		place := c.newPlace(nil)
		c.columns = append(c.columns, binding{place, r.slot})
		c.copy(place, r.from)
	}
}

// instruction emits one value, calling place to give it a home.
func (c *compiler) instruction(ref kernel.Ref, position int, place func()) {
	k := c.kernel
	in := k.Code[ref]
	if in.Op == kernel.OpCall {
		c.call(ref)
	}
	uniform, operands := 0, k.Operands(ref)
	for i, operand := range operands {
		v := &c.values[operand]
		if !v.varying {
			uniform |= 1 << i
		}
		if v.lastUse == position && v.register > 0 {
			c.free, v.register = append(c.free, v.register-1), 0
		}
	}
	switch in.Op {
	case kernel.OpCall:
	case kernel.OpResult:
		place()
		c.copy(int(ref), int(k.Code[in.Args[0]].Args[0])+int(in.Imm))
	case kernel.OpGather:
		place()
		table := k.Tables[in.Imm]
		words := c.newPlace((*uint32)(unsafe.Pointer(&table.Words[0])))
		args := [3]int32{int32(in.Args[0]), int32(words)}
		c.add(gatherRoutine(table), jit.Instr{Op: in.Op, Dst: int32(ref), Args: args, Last: uint32(len(table.Words) - 1)})
	default:
		place()
		args := [3]int32{int32(in.Args[0]), int32(in.Args[1]), int32(in.Args[2])}
		c.add(routineFor(in.Op, uniform), jit.Instr{Op: in.Op, Dst: int32(ref), Args: args})
	}
}

// call emits an intrinsic. It gets columns of its own, and its Args[0] becomes the place of its first result.
func (c *compiler) call(ref kernel.Ref) {
	call, p := c.kernel.Calls[c.kernel.Code[ref].Imm], c.Program
	from := make([]int, len(call.Args))
	for i, arg := range call.Args {
		from[i] = int(arg)
		if !c.values[arg].varying {
			from[i] = c.newPlace(&new(Lanes)[0])
			c.copy(from[i], int(arg))
		}
	}
	c.called = append(c.called, from...)
	outputs := NewColumns(call.Intrinsic.Results())
	c.kernel.Code[ref].Args[0] = kernel.Ref(len(c.places))
	for _, column := range outputs {
		c.newPlace(&column[0])
	}
	args, results := make([][]float32, len(from)), make([][]float32, len(outputs))
	c.add(func(_, _, _, _ *uint32, n int) {
		for i, place := range from {
			args[i] = lanesAt(p.places[place]).Floats(n)
		}
		for i, column := range outputs {
			results[i] = column.Floats(n)
		}
		call.Intrinsic.Call(args, results)
	}, jit.Instr{Op: kernel.OpCall})
}

func (c *compiler) add(run routine, in jit.Instr) {
	c.steps, c.instrs = append(c.steps, step{nil, run, in.Dst, in.Args[0], in.Args[1], in.Args[2]}), append(c.instrs, in)
}

// copy fills a column from another, or from a scalar.
func (c *compiler) copy(to, from int) {
	run := copyRoutine
	if from < len(c.values) && !c.values[from].varying {
		run = fillRoutine
	}
	c.add(run, jit.Instr{Op: kernel.OpOr, Dst: int32(to), Args: [3]int32{int32(from), int32(from)}})
}

func (c *compiler) newPlace(at *uint32) int {
	c.places = append(c.places, at)
	return len(c.places) - 1
}

// take returns the register freed last, which is the likeliest to be in cache.
func (c *compiler) take() int {
	if n := len(c.free); n > 0 {
		register := c.free[n-1]
		c.free = c.free[:n-1]
		return register
	}
	c.used++
	return c.used - 1
}
