package render_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
	"mote/internal/sim/gpu"
)

var (
	night     = node("picture", "scene.picture", `"light": [0, 0, 0], "ambient": [0, 0, 0]`)
	whiteWall = node("wall", "scene.reference", `"mesh": "quad", "size": 8, "color": [1, 1, 1], "export": "visible"`)
)

func lamp(id, position, draws string) string {
	return system(id, "point", `"position": `+position, "light", draws)
}

// lightOnWall is what a lamp of colour 1 gives a wall at z = 0.
func lightOnWall(from mgl64.Vec3, radius, x, y float64) float64 {
	distance := from.Sub(mgl64.Vec3{middle(x), middle(y), 0}).Len()
	window := max(1-math.Pow(distance/radius, 4), 0)
	return window * window * from.Z() / (distance * distance * distance)
}

func TestALightFallsWithTheSquareOfTheDistance(t *testing.T) {
	s := newStage(t)
	for _, from := range []mgl64.Vec3{{0, 0, 1}, {2.6, 0, 0.8}} { // the second is out of view
		at := fmt.Sprintf("[%v, %v, %v]", from[0], from[1], from[2])
		p := s.drawBoth(night + whiteWall + lamp("a", at, `"color": [0.5, 0, 0], "intensity": 2, "radius": 2`))
		for x := -1.9; x < 2; x += 0.19 {
			p.has(x, 0.1, rgba{lightOnWall(from, 2, x, 0.1), 0, 0, 1})
		}
	}
	behind := s.draw(night + whiteWall + lamp("a", "[0, 0, -1]", ``))
	behind.has(0.1, 0.1, black)
}

func TestLightsReachAllThatIsLit(t *testing.T) {
	s := newStage(t)
	const grid = `"counts": [2, 2, 1], "spacing": [1, 1, 1], "size": 0.6`
	for name, text := range map[string]string{
		"mesh":      system("a", "grid", grid, "mesh", ``),
		"glass":     system("a", "grid", grid+`, "density": 0.5`, "mesh", ``),
		"speck":     system("a", "grid", `"counts": [20, 20, 1], "spacing": [0.1, 0.1, 1], "size": 0.05`, "mesh", ``),
		"tube":      system("a", "grid", grid, "tube", ``),
		"faces":     system("a", "grid", grid, "faces", ``),
		"metaballs": system("a", "grid", grid, "metaballs", `"gloss": 0`),
		"smoke":     system("a", "grid", grid, "billboard", `"lighting": 1`),
		"gloss":     system("a", "point", `"size": 3`, "mesh", `"mesh": "sphere", "color": [0, 0, 0], "gloss": 0.5`),
	} {
		p := s.drawBoth(night + text + lamp("b", "[0, 0, 2.5]", `"color": [0, 4, 0], "radius": 10`))
		if p.total(1) < 0.02 || p.total(0) != 0 {
			t.Errorf("%s has %.3f of green light and %.3f of red", name, p.total(1), p.total(0))
		}
	}
	s.draw(night+card("a", `"size": 2`, `"color": [1, 0, 0]`)+lamp("b", "[0, 0, 1]", ``)).has(0.1, 0.1, red)
}

func TestSmokeIsBrighterOnTheSideOfALight(t *testing.T) {
	s := newStage(t)
	for _, rotation := range []int{0, 130} {
		smoke := card("a", `"size": 2`, fmt.Sprintf(`"lighting": 1, "rotation": %d`, rotation))
		p := s.draw(night + smoke + lamp("b", "[30, 0, 0]", `"color": [900, 900, 900], "radius": 200`))
		if near, far := p.at(0.7, 0.01)[0], p.at(-0.7, 0.01)[0]; near < 2*far || far == 0 {
			t.Errorf("turned by %d°, its near side has %.2f and its far side %.2f", rotation, near, far)
		}
	}
}

func TestLightsReachNormalMapsAndSixWaySheets(t *testing.T) {
	s := newStage(t)
	s.paint("bumps.png", 1, color.NRGBA{204, 189, 209, 255}) // 0.6 to the right
	s.paint("p.png", 1, color.NRGBA{204, 0, 0, 254})
	s.paint("n.png", 1, color.NRGBA{})
	far := night + lamp("b", "[100, 0, 0]", `"color": [1e4, 1e4, 1e4], "radius": 1000`)
	s.draw(far+card("a", `"size": 2`, `"normal_map": "bumps.png"`)).has(0.1, 0.1, grey(0.6))
	s.draw(far+system("a", "point", `"size": 2`, "billboard", `"six_way_positive": "p.png", "six_way_negative": "n.png"`)).
		has(0.1, 0.1, grey(0.8))
}

func TestALightOnASurfaceIsFinite(t *testing.T) {
	s := newStage(t)
	s.scene.Output = render.UnclampedLight
	on := fmt.Sprintf("[%v, %[1]v, 0]", middle(0.01))
	scene, simulation := s.simulate(s.compile(whiteWall+card("a", `"size": 1e-3`, `"lighting": 1`)+
		lamp("b", on, `"color": [1e30, 1, 1]`)+lamp("c", on, `"radius": 1e30`)+lamp("d", on, `"radius": 1e-30`)), nil)
	defer simulation.Close()
	s.must(s.renderer.Draw(scene))
	light, err := s.renderer.Light()
	s.must(err)
	for i, value := range light {
		if !(value > 0 && value < 1e6) {
			t.Fatalf("value %d is %v", i, value)
		}
	}
}

// The grid must miss no light, so many together have to give the sum of each.
func TestManyLightsAddUp(t *testing.T) {
	s := newStage(t)
	const side = 25
	text := night + whiteWall + system("a", "grid", fmt.Sprintf(`"counts": [%d, %[1]d, 1], "spacing": [0.2, 0.2, 1]`, side),
		"light", `"color": [0.01, 0, 0], "radius": 0.5, "offset": [0, 0, 0.2]`)
	// The wall is at the target, where all of these show the same.
	cameras := []render.Camera{s.scene.Camera, {Position: mgl64.Vec3{0, 0, 2}, FOV: 90}}
	for _, s.scene.Camera = range cameras {
		p := s.drawBoth(text)
		for x := -1.97; x < 2; x += 0.13 {
			sum := 0.0
			for i := range side * side {
				sum += 0.01 * lightOnWall(mgl64.Vec3{float64(i%side)*0.2 - 2.4, float64(i/side)*0.2 - 2.4, 0.2}, 0.5, x, 0.7*x)
			}
			p.has(x, 0.7*x, rgba{sum, 0, 0, 1})
		}
	}
}

func TestLightsAndDecalsTakeNoCallsOfTheirOwn(t *testing.T) {
	s := newStage(t)
	for _, device := range []*gpu.Device{nil, s.device} {
		var calls []int
		for _, count := range []int{1, 600} {
			emits := fmt.Sprintf(`"batch": %d, "size": 0.2`, count)
			text := whiteWall + system("a", "box", emits, "light", `"radius": 0.3`) + system("b", "box", emits, "decal", ``)
			scene, simulation := s.simulate(s.compile(text), device)
			if allocations := testing.AllocsPerRun(2, func() { s.must(s.renderer.Draw(scene)) }); allocations > 0 {
				t.Errorf("a steady frame with %d of each allocates %v times", count, allocations)
			}
			calls = append(calls, s.renderer.Calls())
			simulation.Close()
		}
		if calls[0] != calls[1] {
			t.Errorf("600 of each take %d calls, and one takes %d", calls[1], calls[0])
		}
	}
}

// BenchmarkLights scatters small lights just in front of a wall that fills the picture.
func BenchmarkLights(b *testing.B) {
	lights := func(count int) string {
		return night + whiteWall + system("a", "box", fmt.Sprintf(`"batch": %d, "extent": [7, 4, 0.2], "position": [0, 0, 0.1]`, count),
			"light", `"radius": 0.3`)
	}
	var few float64
	b.Run("lights=16", func(b *testing.B) { few = timeFrames(b, lights(16), 1280, 720) })
	b.Run("lights=256", func(b *testing.B) {
		many := timeFrames(b, lights(256), 1280, 720)
		if few == 0 {
			return // the other was not chosen
		}
		b.ReportMetric(many/few, "x16")
		if many > 3*few {
			b.Errorf("256 lights cost %.1f times 16, want at most 3", many/few)
		}
	})
}
