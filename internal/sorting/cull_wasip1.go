package sorting

import (
	"unsafe"

	"mote/internal/look"
	w "mote/internal/wasmgen"
)

// Culling is what a routine that culls reads and writes.
type Culling struct {
	view      Frustum
	low, high [w.Lanes]uint32 // of the keys in each lane; the highest are inverted, since wasmgen has only a minimum
	styles    [w.Lanes]look.Style
	entries   *Entry
	ages      *float32
	first     uint32 // the index of the first record
	count     uint32 // of the entries listed
}

func (c *Culling) report(seen *sighting) {
	seen.count, seen.styles = c.count, c.styles[0]|c.styles[1]|c.styles[2]|c.styles[3]
	low, high := min(c.low[0], c.low[1], c.low[2], c.low[3]), ^min(c.high[0], c.high[1], c.high[2], c.high[3])
	seen.keys = seen.keys.joined(span{low, high})
}

// BeginCulling is Sift for the records so far. It then readies a routine that uses PrintCulling for so many more.
func (s *Sorter) BeginCulling(c *Culling, records []look.Record, more int) {
	s.Sift(records)
	s.makeRoom(len(records) + more + w.Lanes)
	c.view, c.entries, c.ages, c.first = s.early.view, &s.entries[s.early.entries], &s.ages[len(records)], uint32(len(records))
}

// EndCulling takes what that routine has found.
func (s *Sorter) EndCulling(c *Culling, more int) {
	c.report(s.beginSighting())
	s.endSighting(more)
}

// cullVectors is cull for as many records as fill whole vectors, which it counts.
func cullVectors(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) int {
	whole := len(records) / w.Lanes * w.Lanes
	if culling == 0 || whole == 0 {
		return 0
	}
	_, _ = entries[whole-1], ages[whole-1] // the routine checks no bounds
	state := Culling{view: *view, entries: &entries[0], ages: &ages[0], first: uint32(first)}
	culling.Call(unsafe.Pointer(&records[0]), unsafe.Pointer(&state), nil, nil, whole, 0, 0)
	state.report(seen)
	return whole
}

var culling = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	const recordBytes = unsafe.Sizeof(look.Record{})
	PrintCulling(f, at[1], func(cull func(words []w.Value)) {
		f.For(numbers[0], w.Lanes, func(w.Value) {
			var words []w.Value
			for offset := uintptr(0); offset < recordBytes; offset += w.VectorBytes {
				var rows [w.Lanes]w.Value
				for lane := range rows {
					rows[lane] = f.Let(w.Vector, w.VLoad.At(at[0], uintptr(lane)*recordBytes+offset))
				}
				columns := f.Transpose(rows)
				words = append(words, columns[:]...)
			}
			cull(words)
			f.Update(at[0], w.Add, w.Int(w.Lanes*int(recordBytes)))
		})
	})
	return w.Int(0)
})

// PrintCulling writes code that culls, given the address of a Culling. loop writes the loop over the records, and in it calls
// cull with a vector for each word of the next four.
func PrintCulling(f *w.Function, state w.Value, loop func(cull func(words []w.Value))) {
	var c Culling
	entries := f.Let(w.Word, w.Load.At(state, unsafe.Offsetof(c.entries)))
	out, ages := f.Let(w.Word, entries), f.Let(w.Word, w.Load.At(state, unsafe.Offsetof(c.ages)))
	index := f.Let(w.Vector, w.IAdd.Of(w.VLoadSplat.At(state, unsafe.Offsetof(c.first)), w.Words([w.Lanes]uint32{0, 1, 2, 3})))
	low, high, styles := f.Let(w.Vector, w.Bits(noKeys.low)), f.Let(w.Vector, w.Bits(^noKeys.high)), f.Local(w.Vector)
	var view []w.Value
	for offset := uintptr(0); offset < unsafe.Sizeof(c.view); offset += wordBytes {
		view = append(view, f.Let(w.Vector, w.VLoadSplat.At(state, unsafe.Offsetof(c.view)+offset)))
	}
	loop(func(words []w.Value) {
		f.Update(styles, w.VOr, words[look.StyleWord])
		f.Store(w.VStore, ages, 0, words[look.AgeWord])
		depth, visible := printSees(f, view, [3]w.Value(words), words[look.RadiusWord])

		// The opposite of risingKey keeps a negative number's bits, and flips all but the sign of any other.
		key := f.Let(w.Vector, w.FSub.Of(depth, words[look.BiasWord]))
		f.Update(key, w.VXor, w.IShiftRight.Of(w.VNot.Of(w.IShiftSigned.Of(key, w.Int(31))), w.Int(1)))
		f.Update(low, w.IMin, w.VOr.Of(key, w.VNot.Of(visible)))
		f.Update(high, w.IMin, w.VNot.Of(w.VAnd.Of(key, visible)))

		mask := f.Let(w.Word, w.VTopBits.Of(visible))
		f.IfElse(w.Equal.Of(mask, w.Int(1<<w.Lanes-1)), func() {
			f.Store(w.VStore, out, 0, w.Shuffle(key, index, w.LowPairs))
			f.Store(w.VStore, out, w.VectorBytes, w.Shuffle(key, index, w.HighPairs))
			f.Update(out, w.Add, w.Int(w.Lanes*entryBytes))
		}, func() {
			for lane := range w.Lanes { // each is written in any case, and stepped past if it is seen
				f.Store(w.Store, out, 0, w.Lane(key, lane))
				f.Store(w.Store, out, wordBytes, w.Lane(index, lane))
				f.Update(out, w.Add, w.And.Of(w.Lane(visible, lane), w.Int(entryBytes)))
			}
		})
		f.Update(index, w.IAdd, w.Bits(w.Lanes))
		f.Update(ages, w.Add, w.Int(w.VectorBytes))
	})
	f.Store(w.VStore, state, unsafe.Offsetof(c.low), low)
	f.Store(w.VStore, state, unsafe.Offsetof(c.high), high)
	f.Store(w.VStore, state, unsafe.Offsetof(c.styles), styles)
	f.Store(w.Store, state, unsafe.Offsetof(c.count), w.ShiftRight.Of(w.Sub.Of(out, entries), w.Int(entryShift)))
}

// printSees is Frustum.Sees, with the same roundings. The view has a vector for each of its words.
func printSees(f *w.Function, view []w.Value, center [3]w.Value, radius w.Value) (depth, visible w.Value) {
	var v Frustum
	field := func(offset uintptr) w.Value { return view[offset/wordBytes] }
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
