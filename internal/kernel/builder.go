package kernel

import "slices"

// Builder assembles one kernel.
type Builder struct {
	k      Kernel
	known  []Ref // an open-addressed set of instructions, each stored as its Ref + 1
	inputs map[string]Ref
	params map[Param]Ref
	stored map[string]Ref

	wides   []parts         // see Wide
	wideAt  map[parts]int32 // each one's place in wides, from 1
	varying []bool          // see varies

	variables int         // see Slopes
	mantissas map[Ref]Ref // see noteMantissa
}

// Word is a Float, Int or Mask.
type Word interface{ word() value }

type value struct {
	b    *Builder
	ref  Ref
	wide int32 // a wide Float's place in Builder.wides, from 1
}

func (b *Builder) valueAt(r Ref) value { return value{b: b, ref: r} }
func (b *Builder) float(r Ref) Float   { return Float{b.valueAt(r)} }

func (v value) word() value { return v }

// Builder returns the builder that the value belongs to.
func (v value) Builder() *Builder { return v.b }

func (v value) apply(op Op, second, third Ref) value {
	return v.b.valueAt(v.b.emit(Instr{Op: op, Args: [3]Ref{v.ref, second, third}}))
}

// NewBuilder returns an empty builder.
func NewBuilder() *Builder {
	return &Builder{
		known:  make([]Ref, 256),
		inputs: map[string]Ref{},
		params: map[Param]Ref{},
		stored: map[string]Ref{},
	}
}

// Const returns a number that is part of the code.
func (b *Builder) Const(f float64) Float { return b.float(b.constant(bitsOf(float32(f)))) }

// Int returns an integer that is part of the code.
func (b *Builder) Int(i uint32) Int { return Int{b.valueAt(b.constant(i))} }

// Bool returns a constant mask.
func (b *Builder) Bool(set bool) Mask { return Mask{b.valueAt(b.constant(pick(set, True, 0)))} }

// Param returns a number that may change while the code stays the same.
func (b *Builder) Param(key string, f float64) Float {
	return b.float(b.param(Param{key, bitsOf(float32(f))}))
}

// IntParam is Param for an integer.
func (b *Builder) IntParam(key string, i uint32) Int { return Int{b.valueAt(b.param(Param{key, i}))} }

// Load reads a port: the last value stored there, or else the kernel's input.
func (b *Builder) Load(port string) Float { return b.float(b.load(port)) }

// LoadInt is Load for an integer.
func (b *Builder) LoadInt(port string) Int { return Int{b.valueAt(b.load(port))} }

// LoadMask is Load for a mask.
func (b *Builder) LoadMask(port string) Mask { return Mask{b.valueAt(b.load(port))} }

// Store writes a port.
func (b *Builder) Store(port string, w Word) { b.stored[port] = w.word().ref }

// Stored reports whether the port has been written.
func (b *Builder) Stored(port string) bool {
	_, stored := b.stored[port]
	return stored
}

// Gather reads a table's word.
func (b *Builder) Gather(table *Table, index Int) Float {
	return b.float(b.gather(table, index.ref))
}

// Call runs an intrinsic and returns its results.
func (b *Builder) Call(intrinsic Intrinsic, args ...Float) []Float {
	refs := make([]Ref, len(args))
	for i, arg := range args {
		refs[i] = arg.ref
	}
	call := b.call(intrinsic, refs)
	results := make([]Float, intrinsic.Results())
	for i := range results {
		results[i] = b.float(b.intern(Instr{Op: OpResult, Args: [3]Ref{call}, Imm: uint32(i)}))
	}
	return results
}

// Apply emits any pure opcode. Unused arguments are ignored.
func (b *Builder) Apply(op Op, x, y, z Word) Int {
	args := [3]Ref{x.word().ref, y.word().ref, z.word().ref}
	clear(args[op.Arity():])
	return Int{b.valueAt(b.emit(Instr{Op: op, Args: args}))}
}

// Inline appends another kernel, as if it ran now on the same ports.
func (b *Builder) Inline(k *Kernel) { b.replay(k, false, b.load) }

// Reads reports whether the word depends on an input that match accepts.
func (b *Builder) Reads(w Word, match func(port string) bool) bool {
	for r, needed := range b.reachable([]Ref{w.word().ref}) {
		if in := b.k.Code[r]; needed && in.Op == OpInput && match(b.k.Inputs[in.Imm]) {
			return true
		}
	}
	return false
}

func (b *Builder) replay(k *Kernel, foldParams bool, input func(port string) Ref) []Ref {
	moved := make([]Ref, len(k.Code))
	for r, in := range k.Code {
		for i := range in.Op.Arity() {
			in.Args[i] = moved[in.Args[i]]
		}
		switch {
		case in.Op == OpInput:
			moved[r] = input(k.Inputs[in.Imm])
		case in.Op == OpParam && foldParams:
			moved[r] = b.constant(k.Params[in.Imm].Bits)
		case in.Op == OpParam:
			moved[r] = b.param(k.Params[in.Imm])
		case in.Op == OpGather:
			moved[r] = b.gather(k.Tables[in.Imm], in.Args[0])
		case in.Op == OpCall:
			moved[r] = b.call(k.Calls[in.Imm].Intrinsic, renumbered(k.Calls[in.Imm].Args, moved))
		case in.Op >= FirstPureOp:
			moved[r] = b.emit(in)
		default:
			moved[r] = b.intern(in)
		}
	}
	for _, out := range k.Outputs {
		b.stored[out.Port] = moved[out.Ref]
	}
	return moved
}

func renumbered(refs, moved []Ref) []Ref {
	result := make([]Ref, len(refs))
	for i, ref := range refs {
		result[i] = moved[ref]
	}
	return result
}

func (b *Builder) constant(bits uint32) Ref { return b.intern(Instr{Op: OpConst, Imm: bits}) }

func (b *Builder) load(port string) Ref {
	if ref, ok := b.stored[port]; ok {
		return ref
	}
	ref, ok := b.inputs[port]
	if !ok {
		ref = b.intern(Instr{Op: OpInput, Imm: uint32(len(b.k.Inputs))})
		b.k.Inputs = append(b.k.Inputs, port)
		b.inputs[port] = ref
	}
	return ref
}

func (b *Builder) param(p Param) Ref {
	ref, ok := b.params[p]
	if !ok {
		ref = b.intern(Instr{Op: OpParam, Imm: uint32(len(b.k.Params))})
		b.k.Params = append(b.k.Params, p)
		b.params[p] = ref
	}
	return ref
}

func (b *Builder) gather(table *Table, index Ref) Ref {
	return b.intern(Instr{Op: OpGather, Args: [3]Ref{index}, Imm: b.k.tableIndex(table)})
}

func (k *Kernel) tableIndex(table *Table) uint32 {
	i := slices.Index(k.Tables, table)
	if i < 0 {
		i = len(k.Tables)
		k.Tables = append(k.Tables, table)
	}
	return uint32(i)
}

func (b *Builder) call(intrinsic Intrinsic, args []Ref) Ref {
	i := slices.IndexFunc(b.k.Calls, func(c Call) bool { return c.Intrinsic == intrinsic && slices.Equal(c.Args, args) })
	if i < 0 {
		i = len(b.k.Calls)
		b.k.Calls = append(b.k.Calls, Call{intrinsic, args})
	}
	return b.intern(Instr{Op: OpCall, Imm: uint32(i)})
}

// intern returns the one copy of an instruction, which shares every common subexpression.
// A Go map here would take most of the time of compiling an effect.
func (b *Builder) intern(in Instr) Ref {
	slot := b.slotOf(in)
	if *slot == 0 {
		b.k.Code = append(b.k.Code, in)
		*slot = Ref(len(b.k.Code))
	}
	ref := *slot - 1
	if 2*len(b.k.Code) > len(b.known) {
		b.known = make([]Ref, 4*len(b.known))
		for r, old := range b.k.Code {
			*b.slotOf(old) = Ref(r + 1)
		}
	}
	return ref
}

func (b *Builder) slotOf(in Instr) *Ref {
	const spread = 0x9e3779b97f4a7c15
	hash := (uint64(in.Imm)<<32 | uint64(in.Args[0])<<8 | uint64(in.Op)) * spread
	hash = (hash ^ hash>>29 ^ uint64(in.Args[1])<<32 ^ uint64(in.Args[2])) * spread
	for i := int(hash >> 34); ; i++ {
		if slot := &b.known[i&(len(b.known)-1)]; *slot == 0 || b.k.Code[*slot-1] == in {
			return slot
		}
	}
}
