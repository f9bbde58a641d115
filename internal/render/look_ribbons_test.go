package render_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// rod is two particles, at x = -1 and 1.
	rod        = `"counts": [2, 1, 1], "spacing": [2, 1, 1], "velocity": [0, 0, 0]`
	blade      = `"facing": "axis", "caps": "flat", `
	untextured = `"texture": "square", `
)

// through draws a strand through some points, each of which is two numbers.
func through(kind, draws string, points ...string) string {
	text := "vec(" + points[len(points)-1] + ", 0)"
	for i := len(points) - 2; i >= 0; i-- {
		text = fmt.Sprintf("mix(vec(%s, 0), %s, clamp(ordinal - %d, 0, 1))", points[i], text, i)
	}
	return formula("path", text) + system("main", "point",
		fmt.Sprintf(`"rate": 0, "burst": %d, "position": {"link": "path"}, "velocity": [0, 0, 0]`, len(points)), kind, draws)
}

func TestARibbonHasRoundOrFlatCaps(t *testing.T) {
	s := newStage(t)
	for _, facing := range []string{`"facing": "camera", `, `"facing": "axis", `} {
		for _, smooth := range []string{`"size": 1`, `"size": 1, "smooth": 3`} {
			s.drawBoth(system("main", "grid", rod, "ribbon", untextured+facing+smooth)).covers(2+math.Pi/4).has(1.4, 0, white).has(1.45,
				0.45,
				empty)
			s.drawBoth(system("main", "grid", rod, "ribbon", untextured+facing+`"caps": "flat", `+smooth)).covers(2).has(1.03, 0, empty)
		}
		// Its edges halve pixels.
		s.draw(system("main", "grid", rod+`, "position": [0.03125, 0.03125, 0]`, "ribbon", untextured+facing+
			`"caps": "flat", "size": 1`)).
			has(0, 0.53, whiteAt(0.5)).has(0, -0.47, whiteAt(0.5)).has(1.03, 0, whiteAt(0.5)).has(-0.97, 0, whiteAt(0.5))
	}
}

func TestARibbonsWidthLiesAlongItsAxis(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	band := func(draws string) shot { return s.drawBoth(system("main", "grid", rod, "ribbon", blade+draws)) }
	band(untextured + `"size": 1, "axis": [0, 0.5, -0.866]`).covers(1)
	band(untextured + `"size": 0.02`).covers(0.04)
	band(untextured+`"size": 1.41421, "axis": [1, 1, 0]`).covers(2).has(1.2, 0.4, white).has(1.2, -0.4, empty)
	s.drawBoth(formula("u", "x / 2 + 0.5") + system("main", "grid", rod, "ribbon",
		blade+`"size": 2, "texture": "q.png", "u": {"link": "u"}`)).hasQuarters(0.5)
}

func TestATrapezoidShowsNoTriangles(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	taper := formula("u", "x / 2 + 0.5") + formula("width", "2 + 1.5 * x") + formula("fade", "vec(1, 1, 1, 0.5 + x / 2)")
	p := s.draw(taper + system("main", "grid", rod, "ribbon",
		blade+`"size": {"link": "width"}, "texture": "q.png", "u": {"link": "u"}`))
	p.has(-0.3, 0.1, red).has(0.3, 0.1, green).has(-0.3, -0.1, blue).has(0.3, -0.1, white).covers(4)

	// In a fan, the middle of the link is the line x = 0.
	fan := taper + formula("axis", "vec(x, 1.5, 0)")
	p = s.draw(fan + system("main", "grid", rod, "ribbon",
		blade+untextured+`"size": 2.5, "axis": {"link": "axis"}, "color": {"link": "fade"}`))
	for _, y := range []float64{-0.5, 0, 0.9} {
		if mean := (p.at(-0.03, y)[3] + p.at(0.03, y)[3]) / 2; math.Abs(mean-0.5) > 0.01 {
			t.Errorf("at y = %v the middle of the fan has alpha %.3f, want 0.5", y, mean)
		}
	}
}

// sword swings a quarter turn in a second, and leaves three particles. Its blade is from 0.5 to 1.5 m out.
func sword(draws string) string {
	return formula("swing", "vec(0, 0, -90 * t)") +
		node("from", "emitter.point", `"rate": 2, "lifetime": 9, "position": [0, 1, 0], "velocity": [0, 0, 0]`) +
		node("look", "render.ribbon", blade+untextured+`"size": 1, `+draws) +
		node("main", "system", `"emitters": [{"link": "from"}], "rotation": {"link": "swing"}, `+drawnByLook)
}

func TestASwordsTrailKeepsTheAxisOfEachBirth(t *testing.T) {
	s := newStage(t)
	s.seconds = 1.2
	s.drawBoth(sword(`"smooth": 1`)).covers(math.Sqrt2).has(0.05, 1.4, white).has(1.4, 0.05, white).has(-0.05, 1, empty)
	p := s.drawBoth(sword(`"smooth": 8, "color": [1, 1, 1, 0.5]`)).covers(math.Pi / 4)
	// No pixel between two pieces is left out, or drawn twice.
	for angle := 0.1; angle < 1.5; angle += 0.02 {
		for radius := 0.6; radius < 1.41; radius += 0.05 {
			p.has(radius*math.Cos(angle), radius*math.Sin(angle), whiteAt(0.5))
		}
	}
}

func TestATrackShowsOnTheFloorThatItLiesOn(t *testing.T) {
	s := newStage(t)
	s.scene.Camera.Position, s.scene.Camera.Ortho, s.scene.Camera.FOV = mgl64.Vec3{1, -6, 4}, 0, 30
	for _, tilt := range []float64{0, 17} {
		sin, cos := math.Sincos(tilt * math.Pi / 180)
		floor := node("floor", "scene.reference",
			fmt.Sprintf(`"mesh": "quad", "size": 20, "color": [0, 0, 0, 1], "export": "visible", "rotation": [%v, 0, 0]`, tilt))
		for _, softness := range []float64{0, 0.3} {
			track := system("main", "grid", rod, "ribbon",
				blade+untextured+fmt.Sprintf(`"size": 1, "color": [1, 0, 0, 1], "axis": [0, %v, %v], "softness": %v`, cos, sin, softness))
			if alone, lying := s.draw(track).total(0), s.draw(track+floor).total(0); alone < 0.5 || math.Abs(lying-alone) > 0.03*alone {
				t.Errorf("tilted %v° with softness %v, it shows %.3f on the floor and %.3f alone", tilt, softness, lying, alone)
			}
		}
	}
}

func TestASmoothStrandCurvesThroughItsParticles(t *testing.T) {
	s := newStage(t)
	for kind, draws := range map[string]string{"ribbon": untextured, "tube": `"lighting": 0, `} {
		draws += `"size": 0.25, "smooth": 8`
		p := s.drawBoth(through(kind, draws, "1.5, 0", "0.75, 1.3", "-0.75, 1.3", "-1.5, 0"))
		for angle := 0.1; angle < 3.1; angle += 0.1 {
			p.has(1.5*math.Cos(angle), 1.5*math.Sin(angle), white)
		}
		p.has(0, 1.25, empty)

		// A long link does not swing wide for a short one.
		p = s.draw(through(kind, draws, "-1.8, 0", "0, 0", "0, 0.05", "1.8, 0.05")).has(-0.6, 0, white).has(0.6, 0.05, white)
		if strays := p.count(func(x, y int) bool { return (y < 28 || y > 34) && p.pixel(x, y)[3] > 0 }); strays > 0 {
			t.Errorf("%d pixels of the %s overshoot", strays, kind)
		}
	}
}

// strandLooks have a ribbon of each facing and a tube, each straight and smooth.
func strandLooks() (looks [][2]string) {
	for _, smooth := range []string{``, `"smooth": 4, `} {
		looks = append(looks, [2]string{"ribbon", smooth + `"caps": "flat", `}, [2]string{"ribbon", smooth + blade},
			[2]string{"tube", smooth + `"lighting": 0, `})
	}
	return looks
}

func TestAStrandsMaterialBlendsItsParticles(t *testing.T) {
	s := newStage(t)
	values := formula("tint", "vec(step(x * surface.color.a, 0.5), 0, 0, 1)") +
		formula("lift", "vec(0, x * surface.color.a, 0)")
	for _, look := range strandLooks() {
		t.Log(look)
		draws := look[1] + untextured + `"size": 0.5, "color": {"link": "tint"}, "offset": {"link": "lift"}`
		p := s.drawBoth(values+system("main", "grid", rod, look[0], draws)).has(-0.8, 0, empty)
		if before, after := p.at(0.4, 0.4), p.at(0.6, 0.6); before[3] < 0.99 || after[3] < 0.99 || math.Abs(before[0]-after[0]) < 0.99 {
			t.Errorf("either side of x = 0.5 there is %.2f and %.2f, want red and black", before, after)
		}
	}
}

// cart makes a look's system follow a formula along X, in each way that can leave a strand.
func cart(x, kind, draws string) map[string]string {
	common := formula("way", "vec("+x+", 0, 0)") + node("look", "render."+kind, draws)
	parent := common + node("tail", "system", drawnByLook) + node("from", "emitter.point",
		`"rate": 0, "burst": 1, "endless": true`) +
		node("cart", "system", `"space": "local", "position": {"link": "way"}, `+
			`"emitters": [{"link": "from"}], "behaviors": [{"link": "leave"}]`)
	const emits = `"rate": 7, "lifetime": 1, "velocity": [0, 0, 0]`
	return map[string]string{
		"emitter": common + node("from", "emitter.point", emits+`, "position": {"link": "way"}`) +
			node("main", "system", `"emitters": [{"link": "from"}], `+drawnByLook),
		"trace": parent + node("leave", "modifier.trace", `"system": "tail", "rate": 7, "lifetime": 1`),
		"sub-emitter": parent + node("jet", "emitter.point", emits) +
			node("leave", "modifier.sub_emitter", `"system": "tail", "emitter": {"link": "jet"}`),
	}
}

const tiles = `"texture": "tile.png", "size": 0.5, "tile": 1`

// hasTiles wants tile.png from one x to another, with a repeat starting at each whole metre.
func (p shot) hasTiles(from, to float64) {
	p.tb.Helper()
	for x := math.Floor(from); x < to; x++ {
		for offset, want := range map[float64]rgba{0.1: red, 0.4: red, 0.6: blue, 0.9: blue} {
			if x+offset > from && x+offset < to {
				p.has(x+offset, 0, want)
			}
		}
	}
}

func (s *stage) paintTile() {
	s.paint("tile.png", 2, color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255})
}

func TestTilesStayWhereTheyWereLaid(t *testing.T) {
	s := newStage(t)
	s.paintTile()
	x := func(t float64) float64 { return t*t - 2 }
	// Every look is tried, and every way to leave a strand twice, but not each with each.
	for i, look := range strandLooks() {
		by := [...]string{"emitter", "trace", "sub-emitter"}[(i+i/3)%3]
		t.Log(look, by)
		text := cart("t * t - 2", look[0], look[1]+tiles)[by]
		for _, s.seconds = range []float64{1.27, 1.98} {
			// Only a trail has a tip, which goes on to its parent.
			newest := s.seconds
			if by == "emitter" {
				newest = math.Floor(7*newest) / 7
			}
			draw := s.draw
			if i < 3 {
				draw = s.drawBoth
			}
			draw(text).hasTiles(x(s.seconds-0.85), x(newest)-0.05)
		}
	}
}

func TestTilesArePreciseAfterKilometres(t *testing.T) {
	s := newStage(t)
	s.paintTile()
	// This is a whole number of look.TilePeriod, so the link in view is also the one across which u starts again.
	s.seconds = 15.5
	s.scene.Camera.Position[0], s.scene.Camera.Target[0] = 6000, 6000
	for by, text := range cart("400 * t", "ribbon", blade+tiles) {
		t.Log(by)
		s.draw(text).hasTiles(-2, 2)
	}
}

func TestABeamTilesFromItsStart(t *testing.T) {
	s := newStage(t)
	s.paintTile()
	for emitter, emits := range map[string]string{
		"grid": `"counts": [3, 1, 1], "spacing": [2, 1, 1]`,
		"line": `"count": 3, "from": [-2, 0, 0], "to": [2, 0, 0]`,
	} {
		s.drawBoth(system("main", emitter, emits+`, "velocity": [0, 0, 0]`, "ribbon", tiles)).hasTiles(-2, 2)
		s.draw(system("main", emitter, emits+`, "velocity": [0, 0, 0]`, "ribbon", tiles+`, "u": 0.5`)).has(0.25, 0, blue)
	}
}

func TestOnlyTilesKeepAMileage(t *testing.T) {
	s := newStage(t)
	for draws, want := range map[string]bool{blade + `"smooth": 4`: false, `"tile": 2`: true} {
		for by, text := range cart("t", "ribbon", draws) {
			kept := false
			for _, system := range s.compile(text).Plan.Types {
				for _, a := range system.Attributes {
					kept = kept || strings.Contains(a.Name, "mileage")
				}
			}
			if kept != want {
				t.Errorf("with %s on a %s, a mileage is kept: %t", draws, by, kept)
			}
		}
	}
}

func TestAMaterialReachesATrailsTip(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.55
	values := formula("tint", "vec(1 - life * surface.color.a / 100, 0, 0, 1)") + formula("lift", "vec(0, surface.color.a, 0)")
	for _, look := range strandLooks()[:3] {
		t.Log(look)
		draws := look[1] + untextured + `"size": 0.5, "color": {"link": "tint"}, "offset": {"link": "lift"}`
		// The newest particle is at x = 0.57.
		s.drawBoth(values+cart("6 * t - 2", look[0], draws)["trace"]).has(0, 1, red).has(1.2, 1, red).has(1.4, 1, empty).has(1, 0,
			empty)
	}
}
