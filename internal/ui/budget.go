package ui

import (
	"cmp"
	"math"
	"time"

	"mote/internal/look"
)

const (
	// drawBudget is how long the viewport may hold up the interface for a picture that will soon be replaced.
	drawBudget = 50 * time.Millisecond
	// fewestSprites are always drawn: below this, the time goes on the picture's size instead.
	fewestSprites = 10_000
	// untimedSprites is what even software GL draws without a stall, before any draw has been timed.
	untimedSprites = 50_000
)

// budget learns how many sprites can be drawn in time, and thins out those of a frame that has more.
type budget struct {
	affordable float64 // 0 until a draw has been timed
	halvings   int     // last chosen
	kept       []look.Record
}

func (b *budget) record(sprites int, took time.Duration) {
	if sprites < fewestSprites/2 {
		return
	}
	fits := max(float64(sprites)*drawBudget.Seconds()/max(took.Seconds(), 1e-6), fewestSprites)
	// The mean keeps one hiccup from changing the picture.
	b.affordable = math.Sqrt(fits * cmp.Or(b.affordable, fits))
}

// stride returns n, a power of two, such that one sprite in n can be drawn in time.
func (b *budget) stride(sprites int) int {
	const slack = 1.3 // or the picture would flicker between two strides
	affordable := cmp.Or(b.affordable, untimedSprites)
	for b.halvings > 0 && float64(sprites>>(b.halvings-1))*slack < affordable {
		b.halvings--
	}
	for float64(sprites>>b.halvings) > affordable*slack {
		b.halvings++
	}
	return 1 << b.halvings
}

// thin returns about one sprite in stride, valid until the next call. They are chosen by id, so that the same
// particles stay from frame to frame, and a wider stride keeps some of those that a narrower one did.
func (b *budget) thin(sprites []look.Record, stride int) []look.Record {
	if stride <= 1 {
		return sprites
	}
	b.kept = b.kept[:0]
	limit := math.MaxUint64 / uint64(stride)
	for i := range sprites {
		// Ids are mixed well, since a pattern in them would drop whole rows of a grid.
		hash := (uint64(sprites[i].ID[1])<<32 | uint64(sprites[i].ID[0])) * 0x9e3779b97f4a7c15
		if (hash^hash>>32)*0xbf58476d1ce4e5b9 <= limit {
			b.kept = append(b.kept, sprites[i])
		}
	}
	return b.kept
}
