package weave

import (
	"unsafe"

	w "mote/internal/wasmgen"
)

// These are the routines of lines_amd64.s, for WebAssembly.

var useVector = eliminating != 0 && substituting != 0 && solvingFour != 0

// call runs a routine on the equations from a lane on.
func (l *lines) call(r w.Routine, from, count int) {
	r.Call(
		unsafe.Pointer(&l.diagonal[from]), unsafe.Pointer(&l.coupling[from]), unsafe.Pointer(&l.inverse[from]),
		unsafe.Pointer(&l.x[from]), wordBytes*count, wordBytes*l.stride, wordBytes*l.period,
	)
}

// vectors runs a routine on as many whole vectors as fit between two lanes, and returns where they end.
func (l *lines) vectors(r w.Routine, from, to int) int {
	count := (to - from) / w.Lanes * w.Lanes
	if !useVector || count <= 0 {
		return from
	}
	l.call(r, from, count)
	return from + count
}

func (l *lines) eliminate(from, to int)  { l.eliminatePlainly(l.vectors(eliminating, from, to), to) }
func (l *lines) substitute(from, to int) { l.substitutePlainly(l.vectors(substituting, from, to), to) }

// solveAbreast solves the line that starts at a lane, and its like in the following periods.
func (l *lines) solveAbreast(start, end int) {
	if useVector {
		l.call(solvingFour, start, end-start)
		return
	}
	for i := range abreast {
		l.solveNeighbours(start+i*l.period, 1, end+i*l.period)
	}
}

// equations writes the steps of Thomas's algorithm, for four lines. Offsets are in bytes.
type equations struct {
	*w.Function
	diagonal, coupling, inverse, x w.Value
	size, stride                   w.Value
	apart                          [w.Lanes]w.Value // the offset of each line, unless they are neighbours
}

func buildLines(write func(e *equations, period w.Value)) w.Routine {
	return w.Build(func(f *w.Function, at [4]w.Value, n [3]w.Value) w.Value {
		write(&equations{Function: f, diagonal: at[0], coupling: at[1], inverse: at[2], x: at[3], size: n[0], stride: n[1]}, n[2])
		return w.Int(0)
	})
}

func (e *equations) load(row, offset w.Value) w.Value {
	address := e.Let(w.Word, w.Add.Of(row, offset))
	if e.apart[0] == "" {
		return e.Let(w.Vector, w.VLoad.At(address, 0))
	}
	return e.Let(w.Vector, w.Gather(func(lane int) w.Value { return w.Add.Of(address, e.apart[lane]) }))
}

func (e *equations) store(row, offset, vector w.Value) {
	if e.apart[0] == "" {
		e.Store(w.VStore, w.Add.Of(row, offset), 0, vector)
		return
	}
	for lane, apart := range e.apart {
		e.StoreLane(w.Add.Of(w.Add.Of(row, offset), apart), vector, lane)
	}
}

// eliminate takes variables with the inverse and x of the equations before, and leaves its own in them.
func (e *equations) eliminate(offset, inverse, x w.Value) {
	coupling := e.load(e.coupling, offset)
	ratio := e.Let(w.Vector, w.FMul.Of(coupling, inverse))
	e.Set(inverse, w.FDiv.Of(w.Float(1), w.FSub.Of(e.load(e.diagonal, offset), w.FMul.Of(ratio, coupling))))
	e.Set(x, w.FAdd.Of(e.load(e.x, offset), w.FMul.Of(ratio, x)))
	e.store(e.inverse, offset, inverse)
	e.store(e.x, offset, x)
}

// substitute takes a variable with the x of the equations after, and leaves its own in it.
func (e *equations) substitute(offset, x w.Value) {
	coupled := w.FMul.Of(e.load(e.coupling, w.Add.Of(offset, e.stride)), x)
	e.Set(x, w.FMul.Of(w.FAdd.Of(e.load(e.x, offset), coupled), e.load(e.inverse, offset)))
	e.store(e.x, offset, x)
}

var eliminating = buildLines(func(e *equations, _ w.Value) {
	e.For(e.size, w.VectorBytes, func(offset w.Value) {
		before := w.Sub.Of(offset, e.stride)
		e.eliminate(offset, e.load(e.inverse, before), e.load(e.x, before))
	})
})

var substituting = buildLines(func(e *equations, _ w.Value) {
	e.For(e.size, w.VectorBytes, func(offset w.Value) { e.substitute(offset, e.load(e.x, w.Add.Of(offset, e.stride))) })
})

var solvingFour = buildLines(func(e *equations, period w.Value) {
	for lane := range e.apart {
		e.apart[lane] = e.Let(w.Word, w.Mul.Of(period, w.Int(lane)))
	}
	offset := e.Local(w.Word)
	inverse, x := e.Let(w.Vector, w.FDiv.Of(w.Float(1), e.load(e.diagonal, offset))), e.load(e.x, offset)
	e.store(e.inverse, offset, inverse)
	e.While(w.Below.Of(w.Add.Of(offset, e.stride), e.size), func() {
		e.Update(offset, w.Add, e.stride)
		e.eliminate(offset, inverse, x)
	})
	e.Update(x, w.FMul, inverse)
	e.store(e.x, offset, x)
	e.While(offset, func() {
		e.Update(offset, w.Sub, e.stride)
		e.substitute(offset, x)
	})
})
