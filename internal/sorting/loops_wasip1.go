package sorting

import (
	"unsafe"

	w "mote/internal/wasmgen"
)

// Go's own WebAssembly sends every jump through one table, which makes a tight loop several times slower than these.
// Each takes the entries that fill whole vectors, and leaves the rest to its plain namesake.

const (
	wordBytes  = 4
	entryShift = 3
	entryBytes = 1 << entryShift
)

// wholeVectors counts the entries that a routine can take.
func wholeVectors(routine w.Routine, entries int) int {
	if routine == 0 {
		return 0
	}
	return entries / w.Lanes * w.Lanes
}

func countDigits(entries []Entry, d digit, counts *counters) {
	whole := wholeVectors(counting, len(entries))
	if whole > 0 {
		counting.Call(unsafe.Pointer(&entries[0]), unsafe.Pointer(&d), unsafe.Pointer(counts), nil, whole, 0, 0)
	}
	plainCountDigits(entries[whole:], d, counts)
}

func scatter(from, to []Entry, d digit, next *counters) {
	whole := wholeVectors(scattering, len(from))
	if whole > 0 {
		// This checks the bounds for the routine, and brings the memory into the cache faster than scattered writes do.
		clear(to[:len(from)])
		scattering.Call(unsafe.Pointer(&from[0]), unsafe.Pointer(&d), unsafe.Pointer(next), unsafe.Pointer(&to[0]), whole, 0, 0)
	}
	plainScatter(from[whole:], to, d, next)
}

func findTies(order []Entry, ties []uint32) int {
	whole := wholeVectors(findingTies, len(order)-1)
	if whole == 0 {
		return plainFindTies(order, ties)
	}
	_ = ties[whole-1] // the routine checks no bounds
	packings := unsafe.Pointer(&w.PackOrders)
	count := int(findingTies.Call(unsafe.Pointer(&order[0]), unsafe.Pointer(&ties[0]), packings, nil, whole, 0, 0))
	rest := plainFindTies(order[whole:], ties[count:])
	for i := range rest {
		ties[count+i] += uint32(whole)
	}
	return count + rest
}

var counting = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	return printPass(f, at, numbers[0], func([w.Lanes]w.Value) {})
})

var scattering = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	return printPass(f, at, numbers[0], func(places [w.Lanes]w.Value) {
		var entries [w.Lanes]w.Value
		for lane := range entries {
			entries[lane] = f.Let(w.Long, w.LoadLong.At(at[0], uintptr(lane)*entryBytes))
		}
		for lane, place := range places {
			f.Store(w.StoreLong, w.Add.Of(at[3], w.ShiftLeft.Of(place, w.Int(entryShift))), 0, entries[lane])
		}
	})
})

// printPass takes a place from the counter of each entry's digit, and hands on those of four entries at a time.
// The addresses are of the entries, the digit and the counters.
func printPass(f *w.Function, at [4]w.Value, count w.Value, use func(places [w.Lanes]w.Value)) w.Value {
	var d digit
	low, mask := f.Let(w.Word, w.Load.At(at[1], unsafe.Offsetof(d.low))), f.Let(w.Word, w.Load.At(at[1], unsafe.Offsetof(d.mask)))
	shift := f.Let(w.Word, w.Load.At(at[1], unsafe.Offsetof(d.shift)))
	f.For(count, w.Lanes, func(w.Value) {
		var addresses, places [w.Lanes]w.Value
		for lane := range addresses {
			above := w.Sub.Of(w.Load.At(at[0], uintptr(lane)*entryBytes), low)
			addresses[lane] = f.Let(w.Word, w.Index(at[2], w.And.Of(w.ShiftRight.Of(above, shift), mask)))
		}
		for lane, counter := range addresses {
			places[lane] = f.Let(w.Word, w.Load.At(counter, 0))
			f.Store(w.Store, counter, 0, w.Add.Of(places[lane], w.Int(1)))
		}
		use(places)
		f.Update(at[0], w.Add, w.Int(w.Lanes*entryBytes))
	})
	return w.Int(0)
}

var findingTies = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	keys := func(offset uintptr) w.Value {
		return w.Shuffle(w.VLoad.At(at[0], offset), w.VLoad.At(at[0], offset+w.VectorBytes), [w.Lanes]byte{0, 2, 4, 6})
	}
	places, count := f.Let(w.Vector, w.Words([w.Lanes]uint32{1, 2, 3, 4})), f.Local(w.Word)
	f.For(numbers[0], w.Lanes, func(w.Value) {
		tied := f.Let(w.Word, w.VTopBits.Of(w.IEqual.Of(keys(0), keys(entryBytes))))
		packing := w.VLoad.At(w.Add.Of(at[2], w.Mul.Of(tied, w.Int(w.VectorBytes))), 0)
		f.Store(w.VStore, w.Index(at[1], count), 0, w.VSwizzle.Of(places, packing))
		f.Update(count, w.Add, w.CountOnes.Of(tied))
		f.Update(places, w.IAdd, w.Bits(w.Lanes))
		f.Update(at[0], w.Add, w.Int(w.Lanes*entryBytes))
	})
	return count
})
