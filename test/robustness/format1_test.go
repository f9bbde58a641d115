package robustness

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/internal/timeline"
)

// The samples stand for users' files. When a test here fails, mend the code: never write them again.

func openSample(t *testing.T, name string) (*effect.Document, *compile.Effect) {
	t.Helper()
	file := filepath.Join(samples, name)
	doc, err := effect.Load(file)
	check(t, err)
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: file})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return doc, compiled
}

func eachSample(t *testing.T, test func(t *testing.T, doc *effect.Document, compiled *compile.Effect)) {
	for _, name := range []string{"sample.mote", "sample.motefx"} {
		t.Run(name, func(t *testing.T) {
			doc, compiled := openSample(t, name)
			test(t, doc, compiled)
		})
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	eachSample(t, func(t *testing.T, doc *effect.Document, _ *compile.Effect) {
		equal(t, "timing", [3]float64{doc.FPS, doc.Duration, doc.Prewarm}, [3]float64{20, 1, 0.1})
		equal(t, "seed", doc.Seed, 1<<53+1)
		equal(t, "cache", doc.Cache, effect.Cache{Tolerance: 0.0005, MaxGap: 8})
		equal(t, "camera", [2][3]float64{doc.Camera.Position, doc.Camera.Target}, [2][3]float64{{1, 2, 9}, {0, 1, 0}})
		equal(t, "fov", doc.Camera.FOV, 40)
		equal(t, "a parameter's bound", *doc.Parameters["power"].Max, 10)
		equal(t, "unknown keys", len(doc.Extra), 0)
		equal(t, "nodes", len(doc.Nodes), 30)
		equal(t, "a node's place", *doc.Nodes["stone"].At, [2]float64{400, 0})

		frame, group := doc.Frames[0], doc.Groups["thrower"]
		equal(t, "frame", frame.Title+" "+frame.Color, "Étincelles blue")
		equal(t, "the frame's place", [2][2]float64{frame.At, frame.Size}, [2][2]float64{{-20, -20}, {640, 300}})
		equal(t, "the group's texts", group.Doc+group.Inputs[0].Doc+group.Frames[0].Title, "Throws one stone.Sideways.Inside")
		equal(t, "the group's sockets", [2][2]float64{*group.InputsAt, *group.OutputsAt}, [2][2]float64{{-200, 0}, {400, 0}})

		equal(t, "a comment is kept", strings.Contains(string(doc.Marshal()), "// A weight on a spring."), true)
		reloaded(t, doc)
	})
}

func TestFormat1KeepsItsExportSettings(t *testing.T) {
	doc, compiled := openSample(t, "sample.mote")
	stored := func(name string) export.Settings {
		format, err := export.FormatNamed(name)
		check(t, err)
		settings, err := export.Stored(doc, compiled.File, format)
		check(t, err)
		return settings
	}
	last, flipbook := stored(doc.Export.Format), stored("flipbook")
	first, end := last.Frames(doc)
	width, height := last.Pair(last.Format.Option("size"))
	equal(t, "frames and size", [4]int{first, end, width, height}, [4]int{2, 9, 320, 180})
	equal(t, "output", last.FramePath(2), filepath.Join(samples, "shot", "stone_0002.png"))
	equal(t, "loop", flipbook.Bool(flipbook.Format.Option("loop")), true)
}

func TestFormat1KeepsItsLook(t *testing.T) {
	eachSample(t, func(t *testing.T, _ *effect.Document, compiled *compile.Effect) {
		if len(compiled.Look.Layers) != 3 {
			t.Fatalf("%d layers, want 3", len(compiled.Look.Layers))
		}
		for _, layer := range compiled.Look.Layers {
			system := compiled.Plan.Types[layer.Type].Name
			if redThenBlue := []uint16{65535, 0, 0, 65535, 0, 0, 65535, 65535}; system != "plumb" {
				equal(t, system+" has the texture", slices.Equal(layer.Material.Texture.Pix, redThenBlue), true)
			}
			if system == "stone" {
				equal(t, "the mesh's corners", len(layer.Material.Model.Vertices), 6)
			}
		}
	})
}

// atOneSecond is the sample after 1.1 s, with its prewarm. Rows are in order of id.
var atOneSecond = map[string]struct {
	ids     []uint64
	columns map[string][][]float64
}{
	// Thrown at 2 m/s from 10 m, under 10 m/s². Its size and its heat follow keys.
	"stone": {[]uint64{11707292709512282112}, map[string][][]float64{
		"position": {{2.2, 10 - 5*1.1*1.1, 0}}, "velocity": {{2, -11, 0}},
		"size": {{0.5}}, "heat": {{50}}, "color": {{1, 0.5, 0.25, 1}},
	}},
	// The script sends them down 1.5 m at 3 m/s, and they rise at half that for 0.6 s.
	"balls": {[]uint64{2019972142065516544, 13624393375451971584}, map[string][][]float64{
		"position": {{0.5, 0.9, 0.25}, {-0.5, 0.9, 0.25}}, "velocity": {{0, 1.5, 0}, {0, 1.5, 0}},
	}},
	// The weight hangs m·g/k below its place of birth.
	"plumb": {[]uint64{4710357622128115712, 4710357622128115713}, map[string][][]float64{
		"position": {{0, -0.5 - 10.0/400, 0}, {0, 0.5, 0}},
	}},
	// Their places are random, and are as first recorded: a seed must keep its meaning.
	"chips": {[]uint64{13188401982828852060, 13188401982828852061, 13188401982828852062, 13188401982828852063},
		map[string][][]float64{
			"position": {{0.4925, 9.2167, 0.0523}, {0.3515, 9.2050, 1.0188}, {0.6284, 9.1660, -0.7354}, {0.4489, 9.1896, -0.0995}},
			"age":      slices.Repeat([][]float64{{1.1 - 0.52}}, 4),
			"color":    slices.Repeat([][]float64{{1, 0.5, 0.25, 1}}, 4),
		}},
}

func checkAtOneSecond(t *testing.T, tables []runner.Table) {
	t.Helper()
	equal(t, "systems", len(tables), len(atOneSecond))
	for _, table := range tables {
		want := atOneSecond[table.System]
		if !slices.Equal(table.IDs, want.ids) {
			t.Fatalf("%s has the ids %v, want %v", table.System, table.IDs, want.ids)
		}
		for name, rows := range want.columns {
			found := slices.IndexFunc(table.Columns, func(c runner.Column) bool { return c.Name == name })
			if found < 0 {
				t.Fatalf("%s has no %s", table.System, name)
			}
			for row, parts := range rows {
				for part, x := range parts {
					if got := table.Columns[found].Float(row, part); !(math.Abs(got-x) <= 1e-3*max(1, math.Abs(x)/5)) {
						t.Errorf("%s %d: %s[%d] is %v, want %v", table.System, row, name, part, got, x)
					}
				}
			}
		}
	}
}

func TestFormat1GivesTheSameParticles(t *testing.T) {
	eachSample(t, func(t *testing.T, _ *effect.Document, compiled *compile.Effect) {
		result := run(t, compiled, 1, 1)
		equal(t, "warnings", result.warnings, "")
		checkAtOneSecond(t, result.tables)
	})
}

func TestAFormat1CacheIsNeverStale(t *testing.T) {
	checkCache(t, filepath.Join(samples, "sample.motecache"))
}

func TestAFormat2CacheIsNeverStale(t *testing.T) { checkCache(t, "testdata/format2/sample.motecache") }

func checkCache(t *testing.T, path string) {
	t.Helper()
	eachSample(t, func(t *testing.T, _ *effect.Document, compiled *compile.Effect) {
		baked, err := timeline.OpenBaked(path, compiled, 1)
		check(t, err)
		defer baked.Close()
		equal(t, "the last frame", baked.LastFrame(), 20)
		for frame := range 21 {
			seconds := float64(frame) / 20
			snapshot, err := baked.Read(frame)
			check(t, err)
			for _, table := range tablesOf(snapshot) {
				if age := seconds + 0.1; table.System == "stone" {
					position := table.Columns[2]
					miss := math.Hypot(position.Float(0, 0)-2*age, position.Float(0, 1)-10+5*age*age) < 1e-3
					equal(t, "the stone is on its parabola", miss, true)
				} else if table.System == "chips" {
					equal(t, "there are chips", len(table.IDs) == 4, age > 0.52)
				}
			}
			if seconds == 1 {
				checkAtOneSecond(t, tablesOf(snapshot))
			}
		}
	})
}
