package neighbor

import (
	"math"
	"unsafe"

	w "mote/internal/wasmgen"
)

// These are the routines of vector_amd64.s, for WebAssembly.

var useVector = searching != 0 && tallying != 0 && summing != 0

var laneNumbers = w.Words([w.Lanes]uint32{0, 1, 2, 3})

// withinArguments are those of withinVector that do not fit a call.
type withinArguments struct {
	ball
	position [3]*float32
}

func withinVector(b *ball, x, y, z *float32, spans *span, count int, h *hits, _ *tables) int {
	a := withinArguments{*b, [3]*float32{x, y, z}}
	orders := unsafe.Pointer(&w.PackOrders)
	return int(searching.Call(unsafe.Pointer(&a), unsafe.Pointer(spans), unsafe.Pointer(h), orders, count, 0, 0))
}

var searching = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	var a withinArguments
	var centre, position [3]w.Value
	for axis := range uintptr(3) {
		centre[axis] = f.Let(w.Vector, w.VLoadSplat.At(at[0], unsafe.Offsetof(a.x)+4*axis))
		position[axis] = f.Let(w.Word, w.Load.At(at[0], unsafe.Offsetof(a.position)+w.PointerBytes*axis))
	}
	radiusSquared := f.Let(w.Vector, w.VLoadSplat.At(at[0], unsafe.Offsetof(a.radiusSquared)))
	lists, found, lanes := listsOf(f, at[2]), f.Local(w.Word), f.Let(w.Vector, laneNumbers)
	f.For(numbers[0], 1, func(w.Value) {
		var s span
		first, end := f.Let(w.Word, w.Load.At(at[1], unsafe.Offsetof(s.from))), f.Let(w.Word, w.Load.At(at[1], unsafe.Offsetof(s.to)))
		ends := f.Let(w.Vector, w.VSplat.Of(end))
		f.Repeat(func() w.Value {
			var way [3]w.Value
			for axis := range way {
				way[axis] = f.Let(w.Vector, w.FSub.Of(w.VLoad.At(w.Index(position[axis], first), 0), centre[axis]))
			}
			indices := f.Let(w.Vector, w.IAdd.Of(w.VSplat.Of(first), lanes))
			mask := f.Let(w.Word, w.VTopBits.Of(w.VAnd.Of(w.FLessEq.Of(squaredLength(way), radiusSquared), w.ILess.Of(indices, ends))))
			order := f.Let(w.Vector, w.VLoad.At(w.Add.Of(at[3], w.Mul.Of(mask, w.Int(w.VectorBytes))), 0))
			f.Store(w.VStore, w.Index(lists.index, found), 0, w.VSwizzle.Of(indices, order))
			for axis, list := range lists.way {
				f.Store(w.VStore, w.Index(list, found), 0, w.VSwizzle.Of(way[axis], order))
			}
			f.Update(found, w.Add, w.CountOnes.Of(mask))
			f.Update(first, w.Add, w.Int(w.Lanes))
			return w.Below.Of(first, end)
		})
		f.Update(at[1], w.Add, w.Int(int(unsafe.Sizeof(s))))
	})
	return found
})

// hitLists are the addresses of the lists of hits.
type hitLists struct {
	index, far w.Value
	way        [3]w.Value
}

func listsOf(f *w.Function, address w.Value) hitLists {
	var h hits
	list := func(field uintptr) w.Value { return f.Let(w.Word, w.Load.At(address, field)) }
	return hitLists{
		index: list(unsafe.Offsetof(h.index)), far: list(unsafe.Offsetof(h.far)),
		way: [3]w.Value{list(unsafe.Offsetof(h.x)), list(unsafe.Offsetof(h.y)), list(unsafe.Offsetof(h.z))},
	}
}

func squaredLength(v [3]w.Value) w.Value {
	return w.FAdd.Of(w.FAdd.Of(w.FMul.Of(v[0], v[0]), w.FMul.Of(v[1], v[1])), w.FMul.Of(v[2], v[2]))
}

func tallyVector(h *hits, members *member, q *question, t *tally) {
	tallying.Call(unsafe.Pointer(&h.index[0]), unsafe.Pointer(members), unsafe.Pointer(q), unsafe.Pointer(t), h.count, 0, 0)
}

// tallying writes the low halves of the tally's counts, so it must start as zeros.
var tallying = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	var m member
	var q question
	var t tally
	instance := f.Let(w.Vector, w.VLoadSplat.At(at[2], unsafe.Offsetof(q.instance)))
	idLow, idHigh := f.Let(w.Word, w.Load.At(at[2], unsafe.Offsetof(q.id))), f.Let(w.Word, w.Load.At(at[2], unsafe.Offsetof(q.id)+4))
	velocity, instances, selves, self := newWideSum(f), f.Local(w.Vector), f.Local(w.Word), f.Local(w.Word)
	f.For(numbers[0], 1, func(hit w.Value) {
		own := f.Let(w.Word, w.Add.Of(at[1], w.Mul.Of(w.Load.At(w.Index(at[0], hit), 0), w.Int(int(unsafe.Sizeof(m))))))
		fixed := f.Let(w.Vector, w.VLoad.At(own, unsafe.Offsetof(m.fixed)))
		velocity.add(f, fixed)
		f.Update(instances, w.VOr, w.VXor.Of(fixed, instance))
		low, high := w.Load.At(own, unsafe.Offsetof(m.id)), w.Load.At(own, unsafe.Offsetof(m.id)+4)
		same := f.Let(w.Word, w.And.Of(w.Equal.Of(low, idLow), w.Equal.Of(high, idHigh)))
		f.Update(selves, w.Add, same)
		f.Set(self, w.Choose.Of(hit, self, same))
	})
	f.Store(w.VStore, at[3], unsafe.Offsetof(t.high), velocity.high)
	f.Store(w.VStore, at[3], unsafe.Offsetof(t.whole), velocity.whole)
	f.Store(w.VStore, at[3], unsafe.Offsetof(t.instances), instances)
	f.Store(w.Store, at[3], unsafe.Offsetof(t.selves), selves)
	f.Store(w.Store, at[3], unsafe.Offsetof(t.self), self)
	return w.Int(0)
})

// wideSum is a wide in each lane.
type wideSum struct{ high, whole w.Value }

func newWideSum(f *w.Function) wideSum { return wideSum{f.Local(w.Vector), f.Local(w.Vector)} }

func (s wideSum) add(f *w.Function, terms w.Value) {
	f.Update(s.high, w.IAdd, w.IShiftSigned.Of(terms, w.Int(15)))
	f.Update(s.whole, w.IAdd, terms)
}

func sumVector(h *hits, inverseRadius float32, s *sums, _ *tables) {
	summing.Call(unsafe.Pointer(h), unsafe.Pointer(&inverseRadius), unsafe.Pointer(s), nil, h.count, 0, 0)
}

// summing has the names of the package comment. The lanes past the last hit add zeros.
var summing = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	var s sums
	let := func(v w.Value) w.Value { return f.Let(w.Vector, v) }
	lists, inverseRadius := listsOf(f, at[0]), let(w.VLoadSplat.At(at[1], 0))
	tiny, least := let(w.Float(Tiny)), let(w.Bits(math.MaxUint32))
	offset := [3]wideSum{newWideSum(f), newWideSum(f), newWideSum(f)}
	var weighted [len(s.weighted)]w.Value
	for i := range weighted {
		weighted[i] = f.Local(w.Vector)
	}
	f.For(numbers[0], w.Lanes, func(first w.Value) {
		live := let(w.ILess.Of(laneNumbers, w.VSplat.Of(w.Sub.Of(numbers[0], first))))
		var way [3]w.Value
		for axis, list := range lists.way {
			way[axis] = let(w.VAnd.Of(w.VLoad.At(w.Index(list, first), 0), live))
		}
		dd := let(squaredLength(way))
		far := let(w.FMax.Of(dd, tiny))
		f.Store(w.VStore, w.Index(lists.far, first), 0, far)
		f.Update(least, w.IMin, w.VOr.Of(far, w.VNot.Of(live)))
		qq := let(w.FMax.Of(w.FMul.Of(w.FMul.Of(dd, inverseRadius), inverseRadius), tiny))
		y := let(w.ISub.Of(w.Bits(RootGuess), w.IShiftRight.Of(qq, w.Int(1))))
		f.Update(y, w.FMul, w.FSub.Of(w.Float(1.5), w.FMul.Of(w.FMul.Of(w.FMul.Of(w.Float(0.5), qq), y), y)))
		weight := let(w.VAnd.Of(w.FMax.Of(w.FSub.Of(w.Float(1), w.FMul.Of(qq, y)), w.Bits(0)), live))
		a := let(w.FMul.Of(weight, w.Float(WeightScale)))
		b := let(w.FMul.Of(a, weight))
		f.Update(weighted[0], w.IAdd, w.FToInt.Of(b))
		f.Update(weighted[NearDensity-Density], w.IAdd, w.FToInt.Of(w.FMul.Of(b, weight)))
		for axis, d := range way {
			u := let(w.FMul.Of(d, inverseRadius))
			offset[axis].add(f, let(w.FToInt.Of(w.FMul.Of(u, w.Float(OffsetScale)))))
			f.Update(u, w.FMul, y)
			f.Update(weighted[Push-Density+axis], w.ISub, w.FToInt.Of(w.FMul.Of(u, a)))
			f.Update(weighted[NearPush-Density+axis], w.ISub, w.FToInt.Of(w.FMul.Of(u, b)))
		}
	})
	total := func(field uintptr, op w.Op, v w.Value) {
		f.Update(v, op, w.Shuffle(v, v, [w.Lanes]byte{2, 3, 0, 1}))
		f.Update(v, op, w.Shuffle(v, v, [w.Lanes]byte{1, 0, 3, 2}))
		f.Store(w.Store, at[2], field, w.Lane(v, 0))
	}
	for axis, sum := range offset {
		field := unsafe.Offsetof(s.offset) + uintptr(axis)*unsafe.Sizeof(wide{})
		total(field+unsafe.Offsetof(wide{}.high), w.IAdd, sum.high)
		total(field+unsafe.Offsetof(wide{}.whole), w.IAdd, sum.whole)
	}
	for i, sum := range weighted {
		total(unsafe.Offsetof(s.weighted)+4*uintptr(i), w.IAdd, sum)
	}
	total(unsafe.Offsetof(s.least), w.IMin, least)
	return w.Int(0)
})
