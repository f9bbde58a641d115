package render_test

import (
	"fmt"
	"math"
	"testing"

	"mote/internal/look"
)

// pair is a red ball and a blue one of radius 0.5, in two systems that share their renderer.
func pair(apart float64) string {
	text := node("look", "render.metaballs", `"radius": 0.5, "lighting": 0, "gloss": 0`)
	for id, emits := range map[string]string{"a": `"color": [1, 0, 0], "position": [-%v, 0, 0]`,
		"b": `"color": [0, 0, 1], "position": [%v, 0, 0]`} {
		text += node(id+"_from", "emitter.point", `"rate": 0, "burst": 1, `+fmt.Sprintf(emits, apart/2)) +
			node(id, "system", `"emitters": [{"link": "`+id+`_from"}], "renderers": [{"link": "look"}]`)
	}
	return text
}

func TestALoneMetaballIsALitSphere(t *testing.T) {
	s := newStage(t)
	for _, reach := range []string{"1.2", "2", "3"} {
		p := s.draw(headlight + system("a", "point", `"size": 3`, "metaballs", `"gloss": 0, "reach": `+reach)).
			covers(math.Pi * 1.5 * 1.5)
		for _, x := range []float64{0.01, 0.5, -0.9} {
			p.has(x, 0, grey(math.Sqrt(1-math.Pow(middle(x)/1.5, 2))))
		}
		if partial := p.count(func(x, y int) bool { a := p.pixel(x, y)[3]; return a > 0.1 && a < 0.9 }); partial < 60 {
			t.Errorf("with a reach of %s, %d pixels of its outline are antialiased", reach, partial)
		}
	}
}

func TestMetaballsMergeAndBlendTheirColours(t *testing.T) {
	s := newStage(t)
	s.draw(pair(2.2)).has(-1.1, 0, red).has(1.1, 0, blue).has(0, 0, empty).covers(2 * math.Pi * 0.25)
	p := s.drawBoth(pair(1.15)).has(-0.8, 0, red).has(0.8, 0, blue).has(0, 0.45, empty)
	weight := func(x float64) float64 { return (1 - x*x) * (1 - x*x) * (1 - x*x) }
	left, right := p.at(-0.01, 0), p.at(0.01, 0)
	if left[3] < 1 || math.Abs(left[0]+right[0]-1) > 0.03 || left[0] <= right[0] ||
		left[0] > weight(0.5)/(weight(0.5)+weight(0.65)) {
		t.Errorf("the bridge is %.2f and %.2f about its middle, want a gradual mix", left, right)
	}
}

func TestMetaballsWriteTheirDepth(t *testing.T) {
	s := newStage(t)
	// A card at z = 0.8 cuts the ball of radius 1 in a circle of radius 0.6.
	ball := system("ball", "point", `"size": 2, "color": [1, 0, 0]`, "metaballs", `"lighting": 0, "gloss": 0`)
	const cutter = `"size": 3, "color": [0, 0, 1], "position": [0, 0, 0.8]`
	s.draw(ball+card("a", cutter, ``)).has(0.5, 0, red).has(0.75, 0, blue)
	s.draw(ball+solid(cutter, `"mesh": "quad", "lighting": 0`)).has(0.5, 0, red).has(0.75, 0, blue)
}

// marched reports whether a fine walk along -Z meets the surface of balls with a reach of 2.
func marched(balls []look.Record, x, y, swelling float64) bool {
	var field [800]float64
	const step = 0.01
	for _, ball := range balls {
		reach := 2 * (float64(ball.Size) + swelling)
		across := math.Pow(math.Hypot(x-float64(ball.Position[0]), y-float64(ball.Position[1]))/reach, 2)
		for i := 0; across < 1 && i < len(field); i++ {
			along := (float64(i)*step - 4 - float64(ball.Position[2])) / reach
			if q := 1 - across - along*along; q > 0 {
				field[i] += q * q * q
				if field[i] >= 0.75*0.75*0.75 {
					return true
				}
			}
		}
	}
	return false
}

func TestASplashMatchesAFineRayMarch(t *testing.T) {
	s := newStage(t)
	const side = 192
	s.scene.Width, s.scene.Height = side, side
	for _, count := range []int{100, 250, 500} {
		size := node("size", "value.random", `"min": 0.15, "max": 0.35`)
		scene, simulation := s.simulate(s.compile(size+system("a", "box",
			fmt.Sprintf(`"batch": %d, "size": {"link": "size"}, "extent": 3`, count), "metaballs", ``)), nil)
		p := s.shoot(scene)
		inside, holes, strays := 0, 0, 0
		for i := range side * side {
			x, y := (float64(i%side)+0.5)/side*4-2, 2-(float64(i/side)+0.5)/side*4
			switch alpha := p.pixel(i%side, i/side)[3]; {
			case marched(scene.Records, x, y, 0):
				inside++
				if alpha == 0 {
					holes++
				}
			case alpha > 0 && !marched(scene.Records, x, y, 4.0/side):
				strays++
			}
		}
		simulation.Close()
		if inside < 3000 || holes > inside/2000 || strays > 0 {
			t.Errorf("%d balls: of the surface's %d pixels %d are missing, and %d others are drawn", count, inside, holes, strays)
		}
	}
}
