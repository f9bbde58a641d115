//go:build unix

package ui

import (
	"slices"
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

const millionParticles = `"jet": {"type": "emitter.ellipsoid", "inputs": {"rate": 0, "burst": 1000000, "lifetime": 99, "speed": 1, "size": 0.01}},
	"fall": {"type": "force.gravity", "inputs": {"acceleration": [0, -0.2, 0]}}, "look": {"type": "render.billboard"},
	"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "fall"}], "renderers": [{"link": "look"}]}}`

const heavyScript = `"jet": {"type": "emitter.point"}, "all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}},
	"s": {"type": "script", "inputs": {"source":
	"def update(t, o, p):\n  x = 0\n  for i in range(3000):\n    x += i * p[\"heat\"]\n  return {\"jet.size\": x * 1e-9}"}}`

// BenchmarkLatency runs the editor in real time, and gives how long its thread is held in a frame, apart from drawing and by it.
func BenchmarkLatency(b *testing.B) {
	for _, c := range []struct {
		name, nodes string
		act         func(d *driver, i int)
	}{
		{"playing", millionParticles, func(d *driver, _ int) { d.model.Clock.Playing = true }},
		{"scrubbing", millionParticles, func(d *driver, i int) { d.model.Clock.Seek(i * 7 % 120) }},
		{"editing", millionParticles, func(d *driver, i int) {
			d.model.Edit(effect.SetInput("jet", "speed", effect.NumberOf(1+float64(i)/100)))
		}},
		{"script", heavyScript, func(d *driver, i int) { d.model.Edit(effect.SetParameter("heat", effect.NumberOf(float64(i+2)))) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := drive(b, Options{Document: effect.SetParameter("heat", effect.NumberOf(1)).Apply(documentOf(b, c.nodes)), Backend: "cpu"})
			d.model.Clock.Step(10)
			if d.simulate(); d.model.Session.Effect == nil {
				b.Fatal(d.model.Session.Problems)
			}
			d.model.Session.Worker.Patience = compilePatience
			d.draw(screenWidth, screenHeight)
			var updates, works, draws []time.Duration
			for i, began := 0, time.Now(); b.Loop(); i++ {
				start, worked := time.Now(), threadTime(b)
				now := d.time.Add(start.Sub(began))
				c.act(d, i)
				d.ui.Input.Move(geom.Pt(200+float32(i%2), 200))
				d.tick(now)
				d.update(now, geom.Pt(screenWidth, screenHeight))
				updated := time.Now()
				works = append(works, threadTime(b)-worked)
				d.draw(screenWidth, screenHeight)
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
