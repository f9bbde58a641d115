package sorting

import (
	"unsafe"

	"mote/internal/look"
	w "mote/internal/wasmgen"
)

// cullState is what the routine reads and writes besides its lists.
type cullState struct {
	view      Frustum         // first, where printSees finds it
	low, high [w.Lanes]uint32 // of the keys in each lane; the highest are inverted, since wasmgen has only a minimum
	styles    look.Style
}

// cullVectors is cull for as many records as fill whole vectors, which it counts.
func cullVectors(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) int {
	whole := len(records) / w.Lanes * w.Lanes
	if culling == 0 || whole == 0 {
		return 0
	}
	_, _ = entries[whole-1], ages[whole-1] // the routine checks no bounds
	state := cullState{view: *view}
	seen.count = culling.Call(
		unsafe.Pointer(&records[0]), unsafe.Pointer(&entries[0]), unsafe.Pointer(&ages[0]), unsafe.Pointer(&state), whole, first, 0,
	)
	seen.styles = state.styles
	for lane := range w.Lanes {
		seen.keys = span{min(seen.keys.low, state.low[lane]), max(seen.keys.high, ^state.high[lane])}
	}
	return whole
}

var culling = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	var r look.Record
	var s cullState
	record, ages, state := at[0], at[2], at[3]
	out, styles := f.Let(w.Word, at[1]), f.Local(w.Word)
	index := f.Let(w.Vector, w.IAdd.Of(w.VSplat.Of(numbers[1]), w.Words([w.Lanes]uint32{0, 1, 2, 3})))
	low, high := f.Let(w.Vector, w.Bits(noKeys.low)), f.Let(w.Vector, w.Bits(^noKeys.high))
	f.For(numbers[0], w.Lanes, func(w.Value) {
		for lane := range uintptr(w.Lanes) {
			f.Update(styles, w.Or, w.Load.At(record, lane*unsafe.Sizeof(r)+unsafe.Offsetof(r.Style)))
		}
		radius, bias, age := printColumns(f, record, unsafe.Offsetof(r.Radius))
		x, y, z := printColumns(f, record, unsafe.Offsetof(r.Position))
		f.Store(w.VStore, ages, 0, age)
		depth, visible := printSees(f, state, [3]w.Value{x, y, z}, radius)

		// The opposite of risingKey keeps a negative number's bits, and flips all but the sign of any other.
		key := f.Let(w.Vector, w.FSub.Of(depth, bias))
		f.Update(key, w.VXor, w.IShiftRight.Of(w.VNot.Of(w.IShiftSigned.Of(key, w.Int(31))), w.Int(1)))
		f.Update(low, w.IMin, w.VOr.Of(key, w.VNot.Of(visible)))
		f.Update(high, w.IMin, w.VNot.Of(w.VAnd.Of(key, visible)))

		mask := f.Let(w.Word, w.VTopBits.Of(visible))
		f.IfElse(w.Equal.Of(mask, w.Int(1<<w.Lanes-1)), func() {
			f.Store(w.VStore, out, 0, w.Shuffle(key, index, lowPairs))
			f.Store(w.VStore, out, w.VectorBytes, w.Shuffle(key, index, highPairs))
			f.Update(out, w.Add, w.Int(w.Lanes*entryBytes))
		}, func() {
			for lane := range w.Lanes { // each is written in any case, and stepped past if it is seen
				f.Store(w.Store, out, 0, w.Lane(key, lane))
				f.Store(w.Store, out, wordBytes, w.Lane(index, lane))
				f.Update(out, w.Add, w.And.Of(w.Lane(visible, lane), w.Int(entryBytes)))
			}
		})
		f.Update(index, w.IAdd, w.Bits(w.Lanes))
		f.Update(record, w.Add, w.Int(w.Lanes*int(unsafe.Sizeof(r))))
		f.Update(ages, w.Add, w.Int(w.VectorBytes))
	})
	f.Store(w.VStore, state, unsafe.Offsetof(s.low), low)
	f.Store(w.VStore, state, unsafe.Offsetof(s.high), high)
	f.Store(w.Store, state, unsafe.Offsetof(s.styles), styles)
	return w.ShiftRight.Of(w.Sub.Of(out, at[1]), w.Int(entryShift))
})

// These shuffles take the lanes of two vectors in turn.
var lowPairs, highPairs = [w.Lanes]byte{0, 4, 1, 5}, [w.Lanes]byte{2, 6, 3, 7}

// printColumns reads three adjacent words of four records.
func printColumns(f *w.Function, record w.Value, offset uintptr) (a, b, c w.Value) {
	var rows [w.Lanes]w.Value
	for i := range rows {
		rows[i] = f.Let(w.Vector, w.VLoad.At(record, uintptr(i)*unsafe.Sizeof(look.Record{})+offset))
	}
	mix := func(a, b w.Value, lanes [w.Lanes]byte) w.Value { return f.Let(w.Vector, w.Shuffle(a, b, lanes)) }
	even, odd := mix(rows[0], rows[2], lowPairs), mix(rows[1], rows[3], lowPairs)
	return mix(even, odd, lowPairs), mix(even, odd, highPairs),
		mix(mix(rows[0], rows[2], highPairs), mix(rows[1], rows[3], highPairs), lowPairs)
}

// printSees is Frustum.Sees, with the same roundings.
func printSees(f *w.Function, view w.Value, center [3]w.Value, radius w.Value) (depth, visible w.Value) {
	var v Frustum
	field := func(offset uintptr) w.Value { return w.VLoadSplat.At(view, offset) }
	distance := func(plane uintptr) w.Value {
		term := func(axis uintptr) w.Value { return w.FMul.Of(field(plane+axis*wordBytes), center[axis]) }
		return f.Let(w.Vector, w.FAdd.Of(w.FAdd.Of(w.FAdd.Of(term(0), term(1)), term(2)), field(plane+3*wordBytes)))
	}
	x, y := distance(unsafe.Offsetof(v.Right)), distance(unsafe.Offsetof(v.Up))
	depth, visible = distance(unsafe.Offsetof(v.Forward)), f.Let(w.Vector, w.FLess.Of(w.Float(0), radius))
	atMost := func(a, b w.Value) { f.Update(visible, w.VAnd, w.FLessEq.Of(a, b)) }
	atMost(field(unsafe.Offsetof(v.Near)), w.FAdd.Of(depth, radius))
	atMost(w.FSub.Of(depth, radius), field(unsafe.Offsetof(v.Far)))
	beyond := f.Let(w.Vector, w.FMul.Of(radius, field(unsafe.Offsetof(v.Slant))))
	for axis, aside := range []w.Value{x, y} {
		word := uintptr(axis) * wordBytes
		half := w.FAdd.Of(field(unsafe.Offsetof(v.HalfSize)+word), w.FMul.Of(depth, field(unsafe.Offsetof(v.Spread)+word)))
		atMost(w.FSub.Of(w.VAnd.Of(aside, w.Bits(1<<31-1)), beyond), half)
	}
	squared := w.FAdd.Of(w.FAdd.Of(w.FMul.Of(x, x), w.FMul.Of(y, y)), w.FMul.Of(depth, depth))
	atMost(squared, field(unsafe.Offsetof(v.FarthestSquared)))
	return depth, visible
}
