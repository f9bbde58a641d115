package render

import (
	"cmp"
	"slices"
	"testing"

	"mote/internal/sorting"
)

func TestTheOrderMatchesAComparisonSort(t *testing.T) {
	view := frustumOf(front, 64, 64, 0)
	var s sorting.Sorter
	for _, count := range []int{0, 1, 255, 256, 20_000, 700} {
		for _, depths := range []int{1, 7, 4096} {
			sprites := cloud(count, 1)
			want := make([]uint32, count)
			for i := range sprites {
				want[i] = uint32(i)
				sprites[i].Position[2] = float32(i*7919%depths) / 512
				if i%5 == 1 {
					sprites[i] = sprites[i-1] // a second look of one particle
				}
			}
			slices.SortStableFunc(want, func(i, j uint32) int {
				a, b := sprites[i], sprites[j]
				return cmp.Or(cmp.Compare(a.Position[2], b.Position[2]), cmp.Compare(b.Age, a.Age),
					cmp.Compare(a.ID[1], b.ID[1]), cmp.Compare(a.ID[0], b.ID[0]))
			})
			got := s.InOrder(sprites, &view, nil, make([]sorting.Command, 1))
			if !slices.EqualFunc(got, want, func(e sorting.Entry, index uint32) bool { return e.Index() == index }) {
				t.Errorf("%d sprites at %d depths are out of order", count, depths)
			}
		}
	}
}
