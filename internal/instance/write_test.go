package instance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sorting"
)

// randomReading has ports of which about half vary. Its columns run on past their lanes, as a batch's do.
func randomReading(random *rand.Rand, span, lanes int) *sim.Reading {
	odd := []float64{math.NaN(), math.Inf(1), 0, -1, look.Unbounded}
	r := &sim.Reading{}
	for port := range span * look.RecordWords {
		column := make([]uint32, lanes+spareLanes)
		for lane := range column {
			x := 4 * random.Float32()
			if random.IntN(20) == 0 {
				x = float32(odd[random.IntN(len(odd))])
			}
			column[lane] = math.Float32bits(x)
			if port%look.RecordWords == look.StyleWord {
				column[lane] = random.Uint32N(2) << 16
			}
		}
		r.Words, r.Varies = append(r.Words, &column[0]), r.Varies+string(rune(random.IntN(2)))
	}
	return r
}

func inOrder(s *sorting.Sorter, records []look.Record, view *sorting.Frustum) []sorting.Entry {
	return s.InOrder(records, view, make([]sorting.Rule, 3), make([]sorting.Command, 4))
}

// In a browser, write runs printed code.
func TestWritingClaimsAndCullsAsThePlainLoopsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 20))
	view := &sorting.Frustum{
		Right: mgl32.Vec4{1, 0, 0, 0}, Up: mgl32.Vec4{0, 1, 0, 0}, Forward: mgl32.Vec4{0, 0, 1, 0},
		Near: 0.1, Far: 100, Spread: mgl32.Vec2{0.3, 0.3},
	}
	view.Complete(0)
	for round := range 60 {
		span, chosen := 1+round%3/2, [][]int{{1}, {0, 1, 2}}[round%2]
		layer := &look.Layer{Material: look.Material{Shader: &look.Shader{}}}
		layer.Material.Shader.Carried = slices.Grow(layer.Material.Shader.Carried, 1)[:span-1]
		claims := []claim{{firstMaterial: 0}, {firstMaterial: 1}, {firstMaterial: 2}}
		fast := looks{layer: layer, slots: chosen, claims: claims, sorter: new(sorting.Sorter)}
		plain := looks{layer: layer, slots: chosen, claims: slices.Clone(claims)}
		fast.sorter.Expect(view)
		var got, want []look.Record
		for _, lanes := range []int{1 + round, 3, 64} {
			from, slots := randomReading(random, span, lanes), slices.Repeat([]uint32{1 << 30}, lanes+spareLanes)[:lanes]
			for lane := range slots {
				slots[lane] = uint32(chosen[random.IntN(len(chosen))])
			}
			first := len(got)
			got = slices.Grow(got, (lanes+spareLanes)*span)[:first+lanes*span]
			want = append(want, make([]look.Record, lanes*span)...)
			if fast.write(got, first, from, slots) != plain.writePlainly(want, first, from, slots) {
				t.Fatalf("round %d: they differ on whether some record is unbounded", round)
			}
		}
		if !slices.EqualFunc(got, want, func(a, b look.Record) bool { return *a.Words() == *b.Words() }) {
			t.Fatalf("round %d: the records differ", round)
		}
		if !slices.EqualFunc(fast.claims, plain.claims, func(a, b claim) bool { return a.low == b.low && a.high == b.high }) {
			t.Fatalf("round %d: the bounds are %v, want %v", round, fast.claims, plain.claims)
		}
		if !slices.Equal(inOrder(fast.sorter, got, view), inOrder(new(sorting.Sorter), want, view)) {
			t.Fatalf("round %d: the orders differ", round)
		}
	}
}
