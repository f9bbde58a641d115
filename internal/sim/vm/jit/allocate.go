//go:build !wasip1

package jit

import (
	"math"
	"slices"
)

// Values get the registers before the two spare ones.
const firstSpare, secondSpare = 14, 15

const nothing = -1

// allocator keeps values in registers. When it has none free, it gives up the value that is needed last.
type allocator struct {
	values   map[Place]*value
	held     [firstSpare]*value
	position int
	pointed  Place // the column that pointerRegister points at

	slots     int
	freeSlots []int
}

type value struct {
	place    Place
	uses     []int // the positions still to come
	register int
	slot     int // from 1, once it has been spilled
	Storage
	computed bool // it is in no column
}

func (v *value) next() int {
	if len(v.uses) == 0 {
		return math.MaxInt
	}
	return v.uses[0]
}

func (a *allocator) plan(code []Instr, storage func(Place) Storage) {
	a.values, a.pointed = make(map[Place]*value, 2*len(code)), nothing
	for position := range code {
		in := &code[position]
		for _, place := range operands(in) {
			if a.values[place] == nil {
				a.values[place] = &value{place: place, register: nothing, Storage: storage(place)}
			}
			if v := a.values[place]; !slices.Contains(v.uses[max(len(v.uses)-1, 0):], position) {
				v.uses = append(v.uses, position)
			}
		}
		a.values[in.Dst] = &value{place: in.Dst, register: nothing, computed: true, Storage: storage(in.Dst)}
	}
}

func (g *generator) column(place Place) operand {
	switch v := g.values[place]; {
	case g.pointed == place:
	case v.Given:
		g.loadGiven(v.Slot)
	default:
		g.loadPointer(place)
	}
	g.pointed = place
	return operand{memory: true, indexed: true, base: pointerRegister, index: offsetRegister}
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
		g.prefetch(offset)
	}
	v.Streamed = false
	return column
}

// take gives a value a register. Operands of the current instruction are needed soonest, so they keep theirs.
func (g *generator) take(v *value) {
	register := slices.Index(g.held[:], nil)
	if register < 0 {
		victim := slices.MaxFunc(g.held[:], func(a, b *value) int { return a.next() - b.next() })
		register = victim.register
		if victim.computed && victim.slot == 0 {
			victim.slot = g.takeSlot()
			g.each(vmovupsStore, register, unused, g.home(victim))
		}
		victim.register = nothing
	}
	v.register, g.held[register] = register, v
}

func (a *allocator) takeSlot() int {
	if n := len(a.freeSlots); n > 0 {
		slot := a.freeSlots[n-1]
		a.freeSlots = a.freeSlots[:n-1]
		return slot
	}
	a.slots++
	return a.slots
}

// load returns a register that holds a value.
func (g *generator) load(place Place) int {
	v := g.values[place]
	if v.register == nothing {
		g.take(v)
		if v.Scalar {
			g.each(vbroadcastss, v.register, unused, g.home(v))
		} else {
			g.each(vmovupsLoad, v.register, unused, g.home(v))
		}
	}
	return v.register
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

// target returns the register for an instruction's result, once all operands but the last are loaded.
func (g *generator) target(in Instr, last Place) int {
	if !g.direct(g.values[last]) {
		g.load(last)
	}
	result := g.values[in.Dst]
	for _, place := range operands(&in) {
		if v := g.values[place]; len(v.uses) == 1 && v.register != nothing {
			result.register, g.held[v.register] = v.register, result
			return result.register
		}
	}
	g.take(result)
	return result.register
}

// retire frees what an instruction was the last to use.
func (a *allocator) retire(in Instr) {
	for _, place := range append(slices.Clone(operands(&in)), in.Dst) {
		v := a.values[place]
		if v.next() == a.position {
			v.uses = v.uses[1:]
		}
		if len(v.uses) > 0 {
			continue
		}
		if v.register != nothing && a.held[v.register] == v {
			a.held[v.register] = nil
		}
		if v.slot != 0 {
			a.freeSlots, v.slot = append(a.freeSlots, v.slot), 0
		}
	}
}
