package vm

import (
	"slices"
	"unsafe"

	"mote/internal/kernel"
	w "mote/internal/wasmgen"
)

// These are the routines of routines_amd64.s that are no opcodes. A kernel that cannot be fused runs the plain loops.

var useVector = !slices.Contains([]w.Routine{filling, gathering, findingTopBits, checkingFinite, packing, unpacking}, 0)

var vectorRoutines [kernel.OpCount][8]routine

func fillVector(dst *uint32, word uint32, n int) {
	filling.Call(unsafe.Pointer(dst), nil, nil, nil, 4*n, int(word), 0)
}

var filling = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	words := f.Let(w.Vector, w.VSplat.Of(numbers[1]))
	f.For(numbers[0], 2*w.VectorBytes, func(offset w.Value) {
		f.Store(w.VStore, w.Add.Of(at[0], offset), 0, words)
		f.Store(w.VStore, w.Add.Of(at[0], offset), w.VectorBytes, words)
	})
	return w.Int(0)
})

func gatherVector(dst, indices *uint32, table *float32, last uint32, n int) {
	gathering.Call(unsafe.Pointer(dst), unsafe.Pointer(indices), unsafe.Pointer(table), nil, 4*n, int(last), 0)
}

var gathering = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	last := f.Let(w.Vector, w.VSplat.Of(numbers[1]))
	f.For(numbers[0], w.VectorBytes, func(offset w.Value) {
		indices := f.Let(w.Vector, w.IMin.Of(w.VLoad.At(w.Add.Of(at[1], offset), 0), last))
		words := w.Gather(func(lane int) w.Value { return w.Index(at[2], w.Lane(indices, lane)) })
		f.Store(w.VStore, w.Add.Of(at[0], offset), 0, words)
	})
	return w.Int(0)
})

func topBitsVector(dst, mask *uint32, n int) {
	findingTopBits.Call(unsafe.Pointer(dst), unsafe.Pointer(mask), nil, nil, (n+7)/8, 0, 0)
}

var findingTopBits = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	f.For(numbers[0], 1, func(eight w.Value) {
		low, high := w.VTopBits.Of(w.VLoad.At(at[1], 0)), w.VTopBits.Of(w.VLoad.At(at[1], w.VectorBytes))
		f.Store(w.Store8, w.Add.Of(at[0], eight), 0, w.Or.Of(low, w.ShiftLeft.Of(high, w.Int(w.Lanes))))
		f.Update(at[1], w.Add, w.Int(2*w.VectorBytes))
	})
	return w.Int(0)
})

func allFiniteVector(x, y, z *uint32, n int) bool {
	return checkingFinite.Call(unsafe.Pointer(x), unsafe.Pointer(y), unsafe.Pointer(z), nil, 4*n, 0, 0) == 0
}

var checkingFinite = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	exponent, found := f.Let(w.Vector, w.Bits(0x7f800000)), f.Local(w.Vector)
	f.For(numbers[0], w.VectorBytes, func(offset w.Value) {
		for _, column := range at[:3] {
			f.Update(found, w.VOr, w.IEqual.Of(w.VAnd.Of(w.VLoad.At(w.Add.Of(column, offset), 0), exponent), exponent))
		}
	})
	return w.VAny.Of(found)
})

func packVector(to, from **[Width]uint32, columns int, groups *uint16, count, at int, _ *uint64) {
	packing.Call(unsafe.Pointer(to), unsafe.Pointer(from), unsafe.Pointer(groups), unsafe.Pointer(&w.PackOrders), columns, count, at)
}

var packing = moving(true, func(f *w.Function, spread, packed, order w.Value) {
	f.Store(w.VStore, packed, 0, w.VSwizzle.Of(w.VLoad.At(spread, 0), order))
})

func unpackVector(to, from **[Width]uint32, columns int, groups *uint16, count, at int, _ *uint64) {
	orders := unsafe.Pointer(&unpackOrders)
	unpacking.Call(unsafe.Pointer(to), unsafe.Pointer(from), unsafe.Pointer(groups), orders, columns, count, at)
}

var unpacking = moving(false, func(f *w.Function, spread, packed, order w.Value) {
	kept := w.VAnd.Of(w.VLoad.At(spread, 0), w.IShiftSigned.Of(order, w.Int(31)))
	f.Store(w.VStore, spread, 0, w.VOr.Of(kept, w.VSwizzle.Of(w.VLoad.At(packed, 0), order)))
})

// unpackOrders undo wasmgen.PackOrders. A lane that is not selected has all ones, for which a swizzle gives 0.
var unpackOrders = func() (orders [1 << w.Lanes][w.Lanes]uint32) {
	for mask := range orders {
		packed := uint32(0)
		for lane := range w.Lanes {
			orders[mask][lane] = kernel.True
			if mask>>lane&1 != 0 {
				orders[mask][lane] = w.LaneOrder(packed)
				packed++
			}
		}
	}
	return orders
}()

// moving builds a routine that visits each half of each group, in every column.
func moving(packs bool, move func(f *w.Function, spread, packed, order w.Value)) w.Routine {
	return w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
		spreadColumns, packedColumns := at[0], at[1]
		if packs {
			spreadColumns, packedColumns = packedColumns, spreadColumns
		}
		var g group
		f.For(w.Mul.Of(numbers[1], w.Int(int(unsafe.Sizeof(g)))), int(unsafe.Sizeof(g)), func(offset w.Value) {
			own := f.Let(w.Word, w.Add.Of(at[2], offset))
			mask := f.Let(w.Word, w.Load.At(own, unsafe.Offsetof(g.mask)))
			lane := f.Let(w.Word, w.Load16.At(own, unsafe.Offsetof(g.lane)))
			first := f.Let(w.Word, w.Add.Of(w.Load16.At(own, unsafe.Offsetof(g.packed)), numbers[2]))
			low, high := w.And.Of(mask, w.Int(1<<w.Lanes-1)), w.ShiftRight.Of(mask, w.Int(w.Lanes))
			order := func(half w.Value) w.Value {
				return f.Let(w.Vector, w.VLoad.At(w.Add.Of(at[3], w.Mul.Of(half, w.Int(w.VectorBytes))), 0))
			}
			lowOrder, highOrder, lowCount := order(low), order(high), f.Let(w.Word, w.CountOnes.Of(low))
			f.For(w.Mul.Of(numbers[0], w.Int(w.PointerBytes)), w.PointerBytes, func(column w.Value) {
				spread := f.Let(w.Word, w.Index(w.Load.At(w.Add.Of(spreadColumns, column), 0), lane))
				packed := f.Let(w.Word, w.Index(w.Load.At(w.Add.Of(packedColumns, column), 0), first))
				move(f, spread, packed, lowOrder)
				move(f, w.Add.Of(spread, w.Int(w.VectorBytes)), w.Index(packed, lowCount), highOrder)
			})
		})
		return w.Int(0)
	})
}
