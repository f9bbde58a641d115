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

func countTwoDigits(entries []Entry, d digit, counts *[2]counters) {
	whole := wholeVectors(countingTwo, len(entries))
	if whole > 0 {
		digits := [...]digit{d, d.above()}
		countingTwo.Call(unsafe.Pointer(&entries[0]), unsafe.Pointer(&digits), unsafe.Pointer(counts), nil, whole, 0, 0)
	}
	plainCountTwoDigits(entries[whole:], d, counts)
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

func lengthenAndCount(entries []Entry, l *lengthening, d digit, counts *counters) {
	plainLengthenAndCount(entries, l, d, counts)
}

func scatterFar(from, to []Entry, d digit, next *counters) { scatter(from, to, d, next) }

func findTies(order []Entry, ties []uint32) int {
	whole := wholeVectors(findingTies, len(order)-1)
	if whole == 0 {
		return plainFindTies(order, ties)
	}
	_ = ties[whole-1] // the routine checks no bounds
	packings := unsafe.Pointer(&w.PackOrders)
	count := int(findingTies.Call(unsafe.Pointer(&order[0]), unsafe.Pointer(&ties[0]), packings, nil, whole, 0, 0))
	return count + findLastTies(order, whole, ties[count:])
}

var (
	counting    = w.Build(printPass(1, nil))
	countingTwo = w.Build(printPass(2, nil))
	scattering  = w.Build(printPass(1, func(f *w.Function, from, to w.Value, places [w.Lanes]w.Value) {
		var entries [w.Lanes]w.Value
		for lane := range entries {
			entries[lane] = f.Let(w.Long, w.LoadLong.At(from, uintptr(lane)*entryBytes))
		}
		for lane, place := range places {
			f.Store(w.StoreLong, w.Add.Of(to, w.ShiftLeft.Of(place, w.Int(entryShift))), 0, entries[lane])
		}
	}))
)

// printPass takes a place from the counter of each of an entry's digits, and hands on those of four entries at a time.
// The routine's addresses are of the entries, the digits, the counters, and the list that use writes to.
func printPass(
	digits uintptr, use func(f *w.Function, from, to w.Value, places [w.Lanes]w.Value),
) func(*w.Function, [4]w.Value, [3]w.Value) w.Value {
	return func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
		var d digit
		low := f.Let(w.Vector, w.VLoadSplat.At(at[1], unsafe.Offsetof(d.low)))
		mask := f.Let(w.Vector, w.VLoadSplat.At(at[1], unsafe.Offsetof(d.mask)))
		var shifts, firsts []w.Value
		for i := range digits {
			shifts = append(shifts, f.Let(w.Word, w.Load.At(at[1], i*unsafe.Sizeof(d)+unsafe.Offsetof(d.shift))))
			firsts = append(firsts, f.Let(w.Vector, w.VSplat.Of(w.Add.Of(at[2], w.Int(int(i*unsafe.Sizeof(counters{})))))))
		}
		f.For(numbers[0], w.Lanes, func(w.Value) {
			above := f.Let(w.Vector, w.ISub.Of(printKeys(at[0], 0), low))
			var places [w.Lanes]w.Value
			for i, shift := range shifts {
				offsets := w.IShiftLeft.Of(w.VAnd.Of(w.IShiftRight.Of(above, shift), mask), w.Int(2))
				addresses := f.Let(w.Vector, w.IAdd.Of(firsts[i], offsets))
				for lane := range places {
					counter := f.Let(w.Word, w.Lane(addresses, lane))
					places[lane] = f.Let(w.Word, w.Load.At(counter, 0))
					f.Store(w.Store, counter, 0, w.Add.Of(places[lane], w.Int(1)))
				}
			}
			if use != nil {
				use(f, at[0], at[3], places)
			}
			f.Update(at[0], w.Add, w.Int(w.Lanes*entryBytes))
		})
		return w.Int(0)
	}
}

// printKeys reads those of four entries.
func printKeys(entries w.Value, offset uintptr) w.Value {
	return w.Shuffle(w.VLoad.At(entries, offset), w.VLoad.At(entries, offset+w.VectorBytes), [w.Lanes]byte{0, 2, 4, 6})
}

var findingTies = w.Build(func(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	places, count := f.Let(w.Vector, w.Words([w.Lanes]uint32{1, 2, 3, 4})), f.Local(w.Word)
	f.For(numbers[0], w.Lanes, func(w.Value) {
		tied := f.Let(w.Word, w.VTopBits.Of(w.IEqual.Of(printKeys(at[0], 0), printKeys(at[0], entryBytes))))
		packing := w.VLoad.At(w.Add.Of(at[2], w.Mul.Of(tied, w.Int(w.VectorBytes))), 0)
		f.Store(w.VStore, w.Index(at[1], count), 0, w.VSwizzle.Of(places, packing))
		f.Update(count, w.Add, w.CountOnes.Of(tied))
		f.Update(places, w.IAdd, w.Bits(w.Lanes))
		f.Update(at[0], w.Add, w.Int(w.Lanes*entryBytes))
	})
	return count
})
