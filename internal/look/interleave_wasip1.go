package look

import (
	"unsafe"

	w "mote/internal/wasmgen"
)

// interleave makes a record of each lane of the columns, and puts those a span apart.
func interleave(into []Record, span int, columns *[RecordWords][]uint32) {
	lanes := len(columns[0])
	if interleaving == 0 {
		interleavePlainly(into, span, columns)
		return
	}
	_ = into[(lanes-1)*span] // the routine checks no bounds
	whole := lanes / w.Lanes * w.Lanes
	if whole > 0 {
		interleaving.Call(unsafe.Pointer(&into[0]), unsafe.Pointer(columns), nil, nil, 4*whole, span*int(unsafe.Sizeof(Record{})), 0)
	}
	for lane := whole; lane < lanes; lane++ {
		words := into[lane*span].Words()
		for word := range columns {
			words[word] = columns[word][lane]
		}
	}
}

// interleaving transposes squares of four lanes and four words.
var interleaving = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	low := func(a, b w.Value) w.Value { return f.Let(w.Vector, w.Shuffle(a, b, [w.Lanes]byte{0, 4, 1, 5})) }
	high := func(a, b w.Value) w.Value { return f.Let(w.Vector, w.Shuffle(a, b, [w.Lanes]byte{2, 6, 3, 7})) }
	f.For(numbers[0], w.VectorBytes, func(offset w.Value) {
		var records [w.Lanes]w.Value
		for lane := range records {
			records[lane] = f.Let(w.Word, at[0])
			f.Update(at[0], w.Add, numbers[1])
		}
		for word := uintptr(0); word < RecordWords; word += w.Lanes {
			var c [w.Lanes]w.Value
			for i := range uintptr(len(c)) {
				column := w.Load.At(at[1], (word+i)*unsafe.Sizeof([]uint32{}))
				c[i] = f.Let(w.Vector, w.VLoad.At(w.Add.Of(column, offset), 0))
			}
			evenLow, oddLow, evenHigh, oddHigh := low(c[0], c[2]), low(c[1], c[3]), high(c[0], c[2]), high(c[1], c[3])
			rows := []w.Value{low(evenLow, oddLow), high(evenLow, oddLow), low(evenHigh, oddHigh), high(evenHigh, oddHigh)}
			for lane, words := range rows {
				f.Store(w.VStore, records[lane], 4*word, words)
			}
		}
	})
	return w.Int(0)
})
