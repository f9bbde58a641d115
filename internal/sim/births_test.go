package sim

import (
	"slices"
	"testing"
)

func TestRequestsPastTheLimitAreNotKept(t *testing.T) {
	var b Births
	b.Reset(1)
	b.Queues[0].most = 10
	for range 2 {
		b.Reset(1)
		for word := range uint32(100) {
			b.Request(0, 5, []uint32{word})
		}
		if q := b.Queues[0]; !slices.Equal(q.Counts, []uint32{5, 5, 5}) || !slices.Equal(q.Carried, []uint32{0, 1, 2}) {
			t.Fatalf("want just enough requests to pass the limit, got %v", q)
		}
	}
}
