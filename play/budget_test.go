package play_test

import (
	"math"
	"runtime"
	"testing"

	"mote/assets"
	"mote/internal/look"
	"mote/play"
)

func TestQualityThinsEmissionEvenlyAndKeepsTheFirst(t *testing.T) {
	w, stream := start(t, fountain(2000))
	flash := must(load(t, w, source("", system(point(still)))).Play(origin, 1))
	check(t, w.SetBudget(play.Budget{Quality: 0.25}))
	run(t, w, 60, 60)
	all, kept := inEditor(t, fountain(2000), 1)["main"], []play.Particle{}
	for i := 0; i < len(all); i += 4 {
		kept = append(kept, all[i])
	}
	expectSame(t, "the stream", mainOf(stream), kept, 0)
	if len(mainOf(flash)) != 1 {
		t.Error("the one flash was thinned away")
	}
}

func TestABudgetThinsBeforeItDrops(t *testing.T) {
	w := newWorld(t, play.Settings{})
	stream, blast := load(t, w, fountain(400)), load(t, w, source("", system(point(`"rate": 0, "burst": 5000, "lifetime": 0.3`))))
	check(t, w.SetBudget(play.Budget{Quality: 1, Particles: 2000}))
	for range 20 {
		must(stream.Play(origin, play.AnySeed))
	}
	for frame := range 400 {
		if frame%100 == 50 {
			must(blast.Play(origin, play.AnySeed))
		}
		run(t, w, 1, 60)
		if s := w.Statistics(); s.Particles > 2000 || s.Instances < 20 || frame > 60 && s.Particles < 1200 {
			t.Fatalf("frame %d has %+v", frame, s)
		}
	}
	if events := eventsOf(w); len(events) > 0 {
		t.Errorf("thinning was enough, but there are the events %+v", events)
	}
}

func TestWhatCannotBeThinnedIsDroppedFarthestFirst(t *testing.T) {
	w := newWorld(t, play.Settings{})
	grid := load(t, w, source("", system(`"emitter.grid", "inputs": {`+still+`}`)))
	check(t, w.SetBudget(play.Budget{Quality: 1, Particles: 250}))
	check(t, w.SetObserver(play.Vec3{}))
	near, far, middle := must(grid.Play(play.At(1, 0, 0), 1)), must(grid.Play(play.At(9, 0, 0), 1)),
		must(grid.Play(play.At(5, 0, 0), 1))
	run(t, w, 1, 60)
	if events := eventsOf(w); !near.Alive() || !middle.Alive() || len(events) != 1 || events[0].Kind != play.Dropped ||
		events[0].Instance != far {
		t.Errorf("the events are %+v", events)
	}
}

func TestDistantInstancesSleepButOneShotsPlayOut(t *testing.T) {
	w := newWorld(t, play.Settings{})
	stream := must(load(t, w, fountain(50)).Play(play.At(100, 0, 0), play.FileSeed))
	once := must(load(t, w, source("", system(point(`"rate": 0, "burst": 1, "lifetime": 0.5`)))).Play(play.At(100, 0, 0), 1))
	check(t, w.SetBudget(play.Budget{Quality: 1, SleepDistance: 50}))
	check(t, w.SetObserver(play.Vec3{}))
	run(t, w, 60, 60)
	if status := must(stream.Status()); !status.Asleep || status.Time != 0 || once.Alive() {
		t.Errorf("the stream has %+v, and the one-shot's alive is %v", status, once.Alive())
	}
	check(t, w.SetObserver(play.Vec3{60, 0, 0}))
	run(t, w, 30, 60)
	if status := must(stream.Status()); status.Asleep || status.Time != 0.5 {
		t.Errorf("near the observer it has %+v", status)
	}
}

func TestUnseenInstancesSleepAndWakeInView(t *testing.T) {
	w, in := start(t, fountain(50))
	check(t, w.SetBudget(play.Budget{Quality: 1, SleepUnseen: 0.2}))
	var content look.Content
	for _, visible := range []bool{true, false, true} {
		for range 30 {
			run(t, w, 1, 60)
			w.Content(&content, func(_, _ play.Vec3) bool { return visible })
		}
		if asleep := must(in.Status()).Asleep; asleep == visible || asleep != (len(content.Records) == 0) {
			t.Errorf("visible is %v, asleep %v, and there are %d records", visible, asleep, len(content.Records))
		}
	}
	check(t, in.Hide(true))
	w.Content(&content, nil)
	if len(content.Records) > 0 {
		t.Error("a hidden instance is drawn")
	}
}

func TestBoundsHoldAllThatIsDrawn(t *testing.T) {
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, source("", system(point(still+`, "velocity": [0, 2, 0], "size": 1`))))
	must(loaded.Play(origin, 1))
	in := must(loaded.Play(play.At(10, 0, 0), 1))
	run(t, w, 60, 60)
	const corner = math.Sqrt2 / 2
	box := must(in.Bounds())
	expectNear(t, "the low corner", box.Low, play.Vec3{10 - corner, 0, -corner}, 1e-4)
	expectNear(t, "the high corner", box.High, play.Vec3{10 + corner, 2 + corner, corner}, 1e-4)
}

func TestASteadyUpdateAllocatesNothing(t *testing.T) {
	for _, name := range []string{"fountain", "fireworks", "flag", "lightning", "torch"} {
		data, _ := assets.Example(name)
		w := newWorld(t, play.Settings{Threads: 2})
		loaded := load(t, w, string(data))
		mover := must(loaded.Play(origin, 1))
		run(t, w, 1, 144)
		must(loaded.Play(origin, 2))
		var content look.Content
		frames := 0
		frame := func() {
			frames++
			_ = mover.Move(play.At(float32(frames%50)/50, 0, 0))
			_ = w.SetObserver(play.Vec3{1, 1, float32(frames%7) / 7})
			_ = w.Update(1.0 / 90)
			w.Content(&content, nil)
		}
		for range 200 {
			frame()
		}
		if allocations := testing.AllocsPerRun(100, frame); allocations > 0 {
			t.Errorf("%s allocates %v times in a frame", name, allocations)
		}
	}
}

func TestMemoryStaysFlatOverAMillionPlays(t *testing.T) {
	w := newWorld(t, play.Settings{})
	spark := load(t, w, source("", system(point(`"rate": 0, "burst": 2, "lifetime": 0.02`))))
	heapAfter := func(plays int) int64 {
		for i := range plays {
			in := must(spark.Play(origin, play.AnySeed))
			if i%3 == 0 {
				_ = in.Kill()
			}
			if i%500 == 0 {
				run(t, w, 1, 60)
			}
		}
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return int64(memory.HeapAlloc)
	}
	plays := 1_000_000
	if testing.Short() {
		plays /= 50
	}
	if before := heapAfter(10_000); heapAfter(plays)-before > 256<<10 {
		t.Errorf("the heap grew from %d bytes to %d", before, heapAfter(0))
	}
}
