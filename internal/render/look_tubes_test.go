package render_test

import (
	"math"
	"testing"
)

func TestATubeNeitherTwistsNorRollsOnALoop(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	// Down the texture's left edge, the first half of the way round is red and the rest is blue.
	look := node("look", "render.tube", `"texture": "q.png", "u": 0.25, "size": 0.8, "lighting": 0`)
	const drawn = `"renderers": [{"link": "look"}]`
	orbit := formula("place", "vec(1.4 * sin(6 * t), -1.4 * cos(6 * t), 0)")
	emitted := node("from", "emitter.point", `"lifetime": 0.95, "position": {"link": "place"}`) +
		node("a", "system", `"emitters": [{"link": "from"}], `+drawn)
	traced := formula("spin", "vec(0, 0, 343.775 * t)") +
		node("from", "emitter.point", `"rate": 0, "burst": 1, "lifetime": 9, "position": [0, -1.4, 0]`) +
		node("leave", "modifier.trace", `"system": "tail", "rate": 20, "lifetime": 0.95`) + node("tail", "system", drawn) +
		node("a", "system", `"emitters": [{"link": "from"}], "behaviors": [{"link": "leave"}], `+
			`"space": "local", "rotation": {"link": "spin"}`)
	for name, text := range map[string]string{"emitted": orbit + emitted, "traced": traced} {
		var inner rgba
		for _, s.seconds = range []float64{0.9, 1.1, 1.3, 1.45, 1.7} {
			p := s.draw(look + text)
			for back := 0.1; back < 0.8; back += 0.02 {
				sin, cos := math.Sincos(6*(s.seconds-back) - math.Pi/2)
				if inner == empty {
					inner = p.at(1.2*cos, 1.2*sin)
				}
				in, out := p.at(1.2*cos, 1.2*sin), p.at(1.6*cos, 1.6*sin)
				if !near(in, inner, 0.2) || near(out, inner, 0.5) || out[3] < 1 {
					t.Fatalf("%s, at %v s and %.2f s back: %v inside and %v outside, want %v inside only",
						name, s.seconds, back, in, out, inner)
				}
			}
		}
		s.drawBoth(look + text)
	}
}

func TestARopeThatIsBentUprightDoesNotTwist(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	bent := formula("arc", "vec(1.4 * sin(x + 3), -1.4 * cos(x + 3), 0)") +
		node("bend", "action.set", `"attribute": "position", "value": {"link": "arc"}`) +
		node("weave", "spring.weave", "")
	const rope = `"counts": [300, 1, 1], "spacing": 0.02, "initializers": [{"link": "bend"}, {"link": "weave"}]`
	p := s.drawBoth(bent + system("a", "grid", rope, "tube", `"texture": "q.png", "u": 0.25, "size": 0.8, "lighting": 0`))
	for angle := -1.4; angle < 4.2; angle += 0.1 {
		sin, cos := math.Sincos(angle)
		p.has(1.2*cos, 1.2*sin, p.at(1.2, 0)).has(1.6*cos, 1.6*sin, p.at(1.6, 0))
	}
	if p.at(1.2, 0) == p.at(1.6, 0) {
		t.Error("the rope shows only one stripe")
	}
}

func TestATubeThatTurnsInAPlaneKeepsItsSideToTheCamera(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	rod := node("look", "render.tube", `"texture": "q.png", "u": 0.25, "size": 0.8, "lighting": 0`) +
		node("from", "emitter.grid", `"rate": 0, "burst": 1, "lifetime": 9, "counts": [4, 1, 1], "spacing": 1`) +
		formula("spin", "vec(0, 0, 90 * t)") + formula("swing", "(cell.x - 1.5) * vec(cos(t * pi / 2), sin(t * pi / 2), 0)") +
		node("move", "modifier.set", `"attribute": "position", "value": {"link": "swing"}`)
	for _, turning := range []string{`"space": "local", "rotation": {"link": "spin"}`, `"behaviors": [{"link": "move"}]`} {
		text := rod + node("a", "system", `"emitters": [{"link": "from"}], `+drawnByLook+", "+turning)
		var left, right rgba
		for i := range 17 {
			s.seconds = float64(i) / 4
			p := s.draw(text)
			sin, cos := math.Sincos(s.seconds * math.Pi / 2)
			if i == 0 {
				left, right = p.at(0, 0.2), p.at(0, -0.2)
			}
			p.has(-0.2*sin, 0.2*cos, left).has(0.2*sin, -0.2*cos, right)
		}
		if left == right {
			t.Error("the rod shows only one stripe")
		}
		s.seconds = 0.7
		s.drawBoth(text)
	}
}
