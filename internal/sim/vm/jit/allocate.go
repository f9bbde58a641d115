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
	mover    mover
	values   map[Place]*value
	held     [firstSpare]*value
	position int

	slots     int
	freeSlots []int
}

// mover writes a processor's instructions for moving values between their registers and memory.
type mover interface {
	fetch(v *value)
	spill(v *value)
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

func (a *allocator) plan(code []Instr, storage func(Place) Storage, m mover) {
	a.values, a.mover = make(map[Place]*value, 2*len(code)), m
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

// take gives a value a register. Operands of the current instruction are needed soonest, so they keep theirs.
func (a *allocator) take(v *value) {
	register := slices.Index(a.held[:], nil)
	if register < 0 {
		victim := slices.MaxFunc(a.held[:], func(a, b *value) int { return a.next() - b.next() })
		register = victim.register
		if victim.computed && victim.slot == 0 {
			victim.slot = a.takeSlot()
			a.mover.spill(victim)
		}
		victim.register = nothing
	}
	v.register, a.held[register] = register, v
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
func (a *allocator) load(place Place) int {
	v := a.values[place]
	if v.register == nothing {
		a.take(v)
		a.mover.fetch(v)
	}
	return v.register
}

// result returns the register for an instruction's result, which may be that of an operand that it is the last to use.
func (a *allocator) result(in Instr) int {
	result := a.values[in.Dst]
	for _, place := range operands(&in) {
		if v := a.values[place]; len(v.uses) == 1 && v.register != nothing {
			result.register, a.held[v.register] = v.register, result
			return result.register
		}
	}
	a.take(result)
	return result.register
}

// retire frees what an instruction was the last to use.
func (a *allocator) retire(in Instr) {
	for _, place := range operands(&in) {
		a.pass(place)
	}
	a.pass(in.Dst)
}

// pass notes that the current position is done with a value, and frees it if no later one needs it.
func (a *allocator) pass(place Place) {
	v := a.values[place]
	if v.next() == a.position {
		v.uses = v.uses[1:]
	}
	if len(v.uses) > 0 {
		return
	}
	if v.register != nothing && a.held[v.register] == v {
		a.held[v.register] = nil
	}
	if v.slot != 0 {
		a.freeSlots, v.slot = append(a.freeSlots, v.slot), 0
	}
}
