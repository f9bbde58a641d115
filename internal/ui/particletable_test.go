package ui

import (
	"math"
	"slices"
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/particles"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// until updates the editor whenever it is woken, until something holds.
func (d *driver) until(what string, holds func() bool) {
	d.t.Helper()
	deadline := time.After(time.Minute)
	for d.settle(); !holds(); d.settle() {
		if !d.ui.RedrawAt.IsZero() {
			continue
		}
		select {
		case <-d.woken:
		case <-deadline:
			d.t.Fatal("still waiting for " + what)
		}
	}
}

func TestTheTableListsAndSortsTheParticlesOnBothBackEnds(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d := drive(t, Options{Backend: backend, Document: documentOf(t, `
				"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 300, "speed": 2, "lifetime": 9}},
				"sparks": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)})
			d.model.Clock.Playing = false
			d.model.Clock.Seek(30)
			d.simulate()
			d.showTab(particlesTab)
			table := d.particles
			d.until("a sample", func() bool { return table.Shown() != nil && table.Shown().Frame == 30 })

			page := d.areas().graph
			positionX := page.Min.Shift(particles.IDWidth+2.5*particles.ColumnWidth, particles.BarHeight+particles.HeadHeight-8)
			d.click(positionX)
			d.click(positionX)
			d.until("the sort", func() bool { return table.Shown().By == particles.SortKey{Attribute: "position", Falling: true} })
			var xs []float64
			for _, row := range slices.Backward(table.Shown().Rows) {
				xs = append(xs, table.Shown().Columns[2].Float(int(row), 0))
			}
			if len(xs) != 300 || !slices.IsSorted(xs) || xs[0] >= 0 || xs[299] <= 0 {
				t.Errorf("from the last row up, x is %v", xs)
			}

			bar := geom.Pt(page.Max.X-theme.ScrollbarWidth/2, page.Center().Y)
			if d.stroke(widget.LeftButton, bar, bar.Shift(0, page.Height())); table.Top < 250 || table.Top >= 300 {
				t.Errorf("dragged to the end, the first row is %v", table.Top)
			}
			serial := d.viewport.Frame.Serial
			if d.simulate(); d.viewport.Frame.Serial != serial {
				t.Error("a paused table keeps asking for frames")
			}
			if got := d.model.Player.Statistics(
				d.viewport.Frame,
			); len(got) != 1 || got[0].Count != 300 || got[0].StepTime == 0 ||
				got[0].Estimated != (backend == "gpu") {
				t.Errorf("the statistics are %+v", got)
			}
		})
	}
}

func BenchmarkScrollAMillionParticles(b *testing.B) {
	d := drive(b, Options{Backend: "cpu", Document: documentOf(b, `
		"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1000000, "speed": 2, "endless": true}},
		"dust": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)})
	d.model.Clock.Playing = false
	d.model.Edit(effect.SetTiming(60, 2.0/60))
	d.model.Clock.Seek(1)
	d.showTab(particlesTab)
	table := d.particles
	d.until("the rows", func() bool {
		return table.Shown() != nil && len(table.Shown().Rows) == 1e6 && !d.model.Status.Filling
	})
	for b.Loop() {
		table.Top = math.Mod(table.Top+9973, 9e5)
		d.settle()
	}
}
