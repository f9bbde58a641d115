package timeline

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
)

func fountain(t *testing.T, settings ...string) *nodes.Effect {
	t.Helper()
	text, _ := assets.Example("fountain")
	doc, err := effect.Parse("fountain", text)
	for _, setting := range append([]string{"jet.rate=400"}, settings...) {
		if name, value, _ := strings.Cut(setting, "="); err == nil {
			doc, err = nodes.Override(doc, name, value)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := nodes.Compile(doc, nodes.Options{})
	if problems != nil {
		t.Fatal(problems)
	}
	return compiled
}

func sorted(records []look.Record) []look.Record {
	return slices.SortedFunc(slices.Values(records), func(a, b look.Record) int {
		return cmp.Or(cmp.Compare(a.ID[0], b.ID[0]), cmp.Compare(a.Size, b.Size))
	})
}

func straightRun(t *testing.T, e *nodes.Effect, frame int) []look.Record {
	t.Helper()
	s := NewSimulation(e, 1)
	defer s.Close()
	if err := s.RunTo(float64(frame) / e.Plan.FPS); err != nil {
		t.Fatal(err)
	}
	var drawn Frame
	if err := s.Draw(&drawn); err != nil {
		t.Fatal(err)
	}
	return sorted(drawn.Records)
}

type watchedPlayer struct {
	*Player
	news chan struct{}
}

func newPlayer(t *testing.T, budget int) watchedPlayer {
	t.Helper()
	return newPlayerWith(t, Options{Threads: 2, Budget: budget})
}

func newPlayerWith(t *testing.T, options Options) watchedPlayer {
	t.Helper()
	news := make(chan struct{}, 1)
	options.OnFrame = func() {
		select {
		case news <- struct{}{}:
		default:
		}
	}
	p := NewPlayer(options)
	t.Cleanup(p.Close)
	return watchedPlayer{p, news}
}

func (p watchedPlayer) settled(t *testing.T) *Frame {
	t.Helper()
	for p.Status().Pending {
		select {
		case <-p.news:
		case <-time.After(time.Minute):
			t.Fatal("the player never caught up")
		}
	}
	return p.Frame()
}

func TestAnyOrderOfSeeksAndEditsGivesTheFramesOfAStraightRun(t *testing.T) {
	effects := []*nodes.Effect{fountain(t), fountain(t, "spark.size=0.7"), fountain(t, "bounce.bounce=0.9")}
	for _, budget := range []int{0, 150_000} {
		p, r, current := newPlayer(t, budget), rand.New(rand.NewPCG(3, 3)), effects[0]
		p.SetEffect(current)
		for range 25 {
			frame := 0
			for range 1 + r.IntN(3) {
				if frame = r.IntN(200); r.IntN(4) == 0 {
					current = effects[r.IntN(len(effects))]
					p.SetEffect(current)
				}
				p.Seek(frame)
			}
			if got := p.settled(t); got.Number != frame || !slices.Equal(sorted(got.Records), straightRun(t, current, frame)) {
				t.Fatalf("frame %d came back as %d, or with other particles", frame, got.Number)
			}
		}
	}
}

func TestSeekingResumesFromACheckpointWhichALookKeeps(t *testing.T) {
	s := seeker{options: Options{Threads: 1, Budget: 1 << 30}}
	defer s.close()
	stepsTo := func(e *nodes.Effect, frame int) (steps int) {
		for steps = 1; !s.approach(request{effect: e, frame: frame}); {
			steps++
		}
		return steps
	}
	stepsTo(fountain(t), 200)
	if steps := stepsTo(fountain(t, "spark.size=1"), 100); steps != 100%firstInterval {
		t.Errorf("%d steps after changing a look", steps)
	}
	if steps := stepsTo(fountain(t, "jet.spread=1"), 100); steps != 101 {
		t.Errorf("%d steps after changing the emitter", steps)
	}
}

func TestAFailedStepLeavesTheLastGoodFrameAndItsCause(t *testing.T) {
	p := newPlayer(t, 0)
	p.SetEffect(fountain(t, "jet.rate=1e15", "jet.start=1.001"))
	p.Seek(500)
	frame, problems := p.settled(t), p.Status().Problems
	if frame.Number != 60 || len(problems) != 1 || problems[0].Node != "jet" {
		t.Fatalf("frame %d, problems %v", frame.Number, problems)
	}
	p.SetEffect(fountain(t))
	if frame = p.settled(t); frame.Number != 500 || len(p.Status().Problems) != 0 {
		t.Fatalf("after mending it: frame %d, problems %v", frame.Number, p.Status().Problems)
	}
	particles := frame.Particles
	p.SetEffect(fountain(t, "jet.rate=1e12"))
	if frame = p.settled(t); frame.Particles != particles || !p.Status().Problems.Fatal() {
		t.Fatalf("the last good effect is not shown: %d particles, problems %v", frame.Particles, p.Status().Problems)
	}
}
