package timeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/runner"
)

func bakeTo(t testing.TB, e *compile.Effect, settings effect.Cache) string {
	t.Helper()
	var file bytes.Buffer
	if _, err := Bake(t.Context(), e, &file, BakeOptions{Cache: settings}); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "baked.motecache")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func openBaked(t testing.TB, path string, e *compile.Effect) *Baked {
	t.Helper()
	baked, err := OpenBaked(path, e, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(baked.Close)
	return baked
}

func tablesAt(t *testing.T, reader runner.FrameReader, seconds float64) (tables []runner.Table) {
	t.Helper()
	snapshot, err := reader.At(seconds)
	if err != nil {
		t.Fatal(err)
	}
	for i := range snapshot.Program.Plan.Types {
		tables = append(tables, snapshot.Table(i))
	}
	return tables
}

// holdsItsBounds compares every particle on every frame.
func holdsItsBounds(t *testing.T, e *compile.Effect, settings effect.Cache) {
	t.Helper()
	baked, s := openBaked(t, bakeTo(t, e, settings), e), runner.NewSimulation(e.Program, 0)
	baked.Simulate = func() (runner.FrameReader, error) { return nil, errors.New("a frame was not read from the file") }
	defer s.Close()
	var truth [][]runner.Table
	largest := map[string]float64{}
	for frame := range e.LastFrame + 1 {
		truth = append(truth, tablesAt(t, s, float64(frame)/e.Plan.FPS))
		for _, table := range truth[frame] {
			for _, column := range table.Columns {
				for part := range column.Parts {
					most := largest[column.Name]
					for row := range table.IDs {
						if size := math.Abs(column.Float(row, part)); !math.IsInf(size, 0) {
							most = max(most, size)
						}
					}
					largest[column.Name] = most
				}
			}
		}
	}
	for frame, tables := range truth {
		for i, got := range tablesAt(t, baked, float64(frame)/e.Plan.FPS) {
			want := tables[i]
			if !slices.Equal(got.IDs, want.IDs) {
				t.Fatalf("frame %d of %s has %d particles, want %d; or other ones",
					frame, want.System, len(got.IDs), len(want.IDs))
			}
			for c, column := range want.Columns {
				bound, ok := map[string]float64{"position": settings.Tolerance,
					"velocity": settings.Tolerance * e.Plan.FPS, "age": 0}[column.Name]
				if !ok && !column.Whole {
					bound = 2 * cache.AttributeBound(settings.Tolerance) * largest[column.Name]
				}
				if column.Name == "last_position" {
					bound += settings.Tolerance // it is stored less the position
				}
				for row := range want.IDs {
					miss := 0.0
					for part := range column.Parts {
						if got.Columns[c].Parts[part][row] != column.Parts[part][row] {
							miss = math.Hypot(miss, got.Columns[c].Float(row, part)-column.Float(row, part))
						}
					}
					if !(miss <= bound*1.01) {
						t.Fatalf("frame %d of %s: %s misses by %v, more than %v", frame, want.System, column.Name, miss, bound)
					}
				}
			}
		}
	}
}

func TestEveryExampleIsCachedWithinItsBounds(t *testing.T) {
	for _, name := range assets.Examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, _ := assets.Example(name)
			e := compiled(t, string(text))
			e.LastFrame, e.Duration = 40, 40/e.Plan.FPS
			holdsItsBounds(t, e, effect.DefaultCache)
		})
	}
}

func TestTheBoundsHoldForAnySettingsAndExtremeMotion(t *testing.T) {
	for _, settings := range []effect.Cache{
		{Tolerance: 1e-7, MaxGap: 7}, {Tolerance: 0.05, MaxGap: 500}, {Tolerance: 0.001, MaxGap: 1},
	} {
		holdsItsBounds(t, compiled(t, chain), settings)
	}
	for _, settings := range [][]string{
		{"puff.speed=1e30"}, {"puff.position=3000,0,0"}, {"puff.lifetime=0.02", "puff.rate=20000"}, {"puff.endless=true"},
		{"smoke.space=local", "smoke.scale=40"}, {"puff.position=9000,-20000,300000"},
		{"puff.position=1e6,0,0", "puff.speed=500"},
	} {
		holdsItsBounds(t, compiled(t, chain, settings...), effect.DefaultCache)
	}
}

// A span of so many particles is stored in the forms that are quickest to read.
func TestTheBoundsHoldForALargeSpan(t *testing.T) {
	holdsItsBounds(t, bouncing(t, 140_000, 64.0/60), effect.DefaultCache)
}

func TestTheToleranceIsInTheWorldForALocalSystemFarAway(t *testing.T) {
	for _, c := range []struct {
		tolerance float64
		placed    []string
	}{
		{1e-3, []string{"smoke.position=3000,3000,3000"}}, {1e-6, []string{"smoke.position=100,0,0"}},
		{1e-3, []string{"smoke.rotation=20,30,40", "puff.position=3000,0,3000"}},
	} {
		e := compiled(t, chain, append(c.placed, "smoke.space=local", "puff.spread=90")...)
		holdsItsBounds(t, e, effect.Cache{Tolerance: c.tolerance, MaxGap: 16})
	}
}

func TestAStaleCacheIsRefusedAndANewLookIsNot(t *testing.T) {
	path := bakeTo(t, compiled(t, chain), effect.DefaultCache)
	openBaked(t, path, compiled(t, chain, "look.size=3"))
	if _, err := OpenBaked(path, compiled(t, chain, "crown.speed=3"), 1); err == nil ||
		!strings.Contains(err.Error(), "baked.motecache") || !strings.Contains(err.Error(), "splashes") {
		t.Errorf("after an edit: %v", err)
	}
	if _, err := openBaked(t, path, compiled(t, chain)).At(2.1); err == nil || !strings.Contains(err.Error(), "ends at 2 s") {
		t.Errorf("past the end: %v", err)
	}
}

func TestEveryCutAndEveryChangedByteIsRefused(t *testing.T) {
	e := compiled(t, chain, "cloud.rate=2", "puff.rate=2")
	whole, _ := os.ReadFile(bakeTo(t, e, effect.DefaultCache))
	for i := range whole {
		changed := slices.Clone(whole)
		changed[i] ^= 1 << (i % 8)
		for _, data := range [][]byte{whole[:i], changed} {
			if _, err := cache.ReadFile(bytes.NewReader(data), int64(len(data))); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	whole[8] = cache.Version + 1
	if _, err := cache.ReadFile(bytes.NewReader(whole), int64(len(whole))); err == nil ||
		!strings.Contains(err.Error(), "newer") {
		t.Errorf("a newer format: %v", err)
	}
}

func TestABakeCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	frames := 0
	_, err := Bake(ctx, compiled(t, chain), io.Discard, BakeOptions{Cache: effect.DefaultCache, Progress: func(done, _ int) {
		frames = done
		if done == 20 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || frames != 20 {
		t.Errorf("%v after %d frames", err, frames)
	}
}

// smallDisk fails once it has taken so many bytes.
type smallDisk struct{ room int }

func (d *smallDisk) Write(data []byte) (int, error) {
	if len(data) > d.room {
		return 0, io.ErrShortWrite
	}
	d.room -= len(data)
	return len(data), nil
}

func TestABakeReportsAFullDisk(t *testing.T) {
	_, err := Bake(t.Context(), bouncing(t, 2000, 0.2), &smallDisk{1000}, BakeOptions{Cache: effect.DefaultCache})
	if !errors.Is(err, io.ErrShortWrite) {
		t.Error(err)
	}
}

// bouncing is the fountain of the benchmarks, with so many particles alive from 2 s on.
func bouncing(t testing.TB, particles int, duration float64) *compile.Effect {
	t.Helper()
	return compiled(t, fmt.Sprintf(`{"format": 1, "duration": %v, "nodes": {
		"up": {"type": "value.random", "inputs": {"min": [0, 3, 0], "max": [0, 7, 0]}},
		"jet": {"type": "emitter.point",
			"inputs": {"rate": %d, "position": [0, 1, 0], "spread": 23.6, "velocity": {"link": "up"}}},
		"gravity": {"type": "force.gravity"}, "drag": {"type": "force.drag", "inputs": {"coefficient": 0.5}},
		"floor": {"type": "shape.plane"}, "bounce": {"type": "event.collision", "inputs": {"shape": {"link": "floor"}}},
		"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}],
			"behaviors": [{"link": "gravity"}, {"link": "drag"}, {"link": "bounce"}]}}}}`,
		duration, particles/2))
}

func TestTheBouncingFountainIsSmallAndTheSameOnAnyThreads(t *testing.T) {
	var files [2]bytes.Buffer
	for i := range files {
		if _, err := Bake(t.Context(), bouncing(t, 10_000, 4), &files[i],
			BakeOptions{Cache: effect.DefaultCache, Threads: 1 + 4*i}); err != nil {
			t.Fatal(err)
		}
	}
	if size := float64(files[0].Len()) / (10_000 * 180); size > 2 || !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Errorf("%.2f bytes for each particle and frame, or the files differ", size)
	}
}

func TestOrdinaryExamplesTakeTwoBytesAtMost(t *testing.T) {
	for _, name := range []string{"fountain", "grenades", "hurricane", "rain", "rope", "torch"} {
		text, _ := assets.Example(name)
		e := compiled(t, string(text))
		e.LastFrame, e.Duration = 96, 96/e.Plan.FPS
		path, particleFrames := bakeTo(t, e, effect.DefaultCache), 0
		for _, system := range openBaked(t, path, e).systems {
			for _, span := range system.Spans {
				for _, count := range span.Counts[1:] {
					particleFrames += count
				}
			}
		}
		if file, _ := os.ReadFile(path); len(file) > 2*particleFrames {
			t.Errorf("%s takes %.2f bytes for each particle and frame", name, float64(len(file))/float64(particleFrames))
		}
	}
}

func BenchmarkBake(b *testing.B) {
	e := bouncing(b, 100_000, 4)
	var file bytes.Buffer
	for b.Loop() {
		file.Reset()
		if _, err := Bake(b.Context(), e, &file, BakeOptions{Cache: effect.DefaultCache}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(100_000*180), "ns/particle-frame")
	b.ReportMetric(float64(file.Len())/(100_000*180), "B/particle-frame")
}

func BenchmarkSeek(b *testing.B) {
	for _, c := range []struct {
		alive    int
		duration float64
	}{{1_000_000, 4}, {100_000, 4}, {10_000, 4}, {10_000, 400}} {
		b.Run(fmt.Sprintf("alive=%d/born=%.0f", c.alive, float64(c.alive)*c.duration/2), func(b *testing.B) {
			e, r := bouncing(b, c.alive, c.duration), rand.New(rand.NewPCG(1, 2))
			baked := openBaked(b, bakeTo(b, e, effect.DefaultCache), e)
			for b.Loop() {
				if _, err := baked.At(float64(120+r.IntN(e.LastFrame-120)) / 60); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkDrag reads each frame after the one before, there and back.
func BenchmarkDrag(b *testing.B) {
	for _, alive := range []int{1_000_000, 100_000} {
		b.Run(fmt.Sprint("alive=", alive), func(b *testing.B) {
			e := bouncing(b, alive, 4)
			baked := openBaked(b, bakeTo(b, e, effect.DefaultCache), e)
			for i := 0; b.Loop(); i++ {
				if _, err := baked.Read(120 + max(i%240-120, 120-i%240)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAStepFarFromTheOriginIsCachedPrecisely(t *testing.T) {
	doc, err := effect.Parse("far.mote", []byte(`{"format": 1, "duration": 1, "nodes": {
		"jet": {"type": "emitter.point", "inputs": {"position": [100, 0, 0], "speed": 4}},
		"fall": {"type": "force.gravity"},
		"step": {"type": "value.formula", "inputs": {"formula": "length(position - last_position)"}},
		"look": {"type": "render.billboard", "inputs": {"size": {"link": "step"}}},
		"main": {"type": "system",
			"inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "fall"}], "renderers": [{"link": "look"}]}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	e, _ := compile.Compile(nodes.All, doc, compile.Options{})
	s := runner.NewSimulation(e.Program, 0)
	defer s.Close()
	got, want := tablesAt(t, openBaked(t, bakeTo(t, e, e.Cache), e), 0.6)[0], tablesAt(t, s, 0.6)[0]
	c := slices.IndexFunc(want.Columns, func(c runner.Column) bool { return c.Name == "last_position" })
	for row := range want.IDs {
		if miss := math.Abs(got.Columns[c].Float(row, 0) - want.Columns[c].Float(row, 0)); miss > 1.2e-3 {
			t.Fatalf("last_position misses by %v", miss)
		}
	}
}
