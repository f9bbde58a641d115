package ui

import (
	"strings"
	"testing"
	"time"

	"mote/internal/effect"
)

// playFor ticks through some frames of playback, each of which is waited for.
func (d *driver) playFor(frames int) {
	for range frames {
		d.simulate()
		d.tick(d.time)
		d.tick(d.time.Add(50 * time.Millisecond))
	}
}

func TestTheParticleLimitPausesAndTheDocumentCanBeMended(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain), MaxParticles: 100})
	d.playFor(8)
	if problems := d.model.Problems(); d.model.Clock.Playing || !problems.Fatal() || problems[0].Node != "jet" ||
		!strings.Contains(problems[0].Cause, "limit of 100 ") {
		t.Fatalf("playing is %v at frame %d, with %v", d.model.Clock.Playing, d.model.Clock.Frame, problems)
	}
	d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(10)))
	d.model.Clock.Play(false)
	if d.playFor(2); !d.model.Clock.Playing || d.model.Problems().Fatal() {
		t.Fatalf("once mended, playing is %v, with %v", d.model.Clock.Playing, d.model.Problems())
	}
	d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(1e6)))
	if d.playFor(2); d.model.Clock.Playing || !d.model.Problems().Fatal() {
		t.Errorf("after an edit past the limit, playing is %v, with %v", d.model.Clock.Playing, d.model.Problems())
	}
}
