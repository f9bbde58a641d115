package render_test

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

// wired links an input to a formula, whose node it returns.
func wired(id, text string) (link, nodes string) { return `{"link": "` + id + `"}`, formula(id, text) }

// flatThings gives a renderer of each kind that covers the square from -1 to 1, with further inputs.
func flatThings(inputs string) map[string]string {
	const grid = `"counts": [2, 2, 1], "spacing": 2`
	return map[string]string{
		"billboard": card("s", "", `"size": 2, `+inputs),
		"mesh":      system("s", "point", "", "mesh", `"mesh": "quad", "size": 2, "lighting": 0, `+inputs),
		"faces":     system("s", "grid", grid, "faces", `"lighting": 0, `+inputs),
		"ribbon":    system("s", "grid", `"counts": [2, 1, 1], "spacing": 2`, "ribbon", `"texture": "square", "size": 2, `+inputs),
		"tube":      system("s", "grid", `"counts": [2, 1, 1], "spacing": 2`, "tube", `"size": 2, "lighting": 0, `+inputs),
		"ring":      system("s", "point", "", "ring", `"size": 1.4, "inner": 0, "rotation": [90, 0, 0], `+inputs),
	}
}

func TestEveryKindTakesAColourForEachPixel(t *testing.T) {
	s := newStage(t)
	link, ramp := wired("ramp", "vec(surface.position.x > 0, surface.position.y > 0, age * 5, 1)")
	for kind, text := range flatThings(`"color": ` + link) {
		t.Log(kind)
		s.drawBoth(text+ramp).has(0.5, -0.5, rgba{1, 0, 0.5, 1}).has(-0.5, 0.5, rgba{0, 1, 0.5, 1})
	}
}

func TestEveryKindErodesMultipliesAndSubtracts(t *testing.T) {
	s := newStage(t)
	link, left := wired("left", "surface.position.x < 0")
	paper := card("paper", `"position": [0, 0, -3]`, `"size": 4`)
	for inputs, want := range map[string]rgba{
		`"color": [1, 0, 0, 1]`:                           red,
		`"color": [1, 0.5, 0, 0.5], "blend": "multiply"`:  {1, 0.75, 0.5, 1},
		`"color": [0.25, 0.5, 2, 1], "blend": "subtract"`: {0.75, 0.5, 0, 1},
	} {
		for kind, text := range flatThings(inputs + `, "erosion": ` + link) {
			t.Log(kind, inputs)
			s.draw(text+left+paper).has(0.5, 0.3, want).has(-0.5, 0.3, white)
		}
	}
}

func TestWhatDarkensAlsoDarkensTheBackground(t *testing.T) {
	s := newStage(t)
	tinted := card("a", `"position": [-1, 0, 0]`, `"size": 1, "color": [1, 0.5, 0, 1], "blend": "multiply"`)
	taken := card("b", `"position": [1, 0, 0]`, `"size": 1, "color": [0.25, 0, 1, 1], "blend": "subtract"`)
	s.draw(tinted).has(-1, 0, rgba{0, 0, 0, 0.5})
	s.scene.Background = [4]float32{0.5, 0.5, 0.5, 1}
	s.draw(tinted+taken).has(-1, 0, rgba{0.5, 0.25, 0, 1}).has(1, 0, rgba{0.25, 0.5, 0, 1}).has(0, 0, grey(0.5))
}

func TestAParticlesValuesBlendAlongWhatJoinsIt(t *testing.T) {
	s := newStage(t)
	link, ramp := wired("ramp", "vec(abs(x - surface.position.x) * 4, cell.x + 0 * surface.uv.x, 0, 1)")
	for _, kind := range []string{"faces", "ribbon", "tube"} {
		got := s.drawBoth(flatThings(`"color": ` + link)[kind]+ramp).at(0.53, 0.03)
		if got[0] > 0.3 || math.Abs(got[1]-0.77) > 0.05 {
			t.Errorf("three quarters along a %s, the colour is %.2f", kind, got)
		}
	}
}

func TestAParticleCanCarryManyValuesAndReadLongTables(t *testing.T) {
	s := newStage(t)
	sum, keys := "0", "[0, 0]"
	for i := 1; i <= 30; i++ {
		sum += fmt.Sprintf(" + (surface.uv.x > 0.5) * cos(%d * age) * cos(%d * age)", i, i)
		keys += fmt.Sprintf(", [%v, %v]", float64(i)/30, float64(i*i)/900)
	}
	want := 0.0
	for i := 1.0; i <= 30; i++ {
		want += math.Pow(math.Cos(i*s.seconds), 2) / 30
	}
	text := card("s", "", `"size": 4, "color": {"link": "both"}`) + formula("v", "surface.uv.y") +
		node("curve", "value.curve", `"x": {"link": "v"}, "keys": [`+keys+`]`) +
		node("both", "value.formula", `"a": {"link": "curve"}, "formula": "vec((`+sum+`) / 30, a, 0, 1)"`)
	s.drawBoth(text).has(1, -1.03, rgba{want, 0.575, 0, 1}).has(-1, 0.97, rgba{0, 0.067, 0, 1})
}

func TestATextureReadsAlikeForAPixelAndForAParticle(t *testing.T) {
	s := newStage(t)
	s.paint("t.png", 2, color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 128, A: 128}, color.NRGBA{B: 255, A: 255}, color.NRGBA{A: 255})
	for inputs, want := range map[string]rgba{
		`"wrap": "repeat"`: red, `"wrap": "clamp"`: {0, 0.108, 0, 0.5}, `"wrap": "mirror", "data": true`: {0, 0.25, 0, 0.5},
	} {
		for _, at := range []string{"vec(1.25, 0.25, 0)", "vec(1.25, 0.25, 0) + 1e-9 * surface.uv"} {
			read := node("read", "value.texture", `"texture": "t.png", "uv": {"link": "at"}, `+inputs) + formula("at", at)
			s.drawBoth(card("s", "", `"size": 2, "color": {"link": "read"}`)+read).has(0, 0, want)
		}
	}
}

func TestARepeatingTextureHasNoSeamWithAnyNumberOfTextures(t *testing.T) {
	s := newStage(t)
	const count = 40 // many more sizes than there are arrays
	text, sum := "", "0"
	for i := range count {
		blocks := slices.Repeat([]color.NRGBA{{R: 255, A: 255}, {G: 255, A: 255}}, i+1)
		s.paint(fmt.Sprint(i, ".png"), 2, blocks...)
		text += node(fmt.Sprint("t", i), "value.texture", fmt.Sprintf(`"texture": "%d.png", "uv": {"link": "seam"}`, i)) +
			node(fmt.Sprint("sum", i), "value.formula", fmt.Sprintf(`"formula": "a / %d + b", "a": {"link": "t%d"}, "b": %s`, count, i,
				sum))
		sum = fmt.Sprintf(`{"link": "sum%d"}`, i)
	}
	text += formula("seam", "vec(1 + 1e-4 * surface.uv.x, 0.5, 0)")
	s.draw(text+card("s", "", `"size": 2, "color": `+sum)).has(0, 0, rgba{0.5, 0.5, 0, 1})
}

func TestARenderersOwnTextureIsReadAtItsUV(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	link, turned := wired("turned", "surface.uv + 1.5")
	for _, renderer := range []string{`billboard`, `mesh`} {
		inputs := `"texture": "q.png", "size": 2, "lighting": 0, "uv": ` + link +
			map[string]string{"mesh": `, "mesh": "quad"`}[renderer]
		s.draw(system("s", "point", "", renderer, inputs) + turned).hasQuarters(-0.5)
	}
}

func TestAnOffsetMovesVerticesEvenFromOutOfView(t *testing.T) {
	s := newStage(t)
	for _, offset := range []string{"vec(-50, 0, 0)", "vec(-50 + 0.5 * (surface.position.x - 50), 0, 0)"} {
		link, moved := wired("moved", offset)
		for _, renderer := range []string{"billboard", "mesh"} {
			area := map[bool]float64{false: 4, true: 6}[strings.Contains(offset, "surface")]
			s.drawBoth(system("s", "point", `"position": [50, 0, 0]`, renderer, `"texture": "square", "size": 2, "offset": `+link) +
				moved).
				covers(area)
		}
	}
}

func TestTheGapIsTheDistanceToTheSolidBehind(t *testing.T) {
	s := newStage(t)
	link, gap := wired("gap", "vec(min(surface.gap, 1), 0, 0, 1)")
	wall := node("wall", "scene.reference", `"size": 2, "position": [-1, 0, -1.25], "export": "visible"`)
	for _, kind := range []string{"billboard", "mesh"} {
		s.draw(flatThings(`"color": ` + link)[kind]+gap+wall).has(-0.5, 0, rgba{0.25, 0, 0, 1}).has(0.5, 0, red)
	}
}

func TestAMeshShowsTheSidesThatAreChosen(t *testing.T) {
	s := newStage(t)
	link, byDepth := wired("byDepth", "surface.position.z > 0 ? vec(1, 0, 0, 0.5) : vec(0, 0, 1, 0.5)")
	for sides, want := range map[string]rgba{
		"auto": {0.5, 0, 0, 0.5}, "front": {0.5, 0, 0, 0.5}, "back": {0, 0, 0.5, 0.5}, "both": {0.5, 0, 0.25, 0.75},
	} {
		inputs := `"mesh": "sphere", "size": 2, "lighting": 0, "sides": "` + sides + `", "color": ` + link
		s.drawBoth(system("s", "point", "", "mesh", inputs)+byDepth).has(0.1, 0.1, want)
	}
	for _, height := range []string{"1", "-1"} {
		tube := system("s", "point", "", "ring", `"size": 1, "inner": 1, "height": `+height+`, "color": `+link)
		s.draw(tube+byDepth).has(0.1, map[string]float64{"1": 0.5, "-1": -0.5}[height], rgba{0.5, 0, 0.25, 0.75})
	}
}

func TestAMeshIsSoftPlaysAFlipbookAndDistorts(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	quad := func(inputs string) string { return flatThings(inputs)["mesh"] }
	s.draw(quad(`"texture": "q.png", "columns": 2, "rows": 2, "frame": 2`)).has(0, 0, blue)
	wall := node("wall", "scene.reference", `"size": 4, "position": [0, 0, -2.5], "color": [0, 0, 0], "export": "visible"`)
	s.draw(quad(`"softness": 1`)+wall).has(0, 0, grey(0.5))
	behind := system("q", "point", `"position": [0, 0, -3]`, "billboard", `"texture": "q.png", "size": 4`)
	hazy, plain := s.drawBoth(quad(`"blend": "distort", "distortion": 0.3`)+behind), s.draw(behind)
	if moved := hazy.hasQuarters(1.5).unlike(plain); moved < 40 {
		t.Errorf("haze moves %d pixels", moved)
	}
}

func TestACutoffLeavesASolidThatHidesWhatIsInsideIt(t *testing.T) {
	s := newStage(t)
	link, holed := wired("holed", "vec(1, 0, 0, surface.local.x < 0 ? 0.6 : 0.4)")
	shell := system("s", "point", "", "mesh", `"size": 2, "lighting": 0, "cutoff": 0.5, "color": `+link)
	s.drawBoth(shell+holed+card("inside", `"position": [0, 0, 0.5]`, `"size": 1.5, "color": [0, 1, 0, 1]`)).
		has(-0.5, 0, red).has(0.5, 0, green).has(0.9, 0, empty)
}

func TestARingTakesEachOfItsShapes(t *testing.T) {
	s := newStage(t)
	for inputs, area := range map[string]float64{
		`"rotation": [90, 0, 0]`:                                                                        0.75 * math.Pi,
		`"rotation": [90, 0, 0], "arc": -90, "inner": 0`:                                                math.Pi / 4,
		`"rotation": [90, 0, 0], "inner": 0.9, "soft_ends": 0.5`:                                        0.19 * math.Pi / 2,
		`"inner": 0, "height": 1.5`:                                                                     1.5,
		`"inner": 1, "height": 1, "bulge": 0.3, "rows_across": 16`:                                      2 * 1.2,
		`"rotation": [90, 0, 0], "arc": 720, "inner": 0.2, "outer": 0.4, "widen": 1.2, "segments": 128`: 4 * math.Pi * 0.9 * 0.2,
	} {
		t.Log(inputs)
		s.drawBoth(system("s", "point", "", "ring", `"size": 1, `+inputs)).covers(area)
	}
}

func TestNaNInOnePixelStaysThere(t *testing.T) {
	s := newStage(t)
	link, broken := wired("broken", "vec(sqrt(surface.uv.x - 0.1), 1 / (surface.uv.x > 0.1), 0, 1)")
	lamp := card("lamp", `"position": [1.5, 1.5, 0]`, `"size": 0.5, "color": [0, 0, 1, 1]`)
	got := s.draw(card("s", "", `"size": 1, "color": `+link) + broken + lamp + graded(`"bloom": 0.01`))
	if c := got.at(1.5, 1.5); c[2] < 0.9 || c[0] > 0.05 {
		t.Errorf("the lamp is %v", c)
	}
}

func TestAnInfinitePixelDoesNotBloom(t *testing.T) {
	s := newStage(t)
	link, broken := wired("broken", "vec(1 / floor(surface.uv.x * 2), 0.2, 0, 1)")
	s.draw(card("s", "", `"size": 1, "color": `+link)+broken+graded(`"bloom": 1, "bloom_threshold": 4`)).
		has(-0.25, 0, rgba{0, 0.2, 0, 1}).has(0.25, 0, rgba{1, 0.2, 0, 1}).has(-1, 0, empty)
}

func TestATextureRunsAlongALine(t *testing.T) {
	s := newStage(t)
	link, ramp := wired("ramp", "vec(surface.uv.x, 0, 0, 1)")
	for _, kind := range []string{"ribbon", "tube"} {
		draws := `"texture": "square", "size": 1, "color": ` + link + map[string]string{"tube": `, "lighting": 0`}[kind]
		s.drawBoth(system("s", "line", `"from": [-2, 0, 0], "to": [2, 0, 0]`, kind, draws)+ramp).
			has(-1, 0.1, rgba{0.25, 0, 0, 1}).has(1, 0.1, rgba{0.75, 0, 0, 1})
	}
}

func TestPixelArtHasOnlyItsOwnColours(t *testing.T) {
	s := newStage(t)
	s.paint("t.png", 2, color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 200}, color.NRGBA{G: 255, A: 50}, color.NRGBA{R: 255,
		A: 255})
	for _, renderer := range []string{"billboard", "mesh", "ring"} {
		turn := map[bool]string{true: "20", false: "[70, 10, 20]"}[renderer == "billboard"]
		inputs := `"texture": "t.png", "size": 0.9, "lighting": 0, "filter": "nearest", "cutoff": 0.5, "rotation": ` + turn
		got := s.draw(system("s", "point", "", renderer, inputs) + graded(`"antialias": false`))
		colours := map[rgba]bool{}
		got.count(func(x, y int) bool { colours[got.pixel(x, y)] = true; return true })
		if !maps.Equal(colours, map[rgba]bool{empty: true, red: true, blue: true}) {
			t.Errorf("a %s has the colours %v", renderer, colours)
		}
	}
}

func TestMaterialsAddNoCallsAndNoAllocations(t *testing.T) {
	s := newStage(t)
	var calls []int
	for _, systems := range []int{1, 6} {
		text := ""
		for i := range systems {
			link, own := wired(fmt.Sprint("f", i), "vec(surface.uv.x"+strings.Repeat(" * age", i)+", 0, 0, 0.5)")
			text += own + system(fmt.Sprint("s", i), "box", fmt.Sprint(`"batch": `, 10*systems), "billboard", `"color": `+link)
		}
		scene, simulation := s.simulate(s.compile(text), nil)
		if allocations := testing.AllocsPerRun(2, func() { s.must(s.renderer.Draw(scene)) }); allocations > 0 {
			t.Errorf("a steady frame allocates %v times", allocations)
		}
		calls = append(calls, s.renderer.Calls())
		simulation.Close()
	}
	if calls[0] != calls[1] {
		t.Errorf("six materials take %d calls, and one takes %d", calls[1], calls[0])
	}
}

// BenchmarkMaterials draws 200 large sprites. Costly work that is the same over a particle must add nothing for each pixel.
func BenchmarkMaterials(b *testing.B) {
	const costly = "noise(position * 3 + age) * noise(position * 7) * noise(position * 13 + t)"
	seconds := map[string]float64{}
	for _, material := range [][2]string{
		{"plain", "vec(x, 1, 1, 0.1)"}, {"ramp", "vec(surface.uv.x * x, 1, 1, 0.1)"},
		{"ramp times a particle's noise", "vec(surface.uv.x * (" + costly + "), 1, 1, 0.1)"},
		{"noise for each pixel", "vec(" + strings.ReplaceAll(costly, "position", "surface.position") + ", 1, 1, 0.1)"},
	} {
		link, color := wired("color", material[1])
		b.Run(material[0], func(b *testing.B) {
			seconds[material[0]] = timeFrames(b, system("s", "box", `"batch": 200`, "billboard", `"size": 1, "color": `+link)+color, 640,
				360)
		})
	}
	if plain := seconds["ramp"]; plain > 0 && seconds["ramp times a particle's noise"] > 1.5*plain {
		b.Errorf("a particle's noise costs for each pixel: %v", seconds)
	}
}
