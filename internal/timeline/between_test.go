package timeline

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/runner"
)

// lively has what no interpolation of frames gives: bounces, a limit, lives shorter than a frame, and springs.
const lively = `{"format": 1, "duration": 2, "nodes": {
	"gravity": {"type": "force.gravity"}, "floor": {"type": "shape.plane"}, "look": {"type": "render.billboard"},
	"bounce": {"type": "event.collision", "inputs": {"shape": {"link": "floor"}}},
	"jet": {"type": "emitter.point",
		"inputs": {"rate": 300, "position": [100, 1, 0], "speed": 9, "spread": 180, "lifetime": 0.4}},
	"flash": {"type": "emitter.point", "inputs": {"rate": 2000, "speed": 3, "lifetime": 0.004}},
	"knit": {"type": "spring.weave"},
	"spool": {"type": "emitter.grid", "inputs": {"counts": [4, 1, 4], "rate": 1, "speed": 2, "spread": 90,
		"initializers": [{"link": "knit"}]}},
	"balls": {"type": "system", "inputs": {"limit": 50, "emitters": [{"link": "jet"}],
		"behaviors": [{"link": "gravity"}, {"link": "bounce"}], "renderers": [{"link": "look"}]}},
	"rope": {"type": "system", "inputs": {"emitters": [{"link": "spool"}], "behaviors": [{"link": "gravity"}],
		"renderers": [{"link": "look"}]}},
	"sparks": {"type": "system", "inputs": {"emitters": [{"link": "flash"}], "renderers": [{"link": "look"}]}}}}`

func exactRecords(t *testing.T, e *compile.Effect, seconds float64) []look.Record {
	t.Helper()
	s := runner.NewSimulation(e.Program, 1)
	defer s.Close()
	return drawnAt(t, s, seconds)
}

func drawnAt(t *testing.T, reader runner.FrameReader, seconds float64) []look.Record {
	t.Helper()
	var frame runner.Frame
	if err := reader.DrawAt(seconds, &frame); err != nil {
		t.Fatal(err)
	}
	return sorted(frame.Records)
}

func TestAFileWithOtherMotionIsPointedOutBetweenFrames(t *testing.T) {
	e := compiled(t, lively)
	// The recipes are the same and the motion is not, as after a correction to the simulation.
	earlier := *compiled(t, strings.Replace(lively, `"speed": 9`, `"speed": 8`, 1))
	earlier.Recipes = e.Recipes
	for want, bakedFrom := range map[bool]*compile.Effect{false: e, true: &earlier} {
		baked := openBaked(t, bakeTo(t, bakedFrom, effect.Cache{Tolerance: 1e-3, MaxGap: 16}), e)
		tablesAt(t, baked, 1.008)
		if said := baked.Warnings().Error(); strings.Contains(said, `system "balls" differ`) != want || !want && said != "" {
			t.Errorf("with other motion %v, it says %q", want, said)
		}
	}
}

func TestBetweenFramesAFileGivesTheExactRun(t *testing.T) {
	for _, e := range []*compile.Effect{compiled(t, lively), compiled(t, chain)} {
		path := bakeTo(t, e, effect.Cache{Tolerance: 1e-7, MaxGap: 16})
		series := openBaked(t, path, e)
		for seconds := 0.008; seconds < 2; seconds += 0.2371 {
			s := runner.NewSimulation(e.Program, 1)
			want := tablesAt(t, s, seconds)
			s.Close()
			if !reflect.DeepEqual(tablesAt(t, openBaked(t, path, e), seconds), want) {
				t.Fatalf("at %v s the particles differ", seconds)
			}
			var visited runner.Frame
			err := series.Visit(seconds, func(s runner.Snapshot) error {
				s.Draw(&visited)
				return nil
			})
			if err != nil || !slices.Equal(sorted(visited.Records), exactRecords(t, e, seconds)) {
				t.Fatalf("at %v s of a series the picture differs, or: %v", seconds, err)
			}
		}
		if _, err := series.At(2.001); err == nil || !strings.Contains(err.Error(), "ends at 2 s") {
			t.Errorf("just past the end: %v", err)
		}
	}
}

func TestAFileThatLacksWhatANewLookNeedsStillGivesItsPicture(t *testing.T) {
	numbered := compiled(t, strings.Replace(chain, `"look": {"type": "render.billboard"},`, `
		"nth": {"type": "value.formula", "inputs": {"formula": "ordinal / 100"}},
		"look": {"type": "render.billboard", "inputs": {"size": {"link": "nth"}}},`, 1))
	baked := openBaked(t, bakeTo(t, compiled(t, chain), effect.DefaultCache), numbered)
	if !slices.Equal(drawnAt(t, baked, 1), exactRecords(t, numbered, 1)) {
		t.Error("the picture differs")
	}
	if warnings := baked.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].Cause, `"ordinal"`) {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestSlowMotionShowsTheExactRunWhetherOrNotItIsCached(t *testing.T) {
	for _, text := range []string{lively, chain} {
		p, e, r := newPlayer(t), compiled(t, text), rand.New(rand.NewPCG(6, 6))
		p.SetEffect(e)
		// Positions are in eighths of a frame, forwards, backwards and in jumps.
		for i, eighths := 0, 500; i < 90; i++ {
			if i == 45 {
				p.filled(t)
			}
			eighths = []int{eighths + 3, max(eighths-3, 1), r.IntN(1000)}[i/15%3]
			frame, phase := eighths/8, float64(eighths%8)/8
			p.SeekBetween(frame, phase)
			got, want := p.settled(t), exactRecords(t, e, float64(eighths)/8/60)
			same := slices.Equal(sorted(got.Records), want) || phase == 0 && alike(got.Records, want, 0.001)
			if got.Number != frame || got.Phase != phase || !same {
				t.Fatalf("%d + %v came back as %d + %v, or with other particles", frame, phase, got.Number, got.Phase)
			}
		}
	}
}

func TestSlowMotionTakesOneWholeStepForEachFrame(t *testing.T) {
	b, e := newBench(t, Options{}), compiled(t, chain)
	b.fillFor(e)
	stepsTo := func(frame int, phase float64) int {
		r := request{setup: setup{effect: e}, frame: frame, phase: phase}
		steps, _ := b.drive(func() outcome { return b.approach(r, false) })
		if !b.draw(&runner.Frame{}, r, true, false) {
			t.Fatal("it could not be drawn")
		}
		return steps
	}
	got := []int{stepsTo(70, 0.25), stepsTo(70, 0.75), stepsTo(70, 0.5), stepsTo(71, 0.25)}
	if !slices.Equal(got, []int{70 % leastInterval, 0, 0, 1}) {
		t.Errorf("it took %v steps", got)
	}
}

func TestAFailureBetweenFramesLeavesTheFrameBefore(t *testing.T) {
	p := newPlayerWith(t, Options{Uncached: true})
	p.SeekBetween(60, 0.5)
	p.SetEffect(fountain(t, "jet.rate=1e15", "jet.start=1.001"))
	if frame, status := p.settled(t), p.Status(); frame.Number != 60 || frame.Phase != 0 || !status.Problems.Fatal() {
		t.Errorf("frame %d + %v, problems %v", frame.Number, frame.Phase, status.Problems)
	}
}
