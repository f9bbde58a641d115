package render_test

import (
	"fmt"
	"testing"
)

// writeSteps writes a model of a red square at z = 0.5, and then a larger green one at z = -0.5.
func (s *stage) writeSteps() {
	s.write("steps.obj", []byte("v -.5 -.5 .5 1 0 0\nv .5 -.5 .5 1 0 0\nv .5 .5 .5 1 0 0\nv -.5 .5 .5 1 0 0\n"+
		"v -1 -1 -.5 0 1 0\nv 1 -1 -.5 0 1 0\nv 1 1 -.5 0 1 0\nv -1 1 -.5 0 1 0\nf 1 2 3 4\nf 5 6 7 8\n"))
}

func steps(id, emits, draws string) string {
	return system(id, "point", `"size": 1, `+emits, "mesh", `"mesh": "steps.obj", "lighting": 0, `+draws)
}

func blueCard(z float64, draws string) string {
	return card("card", fmt.Sprintf(`"size": 3, "color": [0, 0, 1], "position": [0, 0, %v]`, z), draws)
}

func TestAFadingModelDoesNotPop(t *testing.T) {
	s := newStage(t)
	s.writeSteps()
	const turned = `"rotation": [20, 30, 10]`
	for _, beside := range []string{"", blueCard(-2, ``), blueCard(2, ``)} {
		solid := s.draw(beside + steps("a", ``, turned))
		if unlike := s.drawBoth(beside + steps("a", `"density": 0.995`, turned)).unlike(solid); unlike > 0 {
			t.Errorf("%d pixels jump as it starts to fade", unlike)
		}
	}
	s.draw(blueCard(0, ``)+steps("a", `"density": 0.995`, ``)).has(0, 0, red).has(0.8, 0, blue)
	s.draw(blueCard(-2, ``)+steps("a", `"density": 0.5`, ``)).has(0, 0, rgba{0.5, 0, 0.5, 1}).has(0.8, 0, rgba{0, 0.5, 0.5, 1})
	s.draw(steps("a", `"density": 0.5`, ``)+steps("b", `"density": 0.5, "position": [0.75, 0, -2]`, ``)).
		has(0, 0, rgba{0.5, 0.25, 0, 0.75})
	s.draw(steps("a", ``, `"blend": "add"`)).has(0, 0, rgba{1, 1, 0, 1})

	// A faint model leaves no outline on what is behind it.
	if unlike := s.draw(blueCard(-2, ``) + steps("a", `"density": 0.005`, turned)).unlike(s.draw(blueCard(-2, ``))); unlike > 0 {
		t.Errorf("%d pixels jump as it vanishes", unlike)
	}
}

func TestAHoleInItsTextureLeavesAModelSolid(t *testing.T) {
	s := newStage(t)
	s.writeSteps()
	s.paintAlphas()
	s.drawBoth(steps("a", ``, `"texture": "q.png"`)).has(0, 0, red).has(0.8, 0, green)
}

func TestTranslucentMetaballsShowWhatIsBehindThem(t *testing.T) {
	s := newStage(t)
	ball := func(id, emits string) string {
		return system(id, "point", `"size": 2, "density": 0.5, `+emits, "metaballs", `"lighting": 0, "gloss": 0`)
	}
	near := ball("m", `"color": [1, 0, 0]`)
	s.draw(near).has(0, 0, rgba{0.5, 0, 0, 0.5})
	s.drawBoth(near+blueCard(-2, ``)).has(0, 0, rgba{0.5, 0, 0.5, 1}).has(1.3, 0, blue)
	s.draw(near+blueCard(0.8, ``)).has(0, 0, rgba{0.5, 0, 0.5, 1}).has(0.8, 0, blue)
	s.draw(near+blueCard(2, `"softness": 0.5`)).has(0, 0, blue)
	for _, id := range []string{"a", "z"} {
		s.drawBoth(near+ball(id, `"color": [0, 1, 0], "position": [0, 0, -3]`)).has(0, 0, rgba{0.5, 0.25, 0, 0.75})
		for z, want := range map[int]rgba{-3: {0.5, 0, 0.5, 1}, 3: blue} {
			cube := system(id, "point", fmt.Sprintf(`"size": 1, "color": [0, 0, 1], "position": [0, 0, %d]`, z),
				"mesh", `"lighting": 0`)
			s.draw(near+cube).has(0, 0, want)
		}
	}
}
