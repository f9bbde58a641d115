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
	if problems := d.problems(); d.clock.Playing || !problems.Fatal() || problems[0].Node != "jet" || !strings.Contains(problems[0].Cause, "limit of 100 ") {
		t.Fatalf("playing is %v at frame %d, with %v", d.clock.Playing, d.clock.Frame, problems)
	}
	d.session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(10)))
	d.clock.Play(false)
	if d.playFor(2); !d.clock.Playing || d.problems().Fatal() {
		t.Fatalf("once mended, playing is %v, with %v", d.clock.Playing, d.problems())
	}
	d.session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(1e6)))
	if d.playFor(2); d.clock.Playing || !d.problems().Fatal() {
		t.Errorf("after an edit past the limit, playing is %v, with %v", d.clock.Playing, d.problems())
	}
}
