package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

// row leaves 5 particles in 0.2 s, from x = -1 to 1.
func row(y string) string {
	return `"rate": 20, "stop": 0.22, "size": 0.5, "position": [-1, ` + y + `, 0], "motion": [10, 0, 0]`
}

const plainBand = `"texture": "square"`

func TestARibbonIsABandWithRoundEnds(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	const capsule = 2*0.5 + math.Pi*0.25*0.25
	s.drawBoth(system("a", "point", row("1"), "ribbon", plainBand)).
		has(0, 1.2, white).has(0, 1.3, empty).has(1.15, 1, white).has(-1.15, 1, white).
		has(1.22, 1.22, empty).has(0, 0, empty).covers(capsule)

	// No link overlaps the next, even at a bend.
	s.draw(system("a", "point", row("1")+`, "color": [1, 1, 1, 0.5]`, "ribbon", plainBand)).covers(capsule / 2)
	bend := formula("bend", "vec(10 * t - 1, 0.5 * abs(10 * t - 1), 0)")
	p := s.draw(bend + system("a", "point",
		`"rate": 20, "stop": 0.22, "size": 0.5, "position": {"link": "bend"}, "color": [1, 1, 1, 0.5]`, "ribbon", plainBand))
	p.covers((2*math.Hypot(1, 0.5)*0.5 + math.Pi*0.25*0.25) / 2)
	if doubled := p.count(func(x, y int) bool { return p.pixel(x, y)[3] > 0.52 }); doubled > 0 {
		t.Errorf("%d pixels of a bend are drawn twice", doubled)
	}

	s.paintQuarters()
	s.draw(formula("u", "(x + 1) / 2")+system("a", "point", row("0"), "ribbon", `"texture": "q.png", "u": {"link": "u"}`)).
		has(-0.4, 0.15, red).has(0.4, 0.15, green).has(-0.4, -0.15, blue).has(0.4, -0.15, white)
}

func TestARibbonsSharpBendIsRound(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	hairpin := formula("bend", "vec(1 - 2 * abs(20 * t - 1), 0.4 * (20 * t - 1), 0)")
	p := s.draw(hairpin + system("a", "point",
		`"rate": 20, "stop": 0.12, "size": 1, "position": {"link": "bend"}, "color": [1, 1, 1, 0.5]`, "ribbon", plainBand))
	wrong := p.count(func(x, y int) bool {
		// By symmetry, the distance from the upper link is enough.
		offset, span := mgl64.Vec2{(float64(x)-31.5)/perMetre - 1, math.Abs(float64(y)-31.5) / perMetre}, mgl64.Vec2{-2, 0.4}
		away := offset.Sub(span.Mul(mgl64.Clamp(offset.Dot(span)/span.LenSqr(), 0, 1))).Len()
		return (away < 0.45 && !near(p.pixel(x, y), whiteAt(0.5), 0.02)) || (away > 0.55 && p.pixel(x, y) != empty)
	})
	if wrong > 0 {
		t.Errorf("%d pixels are missing, doubled or astray", wrong)
	}
}

func TestARibbonIsCutWhereItPassesTheCamera(t *testing.T) {
	s := newStage(t)
	s.scene.Camera = render.Camera{Position: mgl64.Vec3{0, 0, 2}, FOV: 90}
	// It runs below the camera from the target's depth, so it widens from y = -1 to the picture's bottom edge.
	s.draw(system("a", "grid", `"counts": [1, 1, 3], "spacing": 5, "position": [0, -1, 5], "size": 0.5`, "ribbon", plainBand)).
		has(0, -1, white).has(0.4, -1.95, white).has(0.6, -1.95, empty).
		has(0.35, -1.05, empty).has(0, 0, empty).has(0, 1.5, empty)
}

func TestATubeIsRoundAndLit(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	p := s.drawBoth(headlight+system("a", "point", row("0"), "tube", `"size": 2`)).
		has(0, 0.01, white).has(0, 1.1, empty).covers(4)
	if side, want := p.at(0, 0.7)[0], math.Sqrt(1-math.Pow(middle(0.7), 2)); math.Abs(side-want) > 0.04 {
		t.Errorf("its side is lit by %.3f, want %.3f", side, want)
	}
	// Its ends are closed, by octagons.
	for _, x := range []float64{10, -10} {
		s.scene.Camera.Position = [3]float64{x, 0, 0}
		s.draw(system("a", "point", row("0"), "tube", `"size": 2`)).covers(2 * math.Sqrt2)
	}
}

func TestStrandsJoinOnlyRelatedParticles(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	for _, kind := range []string{"ribbon", "tube"} {
		t.Log(kind)
		look := node("look", "render."+kind, plainBand+`, "size": 0.25`)
		// Each case has strands along y = 1 and y = -1, and nothing between them.
		wantTwoRows := func(p shot) {
			t.Helper()
			between := p.count(func(x, y int) bool { return y > 19 && y < 44 && p.pixel(x, y)[3] > 0 })
			if above, below := p.at(0.25, 1)[3], p.at(0.25, -1)[3]; between > 0 || above < 1 || below < 1 {
				t.Errorf("%d pixels lie between the strands, whose alphas are %v and %v", between, above, below)
			}
		}
		wantTwoRows(s.draw(look + node("up", "emitter.point", row("1")) + node("down", "emitter.point", row("-1")) +
			node("a", "system", `"emitters": [{"link": "up"}, {"link": "down"}], "renderers": [{"link": "look"}]`)))

		wantTwoRows(s.drawBoth(look + node("heads", "emitter.grid",
			`"rate": 0, "burst": 1, "counts": [1, 2, 1], "spacing": 2, "position": [-1.5, 0, 0], "velocity": [10, 0, 0]`) +
			node("trace", "modifier.trace", `"system": "trail", "rate": 40, "lifetime": 0.22`) +
			node("a", "system", `"emitters": [{"link": "heads"}], "behaviors": [{"link": "trace"}]`) +
			node("trail", "system", `"renderers": [{"link": "look"}]`)))

		const thin = plainBand + `, "size": 0.25, `
		wantTwoRows(s.draw(system("a", "grid", row("0")+`, "counts": [1, 2, 1], "spacing": 2`, kind, thin+`"stride": 2`)))
		const lines = `"rate": 10, "stop": 0.15, "counts": [5, 1, 1], "spacing": 0.5, ` +
			`"position": [0, -1, 0], "motion": [0, 20, 0]`
		wantTwoRows(s.draw(system("a", "grid", lines, kind, thin+`"per_emission": true`)))
		wantTwoRows(s.draw(system("a", "grid", lines, kind, thin+`"longest": 1`)))

		s.draw(system("a", "point", `"size": 0.5, "position": [1, 1, 0]`, kind, plainBand)).covers(0)
		s.draw(system("a", "point", `"batch": 3, "size": 0.5, "position": [1, 1, 0]`, kind, plainBand)).covers(0)
	}
}

func TestAStrandOutlivesADeathAndLeavesTheView(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	s.draw(formula("life", "abs(t - 0.1) < 0.01 ? 0.01 : 5")+system("a", "point",
		row("1")+`, "lifetime": {"link": "life"}`, "ribbon", plainBand)).
		has(0, 1, white).has(0, 0, empty)
	s.draw(system("a", "grid", `"counts": [2, 1, 1], "spacing": 100, "size": 0.5`, "ribbon", plainBand)).covers(4 * 0.5)
}

func TestJagMovesAStrandWithinItsBoundsAndFlickers(t *testing.T) {
	s := newStage(t)
	bolt := system("a", "grid", `"counts": [12, 1, 1], "spacing": 0.3, "size": 0.06`,
		"ribbon", plainBand+`, "jag": 0.5, "flicker": 4`)
	first := s.drawBoth(bolt)
	beyond := func(metres float64) int {
		return first.count(func(x, y int) bool { return math.Abs(float64(y)-31.5) > metres*perMetre && first.pixel(x, y)[3] > 0 })
	}
	if beyond(0.2) < 10 || beyond(0.65) > 0 {
		t.Errorf("%d pixels are beyond 0.2 m, and %d beyond 0.65 m", beyond(0.2), beyond(0.65))
	}
	s.seconds = 0.2
	held := s.draw(bolt).unlike(first)
	s.seconds = 0.3
	if changed := s.draw(bolt).unlike(first); held > 0 || changed < 50 {
		t.Errorf("%d pixels change within a flicker, and %d after it", held, changed)
	}
}
