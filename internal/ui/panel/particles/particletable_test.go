package particles_test

import (
	"math"
	"slices"
	"testing"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/particles"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestTheTableListsAndSortsTheParticlesOnBothBackEnds(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d := uitest.Drive(t, ui.Options{Backend: backend, Document: uitest.DocumentOf(t, `
				"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 300, "speed": 2, "lifetime": 9}},
				"sparks": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)})
			d.Model.Clock.Playing = false
			d.Model.Clock.Seek(30)
			d.Simulate()
			d.ShowTab("Particles")
			d.Settle()
			table := d.Particles
			d.Until("a sample", func() bool { return table.Shown() != nil && table.Shown().Frame == 30 })

			page := d.Areas().Graph
			positionX := page.Min.Shift(particles.IDWidth+2.5*particles.ColumnWidth, particles.BarHeight+particles.HeadHeight-8)
			d.Click(positionX)
			d.Click(positionX)
			d.Until("the sort", func() bool { return table.FallsBy("position") })
			var xs []float64
			for _, row := range slices.Backward(table.Shown().Rows) {
				xs = append(xs, table.Shown().Columns[2].Float(int(row), 0))
			}
			if len(xs) != 300 || !slices.IsSorted(xs) || xs[0] >= 0 || xs[299] <= 0 {
				t.Errorf("from the last row up, x is %v", xs)
			}

			bar := geom.Pt(page.Max.X-theme.ScrollbarWidth/2, page.Center().Y)
			d.Stroke(widget.LeftButton, bar, bar.Shift(0, page.Height()))
			if table.Top() < 250 || table.Top() >= 300 {
				t.Errorf("dragged to the end, the first row is %v", table.Top())
			}
			serial := d.Viewport.Picture.Frame.Serial
			d.Simulate()
			if d.Viewport.Picture.Frame.Serial != serial {
				t.Error("a paused table keeps asking for frames")
			}
			got := d.Model.Player.Statistics(d.Viewport.Picture.Frame)
			if len(got) != 1 || got[0].Count != 300 || got[0].StepTime == 0 || got[0].Estimated != (backend == "gpu") {
				t.Errorf("the statistics are %+v", got)
			}
		})
	}
}

func BenchmarkScrollAMillionParticles(b *testing.B) {
	d := uitest.Drive(b, ui.Options{Backend: "cpu", Document: uitest.DocumentOf(b, `
		"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1000000, "speed": 2, "endless": true}},
		"dust": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`)})
	d.Model.Clock.Playing = false
	d.Model.Edit(effect.SetTiming(60, 2.0/60))
	d.Model.Clock.Seek(1)
	d.ShowTab("Particles")
	d.Settle()
	table := d.Particles
	d.Until("the rows", func() bool {
		return table.Shown() != nil && len(table.Shown().Rows) == 1e6 && !d.Model.Status.Filling
	})
	for b.Loop() {
		table.ScrollTo(math.Mod(table.Top()+9973, 9e5))
		d.Settle()
	}
}
