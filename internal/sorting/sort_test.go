package sorting

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

// viewFrom looks at the origin, with a field of view of 53 degrees.
func viewFrom(eye mgl32.Vec3) *Frustum {
	view := mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	return &Frustum{
		Right: view.Row(0), Up: view.Row(1), Forward: view.Row(2).Mul(-1), Eye: eye.Vec4(1), Near: 0.01, Far: 1e7,
		HalfSize: mgl32.Vec2{0.02, 0.01}, Spread: mgl32.Vec2{0.6, 0.5}, Slant: 1.2, FarthestSquared: math.MaxFloat32,
		Thinnest: mgl32.Vec2{0, 0.01},
	}
}

var mixedRules = []Rule{{}, {Thickness: 1, Batch: 2}, {Thickness: 2, Batch: 3, Flat: true}, {Normal: NormalInShape}}

// arrangement changes a cloud of blended records, which is 6 metres wide.
type arrangement struct {
	name   string
	rules  []Rule
	change func(records []look.Record, i int, random *rand.Rand)
}

var arrangements = []arrangement{
	{"deep", nil, func([]look.Record, int, *rand.Rand) {}},
	{"flat", nil, func(r []look.Record, i int, _ *rand.Rand) { r[i].Position[2] = 0 }},
	{"outlier", nil, func(r []look.Record, _ int, _ *rand.Rand) { r[0].Position[2] = -1e6 }},
	{"burst", nil, func(r []look.Record, i int, _ *rand.Rand) { r[i].Position[2], r[i].Age = 0, 1 }},
	{"sheets", nil, func(r []look.Record, i int, random *rand.Rand) {
		r[i].Position[2], r[i].Age, r[i].ID[1] = float32(random.IntN(len(r)/40+1))/1e4, float32(i%3), uint32(i%2)
	}},
	{"bursts", nil, func(r []look.Record, i int, random *rand.Rand) {
		r[i].Position[2], r[i].Age, r[i].ID[1] = float32(i%2), float32(i%3), random.Uint32N(3)<<30
	}},
	{"two looks", nil, func(r []look.Record, i int, _ *rand.Rand) { r[i] = r[i%(len(r)/2+1)] }},
	{"all around", nil, func(r []look.Record, i int, random *rand.Rand) {
		r[i].Position, r[i].Bias = mgl32.Vec3(r[i].Position).Mul(6), 20*random.Float32()
	}},
	{"solids", mixedRules[:3], func(r []look.Record, i int, random *rand.Rand) {
		if layer := look.Style(random.IntN(3)); i/600%2 == 0 {
			r[i].Style, r[i].Size = (layer+1)<<16|layer, random.Float32()/4
		}
	}},
	{"a floor", mixedRules, func(r []look.Record, i int, _ *rand.Rand) {
		if i%3 == 0 {
			r[i].Style, r[i].Position[1], r[i].Shape = 3, -1, [4]float32{0, 1, 0}
		}
	}},
	{"a few solids", mixedRules[:2], func(r []look.Record, i int, _ *rand.Rand) {
		if i < len(r)/20 {
			r[i].Style, r[i].Size = 2<<16|1, 0.2
		}
	}},
	{"meshes", mixedRules[:2], func(r []look.Record, i int, _ *rand.Rand) { r[i].Style, r[i].Size = 2<<16|1, 0.2 }},
	{"all on a floor", mixedRules, func(r []look.Record, i int, _ *rand.Rand) {
		r[i].Style, r[i].Position[1], r[i].Shape = 3, -1, [4]float32{0, 1, 0}
	}},
	{"odd ages", nil, func(r []look.Record, i int, random *rand.Rand) {
		r[i].Position[2] /= 100
		if i%5 == 0 {
			r[i].Age = oddNumber(random)
		}
	}},
	{"odd numbers", nil, func(r []look.Record, i int, random *rand.Rand) {
		field := [...]*float32{&r[i].Position[0], &r[i].Position[1], &r[i].Position[2], &r[i].Radius, &r[i].Bias, &r[i].Age}
		*field[random.IntN(len(field))] = oddNumber(random)
	}},
}

func oddNumber(random *rand.Rand) float32 {
	odd := [...]float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), -1, 3e38, 1e-42}
	return float32(odd[random.IntN(len(odd))])
}

func (a arrangement) records(count int) []look.Record {
	random := rand.New(rand.NewPCG(19, uint64(count)))
	records := make([]look.Record, count)
	for i := range records {
		records[i] = look.Record{
			Position: [3]float32{6*random.Float32() - 3, 6*random.Float32() - 3, 6*random.Float32() - 3},
			Radius:   0.1, Age: 120 * random.Float32(), ID: [2]uint32{random.Uint32(), 7},
		}
		a.change(records, i, random)
	}
	return records
}

func depthKey(r *look.Record, depth float32, batch int, rules []Rule) uint32 {
	switch {
	case batch == look.Blended:
		return ^risingKey(depth - r.Bias)
	case rules[r.Style.Layer()].Flat:
		return 0
	}
	return risingKey(depth - r.Bias)
}

// byComparison is the order as plainly as it can be said.
func byComparison(records []look.Record, view *Frustum, rules []Rule, batches []Command) (order []uint32) {
	var p planes
	p.find(records, view, rules)
	keys := make([][5]uint32, len(records))
	for i := range records {
		r := &records[i]
		depth, visible := view.Sees(&r.Position, r.Radius)
		if !visible {
			continue
		}
		batch := batchOf(r, depth, view, rules)
		key := depthKey(r, depth, batch, rules)
		if batch == look.Blended && len(p.shared) > 0 {
			key = ^risingKey(p.sortingDepth(r, depth, rules))
		}
		order, keys[i] = append(order, uint32(i)), [...]uint32{uint32(batch), key, ^risingKey(r.Age), r.ID[1], r.ID[0]}
		batches[batch].Instances++
		for later := batch + 1; later < len(batches); later++ {
			batches[later].Start++
		}
	}
	slices.SortFunc(order, func(a, b uint32) int { return cmp.Or(slices.Compare(keys[a][:], keys[b][:]), cmp.Compare(a, b)) })
	return order
}

func TestTheOrderIsThatOfAComparisonSort(t *testing.T) {
	near := viewFrom(mgl32.Vec3{2, 1, 3})
	near.Near, near.Far, near.FarthestSquared = 1, 5, 30
	var s Sorter
	for _, a := range arrangements {
		for _, count := range []int{0, 1, 2, 32, 33, 256, 257, 9000, 700} {
			records := a.records(count)
			for _, view := range []*Frustum{viewFrom(mgl32.Vec3{0, 0, 10}), near} {
				var batches, wantBatches [5]Command
				got, want := s.InOrder(records, view, a.rules, batches[:]), byComparison(records, view, a.rules, wantBatches[:])
				if !slices.EqualFunc(got, want, func(e Entry, index uint32) bool { return e.Index() == index }) {
					t.Errorf("%s: %d records are out of order from %v", a.name, count, view.Eye)
				}
				if batches != wantBatches {
					t.Errorf("%s: %d records have the batches %v, want %v", a.name, count, batches, wantBatches)
				}
			}
		}
	}
}

func sameOrder(a, b []Entry) bool {
	return slices.EqualFunc(a, b, func(a, b Entry) bool { return a.Index() == b.Index() })
}

func TestSiftingEarlyChangesNothing(t *testing.T) {
	view, other := viewFrom(mgl32.Vec3{2, 1, 3}), viewFrom(mgl32.Vec3{0, 0, 10})
	for _, a := range arrangements {
		records := a.records(3000)
		var wantBatches [5]Command
		want := new(Sorter).InOrder(records, view, a.rules, wantBatches[:])
		var s Sorter
		for _, expected := range []*Frustum{view, other, view} {
			s.Expect(expected)
			for _, count := range []int{0, 1, 510, 510, 1027, 2500} {
				s.Sift(records[:count])
			}
			var batches [5]Command
			if got := s.InOrder(records, view, a.rules, batches[:]); !sameOrder(got, want) || batches != wantBatches {
				t.Errorf("%s: the order differs after sifting from %v", a.name, expected.Eye)
			}
		}
	}
}

func TestLongListsHaveThatOrderOnAnyThreads(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser has one thread")
	}
	view := viewFrom(mgl32.Vec3{0, 0, 10})
	var one, three Sorter
	three.SetThreads(3)
	for _, a := range arrangements {
		if !slices.Contains([]string{"deep", "flat", "outlier", "bursts", "a few solids", "odd ages"}, a.name) {
			continue
		}
		records := a.records(longestCached * 9 / 8)
		var wantBatches [5]Command
		want := byComparison(records, view, a.rules, wantBatches[:])
		for _, s := range []*Sorter{&one, &three} {
			var batches [5]Command
			got := s.InOrder(records, view, a.rules, batches[:])
			if !slices.EqualFunc(got, want, func(e Entry, index uint32) bool { return e.Index() == index }) || batches != wantBatches {
				t.Errorf("%s: out of order on %d threads", a.name, max(len(s.radix.crew), 1))
			}
		}
		if got := testing.AllocsPerRun(1, func() { one.InOrder(records, view, a.rules, make([]Command, 5)) }); got != 0 {
			t.Errorf("%s: %v allocations on one thread", a.name, got)
		}
	}
}

func TestOnlyWhatAddsLightIsLeftUnsorted(t *testing.T) {
	const count, odd = 500, 77
	view := viewFrom(mgl32.Vec3{0, 0, 20})
	rules := AppendRules(nil, []look.Material{{OnlyAdds: true, Count: count - 1}, {Count: 1}})
	for name, c := range map[string]struct {
		anyOrder, sorted bool
		style            look.Style // of the odd record
		radius           float32
	}{
		"all add":           {anyOrder: true, radius: 1},
		"one is solid":      {anyOrder: true, style: 2<<16 | 1, radius: 1},
		"one is not seen":   {anyOrder: true, style: 1},
		"one covers":        {anyOrder: true, style: 1, radius: 1, sorted: true},
		"bytes must repeat": {radius: 1, sorted: true},
	} {
		records := arrangements[0].records(count)
		records[odd].Style, records[odd].Radius = c.style, c.radius
		var batches, wantBatches [3]Command
		want := new(Sorter).InOrder(records, view, rules, wantBatches[:])
		if !c.sorted {
			slices.Sort(want[:wantBatches[look.Blended].Instances])
		}
		s := Sorter{AnyOrder: c.anyOrder}
		if got := s.InOrder(records, view, rules, batches[:]); !sameOrder(got, want) || batches != wantBatches {
			t.Errorf("%s: want the blended records sorted: %v", name, c.sorted)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	view := viewFrom(mgl32.Vec3{0, 0, 10})
	for _, a := range arrangements {
		var s Sorter
		records := a.records(2000)
		if got := testing.AllocsPerRun(2, func() { s.InOrder(records, view, a.rules, make([]Command, 5)) }); got != 0 {
			t.Errorf("%s: %v allocations", a.name, got)
		}
	}
}

func TestTheOrderHoldsBeyondTheCaches(t *testing.T) {
	entries, keys, random := make([]Entry, longestCached+3), noKeys, rand.New(rand.NewPCG(1, 9))
	for i := range entries {
		entries[i] = newEntry(random.Uint32()&0xf0f0f0f0, uint32(i))
		keys = keys.with(entries[i].key())
	}
	r := radix{scratch: make([]Entry, len(entries))}
	r.sort(entries, keys)
	for i, e := range entries[1:] {
		if before := entries[i]; cmp.Or(cmp.Compare(before.key(), e.key()), cmp.Compare(before.Index(), e.Index())) >= 0 {
			t.Fatalf("entry %d is %x, after %x", i+1, e, before)
		}
	}
}

// It reports the fastest frame too, which other work on the computer disturbs least.
func BenchmarkInOrder(b *testing.B) {
	view := viewFrom(mgl32.Vec3{0, 0, 10})
	for _, a := range arrangements {
		for _, count := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", a.name, count), func(b *testing.B) {
				var s Sorter
				s.SetThreads(runtime.GOMAXPROCS(0))
				records, fastest := a.records(count), time.Hour
				s.InOrder(records, view, a.rules, make([]Command, 5))
				for b.Loop() {
					start := time.Now()
					s.InOrder(records, view, a.rules, make([]Command, 5))
					fastest = min(fastest, time.Since(start))
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/record")
				b.ReportMetric(float64(fastest)/float64(count), "least-ns/record")
			})
		}
	}
}
