package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/ui/widget"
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
	if slices.Reverse(again); len(kept) == len(content.Records) || !slices.Equal(kept, again) {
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
		if kind == int(look.Billboard) || kind == int(look.Mesh) {
			least, most = 1800, 2200
		}
		if count < least || count > most || thinned.Materials[kind].Count != count {
			t.Errorf("kind %d keeps %d records, and its material counts %d", kind, count, thinned.Materials[kind].Count)
		}
	}
	if before, after := thinnableCount(&content), thinnableCount(&thinned); before != 32000 || after != kept[look.Billboard]+kept[look.Mesh] {
		t.Errorf("%d records could be thinned, and then %d", before, after)
	}
}

func TestASlowPictureIsThinnedUntilAllIsStill(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, strings.Replace(fountain, "500", "10000", 1))})
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.viewport.budget.affordable = fewestRecords
	middle := d.areas().viewport.Center()
	d.stroke(widget.LeftButton, middle, middle.Shift(20, 0))
	stride, thinned := d.viewport.wanted.stride, d.count(d.areas().viewport, isGreen)
	if wait, timed := d.idleFor(d.time); stride != 2 || !timed || wait > idleDelay {
		t.Fatalf("1 in %d after an orbit, and waking in %v (%v)", stride, wait, timed)
	}
	d.settle()
	if full := d.count(d.areas().viewport, isGreen); d.viewport.shown.stride != 1 || full <= thinned {
		t.Errorf("1 in %d when still, with %d green pixels after %d", d.viewport.shown.stride, full, thinned)
	}
}

func TestAStillPictureThatWouldStallIsDrawnInFullOnlyOnRequest(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, strings.Replace(fountain, "500", "10000", 1))})
	d.viewport.budget.affordable = 1500
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	if d.settle(); d.viewport.wanted.stride != 4 {
		t.Errorf("1 in %d of %d particles when still", d.viewport.wanted.stride, d.viewport.frame.Particles)
	}
	if d.press(widget.Shift(glfw.KeyP)); d.viewport.wanted.stride != 1 {
		t.Errorf("1 in %d on request", d.viewport.wanted.stride)
	}
}

func TestInputComesBeforeANewerFrame(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.viewport.restUntil = d.time.Add(time.Hour)
	planned := d.viewport.wanted
	d.model.Clock.Step(-1)
	for d.syncPlayer(); d.model.Player.Status().Pending; {
		<-d.woken
	}
	d.ui.LastInput = d.time
	if d.update(d.time, d.ui.Size); d.viewport.wanted != planned {
		t.Error("a new frame is drawn in the time left for input")
	}
	if d.settle(); d.viewport.wanted.serial != d.viewport.frame.Serial || d.viewport.frame.Number != 299 {
		t.Error("the new frame is not drawn once the input stops")
	}
}

func TestTheViewportSaysWhyItIsNotCurrent(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	expect := func(want string) {
		t.Helper()
		if got := d.viewport.note.text; !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("the note is %q, not %q", got, want)
		}
	}
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(600)))
	for d.settle(); d.model.Player.Status().Pending; {
		<-d.woken
	}
	d.settle() // the one update that the player's call brings
	expect("")

	d.model.Session.History.Do(effect.SetInput("jet", "burst", effect.NumberOf(2e9)))
	d.simulate()
	expect("Showing the last version")

	d.open(documentOf(t, `"jet": {"type": "emitter.piont"}`), "")
	d.settle()
	expect("Nothing can play")
}
