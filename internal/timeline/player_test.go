package timeline

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/runner"
)

func fountain(t testing.TB, settings ...string) *compile.Effect {
	t.Helper()
	text, _ := assets.Example("fountain")
	return compiled(t, string(text), append([]string{"jet.rate=400"}, settings...)...)
}

func compiled(t testing.TB, text string, settings ...string) *compile.Effect {
	t.Helper()
	doc, err := effect.Parse("test.mote", []byte(text))
	for _, setting := range settings {
		if name, value, _ := strings.Cut(setting, "="); err == nil {
			doc, err = resolve.Override(nodes.All, doc, name, value)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	e, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return e
}

func sorted(records []look.Record) []look.Record {
	return slices.SortedFunc(slices.Values(records), func(a, b look.Record) int {
		return cmp.Or(slices.Compare(a.ID[:], b.ID[:]), cmp.Compare(a.Size, b.Size))
	})
}

func straightRun(t *testing.T, e *compile.Effect, frame int) []look.Record {
	t.Helper()
	s := runner.NewSimulation(e.Program, 1)
	defer s.Close()
	if err := s.RunTo(float64(frame) / e.Plan.FPS); err != nil {
		t.Fatal(err)
	}
	var drawn runner.Frame
	if err := s.Draw(&drawn); err != nil {
		t.Fatal(err)
	}
	return sorted(drawn.Records)
}

type watchedPlayer struct {
	*Player
	changed chan struct{}
}

func newPlayer(t *testing.T) watchedPlayer {
	t.Helper()
	return newPlayerWith(t, Options{Threads: 2})
}

func newPlayerWith(t *testing.T, options Options) watchedPlayer {
	t.Helper()
	changed := make(chan struct{}, 1)
	options.OnFrame = func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	p := NewPlayer(options)
	t.Cleanup(p.Close)
	return watchedPlayer{p, changed}
}

func (p watchedPlayer) settled(t *testing.T) *runner.Frame {
	t.Helper()
	for p.Status().Pending {
		select {
		case <-p.changed:
		case <-time.After(time.Minute):
			t.Fatal("the player never caught up")
		}
	}
	return p.Frame()
}

func (p watchedPlayer) filled(t *testing.T) Status {
	t.Helper()
	for {
		if status := p.Status(); !status.Pending && !status.Filling {
			return status
		}
		select {
		case <-p.changed:
		case <-time.After(time.Minute):
			t.Fatal("the cache was never filled")
		}
	}
}

// chain is rain that splashes, and beside it smoke that has nothing to do with either.
const chain = `{"format": 1, "duration": 2, "nodes": {
	"cloud": {"type": "emitter.box", "inputs": {"rate": 200, "extent": [2, 0, 2], "position": [0, 2, 0], "lifetime": 3}},
	"gravity": {"type": "force.gravity"},
	"floor": {"type": "shape.plane"},
	"crown": {"type": "emitter.point", "inputs": {"batch": 3, "speed": 1, "lifetime": 0.31}},
	"splash": {"type": "action.spawn", "inputs": {"system": "splashes", "emitter": {"link": "crown"}}},
	"kill": {"type": "action.kill"},
	"land": {"type": "event.collision",
		"inputs": {"shape": {"link": "floor"}, "actions": [{"link": "splash"}, {"link": "kill"}]}},
	"look": {"type": "render.billboard"},
	"fade": {"type": "modifier.fade_out"},
	"puff": {"type": "emitter.point", "inputs": {"rate": 100, "speed": 1, "lifetime": 0.7}},
	"rain": {"type": "system", "inputs": {"emitters": [{"link": "cloud"}],
		"behaviors": [{"link": "gravity"}, {"link": "land"}], "renderers": [{"link": "look"}]}},
	"smoke": {"type": "system",
		"inputs": {"emitters": [{"link": "puff"}], "behaviors": [{"link": "fade"}], "renderers": [{"link": "look"}]}},
	"splashes": {"type": "system", "inputs": {"behaviors": [{"link": "gravity"}], "renderers": [{"link": "look"}]}}}}`

func alike(got, want []look.Record, tolerance float64) bool {
	return slices.EqualFunc(sorted(got), sorted(want), func(a, b look.Record) bool {
		distance := math.Hypot(math.Hypot(float64(a.Position[0]-b.Position[0]), float64(a.Position[1]-b.Position[1])),
			float64(a.Position[2]-b.Position[2]))
		return a.ID == b.ID && a.Size == b.Size && distance <= tolerance && math.Abs(float64(a.Color[3]-b.Color[3])) <= tolerance
	})
}

func TestAnyOrderOfSeeksAndEditsGivesTheFramesOfAStraightRun(t *testing.T) {
	var effects []*compile.Effect
	for _, setting := range []string{"look.size=0.1", "look.size=0.7", "crown.speed=2", "puff.rate=170", "cloud.rate=90"} {
		effects = append(effects, compiled(t, chain, setting))
	}
	for i, options := range []Options{
		{}, {Budget: 40_000, Folder: t.TempDir()}, {Uncached: true}, {Uncached: true, Budget: 150_000},
	} {
		p, r, current := newPlayerWith(t, options), rand.New(rand.NewPCG(3, uint64(i))), effects[0]
		p.SetEffect(current)
		for range 60 {
			frame := 0
			for range 1 + r.IntN(3) {
				frame = r.IntN(130)
				if r.IntN(4) == 0 {
					current = effects[r.IntN(len(effects))]
					p.SetEffect(current)
				}
				p.Seek(frame)
			}
			if r.IntN(8) == 0 {
				p.filled(t)
			}
			// With no cache every frame comes from a checkpoint, and must be exact.
			tolerance := map[bool]float64{false: 0.001}[options.Uncached]
			if got := p.settled(t); got.Number != frame || !alike(got.Records, straightRun(t, current, frame), tolerance) {
				t.Fatalf("with %+v, frame %d came back as %d, or with other particles", options, frame, got.Number)
			}
		}
	}
}

// bench is a seeker that the test drives, and counts the work of.
type bench struct {
	*seeker
	encoded chan struct{}
}

func newBench(t *testing.T, options Options) bench {
	t.Helper()
	encoded := make(chan struct{}, 1)
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	s := newSeeker(options, func() { wake(encoded) })
	t.Cleanup(s.close)
	return bench{s, encoded}
}

// drive returns how many steps some work takes, and the types that had particles in them.
func (b bench) drive(work func() outcome) (steps int, simulated []string) {
	for {
		b.collect()
		switch work() {
		case finished:
			slices.Sort(simulated)
			return steps, slices.Compact(simulated)
		case waiting:
			<-b.encoded
		case working:
			steps++
			for i, t := range b.version.effect.Plan.Types {
				if b.simulation.Count(i) > 0 {
					simulated = append(simulated, t.Name)
				}
			}
		}
	}
}

func (b bench) stepsTo(e *compile.Effect, frame int) int {
	steps, _ := b.drive(func() outcome { return b.approach(request{setup: setup{effect: e}, frame: frame}, false) })
	return steps
}

func (b bench) fillFor(e *compile.Effect) (simulated []string) {
	b.load(request{setup: setup{effect: e}})
	_, simulated = b.drive(func() outcome { return b.fill(0) })
	return simulated
}

func TestSeekingResumesFromACheckpointWhichALookKeeps(t *testing.T) {
	b := newBench(t, Options{Uncached: true})
	b.stepsTo(fountain(t), 200)
	if steps := b.stepsTo(fountain(t, "spark.size=1"), 100); steps != 100%leastInterval {
		t.Errorf("%d steps after changing a look", steps)
	}
	if steps := b.stepsTo(fountain(t, "jet.spread=1"), 100); steps != 101 {
		t.Errorf("%d steps after changing the emitter", steps)
	}
}

func TestAnEditThrowsAwayOnlyWhatItChangesAndUndoingFindsItAgain(t *testing.T) {
	b := newBench(t, Options{})
	for _, c := range []struct {
		setting   string
		simulated string
		recorded  int // systems
	}{
		{"look.size=1", "rain smoke splashes", 3}, {"look.size=2", "", 0}, {"puff.rate=5", "smoke", 1},
		{"crown.batch=5", "rain splashes", 1}, {"cloud.rate=50", "rain splashes", 2},
		{"look.size=1", "", 0}, {"puff.rate=5", "", 0},
	} {
		const spans = 8
		before, e := len(b.store.entries), compiled(t, chain, c.setting)
		if got := strings.Join(b.fillFor(e), " "); got != c.simulated || len(b.store.entries)-before != spans*c.recorded {
			t.Errorf("%s simulated %q and recorded %d spans", c.setting, got, len(b.store.entries)-before)
		}
		if len(b.cached) != spans || b.cached[spans-1].Last() != 120 || b.stepsTo(e, 77) != 0 {
			t.Errorf("%s left %d stretches", c.setting, len(b.cached))
		}
	}
}

func TestPagesBeyondTheBudgetGoToDiskAndLeaveNothingBehind(t *testing.T) {
	folder, e := t.TempDir(), fountain(t, "jet.rate=3000")
	p := newPlayerWith(t, Options{Budget: 200_000, Folder: folder})
	p.SetEffect(e)
	status := p.filled(t)
	if status.Disk == 0 || status.Memory > 200_000 || status.Full != "" ||
		status.Cached[len(status.Cached)-1].Last() != e.LastFrame {
		t.Fatalf("%d bytes in memory and %d on disk; %q", status.Memory, status.Disk, status.Full)
	}
	p.Seek(70)
	want := straightRun(t, e, 70)
	if got := p.settled(t); len(got.Records) != len(want) || status.countAt(70) != len(want) {
		t.Errorf("%d particles and a plot of %d, want %d", len(got.Records), status.countAt(70), len(want))
	}
	p.Close()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestWithNoDiskTheCacheStopsAndFramesStillCome(t *testing.T) {
	e := fountain(t, "jet.rate=3000")
	p := newPlayerWith(t, Options{Budget: 200_000, Folder: filepath.Join(t.TempDir(), "absent")})
	p.SetEffect(e)
	if status := p.filled(t); !strings.Contains(status.Full, "disk") {
		t.Errorf("it says %q", status.Full)
	}
	p.Seek(e.LastFrame)
	if !slices.Equal(sorted(p.settled(t).Records), straightRun(t, e, e.LastFrame)) {
		t.Error("the last frame is wrong")
	}
}

func TestWarningsOutlastTheStepsThatRaisedThem(t *testing.T) {
	p := newPlayer(t)
	lost := compiled(t, chain, "puff.velocity=3e38,0,0", "puff.lifetime=5")
	for _, e := range []*compile.Effect{lost, compiled(t, chain), lost} {
		p.SetEffect(e)
		if problems := p.filled(t).Problems; (len(problems) > 0) != (e == lost) {
			t.Errorf("problems: %v", problems)
		}
	}
}

func TestAFailedStepLeavesTheLastGoodFrameAndItsCause(t *testing.T) {
	p := newPlayer(t)
	p.SetEffect(fountain(t, "jet.rate=1e15", "jet.start=1.001"))
	p.Seek(500)
	frame, problems := p.settled(t), p.Status().Problems
	if frame.Number != 60 || len(problems) != 1 || problems[0].Node != "jet" {
		t.Fatalf("frame %d, problems %v", frame.Number, problems)
	}
	p.SetEffect(fountain(t))
	frame = p.settled(t)
	if frame.Number != 500 || len(p.Status().Problems) != 0 {
		t.Fatalf("after mending it: frame %d, problems %v", frame.Number, p.Status().Problems)
	}
	particles := frame.Particles
	p.SetEffect(fountain(t, "jet.rate=1e12"))
	frame = p.settled(t)
	if frame.Particles != particles || !p.Status().Problems.Fatal() {
		t.Fatalf("the last good effect is not shown: %d particles, problems %v", frame.Particles, p.Status().Problems)
	}
}
