package render_test

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestBillboardFacings(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	draw := func(emits, draws string) shot {
		return s.draw(system("a", "point", emits, "billboard", `"texture": "q.png", `+draws))
	}
	draw(`"size": 2`, ``).hasQuarters(0.5).covers(4)
	draw(`"size": 1`, `"aspect": 3`).hasQuarters(0.3).has(0.3, 1.4, green).covers(3)

	// It reaches the origin as it is drawn, 0.5 + 10 · 0.2 long, with its top leading.
	s.drawBoth(system("a", "point", `"size": 0.5, "position": [-1, 0, 0], "velocity": [10, 0, 0]`, "billboard",
		`"texture": "q.png", "facing": "velocity", "stretch": 0.2`)).
		has(1.1, 0.15, red).has(-1.1, -0.15, white).has(1.35, 0, empty).covers(2.5 * 0.5)
	draw(`"size": 1`, `"facing": "velocity"`).covers(1)
	draw(`"size": 1, "velocity": [0, 0, 10]`, `"facing": "velocity"`).covers(1)

	draw(`"size": 2`, `"facing": "axis", "axis": [0, 1, 1]`).hasQuarters(0.4).covers(4 / math.Sqrt2)
	draw(`"size": 2`, `"facing": "flat", "axis": [1, 0, 1]`).hasQuarters(0.4).has(0.85, 0, empty).covers(4 / math.Sqrt2)
	s.scene.Camera.Position = mgl64.Vec3{10, 0, 0}
	draw(`"size": 2`, `"facing": "axis"`).hasQuarters(0.5).covers(4)
	s.scene.Camera.Position = mgl64.Vec3{0, 10, 0}
	draw(`"size": 2`, `"facing": "flat"`).hasQuarters(0.5).covers(4)
}

func TestRotationTurnsAnticlockwiseAboutThePivot(t *testing.T) {
	s := newStage(t)
	for _, roll := range []int{30, 30 + 360*10000} {
		// The top right corner is now 75° from +X.
		s.draw(card("a", `"size": 2`, fmt.Sprintf(`"rotation": %d`, roll))).has(0.28, 1.16, white).has(-0.28, 1.16, empty)
	}
	s.draw(card("a", `"size": 1`, `"pivot": [0, -0.5, 0]`)).has(0, 0.9, white).has(0, -0.1, empty).covers(1)
	s.drawBoth(card("a", `"size": 1`, `"pivot": [0, -0.5, 0], "rotation": 90`)).has(-0.9, 0, white).has(0.1, 0, empty).covers(1)
	s.draw(card("a", `"size": 1, "position": [5, 0, 0]`, `"pivot": [4, 0, 0]`)).has(1, 0, white).covers(1)
}

func TestALargeRotationIsItsRemainder(t *testing.T) {
	s := newStage(t)
	rolled := func(roll float64) []byte {
		return s.draw(card("a", `"size": 2`, fmt.Sprintf(`"rotation": %v`, roll))).Pix
	}
	for roll := float32(3610.25); math.Abs(float64(roll)) < math.MaxFloat32; roll *= -1.9 {
		if !bytes.Equal(rolled(float64(roll)), rolled(math.Mod(float64(roll), 360))) {
			t.Errorf("a rotation of %v is not its remainder", roll)
		}
	}
}

func TestBlendModesAndDensity(t *testing.T) {
	s := newStage(t)
	s.scene.Background = [4]float32{0, 0, 1, 1}
	const emits = `"size": 1, "color": [0.8, 0, 0, 0.5]`
	for blend, want := range map[string][2]rgba{
		"alpha":         {{0.4, 0, 0.5, 1}, {0.2, 0, 0.75, 1}},
		"add":           {{0.4, 0, 1, 1}, {0.2, 0, 1, 1}},
		"premultiplied": {{0.8, 0, 0.5, 1}, {0.4, 0, 0.75, 1}},
	} {
		draws := fmt.Sprintf(`"blend": %q`, blend)
		s.draw(card("a", emits, draws)+card("b", emits+`, "density": 0.5, "position": [1.2, 0, 0]`, draws)).
			has(0, 0, want[0]).has(1.2, 0, want[1])
	}
}

func TestATextureIsSRGBAndHasNoDarkFringe(t *testing.T) {
	s := newStage(t)
	s.paint("grey 100%+ü.png", 1, color.NRGBA{R: 128, G: 128, B: 128, A: 255})
	s.draw(system("a", "point", `"size": 2`, "billboard", `"texture": "grey 100%+ü.png"`)).has(0, 0, grey(0.216))
	s.paint("half.png", 2, color.NRGBA{R: 255, G: 255, B: 255, A: 255}, color.NRGBA{})
	for _, size := range []string{"12", "0.3"} {
		p := s.draw(system("a", "point", `"size": `+size, "billboard", `"texture": "half.png"`))
		if light, cover := p.total(0), p.total(3); cover == 0 || light < 0.99*cover {
			t.Errorf("at size %s, a white texture gives %v of light for %v of cover", size, light, cover)
		}
	}
}

func TestFlipbooks(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	s.seconds = 0.5
	book := func(draws string) string {
		return system("a", "point", `"size": 2, "lifetime": 1`, "billboard",
			`"texture": "q.png", "columns": 2, "rows": 2, `+draws)
	}
	for draws, want := range map[string]rgba{
		`"frame": 0`: red, `"frame": 1`: green, `"frame": 6`: blue, `"frame": -1`: white,
		`"frame": 0.25`: {0.75, 0.25, 0, 1}, `"frame": 3.5`: {1, 0.5, 0.5, 1}, `"frame": 1.9, "frame_blend": false`: green,
		``: blue, `"frame_rate": 2`: green,
	} {
		// No neighbouring frame bleeds in at a corner.
		s.draw(book(draws)).has(0, 0, want).has(0.97, -0.97, want).has(-0.97, 0.97, want)
	}
	s.drawBoth(book(`"frame_rate": 3`)).has(0, 0, rgba{0, 0.5, 0.5, 1})
}

var wall = node("wall", "scene.reference", `"mesh": "quad", "size": 10, "export": "holdout"`)

func TestSoftnessFadesTowardsASolid(t *testing.T) {
	s := newStage(t)
	for _, ortho := range []float64{4, 0} {
		s.scene.Camera.Ortho = ortho
		// The fade is a smoothstep.
		for gap, want := range map[float64]float64{-0.1: 0, 0.25: 0.156, 0.5: 0.5, 1.5: 1} {
			s.draw(wall+card("a", fmt.Sprintf(`"size": 2, "position": [0, 0, %v]`, gap), `"softness": 1`)).
				has(0, 0, whiteAt(want))
		}
	}
	s.draw(card("a", `"size": 2`, `"softness": 1`)).has(0, 0, white)
}

func TestLitSmokeIsBrighterTowardsTheLight(t *testing.T) {
	s := newStage(t)
	light := node("picture", "scene.picture",
		`"light_direction": [1, 0, 0], "light": [0.8, 0.8, 0.8], "ambient": [0.1, 0.1, 0.1]`)
	for _, rotation := range []string{"0", "90", "180"} {
		p := s.draw(light+card("a", `"size": 2`, `"lighting": 1, "rotation": `+rotation)).has(-0.95, 0, grey(0.1))
		if lit, above, below := p.at(0.9, 0), p.at(0.01, 0.6), p.at(0.01, -0.6); lit[0] < 0.8 ||
			lit[0] > 0.91 || !near(above, below, 0.02) {
			t.Errorf("turned by %s°, it is %.2f towards the light, %.2f above and %.2f below", rotation, lit, above, below)
		}
	}
	s.draw(light+card("a", `"size": 2`, ``)).has(-0.9, 0, white)
}

func TestErosionRemovesThinPartsFirst(t *testing.T) {
	s := newStage(t)
	thick := func(alpha uint8) color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: alpha} }
	s.paint("steps.png", 3, thick(51), thick(153), thick(255))
	eroded := func(draws string) string {
		return system("a", "point", `"size": 3`, "billboard", `"texture": "steps.png", `+draws)
	}
	s.draw(eroded(`"erosion": 0.4, "erosion_edge": 0.01`)).has(-1, 0, empty).has(0, 0, whiteAt(0.6)).has(1, 0, white)
	s.draw(eroded(`"erosion": 0.5, "erosion_edge": 0.4`)).has(-1, 0, empty).has(0, 0, whiteAt(0.25)).has(1, 0, white)
	s.draw(eroded(`"erosion": 1`)).covers(0)

	// An erosion that is animated from 0 must not make the sprite jump.
	if unlike := s.draw(eroded(`"erosion": 0.001, "erosion_edge": 0.8`)).
		unlike(s.draw(eroded(`"erosion": 0, "erosion_edge": 0.8`))); unlike > 0 {
		t.Errorf("the least erosion changes %d pixels", unlike)
	}
}

func TestDistortionShiftsWhatIsBehindAndShowsNothing(t *testing.T) {
	s := newStage(t)
	haze := card("haze", `"size": 2, "position": [0, 0, 1]`, `"blend": "distort", "distortion": 0.25`)
	s.draw(haze).covers(0)

	// An edge runs up the middle. Only pixels in the haze, and within its reach of the edge, may change.
	edge := card("edge", `"size": 6, "position": [-3, 0, 0]`, ``)
	plain, bent := s.draw(edge), s.drawBoth(edge+haze)
	astray := bent.count(func(x, y int) bool {
		return (x < 28 || x >= 36 || y < 16 || y >= 48) && !near(plain.pixel(x, y), bent.pixel(x, y), 0.02)
	})
	if moved := bent.unlike(plain); moved < 30 || astray > 0 {
		t.Errorf("the haze changes %d pixels, %d of them beyond its reach", moved, astray)
	}
	block := node("block", "scene.reference", `"size": 3, "position": [-1.5, 0, 3], "export": "visible"`)
	if s.draw(block+haze).unlike(s.draw(block)) > 0 {
		t.Error("the haze bends a solid in front of it")
	}
}

func TestBadParticlesLeaveThePictureAlone(t *testing.T) {
	s := newStage(t)
	good := card("good", `"size": 1, "color": [1, 0, 0]`, ``)
	want := s.draw(good)
	harmless := func(name, nodes string) {
		if !bytes.Equal(s.draw(good+nodes).Pix, want.Pix) {
			t.Errorf("%s changed the picture", name)
		}
	}
	bad := func(input, value string) {
		harmless(input+" = "+value,
			formula("bad", value)+card("a", `"size": 2, "position": [0, 0, 1]`, fmt.Sprintf(`%q: {"link": "bad"}`, input)))
	}
	bad("size", "-2")
	bad("color", "vec(1, 1, 1, -1)")
	harmless("one behind the camera", card("a", `"size": 2, "position": [0, 0, 11]`, ``))
	harmless("one far away", card("a", `"size": 2, "position": [3e38, 0, 1]`, ``))
	harmless("negative light", formula("bad", "vec(-5, -5, -5)")+card("a", `"size": 2, "position": [0, 0, 1]`,
		`"blend": "add", "color": {"link": "bad"}`))
	for _, value := range []string{"sqrt(-z)", "(z * 3e38 * (z + 1))", "(z * -3e38 * (z + 1))"} {
		for _, input := range []string{"size", "rotation", "aspect", "sort_bias"} {
			bad(input, value)
		}
		for _, colour := range []string{"vec(%s, 0, 1, 1)", "vec(0, %s, 1, 1)", "vec(0, 1, %s, 1)", "vec(0, 0, 1, %s)"} {
			bad("color", fmt.Sprintf(colour, value))
		}
	}
	for _, place := range []string{"vec(%s, 0, 1)", "vec(0, %s, 1)", "vec(0, 0, %s)"} {
		for _, value := range []string{"sqrt(-1 - t)", "(3e38 * (t + 2))", "(-3e38 * (t + 2))"} {
			harmless(place+value,
				formula("bad", fmt.Sprintf(place, value))+card("a", `"size": 2, "position": {"link": "bad"}`, ``))
		}
	}
}

func TestHugeValuesSaturate(t *testing.T) {
	const huge = `"batch": 2, "size": 3.4e38, "position": [0, 0, -1], "color": [3.4e38, 3.4e38, 3.4e38, 3.4e38]`
	newStage(t).draw(card("blinding", huge, `"blend": "add", "rotation": 3.4e38`)+card("a", `"size": 1, "color": [1, 0, 0]`, ``)).
		has(-1.99, 1.99, white).has(0, 0, red)
}
