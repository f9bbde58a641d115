//go:build !wasip1

package jit

import (
	"slices"

	"mote/internal/kernel"
)

// form is how an opcode becomes one instruction.
type form struct {
	opcode
	swapped   bool
	compares  bool // AVX-512 leaves the result in a mask register
	immediate []byte
}

var forms = [kernel.OpCount]form{
	kernel.OpAdd:        {opcode: opcode{noPrefix, table0F, 0x58}},
	kernel.OpSub:        {opcode: opcode{noPrefix, table0F, 0x5c}},
	kernel.OpMul:        {opcode: opcode{noPrefix, table0F, 0x59}},
	kernel.OpDiv:        {opcode: opcode{noPrefix, table0F, 0x5e}},
	kernel.OpMin:        {opcode: opcode{noPrefix, table0F, 0x5d}},
	kernel.OpMax:        {opcode: opcode{noPrefix, table0F, 0x5f}},
	kernel.OpSqrt:       {opcode: opcode{noPrefix, table0F, 0x51}},
	kernel.OpFloor:      {opcode: opcode{prefix66, table0F3A, 0x08}, immediate: []byte{9}},
	kernel.OpLess:       {opcode: vcmpps, compares: true, immediate: []byte{1}},
	kernel.OpLessEq:     {opcode: vcmpps, compares: true, immediate: []byte{2}},
	kernel.OpEqual:      {opcode: vcmpps, compares: true, immediate: []byte{0}},
	kernel.OpAnd:        {opcode: opcode{noPrefix, table0F, 0x54}},
	kernel.OpOr:         {opcode: opcode{noPrefix, table0F, 0x56}},
	kernel.OpXor:        {opcode: vxorps},
	kernel.OpAndNot:     {opcode: opcode{noPrefix, table0F, 0x55}, swapped: true},
	kernel.OpIntAdd:     {opcode: opcode{prefix66, table0F, 0xfe}},
	kernel.OpIntSub:     {opcode: opcode{prefix66, table0F, 0xfa}},
	kernel.OpIntMul:     {opcode: opcode{prefix66, table0F38, 0x40}},
	kernel.OpShiftLeft:  {opcode: opcode{prefix66, table0F38, 0x47}},
	kernel.OpShiftRight: {opcode: opcode{prefix66, table0F38, 0x45}},
	kernel.OpIntLess:    {opcode: opcode{prefix66, table0F, 0x66}, compares: true, swapped: true},
	kernel.OpIntEqual:   {opcode: vpcmpeqd, compares: true},
	kernel.OpToFloat:    {opcode: opcode{noPrefix, table0F, 0x5b}},
	kernel.OpToInt:      {opcode: opcode{prefixF3, table0F, 0x5b}},
}

// generator writes one loop for x86. With AVX-512 it writes each instruction for two vectors, in the two halves of the
// registers, so that one runs while the other waits for its operands.
type generator struct {
	encoder
	allocator
	streams, vectorBytes int
	stride               int       // the bytes of a column that one turn of the loop handles
	masked               Place     // whose signs the mask registers hold
	pointers             []pointer // the one used last comes last
}

// pointer is a general register, and the place whose address it has.
type pointer struct {
	register int
	place    Place
}

func generateX86(set Set, code []Instr, storage func(Place) Storage) *generator {
	g := &generator{encoder: encoder{wide: set == AVX512}, streams: 1, vectorBytes: 32, masked: nothing}
	if g.wide {
		g.streams, g.vectorBytes = 2, 64
	} else {
		code, storage = withTwins(code, storage)
	}
	g.stride = 2 * g.vectorBytes
	for _, register := range pointerRegisters {
		g.pointers = append(g.pointers, pointer{register, nothing})
	}
	g.plan(code, storage, g)
	for position, in := range code {
		g.position = position
		g.instruction(in)
	}
	g.repeat(g.stride)
	return g
}

// The first slot is for immediates.
func (g *generator) slotOffset(slot int) int { return slot * g.streams * g.vectorBytes }

// each emits an instruction for each stream. target and source are the first stream's.
func (g *generator) each(op opcode, target, source int, last operand, immediate ...byte) {
	for stream := range g.streams {
		g.vector(op, ofStream(target, stream), ofStream(source, stream), g.shifted(last, stream), 0)
		g.bytes(immediate...)
	}
}

// unused is the source of an instruction that has one operand.
const unused = -1

func ofStream(register, stream int) int {
	if register == unused {
		return 0
	}
	return register + 16*stream
}

func (g *generator) shifted(o operand, stream int) operand {
	switch {
	case !o.memory:
		o.register = ofStream(o.register, stream)
	case !o.word:
		o.displacement += stream * g.vectorBytes
	}
	return o
}

func maskOf(stream int) int { return 1 + stream }

func (g *generator) instruction(in Instr) {
	a, b, c := in.Args[0], in.Args[1], in.Args[2]
	switch f := forms[in.Op]; {
	case in.Op == kernel.OpGather:
		g.gather(in)
	case in.Op == kernel.OpSelect:
		g.choose(in)
	case in.Op == kernel.OpMulAdd:
		g.each(forms[kernel.OpMul].opcode, firstSpare, g.load(a), g.operand(b))
		g.each(forms[kernel.OpAdd].opcode, g.target(in, c), firstSpare, g.operand(c))
	case in.Op.Arity() == 1:
		g.each(f.opcode, g.target(in, a), unused, g.operand(a), f.immediate...)
	case f.swapped:
		g.binary(f, in, b, a)
	default:
		g.binary(f, in, a, b)
	}
	if in.Store {
		g.each(vmovupsStore, g.values[in.Dst].register, unused, g.column(in.Dst))
	}
	g.retire(in)
}

func (g *generator) binary(f form, in Instr, first, second Place) {
	source := g.load(first)
	target, last := g.target(in, second), g.operand(second)
	if !f.compares || !g.wide {
		g.each(f.opcode, target, source, last, f.immediate...)
		return
	}
	for stream := range g.streams {
		g.vector(f.opcode, maskOf(stream), ofStream(source, stream), g.shifted(last, stream), 0)
		g.bytes(f.immediate...)
		g.vector(vpmovm2d, ofStream(target, stream), 0, inRegister(maskOf(stream)), 0)
	}
	g.masked = in.Dst
}

func (g *generator) choose(in Instr) {
	mask, yes, no := in.Args[0], in.Args[1], in.Args[2]
	if !g.wide {
		signs, source := g.load(mask), g.load(no)
		g.each(vblendvps, g.target(in, yes), source, g.operand(yes), byte(signs<<4))
		return
	}
	if g.masked != mask {
		signs := g.load(mask)
		for stream := range g.streams {
			g.vector(vpmovd2m, maskOf(stream), 0, inRegister(ofStream(signs, stream)), 0)
		}
		g.masked = mask
	}
	source := g.load(no)
	target, last := g.target(in, yes), g.operand(yes)
	for stream := range g.streams {
		g.vector(vblendmps, ofStream(target, stream), ofStream(source, stream), g.shifted(last, stream), maskOf(stream))
	}
}

func (g *generator) gather(in Instr) {
	const gatherMask = 3
	index := g.load(in.Args[0])
	g.storeWord(in.Last)
	g.each(vbroadcastss, firstSpare, unused, operand{memory: true, word: true, base: scratchRegister})
	g.each(vpminud, firstSpare, firstSpare, inRegister(index))
	target := g.target(in, in.Args[0])
	g.each(vxorps, target, target, inRegister(target))
	table := g.pointer(in.Args[1], Storage{})
	for stream := range g.streams {
		words := operand{memory: true, gathered: true, word: true, base: table, index: ofStream(firstSpare, stream)}
		if g.wide {
			g.setMask(gatherMask)
			g.vector(vgatherdps, ofStream(target, stream), 0, words, gatherMask)
		} else {
			g.vector(vpcmpeqd, secondSpare, secondSpare, inRegister(secondSpare), 0)
			g.vector(vgatherdps, target, secondSpare, words, 0)
		}
	}
}

// pointer returns a register with the address of a column or a table. To load one, it gives up the one that was used longest ago.
func (g *generator) pointer(place Place, storage Storage) int {
	i := slices.IndexFunc(g.pointers, func(p pointer) bool { return p.place == place })
	if i < 0 {
		i, g.pointers[0].place = 0, place
		if storage.Given {
			g.loadGiven(g.pointers[0].register, storage.Slot)
		} else {
			g.loadPointer(g.pointers[0].register, place)
		}
	}
	used := g.pointers[i]
	g.pointers = append(slices.Delete(g.pointers, i, i+1), used)
	return used.register
}

func (g *generator) column(place Place) operand {
	v := g.values[place]
	place, second := untwinned(place)
	column := operand{memory: true, indexed: true, base: g.pointer(place, v.Storage), index: offsetRegister}
	if second {
		column.displacement = g.vectorBytes
	}
	return column
}

// home is where a value is in memory.
func (g *generator) home(v *value) operand {
	switch {
	case v.Scalar:
		return operand{memory: true, word: true, base: scalarsRegister, displacement: 4 * int(v.place)}
	case v.computed:
		return operand{memory: true, base: scratchRegister, displacement: g.slotOffset(v.slot)}
	}
	column := g.column(v.place)
	for offset := 0; v.Streamed && offset < g.slotOffset(1); offset += cacheLine {
		g.prefetch(column.base, offset)
	}
	v.Streamed = false
	return column
}

// direct reports whether an instruction had better read a value from memory than have it loaded.
func (g *generator) direct(v *value) bool {
	if v.Scalar {
		return v.register == nothing && g.wide
	}
	return v.register == nothing && len(v.uses) == 1
}

// operand returns a value as an instruction's last operand.
func (g *generator) operand(place Place) operand {
	if v := g.values[place]; g.direct(v) {
		return g.home(v)
	}
	return inRegister(g.load(place))
}

func (g *generator) spill(v *value) { g.each(vmovupsStore, v.register, unused, g.home(v)) }

func (g *generator) fetch(v *value) {
	if v.Scalar {
		g.each(vbroadcastss, v.register, unused, g.home(v))
	} else {
		g.each(vmovupsLoad, v.register, unused, g.home(v))
	}
}

// target returns the register for an instruction's result, once all operands but the last are loaded.
func (g *generator) target(in Instr, last Place) int {
	if !g.direct(g.values[last]) {
		g.load(last)
	}
	return g.result(in)
}
