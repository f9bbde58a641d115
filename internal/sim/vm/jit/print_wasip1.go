package jit

import (
	"mote/internal/kernel"
	w "mote/internal/wasmgen"
)

// WebAssembly defines every result to the bit, except for which NaN arithmetic gives. Mending each result would cost several
// times the arithmetic. So the loop lets NaNs be loose, and looks for them only where their bits could matter: in integer
// operations and in what it stores. If it finds one, it stores nothing, and a careful function does that vector again.

// The functions of a loop's module, after the loop itself.
const carefulFunction, mendFunction = 1, 2

var plainOps = [kernel.OpCount]w.Op{
	kernel.OpAdd: w.FAdd, kernel.OpSub: w.FSub, kernel.OpMul: w.FMul, kernel.OpDiv: w.FDiv,
	kernel.OpSqrt: w.FSqrt, kernel.OpFloor: w.FFloor, kernel.OpMin: w.FMin, kernel.OpMax: w.FMax,
	kernel.OpLess: w.FLess, kernel.OpLessEq: w.FLessEq, kernel.OpEqual: w.FEqual,
	kernel.OpAnd: w.VAnd, kernel.OpOr: w.VOr, kernel.OpXor: w.VXor, kernel.OpAndNot: w.VAndNot,
	kernel.OpIntAdd: w.IAdd, kernel.OpIntSub: w.ISub, kernel.OpIntMul: w.IMul,
	kernel.OpIntLess: w.ILess, kernel.OpIntEqual: w.IEqual, kernel.OpToFloat: w.IToFloat,
}

// printer writes the instructions for one vector of lanes.
type printer struct {
	*w.Function
	storage                  func(Place) Storage
	places, scalars, columns w.Value // the arguments of Loop.Run
	offset                   w.Value // bytes into each column
	careful                  bool

	pointers map[Place]w.Value
	values   map[Place]*printed
	sawNaN   w.Value // a mask
}

// printed is a variable, with what is known of it.
type printed struct {
	w.Value
	mask  bool // each lane is all ones or all zeros
	loose bool // it may be the wrong NaN, and has not been checked
}

func printModule(code []Instr, storage func(Place) Storage) []byte {
	loop, lanes := newPrinter(code, storage, false)
	loop.For(w.ShiftLeft.Of(lanes, w.Int(2)), w.VectorBytes, func(offset w.Value) {
		loop.offset, loop.sawNaN = offset, loop.Let(w.Vector, w.Bits(0))
		loop.compute(code)
		loop.IfElse(w.VAny.Of(loop.sawNaN), func() {
			unused := w.Int(0)
			loop.Let(w.Word, w.Call(carefulFunction, loop.places, loop.scalars, loop.columns, unused, offset, unused, unused))
		}, func() { loop.store(code) })
	})
	careful, offset := newPrinter(code, storage, true)
	careful.offset = offset
	careful.compute(code)
	careful.store(code)
	return w.Module(loop.Return(w.Int(0)), careful.Return(w.Int(0)), mend())
}

// mend is kernel.Rounded.
func mend() *w.Function {
	const quietBit, defaultNaN = 0x00400000, 0xffc00000
	f, params := w.NewFunction(w.Vector, w.Vector, w.Vector, w.Vector)
	result, a, b := params[0], params[1], params[2]
	nan := w.VChoose.Of(a, w.VChoose.Of(b, w.Bits(defaultNaN), isNaN(b)), isNaN(a))
	return f.Return(w.VChoose.Of(w.VOr.Of(nan, w.Bits(quietBit)), result, isNaN(result)))
}

func isNaN(v w.Value) w.Value { return w.FNotEqual.Of(v, v) }

// newPrinter starts a function, which reads the scalars and the pointers once. It also returns the function's first number.
func newPrinter(code []Instr, storage func(Place) Storage, careful bool) (*printer, w.Value) {
	f, addresses, numbers := w.NewEntry()
	p := &printer{
		Function: f, storage: storage, careful: careful, places: addresses[0], scalars: addresses[1], columns: addresses[2],
		pointers: map[Place]w.Value{}, values: make(map[Place]*printed, 2*len(code)),
	}
	computed := make(map[Place]bool, len(code))
	for _, in := range code {
		for _, place := range operands(&in) {
			switch {
			case computed[place] || p.values[place] != nil:
			case storage(place).Scalar:
				p.values[place] = &printed{Value: p.Let(w.Vector, w.VLoadSplat.At(p.scalars, 4*uintptr(place)))}
			default:
				p.readPointer(place)
			}
		}
		if in.Op == kernel.OpGather {
			p.readPointer(in.Args[1])
		}
		if in.Store {
			p.readPointer(in.Dst)
		}
		computed[in.Dst] = true
	}
	return p, numbers[0]
}

func (p *printer) readPointer(place Place) {
	list, index := p.places, int(place)
	if s := p.storage(place); s.Given {
		list, index = p.columns, s.Slot
	}
	if p.pointers[place] == "" {
		p.pointers[place] = p.Let(w.Word, w.Load.At(list, uintptr(index)*w.PointerBytes))
	}
}

func (p *printer) compute(code []Instr) {
	for _, in := range code {
		var args [3]*printed
		for i, place := range operands(&in) {
			if p.values[place] == nil {
				p.values[place] = &printed{Value: p.Let(w.Vector, w.VLoad.At(w.Add.Of(p.pointers[place], p.offset), 0))}
			}
			args[i] = p.values[place]
		}
		result := p.instruction(in, args[0], args[1], args[2])
		result.Value = p.Let(w.Vector, result.Value)
		p.values[in.Dst] = &result
		if in.Store {
			p.exact(&result)
		}
	}
}

func (p *printer) store(code []Instr) {
	for _, in := range code {
		if in.Store {
			p.Store(w.VStore, w.Add.Of(p.pointers[in.Dst], p.offset), 0, p.values[in.Dst].Value)
		}
	}
}

// exact returns a value for a use in which a NaN's bits matter.
func (p *printer) exact(v *printed) w.Value {
	if v.loose {
		p.Update(p.sawNaN, w.VOr, isNaN(v.Value))
		v.loose = false
	}
	return v.Value
}

func (p *printer) instruction(in Instr, a, b, c *printed) printed {
	switch op := plainOps[in.Op]; in.Op {
	case kernel.OpAdd, kernel.OpSub, kernel.OpMul, kernel.OpDiv:
		return p.rounded(op.Of(a.Value, b.Value), a.Value, b.Value)
	case kernel.OpSqrt, kernel.OpFloor:
		return p.rounded(op.Of(a.Value), a.Value, a.Value)
	case kernel.OpMulAdd:
		product := p.Let(w.Vector, p.rounded(w.FMul.Of(a.Value, b.Value), a.Value, b.Value).Value)
		return p.rounded(w.FAdd.Of(product, c.Value), product, c.Value)
	case kernel.OpMin, kernel.OpMax:
		return printed{Value: op.Of(b.Value, a.Value), loose: b.loose} // a is never chosen if it is NaN
	case kernel.OpLess, kernel.OpLessEq, kernel.OpEqual:
		return printed{Value: op.Of(a.Value, b.Value), mask: true}
	case kernel.OpIntLess, kernel.OpIntEqual:
		return printed{Value: op.Of(p.exact(a), p.exact(b)), mask: true}
	case kernel.OpAnd, kernel.OpOr, kernel.OpXor, kernel.OpAndNot:
		return printed{Value: op.Of(p.exact(a), p.exact(b)), mask: a.mask && b.mask}
	case kernel.OpSelect:
		mask := p.exact(a)
		if !a.mask {
			mask = w.IShiftSigned.Of(mask, w.Int(31))
		}
		return printed{Value: w.VChoose.Of(b.Value, c.Value, mask), mask: b.mask && c.mask, loose: b.loose || c.loose}
	case kernel.OpShiftLeft:
		return p.shift(w.IShiftLeft, w.ShiftLeft, in, a, b)
	case kernel.OpShiftRight:
		return p.shift(w.IShiftRight, w.ShiftRight, in, a, b)
	case kernel.OpToFloat:
		return printed{Value: op.Of(p.exact(a))}
	case kernel.OpToInt:
		// Saturating is right only for what is too low.
		return printed{Value: w.VChoose.Of(w.FToInt.Of(a.Value), w.Bits(1<<31), w.FLess.Of(a.Value, w.Float(1<<31)))}
	case kernel.OpGather:
		indices := p.Let(w.Vector, w.IMin.Of(p.exact(a), w.Bits(in.Last)))
		return printed{Value: w.Gather(func(lane int) w.Value { return w.Index(p.pointers[in.Args[1]], w.Lane(indices, lane)) })}
	default:
		return printed{Value: op.Of(p.exact(a), p.exact(b))}
	}
}

func (p *printer) rounded(result, a, b w.Value) printed {
	if p.careful {
		return printed{Value: w.Call(mendFunction, result, a, b)}
	}
	return printed{Value: result, loose: true}
}

// shift works a lane at a time, unless the count is a scalar.
func (p *printer) shift(ofVector, ofWord w.Op, in Instr, a, b *printed) printed {
	words, counts := p.exact(a), p.exact(b)
	shifted := ofVector.Of(words, w.Lane(counts, 0))
	if !p.storage(in.Args[1]).Scalar {
		shifted = w.Join(func(lane int) w.Value { return ofWord.Of(w.Lane(words, lane), w.Lane(counts, lane)) })
	}
	return printed{Value: w.VAnd.Of(shifted, w.IBelow.Of(counts, w.Bits(32)))}
}
