package sorting

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTheVectorLoopsDoWhatThePlainOnesDo(t *testing.T) {
	const count = 1003
	view := viewFrom(mgl32.Vec3{0, 0, 5})
	for _, a := range arrangements {
		records := a.records(count)
		var got, want [count]Entry
		var ages, wantAges [count]float32
		seen, wantSeen := sighting{keys: noKeys}, sighting{keys: noKeys}
		cull(records, 5, view, got[:], ages[:], &seen)
		plainCull(records, 5, view, want[:], wantAges[:], &wantSeen)
		if seen != wantSeen || !slices.Equal(got[:seen.count], want[:seen.count]) {
			t.Fatalf("%s: cull sees %v, want %v, or lists others", a.name, seen, wantSeen)
		}
		if !slices.EqualFunc(ages[:], wantAges[:], func(a, b float32) bool { return risingKey(a) == risingKey(b) }) {
			t.Errorf("%s: cull copies other ages", a.name)
		}

		entries, d := slices.Clone(want[:seen.count]), digit{low: seen.keys.low, shift: 13, mask: 1<<mostDigitBits - 1}
		var next, wantNext counters
		clear(got[:])
		clear(want[:])
		scatter(entries, got[:], d, &next)
		plainScatter(entries, want[:], d, &wantNext)
		countDigits(entries, d, &next)
		plainCountDigits(entries, d, &wantNext)
		if got != want || next != wantNext {
			t.Errorf("%s: scatter or countDigits differs", a.name)
		}

		var two, wantTwo [2]counters
		countTwoDigits(entries, d, &two)
		plainCountDigits(entries, d, &wantTwo[0])
		plainCountDigits(entries, d.above(), &wantTwo[1])
		if two != wantTwo {
			t.Errorf("%s: countTwoDigits differs", a.name)
		}

		longer := lengthening{ages: append(make([]float32, 5), ages[:]...), low: d.low, bits: 5, young: 0x41 << 24, old: 0x42 << 24}
		longer.dropped = 20
		top, plain := digit{shift: 32 - splitBits, mask: 1<<splitBits - 1}, slices.Clone(entries)
		lengthenAndCount(entries, &longer, top, &next)
		plainLengthenAndCount(plain, &longer, top, &wantNext)
		if !slices.Equal(entries, plain) || next != wantNext {
			t.Errorf("%s: lengthenAndCount differs", a.name)
		}

		var ties, wantTies [count]uint32
		insertionSort(entries)
		if !slices.Equal(ties[:findTies(entries, ties[:])], wantTies[:plainFindTies(entries, wantTies[:])]) {
			t.Errorf("%s: findTies differs", a.name)
		}
	}
}
