//go:build unix

package ui_test

import (
	"slices"
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/uitest"
)

const millionParticles = `"jet": {"type": "emitter.ellipsoid",
	"inputs": {"rate": 0, "burst": 1000000, "lifetime": 99, "speed": 1, "size": 0.01}},
	"fall": {"type": "force.gravity", "inputs": {"acceleration": [0, -0.2, 0]}}, "look": {"type": "render.billboard"},
	"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "fall"}],
	"renderers": [{"link": "look"}]}}`

// thickCloud has few particles, which cover each pixel many times.
func thickCloud(renderer string) string {
	return `"jet": {"type": "emitter.ellipsoid",
	"inputs": {"rate": 0, "burst": 3000, "lifetime": 99, "speed": 1, "size": 1.5}}, "look": ` + renderer + `,
	"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}`
}

func play(d *uitest.Driver, _ int) { d.Model.Clock.Playing = true }

const heavyScript = `"jet": {"type": "emitter.point"}, "all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}},
	"s": {"type": "script", "inputs": {"source":
	"def update(t, o, p):\n  x = 0\n  for i in range(3000):\n    x += i * p[\"heat\"]\n  return {\"jet.size\": x * 1e-9}"}}`

// BenchmarkLatency runs the editor in real time, and gives how long its thread is held in a frame, apart from drawing and by it.
func BenchmarkLatency(b *testing.B) {
	for _, c := range []struct {
		name, nodes string
		act         func(d *uitest.Driver, i int)
	}{
		{"light", uitest.Fountain, play},
		{"playing", millionParticles, play},
		{"smoke", thickCloud(`{"type": "render.billboard"}`), play},
		{"cubes", thickCloud(`{"type": "render.mesh"}`), play},
		{"haze", thickCloud(`{"type": "render.billboard", "inputs": {"blend": "distort"}}`), play},
		{"scrubbing", millionParticles, func(d *uitest.Driver, i int) { d.Model.Clock.Seek(i * 7 % 120) }},
		{"editing", millionParticles, func(d *uitest.Driver, i int) {
			d.Model.Edit(effect.SetInput("jet", "speed", effect.NumberOf(1+float64(i)/100)))
		}},
		{"script", heavyScript, func(d *uitest.Driver, i int) {
			d.Model.Edit(effect.SetParameter("heat", effect.NumberOf(float64(i+2))))
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := uitest.Drive(b, ui.Options{Document: effect.SetParameter("heat",
				effect.NumberOf(1)).Apply(uitest.DocumentOf(b, c.nodes)), Backend: "cpu"})
			d.Model.Clock.Step(10)
			d.Simulate()
			if d.Model.Session.Effect == nil {
				b.Fatal(d.Model.Session.Problems)
			}
			d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
			d.Model.Session.Worker.Patience, d.Viewport.Patience = ui.CompilePatience, ui.PicturePatience
			var updates, works, draws []time.Duration
			for i, began := 0, time.Now(); b.Loop(); i++ {
				start, worked := time.Now(), uitest.ThreadTime(b)
				now := d.Time.Add(start.Sub(began))
				c.act(d, i)
				d.UI.Input.Move(geom.Pt(200+float32(i%2), 200))
				d.Tick(now)
				d.Update(now, geom.Pt(uitest.ScreenWidth, uitest.ScreenHeight))
				updated := time.Now()
				works = append(works, uitest.ThreadTime(b)-worked)
				d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
				d.Window.SwapBuffers() // a software driver draws here, after whatever another context has queued
				updates, draws = append(updates, updated.Sub(start)), append(draws, time.Since(updated))
				time.Sleep(time.Second/60 - time.Since(start))
			}
			for name, times := range map[string][]time.Duration{"update": updates, "update-cpu": works, "draw": draws} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-median-ms")
				b.ReportMetric(times[len(times)-1].Seconds()*1000, name+"-worst-ms")
			}
		})
	}
}
