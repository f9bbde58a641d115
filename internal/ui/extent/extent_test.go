package extent

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// system is some bursts with one renderer. Each burst is the inputs of an emitter.
func system(name string, size float64, bursts ...string) string {
	text, links := "", ""
	for i, burst := range bursts {
		text += fmt.Sprintf(`"%s%d": {"type": "emitter.point", "inputs": {"rate": 0, "spread": 180, %s}},`, name, i, burst)
		links += fmt.Sprintf(`{"link": "%s%d"},`, name, i)
	}
	return text + fmt.Sprintf(`"%[1]s_look": {"type": "render.billboard", "inputs": {"size": %[2]v}},
		"%[1]s": {"type": "system", "inputs": {"emitters": [%[3]s], "renderers": [{"link": "%[1]s_look"}]}},`, name, size, links)
}

func surveyOf(t *testing.T, text string) Survey {
	t.Helper()
	doc, err := effect.Parse("test.mote", []byte(`{"format": 1, "duration": 3, "nodes": {`+text+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if problems.Fatal() {
		t.Fatal(problems)
	}
	return Survey{Program: compiled.Program, Last: doc.LastFrame(), Threads: 1}
}

// hit flies a metre from the origin, in half a second that starts late.
const hit = `"burst": 3000, "start": 1, "lifetime": 0.5, "velocity": [0, 2, 0]`

func TestTheOutlineIsOfTheEffectAndNotOfWhatStraysFromIt(t *testing.T) {
	const strays, still = `"burst": 5, "lifetime": 3, "velocity": [0, 30, 0]`, `"burst": 1, "velocity": [0, 0, 0]`
	for name, c := range map[string]struct {
		nodes string
		reach float64
	}{
		"a late hit":              {system("a", 0.01, hit), 1},
		"strays among it":         {system("a", 0.01, hit, strays), 1},
		"strays of their own":     {system("a", 0.01, hit) + system("b", 0.01, strays), 1},
		"a floor":                 {system("a", 0.01, hit) + system("b", 200, still), 1},
		"one flash, twice as big": {system("a", 0.01, hit) + system("b", 4, still+`, "lifetime": 0.02`), 2},
	} {
		balls, whole := surveyOf(t, c.nodes).Run(t.Context())
		reach := 0.0
		for _, ball := range balls {
			reach = max(reach, ball.At.Len()+ball.Radius)
		}
		if !whole || math.Abs(reach-c.reach) > 0.1*c.reach {
			t.Errorf("with %s, it reaches %v m and not %v (whole: %v)", name, reach, c.reach, whole)
		}
	}
}

func TestASurveyKeepsToItsFramesAndCanBeStopped(t *testing.T) {
	survey := surveyOf(t, system("a", 0.01, hit))
	survey.First = 120
	if balls, whole := survey.Run(t.Context()); len(balls) > 0 || !whole {
		t.Errorf("%d balls after the hit has ended (whole: %v)", len(balls), whole)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, whole := survey.Run(ended); whole {
		t.Error("it ran though it was stopped")
	}
}

func TestALensJustHoldsTheBalls(t *testing.T) {
	balls := []Ball{{mgl64.Vec3{10, 1, 0}, 0}, {mgl64.Vec3{10, 5, 2}, 0}}
	for flat, want := range map[bool]float64{false: 1 + 2/0.44, true: 2 / 0.44} {
		target, distance := Lens{Axes: mgl64.Ident3(), Slopes: [2]float64{1, 0.5}, Flat: flat}.Fit(balls)
		if target != (mgl64.Vec3{10, 3, 1}) || math.Abs(distance-want) > 1e-9 {
			t.Errorf("flat %v: %v m from %v, not %v m", flat, distance, target, want)
		}
	}
}
