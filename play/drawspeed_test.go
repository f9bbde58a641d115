package play_test

import (
	"strings"
	"testing"

	"mote/play"
)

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
	return w, play.Camera{Position: play.Vec3{0, 40, 40}, Forward: play.Vec3{0, -40, -60}, FOV: 60, Width: 1920, Height: 1080}
}

func benchmarkDraws(b *testing.B, effects int) {
	w, camera := crowd(b, effects)
	var list play.DrawList
	check(b, w.Draw(camera, &list))
	b.ReportAllocs()
	for b.Loop() {
		_ = w.Draw(camera, &list)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(len(list.Vertices)/4), "ns/billboard")
	b.ReportMetric(float64(len(list.Vertices)/4), "billboards")
	b.ReportMetric(float64(len(list.Batches)), "batches")
}

func BenchmarkDraw(b *testing.B) {
	b.Run("500 of 50", func(b *testing.B) { benchmarkDraws(b, 1) })
	b.Run("500 of 50, of four effects", func(b *testing.B) { benchmarkDraws(b, 4) })
}
