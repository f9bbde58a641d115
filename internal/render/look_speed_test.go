package render_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/render"
	"mote/internal/sim/gpu"
)

// everyKind has 4 · rows particles for each kind of renderer, solid and translucent.
func everyKind(rows int) string {
	grid := fmt.Sprintf(`"counts": [4, %d, 1], "spacing": [0.5, %v, 1], "size": 0.05`, rows, 3/float64(rows))
	text := graded(`"bloom": 0.2`) + system("haze", "grid", grid, "billboard", `"blend": "distort"`)
	for _, kind := range []string{"billboard", "mesh", "ribbon", "tube", "faces", "metaballs"} {
		text += system(kind, "grid", grid, kind, ``)
	}
	return text + system("glass", "grid", grid+`, "density": 0.5`, "mesh", ``)
}

func TestCallsAndAllocationsDoNotGrowWithTheParticles(t *testing.T) {
	s := newStage(t)
	for _, device := range []*gpu.Device{nil, s.device} {
		var calls []int
		for _, rows := range []int{2, 200} {
			water := system("water", "grid", fmt.Sprintf(`"counts": [4, %d, 1], "size": 0.05, "density": 0.5`, rows),
				"metaballs", ``)
			scene, simulation := s.simulate(s.compile(everyKind(rows)+water), device)
			if allocations := testing.AllocsPerRun(2, func() { s.must(s.renderer.Draw(scene)) }); allocations > 0 {
				t.Errorf("a steady frame of %d rows allocates %v times", rows, allocations)
			}
			calls = append(calls, s.renderer.Calls())
			simulation.Close()
		}
		if calls[0] == 0 || calls[0] != calls[1] {
			t.Errorf("a hundred times the particles take %d calls, after %d", calls[1], calls[0])
		}
	}
}

func TestDrawingInPartsChangesNoPicture(t *testing.T) {
	s := newStage(t)
	const cloud = `"batch": 50, "size": 0.6, "extent": 3`
	const faint = cloud + `, "density": 0.5`
	for _, c := range []struct {
		renderer, cloud, inputs string
		passes                  int
	}{
		{"billboard", faint, ``, 1},
		{"mesh", faint, ``, 1},
		{"mesh", cloud, ``, 1},
		{"billboard", cloud, `"blend": "distort"`, 1},
		{"metaballs", cloud, ``, 5},
	} {
		backdrop := system("b", "point", `"size": 4`, "billboard", ``) // for the haze to bend
		scene, simulation := s.simulate(s.compile(system("a", "box", c.cloud, c.renderer, c.inputs)+backdrop), nil)
		whole, pauses := s.shoot(scene), 0
		scene.Pace = render.Pace{Parts: 3, Between: func() { pauses++ }}
		if !bytes.Equal(s.shoot(scene).Pix, whole.Pix) || whole.total(3) < 1 || pauses != 2*c.passes {
			t.Errorf("%+v: the picture differs or is empty, after %d pauses", c, pauses)
		}
		simulation.Close()
	}
}

// timeFrames returns the seconds that a frame takes.
func timeFrames(b *testing.B, text string, width, height int) float64 {
	b.Helper()
	s := newStage(b)
	s.scene.Width, s.scene.Height = width, height
	scene, simulation := s.simulate(s.compile(text), nil)
	defer simulation.Close()
	s.shoot(scene) // compiles the shaders and sizes the buffers
	for b.Loop() {
		if err := s.renderer.Draw(scene); err != nil {
			b.Fatal(err)
		}
		gl.Finish()
	}
	b.ReportMetric(float64(s.renderer.Calls()), "calls")
	return b.Elapsed().Seconds() / float64(b.N)
}

func BenchmarkEveryKind(b *testing.B) {
	for _, rows := range []int{25, 250, 2500} {
		b.Run(fmt.Sprintf("each=%d", 4*rows), func(b *testing.B) { timeFrames(b, everyKind(rows), 640, 360) })
	}
}

// BenchmarkMetaballs fills one box with ten times the balls: of the same size, and of the same total volume.
func BenchmarkMetaballs(b *testing.B) {
	for _, c := range []struct {
		name      string
		shrinking float64
	}{{"same_size", 1}, {"same_volume", math.Cbrt(0.1)}} {
		balls := func(count int, size float64) string {
			return system("a", "box", fmt.Sprintf(`"batch": %d, "size": %v, "extent": 3`, count, size), "metaballs", ``)
		}
		var few float64
		b.Run(c.name+"/balls=2000", func(b *testing.B) { few = timeFrames(b, balls(2000, 0.1), 640, 360) })
		b.Run(c.name+"/balls=20000", func(b *testing.B) {
			many := timeFrames(b, balls(20_000, 0.1*c.shrinking), 640, 360)
			if few == 0 {
				return // the other was not chosen
			}
			b.ReportMetric(many/few, "x2000")
			if many > 10*few {
				b.Errorf("20,000 balls cost %.1f times 2,000, want at most 10", many/few)
			}
		})
	}
}
