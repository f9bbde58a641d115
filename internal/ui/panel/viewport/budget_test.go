package viewport

import (
	"slices"
	"testing"
	"time"

	"mote/internal/look"
)

func TestTheBudgetSettlesOnAStrideThatFits(t *testing.T) {
	const records = 800_000
	// 800,000 at 3 µs take 2.4 s, and 1 in 64 is the most that fits 50 ms.
	for each, want := range map[time.Duration]int{3 * time.Microsecond: 64, 10 * time.Nanosecond: 1} {
		var b budget
		for range 20 {
			drawn := records / b.stride(records)
			b.record(drawn, time.Duration(drawn)*each)
		}
		if got := b.stride(records); got != want {
			t.Errorf("at %v a record the stride is %d, not %d", each, got, want)
		}
	}
}

// mixedContent has count records of each kind, in a layer for each.
func mixedContent(count int) look.Content {
	var content look.Content
	for kind := range look.KindCount {
		content.Materials = append(content.Materials, look.Material{Kind: kind, Count: count})
		for i := range count {
			content.Records = append(content.Records, look.Record{ID: [2]uint32{uint32(8 * i)}, Style: look.Style(kind)})
		}
	}
	return content
}

func TestThinningKeepsTheSameParticlesInAnyOrder(t *testing.T) {
	var b budget
	content := mixedContent(16000)
	kept := slices.Clone(b.thin(content, 8).Records)
	slices.Reverse(content.Records)
	again := b.thin(content, 8).Records
	slices.Reverse(again)
	if len(kept) == len(content.Records) || !slices.Equal(kept, again) {
		t.Errorf("kept %d, then %d", len(kept), len(again))
	}
}

func TestThinningSparesWhatIsJoinedOrMerged(t *testing.T) {
	var b budget
	content := mixedContent(16000)
	thinned := b.thin(content, 8)
	var kept [look.KindCount]int
	for _, record := range thinned.Records {
		kept[record.Style.Layer()]++
	}
	for kind, count := range kept {
		least, most := 16000, 16000
		if kind == int(look.Billboard) || kind == int(look.Mesh) || kind == int(look.Decal) {
			least, most = 1800, 2200
		}
		if count < least || count > most || thinned.Materials[kind].Count != count {
			t.Errorf("kind %d keeps %d records, and its material counts %d", kind, count, thinned.Materials[kind].Count)
		}
	}
	before, after := thinnableCount(&content), thinnableCount(&thinned)
	if before != 48000 || after != kept[look.Billboard]+kept[look.Mesh]+kept[look.Decal] {
		t.Errorf("%d records could be thinned, and then %d", before, after)
	}
}
