package play_test

import (
	"fmt"
	"strings"
	"testing"

	"mote/play"
)

var overCrowd = play.Camera{Position: play.Vec3{0, 40, 40}, Forward: play.Vec3{0, -40, -60}, FOV: 60, Width: 1920, Height: 1080}

// crowd plays 500 fountains of 50 billboards, of one effect or of several in turn, and returns a camera that sees them all.
func crowd(t testing.TB, effects int) (*play.World, play.Camera) {
	w := newWorld(t, play.Settings{})
	var loaded []play.Effect
	for range effects {
		small := strings.Replace(fountain(50), `"render.billboard"`, `"render.billboard", "inputs": {"size": 0.1}`, 1)
		loaded = append(loaded, load(t, w, small))
	}
	for i := range 500 {
		must(loaded[i%effects].Play(play.At(float32(i%25*3-36), 0, float32(i/25*-3)), int64(i+1)))
	}
	run(t, w, 130, 60)
	return w, overCrowd
}

// crowdOf plays 500 grids of 7 by 7 particles, which have one kind of renderer.
func crowdOf(t testing.TB, kind string) (*play.World, play.Camera) {
	w, inputs := newWorld(t, play.Settings{}), `"size": 0.5`
	if kind == "faces" {
		inputs = ""
	}
	e := load(t, w, drawnAs(lattice(7, 7, 1), kind, inputs))
	for i := range 500 {
		must(e.Play(placed(float32(i%25*3-36), 0, float32(i/25*-3), 0, 0.4), int64(i+1)))
	}
	run(t, w, 3, 60)
	return w, overCrowd
}

func benchmarkDraws(b *testing.B, w *play.World, camera play.Camera) {
	list := drawn(b, w, camera, play.DrawOptions{})
	b.ReportAllocs()
	for b.Loop() {
		_ = w.Draw(camera, list)
	}
	b.ReportMetric(float64(len(list.Vertices)), "vertices")
	b.ReportMetric(float64(len(list.Batches)), "batches")
}

// Each draws about 25,000 particles, in 500 instances.
func BenchmarkDraw(b *testing.B) {
	for _, effects := range []int{1, 4} {
		b.Run(fmt.Sprintf("fountains of %d effects", effects), func(b *testing.B) {
			w, camera := crowd(b, effects)
			benchmarkDraws(b, w, camera)
		})
	}
	for _, kind := range kinds[1:] {
		b.Run(kind, func(b *testing.B) {
			w, camera := crowdOf(b, kind)
			benchmarkDraws(b, w, camera)
		})
	}
}
