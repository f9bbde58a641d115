package instance

import (
	"math"
	"unsafe"

	"mote/internal/look"
	w "mote/internal/wasmgen"
)

// claimFirsts is claimPlainly, with a vector for each corner of the bounds.
func claimFirsts(claims []claim, records []look.Record, span int, slots []uint32) (unbounded bool) {
	if claiming == 0 || len(slots) == 0 {
		return claimPlainly(claims, records, span, slots)
	}
	_ = records[(len(slots)-1)*span] // the routine checks no bounds
	return claiming.Call(
		unsafe.Pointer(&claims[0]), unsafe.Pointer(&records[0]), unsafe.Pointer(&slots[0]), nil,
		len(slots), span*int(unsafe.Sizeof(look.Record{})), len(claims)-1,
	) != 0
}

var claiming = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	var c claim
	var r look.Record
	record, lastSlot, unbounded := at[1], numbers[2], f.Local(w.Word)
	limit := w.Int(int(math.Float32bits(look.Unbounded)))
	add := func(field uintptr, term w.Value) {
		f.Store(w.Store, record, field, w.Add.Of(w.Load.At(record, field), term))
	}
	f.For(numbers[0], 1, func(i w.Value) {
		slot := f.Let(w.Word, w.Load.At(w.Index(at[2], i), 0))
		f.Set(slot, w.Choose.Of(slot, lastSlot, w.Below.Of(slot, lastSlot)))
		own := f.Let(w.Word, w.Add.Of(at[0], w.Mul.Of(slot, w.Int(int(unsafe.Sizeof(c))))))
		add(unsafe.Offsetof(r.ID)+4, w.Mul.Of(slot, w.Int(idSpread)))
		first := f.Let(w.Word, w.Load.At(own, unsafe.Offsetof(c.firstMaterial)))
		batch := w.Load16.At(record, unsafe.Offsetof(r.Style)+2) // look.Blended is 0
		add(unsafe.Offsetof(r.Style), w.Add.Of(first, w.Choose.Of(w.ShiftLeft.Of(first, w.Int(16)), w.Int(0), batch)))
		// Positive floats are in the order of their bits. Taking 1 away puts 0 after them, with the negative ones.
		bits := f.Let(w.Word, w.Load.At(record, unsafe.Offsetof(r.Radius)))
		f.IfElse(w.Below.Of(w.Sub.Of(bits, w.Int(1)), w.Sub.Of(limit, w.Int(1))), func() {
			center := f.Let(w.Vector, w.VLoad.At(record, unsafe.Offsetof(r.Position)))
			radius := f.Let(w.Vector, w.VLoadSplat.At(record, unsafe.Offsetof(r.Radius)))
			low, high := unsafe.Offsetof(c.low), unsafe.Offsetof(c.high)
			f.Store(w.VStore, own, low, w.FMin.Of(w.VLoad.At(own, low), w.FSub.Of(center, radius)))
			f.Store(w.VStore, own, high, w.FMax.Of(w.VLoad.At(own, high), w.FAdd.Of(center, radius)))
		}, func() {
			f.Update(unbounded, w.Or, w.VAny.Of(w.FLessEq.Of(w.Float(look.Unbounded), w.VSplat.Of(bits))))
		})
		f.Update(record, w.Add, numbers[1])
	})
	return unbounded
})
