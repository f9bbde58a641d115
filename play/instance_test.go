package play_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

func formula(id, text string) string {
	return fmt.Sprintf(`%q: {"type": "value.formula", "inputs": {"formula": %q}},`, id, text)
}

func expectError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, want one with %q", err, part)
	}
}

func TestEachInstanceKeepsItsOwnTime(t *testing.T) {
	text := fountain(80)
	w, random := newWorld(t, play.Settings{Threads: 2}), rand.New(rand.NewPCG(1, 2))
	loaded, all := load(t, w, text), []play.Instance{}
	for frame := range 200 {
		if frame%10 == 0 {
			all = append(all, must(loaded.Play(origin, play.FileSeed)))
		}
		in := all[random.IntN(len(all))]
		_ = []func() error{
			func() error { return in.Pause(random.IntN(2) == 0) }, func() error { return in.SetSpeed(3 * random.Float64()) },
			func() error { return in.Seek(2 * random.Float64()) }, func() error { return nil },
		}[random.IntN(4)]()
		check(t, w.Update(random.Float64()/40))
	}
	for _, in := range all {
		// Seeking forward to a whole step takes no step twice.
		seconds := math.Ceil(must(in.Status()).Time*60) / 60
		check(t, in.Seek(seconds))
		expectSame(t, fmt.Sprint("at ", seconds), mainOf(in), inEditor(t, text, seconds)["main"], 0)
	}
}

func TestAStallCountsForAQuarterOfASecond(t *testing.T) {
	w, in := start(t, fountain(10))
	check(t, w.Update(3600))
	if got := must(in.Status()).Time; got != 0.25 {
		t.Errorf("the time is %v", got)
	}
}

func TestAMoveDuringAStallHandsOnItsTrueSpeed(t *testing.T) {
	w, in := start(t, source("", system(point(`"rate": 60, "lifetime": 9, "inherit_velocity": 1`))))
	run(t, w, 1, 60)
	check(t, in.Move(play.At(10, 0, 0)))
	check(t, w.Update(10))
	particles := mainOf(in)
	expectNear(t, "the velocity", particles[len(particles)-2].Velocity, play.Vec3{1, 0, 0}, 1e-2)

	w, in = start(t, source("", colliding(oneBall, `"bounce": 1`)))
	bat := must(w.AddBox(play.At(-4.9, 0, 0), play.Vec3{0.01, 4, 4}))
	run(t, w, 1, 60)
	check(t, bat.Move(play.At(0.1, 0, 0)))
	check(t, w.Update(5))
	expectNear(t, "the ball's velocity", mainOf(in)[0].Velocity, play.Vec3{2, 0, 0}, 1e-2)
}

func TestReloadingRepeatsNoBurstThatLiesPastTheDuration(t *testing.T) {
	text := source(`"duration": 1,`, system(point(`"rate": 0, "burst": 1, "start": 2, "lifetime": 9`)))
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, text)
	in := must(loaded.Play(origin, 1))
	run(t, w, 30, 10)
	check(t, loaded.Reload(exported(t, text)))
	if status := must(in.Status()); status.Time != 3 || status.Particles != 1 {
		t.Errorf("after the reload it stands at %+v", status)
	}
}

func TestASeedTakesThePlaceOfTheFiles(t *testing.T) {
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, fountain(50))
	seeded, a, b := must(loaded.Play(origin, 7)), must(loaded.Play(origin, play.AnySeed)), must(loaded.Play(origin, play.AnySeed))
	run(t, w, 30, 60)
	expectSame(t, "seed 7", mainOf(seeded), inEditor(t, strings.Replace(fountain(50), `"nodes"`, `"seed": 7, "nodes"`, 1),
		0.5)["main"], 0)
	if slices.Equal(mainOf(a), mainOf(b)) {
		t.Error("two plays with any seed are the same")
	}
}

const power = `"parameters": {"power": {"value": 1, "max": 5}, "most": {"value": 500}},`

func powered() string {
	nodes := formula("ten", "10 * power") + formula("room", "most") +
		system(point(`"rate": {"link": "ten"}, "lifetime": {"link": "ten"}`))
	return source(power, strings.Replace(nodes, `"emitters"`, `"limit": {"link": "room"}, "emitters"`, 1))
}

func TestAParameterChangesOneInstanceFromThenOn(t *testing.T) {
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, powered())
	changed, other, early := must(loaded.Play(origin, 1)), must(loaded.Play(origin, 1)), must(loaded.Play(origin, 1))
	mainOf(early)
	check(t, early.Set("power", 2))
	run(t, w, 57, 60)
	check(t, changed.Set("power", 9))
	run(t, w, 60, 60)
	for in, want := range map[play.Instance]map[float32]int{changed: {10: 10, 50: 50}, other: {10: 20}, early: {20: 40}} {
		got := map[float32]int{}
		for _, p := range mainOf(in) {
			if p.Lifetime == float32(int(p.Lifetime)) {
				got[p.Lifetime]++
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("the lifetimes are %v, want %v", got, want)
		}
	}
	expectError(t, changed.Set("pwer", 1), `no parameter "pwer"; it has most, observer, power`)
	expectError(t, changed.Set("most", 1), `"most" cannot be set in a game: main.limit`)
	expectError(t, changed.Set("power", 1, 2), "takes 1 numbers, not 2")
	expectError(t, changed.Set("power", float32(math.NaN())), "NaN")
}

func TestAParameterGlidesAndTheObserverIsInTheWorld(t *testing.T) {
	w := newWorld(t, play.Settings{})
	nodes := formula("at", "observer") + system(point(`"rate": 600, "position": {"link": "at"}`))
	check(t, w.SetObserver(play.Vec3{100, 0, 0}))
	in := must(load(t, w, source("", nodes)).Play(placed(90, 5, 0, 30, 2), 1))
	run(t, w, 1, math.Inf(1))
	for frame := range 10 {
		check(t, w.SetObserver(play.Vec3{101 + float32(frame), 0, 0}))
		run(t, w, 1, 30)
	}
	expectEven(t, xsOf(in), 0.05, 1e-4)
	expectNear(t, "the first particle", mainOf(in)[0].Position, play.Vec3{100, 0, 0}, 1e-4)
}

func gun(actions string) string {
	return source("", formula("fast", "trigger.x")+formula("hard", "hit_speed")+`"floor": {"type": "shape.plane"},
		"thud": {"type": "action.notify", "inputs": {"name": "thud", "value": {"link": "hard"}}}, "end": {"type": "action.kill"},`+
		system(`"emitter.pushed", "inputs": {"rate": 0, "speed": {"link": "fast"}}`,
			`"event.collision", "inputs": {"shape": {"link": "floor"}, "actions": [`+actions+`]}`))
}

func TestTriggersGoInAndEventsComeOut(t *testing.T) {
	w := newWorld(t, play.Settings{Threads: 2})
	in := must(load(t, w, gun(`{"link": "thud"}, {"link": "end"}`)).Play(play.At(0, 5, 0), 1))
	check(t, w.SetBudget(play.Budget{Quality: 0.1}))
	const shots = 2000
	for x := range shots {
		check(t, in.Trigger("jet", play.Vec3{float32(x), 6.01, 0}, play.Vec3{0, -1, 0}, 4))
	}
	run(t, w, 72, 144)
	events := eventsOf(w)
	if len(events) != shots || !in.Alive() {
		t.Fatalf("%d events, want %d from an instance that waits for more", len(events), shots)
	}
	for x, e := range events {
		expectNear(t, "the place", e.Position, play.Vec3{float32(x), 5, 0}, 2e-3)
		if e.Kind != play.Notified || e.Instance != in || e.Name != "thud" || math.Abs(e.Time-0.2525) > 1e-3 || e.Value[0] != 4 {
			t.Fatalf("the event is %+v", e)
		}
	}
	expectError(t, in.Trigger("gun", play.Vec3{}, play.Vec3{}), `no pushed emitter "gun"; it has jet`)
}

func TestNoEventIsLostSilently(t *testing.T) {
	w := newWorld(t, play.Settings{MostEvents: 10})
	in := must(load(t, w, gun(`{"link": "thud"}`)).Play(origin, 1))
	for range 25 {
		check(t, in.Trigger("jet", play.Vec3{0, 0.1, 0}, play.Vec3{0, -1, 0}, 4))
	}
	run(t, w, 10, 60)
	if events := eventsOf(w); len(events) != 11 || events[10].Kind != play.Lost || events[10].Value[0] != 15 {
		t.Errorf("the events are %+v, want 10 and then word of 15 more", events)
	}
}

func TestABirthNotifiesOnceButNotInASeek(t *testing.T) {
	born := `"born": {"type": "action.notify"},` + system(point(`"rate": 2, "initializers": [{"link": "born"}]`))
	w, in := start(t, source("", born))
	run(t, w, 45, 60)
	check(t, in.Seek(3.2))
	run(t, w, 30, 60)
	var times []float64
	for _, e := range eventsOf(w) {
		times = append(times, e.Time)
	}
	if want := []float64{0, 0.5, 3.5}; !slices.Equal(times, want) {
		t.Errorf("births were notified at %v, want %v", times, want)
	}
}

func TestAnInstanceEndsWhenNothingIsAliveAndNothingCanBeBorn(t *testing.T) {
	keys := `"keys": {"type": "value.keyframes", "inputs": {"keys": [[0, 60], [0.5, 0]]}},` + formula("late", "t > 9 ? 5 : 0") +
		formula("ten", "10 * power") + `"on": {"type": "value.keyframes", "inputs": {"keys": [[0, true], [0.5, false]]}},`
	for inputs, ends := range map[string]bool{
		`"rate": 0, "burst": 5`: true, `"stop": 0.3`: true, `"rate": {"link": "keys"}`: true, `"enabled": {"link": "on"}`: true,
		`"rate": 0, "burst": {"link": "ten"}`: true, `"rate": 0, "burst": 1, "start": 9`: false, `"rate": {"link": "late"}`: false,
		`"rate": 0, "burst": 1, "repeat": 9`: false, `"rate": 0, "per_meter": 1`: false, `"rate": 0.1`: false,
	} {
		w, in := start(t, source(power, keys+system(point(`"lifetime": 0.2, `+inputs))))
		run(t, w, 60, 60)
		if in.Alive() == ends {
			t.Errorf("with %s, alive is %v", inputs, in.Alive())
		}
		_ = in.Stop()
		run(t, w, 15, 60)
		if in.Alive() || w.Statistics() != (play.Statistics{Effects: 1}) {
			t.Errorf("with %s, a stop leaves %+v", inputs, w.Statistics())
		}
	}
}

func TestALoopStartsAgainUntilItIsStopped(t *testing.T) {
	w, in := start(t, source("", system(point(`"rate": 0, "burst": 3, "lifetime": 0.5`))))
	check(t, in.Loop(true))
	run(t, w, 100, 60)
	if status := must(in.Status()); status.Particles != 3 || math.Abs(status.Time-1.0/6) > 1e-9 {
		t.Errorf("the status is %+v", status)
	}
	check(t, in.Stop())
	run(t, w, 30, 60)
	if in.Alive() {
		t.Error("it loops on")
	}
}

func TestALoopKeepsItsPeriodAtAnyFrameRate(t *testing.T) {
	after := func(rate int) []play.Particle {
		w, in := start(t, source("", system(point(`"rate": 0, "burst": 1, "lifetime": 0.51, "speed": 1`))))
		check(t, in.Loop(true))
		run(t, w, 5*rate, float64(rate))
		return mainOf(in)
	}
	for _, rate := range []int{10, 30, 144} {
		expectSame(t, fmt.Sprintf("the loop at %d Hz", rate), after(rate), after(60), 1e-4)
	}
}

func TestAStopKeepsWhatAPrewarmOrASeekHasYetToMake(t *testing.T) {
	for settings, seek := range map[string]float64{`"prewarm": 2,`: 0, "": 2} {
		w, in := start(t, source(settings, system(point(`"rate": 10, "lifetime": 9`))))
		check(t, in.Seek(seek))
		check(t, in.Stop())
		check(t, in.Move(play.At(1, 0, 0)))
		run(t, w, 30, 60)
		if status, err := in.Status(); err != nil || status.Particles != 21 {
			t.Errorf("with %q and a seek to %v s, it has %d particles, want 21: %v", settings, seek, status.Particles, err)
		}
	}
}

func TestALimitHoldsForEachInstance(t *testing.T) {
	text := strings.Replace(fountain(3000), `"emitters"`, `"limit": 110, "emitters"`, 1)
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, text)
	first := must(loaded.Play(origin, play.FileSeed))
	run(t, w, 2, 60)
	second := must(loaded.Play(origin, play.FileSeed))
	run(t, w, 130, 60)
	expectSame(t, "the first", mainOf(first), inEditor(t, text, 132.0/60)["main"], 0)
	expectSame(t, "the second", mainOf(second), inEditor(t, text, 130.0/60)["main"], 0)
}

func TestARunawayIsStoppedAndReportedAndTheOthersGoOn(t *testing.T) {
	w := newWorld(t, play.Settings{MostParticlesEach: 10_000})
	loaded := load(t, w, source(`"parameters": {"n": {"value": 60}},`, formula("n", "n")+system(point(`"rate": {"link": "n"}`))))
	calm, wild := must(loaded.Play(origin, 1)), must(loaded.Play(origin, 1))
	run(t, w, 10, 60)
	check(t, wild.Set("n", 1e30))
	run(t, w, 20, 60)
	events := eventsOf(w)
	if len(events) != 1 || events[0].Kind != play.Failed || events[0].Instance != wild || !strings.Contains(events[0].Name,
		`"jet"`) {
		t.Errorf("the events are %+v", events)
	}
	if wild.Alive() || len(mainOf(calm)) != 31 || w.Statistics().Particles != 31 {
		t.Errorf("the world has %+v", w.Statistics())
	}
}

func TestHandlesAreSafeAfterDeath(t *testing.T) {
	w, in := start(t, fountain(50))
	loaded := load(t, w, fountain(10))
	other := must(loaded.Play(origin, 1))
	run(t, w, 20, 60)
	check(t, in.Kill())
	check(t, loaded.Unload())
	fresh := must(load(t, w, fountain(50)).Play(origin, play.FileSeed))
	run(t, w, 20, 60)
	for _, dead := range []play.Instance{in, other, {}, newWorld(t, play.Settings{}).Instance(fresh.ID())} {
		_, err := dead.Particles(nil, "main")
		for _, err := range []error{err, dead.Kill(), dead.Move(origin), dead.Set("observer", 1), dead.Seek(1), dead.Stop()} {
			if !errors.Is(err, play.ErrEnded) {
				t.Errorf("a dead handle gave %v", err)
			}
		}
	}
	expectSame(t, "a new instance", mainOf(fresh), inEditor(t, fountain(50), 20.0/60)["main"], 0)
	if _, err := loaded.Play(origin, 1); !errors.Is(err, play.ErrUnloaded) {
		t.Errorf("an unloaded effect gave %v", err)
	}
	w.Close()
	if err := w.Update(1); !errors.Is(err, play.ErrClosed) || fresh.Alive() {
		t.Errorf("a closed world gave %v", err)
	}
}

func TestABadCallChangesNothing(t *testing.T) {
	w, in := start(t, fountain(50))
	nan := float32(math.NaN())
	expectError(t, in.Move(play.At(nan, 0, 0)), "NaN")
	expectError(t, in.Move(play.Transform{}), "last row")
	expectError(t, in.Move(mgl32.Translate3D(1, 2, 3).Transpose()), "by columns")
	expectError(t, in.Move(mgl32.Scale3D(1, 2, 1)), "stretches")
	expectError(t, in.Teleport(mgl32.Scale3D(1, 1, -1)), "mirrors")
	expectError(t, in.Move(mgl32.Scale3D(0, 0, 0)), "scale is 0")
	expectError(t, in.SetSpeed(-1), "speed")
	expectError(t, in.SetTint([4]float32{nan}), "NaN")
	expectError(t, in.Seek(1e9), "at most 600")
	expectError(t, in.Seek(math.NaN()), "NaN")
	expectError(t, w.Update(math.NaN()), "NaN")
	expectError(t, w.Update(-1), "from 0 up")
	expectError(t, w.SetObserver(play.Vec3{nan}), "NaN")
	expectError(t, w.SetBudget(play.Budget{Quality: 2}), "quality")
	run(t, w, 30, 60)
	expectSame(t, "the instance", mainOf(in), inEditor(t, fountain(50), 0.5)["main"], 0)
}

func TestReloadingKeepsInstancesWithTheirTimesAndParameters(t *testing.T) {
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, powered())
	in := must(loaded.Play(play.At(7, 0, 0), 1))
	check(t, in.Set("power", 3))
	run(t, w, 30, 60)
	if err := loaded.Reload([]byte("broken")); err == nil || len(mainOf(in)) != 16 {
		t.Fatalf("a refused file gave %v, and left %d particles", err, len(mainOf(in)))
	}
	check(t, loaded.Reload(exported(t, strings.Replace(powered(), "10 * power", "20 * power", 1))))
	run(t, w, 30, 60)
	if particles := mainOf(in); len(particles) != 61 || particles[0].Lifetime != 60 || particles[0].Position[0] != 7 {
		t.Errorf("there are %d particles, the first %+v", len(particles), particles[0])
	}
}

func TestWorldsOnDifferentThreadsDoNotDisturbEachOther(t *testing.T) {
	data, want := exported(t, fountain(3000)), inEditor(t, fountain(3000), 0.5)["main"]
	got := make([][]play.Particle, 4)
	var threads sync.WaitGroup
	for i := range got {
		threads.Go(func() {
			w := must(play.NewWorld(play.Settings{Threads: 1 + i%2}))
			defer w.Close()
			in := must(must(w.Load(data)).Play(origin, play.FileSeed))
			for range 30 {
				_ = w.Update(1.0 / 60)
			}
			got[i] = mainOf(in)
		})
	}
	threads.Wait()
	for _, particles := range got {
		expectSame(t, "a world", particles, want, 0)
	}
}
