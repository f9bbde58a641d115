//go:build !wasip1

package jit

import "mote/internal/kernel"

// ARM's arithmetic gives the defined bits, except for which NaN comes out. So the loop lets NaNs be loose, and looks for
// them only where their bits could matter: in integer operations and in what it stores. It stores last. If it has found a
// NaN by then, it stores nothing, and a careful copy of its body does those lanes again.

// Each instruction is written for two vectors, in the two halves of the registers. They share the loads of scalars and
// pointers, and one runs while the other waits for its operands.
const neonStreams, neonBytes = 2, 16

// The registers that the allocator leaves alone.
const (
	spareA, spareB, spareC = firstSpare, secondSpare, firstSpare + 16
	// The quick body keeps the greatest of all that it checks here, which is NaN if any was.
	greatest = secondSpare + 16
	// The careful body checks nothing, so it has one more.
	carefulSpare = greatest
)

var neonForms = [kernel.OpCount]a64{
	kernel.OpAdd: fadd, kernel.OpSub: fsub, kernel.OpMul: fmul, kernel.OpDiv: fdiv,
	kernel.OpSqrt: fsqrt, kernel.OpFloor: frintm, kernel.OpToFloat: scvtf,
	kernel.OpLess: fcmgt, kernel.OpLessEq: fcmge, kernel.OpEqual: fcmeq,
	kernel.OpAnd: vand, kernel.OpOr: vorr, kernel.OpXor: veor, kernel.OpAndNot: vbic,
	kernel.OpIntAdd: vadd, kernel.OpIntSub: vsub, kernel.OpIntMul: vmul, kernel.OpIntLess: cmgt, kernel.OpIntEqual: cmeq,
}

// neonBody writes the instructions for one turn of a loop.
type neonBody struct {
	*armEncoder
	allocator
	careful bool
	pointed Place          // the column whose address is in hand
	loose   map[Place]bool // it may be the wrong NaN, and has not been checked
	masks   map[Place]bool // each lane is all ones or all zeros
	checked bool           // greatest holds something
}

func generateNEON(code []Instr, storage func(Place) Storage) (text []byte, spills int) {
	e := &armEncoder{}
	quick := computeNEON(e, code, storage, false)
	toCareful := quick.leaveIfNaN(code)
	quick.store(code)
	next := len(e.text)
	e.emit(addNumber|neonStreams*neonBytes<<10, xOffset, xOffset, 0)
	e.emit(cmpRegister, 0, xOffset, xEnd)
	e.aim(e.branch(jumpIfLess), 0)
	e.emit(ret, 0, 0, 0)
	if toCareful != nothing {
		e.aim(toCareful, len(e.text))
		computeNEON(e, code, storage, true).store(code)
		e.aim(e.branch(jump), next)
	}
	// Both bodies spill the same values, since they load the same ones in the same order.
	return e.text, neonSlot(quick.slots + 1)
}

func neonSlot(slot int) int { return (slot - 1) * neonStreams * neonBytes }

func computeNEON(e *armEncoder, code []Instr, storage func(Place) Storage, careful bool) *neonBody {
	g := &neonBody{armEncoder: e, careful: careful, pointed: nothing, loose: map[Place]bool{}, masks: map[Place]bool{}}
	g.plan(code, storage, g)
	for position, in := range code {
		if v := g.values[in.Dst]; in.Store {
			v.uses = append(v.uses, len(code)+position)
		}
	}
	for position, in := range code {
		g.position = position
		g.instruction(in)
	}
	return g
}

// leaveIfNaN returns where its jump is, or nothing if no NaN could be wrong.
func (g *neonBody) leaveIfNaN(code []Instr) int {
	// A stored value that is still loose was checked by nothing else.
	for _, in := range code {
		if v := g.values[in.Dst]; in.Store && g.loose[in.Dst] && v.register == nothing {
			g.pair(ldpVectors, spareA, xScratch, neonSlot(v.slot))
			g.check(in.Dst, spareA)
		} else if in.Store {
			g.check(in.Dst, v.register)
		}
	}
	if !g.checked {
		return nothing
	}
	g.emit(fmaxv, greatest, greatest, 0)
	g.emit(fcmp, 0, greatest, greatest)
	return g.branch(jumpIfNaN)
}

// check notes whether a loose value is NaN.
func (g *neonBody) check(place Place, register int) {
	if g.careful || !g.loose[place] {
		return
	}
	if g.checked {
		g.emit(fmax, spareB, register, ofStream(register, 1))
		g.emit(fmax, greatest, greatest, spareB)
	} else {
		g.emit(fmax, greatest, register, ofStream(register, 1))
	}
	g.checked, g.loose[place] = true, false
}

func (g *neonBody) store(code []Instr) {
	for position, in := range code {
		if in.Store {
			g.position = len(code) + position
			register := g.load(in.Dst)
			g.point(g.values[in.Dst])
			g.pair(stpVectors, register, xPointer, 0)
			g.pass(in.Dst)
		}
	}
}

// point sets xPointer to this turn's lanes of a column.
func (g *neonBody) point(v *value) {
	if g.pointed == v.place {
		return
	}
	if v.Given {
		g.loadPointer(xGiven, v.Slot)
	} else {
		g.loadPointer(xPlaces, int(v.place))
	}
	g.emit(addRegister, xPointer, xPointer, xOffset)
	g.pointed = v.place
}

func (g *neonBody) spill(v *value) { g.pair(stpVectors, v.register, xScratch, neonSlot(v.slot)) }

func (g *neonBody) fetch(v *value) {
	switch {
	case v.Scalar:
		g.emit(ld1r, v.register, g.address(xScalars, 4*int(v.place)), 0)
	case v.computed:
		g.pair(ldpVectors, v.register, xScratch, neonSlot(v.slot))
	default:
		g.point(v)
		g.pair(ldpVectors, v.register, xPointer, 0)
		if v.Streamed {
			g.emit(prfmSecondCache, 0, xPointer, xAhead)
		}
		v.Streamed = false
	}
}

func (g *neonBody) instruction(in Instr) {
	places := operands(&in)
	for _, place := range places {
		g.load(place)
	}
	g.follow(in)
	target := g.result(in)
	// A scalar is only in the first stream's register, which the result may take. So that stream comes last.
	for stream := neonStreams - 1; stream >= 0; stream-- {
		var from [3]int
		for i, place := range places {
			v := g.values[place]
			from[i] = v.register
			if !v.Scalar {
				from[i] = ofStream(v.register, stream)
			}
		}
		g.operate(in, ofStream(target, stream), from, stream == neonStreams-1)
	}
	g.retire(in)
}

// follow checks the operands whose bits matter, and notes what is known of the result.
func (g *neonBody) follow(in Instr) {
	a, b, c := in.Args[0], in.Args[1], in.Args[2]
	switch in.Op {
	case kernel.OpAdd, kernel.OpSub, kernel.OpMul, kernel.OpDiv, kernel.OpSqrt, kernel.OpMulAdd:
		g.loose[in.Dst] = true
	case kernel.OpFloor:
		g.loose[in.Dst] = g.loose[a]
	case kernel.OpMin, kernel.OpMax:
		g.loose[in.Dst] = g.loose[b] // a is chosen only if it is a number
	case kernel.OpLess, kernel.OpLessEq, kernel.OpEqual:
		g.masks[in.Dst] = true
	case kernel.OpToInt:
	case kernel.OpSelect:
		g.check(a, g.values[a].register)
		g.loose[in.Dst], g.masks[in.Dst] = g.loose[b] || g.loose[c], g.masks[b] && g.masks[c]
	default:
		for _, place := range operands(&in) {
			g.check(place, g.values[place].register)
		}
		bitwise := in.Op == kernel.OpAnd || in.Op == kernel.OpOr || in.Op == kernel.OpXor || in.Op == kernel.OpAndNot
		g.masks[in.Dst] = in.Op == kernel.OpIntLess || in.Op == kernel.OpIntEqual || bitwise && g.masks[a] && g.masks[b]
	}
}
