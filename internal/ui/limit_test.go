package ui_test

import (
	"strings"
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/uitest"
)

// playFor ticks through some frames of playback, each of which is waited for.
func playFor(d *uitest.Driver, frames int) {
	for range frames {
		d.Simulate()
		d.Tick(d.Time)
		d.Tick(d.Time.Add(50 * time.Millisecond))
	}
}

func TestTheParticleLimitPausesAndTheDocumentCanBeMended(t *testing.T) {
	d := uitest.Drive(t, ui.Options{Document: uitest.DocumentOf(t, uitest.Fountain), MaxParticles: 100})
	playFor(d, 8)
	if problems := d.Model.Problems(); d.Model.Clock.Playing || !problems.Fatal() || problems[0].Node != "jet" ||
		!strings.Contains(problems[0].Cause, "limit of 100 ") {
		t.Fatalf("playing is %v at frame %d, with %v", d.Model.Clock.Playing, d.Model.Clock.Frame, problems)
	}
	d.Model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(10)))
	d.Model.Clock.Play(false)
	playFor(d, 2)
	if !d.Model.Clock.Playing || d.Model.Problems().Fatal() {
		t.Fatalf("once mended, playing is %v, with %v", d.Model.Clock.Playing, d.Model.Problems())
	}
	d.Model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(1e6)))
	playFor(d, 2)
	if d.Model.Clock.Playing || !d.Model.Problems().Fatal() {
		t.Errorf("after an edit past the limit, playing is %v, with %v", d.Model.Clock.Playing, d.Model.Problems())
	}
}
