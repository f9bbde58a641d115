package viewport

import (
	"cmp"
	"math"
	"time"

	"mote/internal/look"
)

const (
	// drawBudget is how long a picture may take that will soon be replaced.
	drawBudget = 50 * time.Millisecond
	// stillBudget is the same for the picture of a still view. The next picture may have to wait that long.
	stillBudget = 200 * time.Millisecond
	// fewestRecords are always drawn: below this, the time goes on the picture's size instead.
	fewestRecords = 10_000
	// untimedRecords is what even software GL draws without a stall, before any draw has been timed.
	untimedRecords = 50_000
)

// budget learns how many records can be drawn in time, and thins out those of a frame that has more.
type budget struct {
	affordable float64 // 0 until a draw has been timed
	halvings   int     // last chosen
	kept       []look.Record
	materials  []look.Material // with the counts of those kept
}

func (b *budget) record(records int, took time.Duration) {
	if records < fewestRecords/2 {
		return
	}
	fits := max(float64(records)*drawBudget.Seconds()/max(took.Seconds(), 1e-6), fewestRecords)
	// The mean keeps one hiccup from changing the picture.
	b.affordable = math.Sqrt(fits * cmp.Or(b.affordable, fits))
}

// stride returns n, a power of two, such that one record in n can be drawn in time.
func (b *budget) stride(records int) int {
	const slack = 1.3 // or the picture would flicker between two strides
	affordable := cmp.Or(b.affordable, untimedRecords)
	for b.halvings > 0 && float64(records>>(b.halvings-1))*slack < affordable {
		b.halvings--
	}
	for float64(records>>b.halvings) > affordable*slack {
		b.halvings++
	}
	return 1 << b.halvings
}

// stillStride is the narrowest stride that fits the time for a still view.
func (b *budget) stillStride(records int) int {
	stride, affordable := 1, cmp.Or(b.affordable, untimedRecords)*float64(stillBudget/drawBudget)
	for float64(records/stride) > affordable {
		stride *= 2
	}
	return stride
}

// thinnable reports whether a kind's records stand alone. Leaving out any of the rest would break a ribbon or
// a surface, not thin it, or leave the scene in the dark.
func thinnable(kind look.Kind) bool {
	return !kind.Linked() && kind != look.Metaball && kind != look.Lamp
}

// thinnableCount counts the records that thin may leave out. Those on the GPU are not among them.
func thinnableCount(content *look.Content) (count int) {
	if len(content.Records) == 0 {
		return 0
	}
	for i := range content.Materials {
		if material := &content.Materials[i]; thinnable(material.Kind) {
			count += material.Count
		}
	}
	return count
}

// thin returns the content with about one in stride of its thinnable records, valid until the next call. They are chosen by id,
// so that the same particles stay from frame to frame, and a wider stride keeps some of those that a narrower one did.
func (b *budget) thin(content look.Content, stride int) look.Content {
	if stride <= 1 {
		return content
	}
	b.kept, b.materials = b.kept[:0], append(b.materials[:0], content.Materials...)
	limit := math.MaxUint64 / uint64(stride)
	for i := range content.Records {
		record := &content.Records[i]
		// Ids are mixed well, since a pattern in them would drop whole rows of a grid.
		hash := (uint64(record.ID[1])<<32 | uint64(record.ID[0])) * 0x9e3779b97f4a7c15
		if material := &b.materials[record.Style.Layer()]; thinnable(material.Kind) && (hash^hash>>32)*0xbf58476d1ce4e5b9 > limit {
			material.Count -= 1 - min(record.Part(), 1)
		} else {
			b.kept = append(b.kept, *record)
		}
	}
	content.Records, content.Materials = b.kept, b.materials
	return content
}
