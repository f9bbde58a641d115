package render_test

import (
	"fmt"
	"testing"
)

func TestTheNewestSpawnedParticleIsOnTop(t *testing.T) {
	s := newStage(t)
	for _, look := range []string{
		node("look", "render.billboard", `"texture": "square"`), node("look", "render.mesh", `"mesh": "quad", "lighting": 0`),
	} {
		text := look + formula("dated", "vec(t / 4, 0, 0, 1)") + node("seeds", "emitter.point", `"rate": 10, "lifetime": 0.1`) +
			node("puff", "emitter.point", `"rate": 0, "burst": 1, "size": 1, "lifetime": 2, "color": {"link": "dated"}`) +
			node("spawn", "action.spawn", `"system": "puffs", "emitter": {"link": "puff"}`) +
			node("pop", "event.death", `"actions": [{"link": "spawn"}]`) +
			node("main", "system", `"emitters": [{"link": "seeds"}], "behaviors": [{"link": "pop"}]`) +
			node("puffs", "system", `"renderers": [{"link": "look"}]`)
		for _, birth := range []float64{1, 2, 3} {
			s.seconds = birth + 0.02
			s.drawBoth(text).has(0, 0, rgba{birth / 4, 0, 0, 1})
		}
	}
}

func TestTheNewestOfSeveralSystemsIsOnTop(t *testing.T) {
	s := newStage(t)
	born := func(at float64, color string) string {
		return fmt.Sprintf(`"size": 1, "start": %v, "color": %s`, at, color)
	}
	for second, want := range map[float64]rgba{0.01: red, 0.03: blue} {
		s.drawBoth(card("a", born(0.02, "[1, 0, 0]"), ``)+card("b", born(second, "[0, 0, 1]"), ``)).has(0, 0, want)
	}
}
