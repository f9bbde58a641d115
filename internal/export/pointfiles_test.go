package export_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/nodes"
	"mote/internal/runner"
)

const awkwardSystem = "1 \"é\\\",\nend_header\n"

// Two systems whose ids are alike once escaped, with attributes that collide in every way, and one with no particles.
const awkwardPoints = `{"format": 1, "fps": 10, "duration": 1, "nodes": {
  "jet": {"type": "emitter.point", "inputs": {"rate": 20, "velocity": [0, 3, 1], "spread": 30, "size": 0.5,
		"color": [4, 0.5, 0.25, 0.5], "density": 0.5},
          "attributes": {"heat": 7, "Heat": 8, "red": 9, "größe": 10, "grüße": 11, "wind": [1, 2, 3], "wind_x": 12, "Age": 13,
                         "a_name_that_is_too_long_for_prt_1": 14, "a_name_that_is_too_long_for_prt_2": 15, "displayColor": 16}},
  "grid": {"type": "emitter.grid", "inputs": {"rate": 0, "burst": 1, "counts": [3, 1, 1], "endless": true},
		"attributes": {"heat": [4, 5, 6]}},
  "1 \"é\\\",\nend_header\n": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}},
  "1_______end_header_": {"type": "system", "inputs": {"emitters": [{"link": "grid"}]}},
  "none": {"type": "system"}}}`

func awkwardDocument(t *testing.T) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("a.mote", []byte(awkwardPoints))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func runPoints(t *testing.T, name string, values map[string]string) (export.Result, error) {
	t.Helper()
	format, _ := export.FormatNamed(name)
	settings := export.Settings{Format: format, Output: format.Suggest(filepath.Join(t.TempDir(), "a.mote")), Values: values}
	result, err := export.Run(t.Context(), export.Job{Settings: settings, Document: awkwardDocument(t), File: "a.mote"})
	if left, _ := os.ReadDir(filepath.Dir(settings.Output)); len(left) != len(result.Files) {
		t.Errorf("%s wrote %v, and left %v", name, result.Files, left)
	}
	return result, err
}

func exportPoints(t *testing.T, name string, values map[string]string) (files [][]byte) {
	t.Helper()
	result, err := runPoints(t, name, values)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range slices.Sorted(slices.Values(result.Files)) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func tablesAt(t *testing.T, seconds float64) (tables []runner.Table) {
	t.Helper()
	compiled, problems := compile.Compile(nodes.All, awkwardDocument(t), compile.Options{})
	if problems.Fatal() {
		t.Fatal(problems)
	}
	simulation := runner.NewSimulation(compiled.Program, 1)
	defer simulation.Close()
	snapshot, err := simulation.At(seconds)
	if err != nil {
		t.Fatal(err)
	}
	for i := range compiled.Plan.Types {
		tables = append(tables, snapshot.Table(i))
	}
	return tables
}

// simulated is one component for the particles of all the tables.
func simulated(tables []runner.Table, name string, width, part int) []float64 {
	values := []float64{}
	for system, table := range tables {
		at := slices.IndexFunc(table.Columns, func(c runner.Column) bool { return c.Name == name && len(c.Parts) == width })
		for row, id := range table.IDs {
			value := map[string]float64{"@system": float64(system), "@low": float64(uint32(id)), "@high": float64(id >> 32)}[name]
			if at >= 0 {
				value = table.Columns[at].Float(row, part)
			}
			values = append(values, value)
		}
	}
	return values
}

var pointFormats = []struct {
	name  string
	read  func(*testing.T, []byte) cloud
	names map[string]string // the file's names for an attribute's components
}{
	{"ply", readPLY, map[string]string{"position": "x y z", "velocity": "vx vy vz",
		"color": "color_r color_g color_b color_a", "lifetime": "lifetime",
		"size": "size", "red": "red_2", "@system": "system", "@low": "id", "@high": "id_high"}},
	{"pcache", readPCache,
		map[string]string{"position": "position.x position.y position.z", "color": "color.r color.g color.b color.a",
			"lifetime": "lifetime", "wind": "wind.x wind.y wind.z", "@system": "system"}},
	{"prt", readPRT,
		map[string]string{"position": "Position.0 Position.1 Position.2", "velocity": "Velocity.0 Velocity.1 Velocity.2",
			"color": "Color.0 Color.1 Color.2 Alpha.0", "age": "Age.0", "lifetime": "LifeSpan.0",
			"size": "Scale.0", "density": "Density.0",
			"@system": "System.0", "@low": "ID.0", "@high": "ID.1"}},
}

func TestPointFilesHoldEveryAttribute(t *testing.T) {
	tables := tablesAt(t, 0.5)
	if lifetimes := simulated(tables, "lifetime", 1, 0); len(lifetimes) != 11+3 || !slices.Contains(lifetimes, math.Inf(1)) {
		t.Fatalf("the lifetimes are %v", lifetimes)
	}
	for _, format := range pointFormats {
		t.Run(format.name, func(t *testing.T) {
			got := format.read(t, exportPoints(t, format.name, map[string]string{"frames": "5"})[0])
			for _, name := range []string{"position.z", "velocity.z", "wind.z", "heat_3.z"} { // only a pcache has these, mirrored
				for i := range got[name] {
					got[name][i] *= -1
				}
			}
			for attribute, names := range format.names {
				for part, name := range strings.Fields(names) {
					if want := simulated(tables, attribute, len(strings.Fields(names)), part); !slices.Equal(got[name], want) {
						t.Errorf("%s is %v, want %v", name, got[name], want)
					}
				}
			}
			for _, table := range tables {
				for _, column := range table.Columns {
					for part := range column.Parts {
						if !got.has(simulated(tables, column.Name, len(column.Parts), part)) {
							t.Errorf("no column holds part %d of %s", part, column.Name)
						}
					}
				}
			}
		})
	}
}

func (c cloud) has(want []float64) bool {
	for _, values := range c {
		if slices.Equal(values, want) {
			return true
		}
	}
	return false
}

func TestARangeOfPointFilesIsPartOfTheWhole(t *testing.T) {
	for _, format := range pointFormats {
		whole, part := exportPoints(t, format.name, nil), exportPoints(t, format.name, map[string]string{"frames": "4-6"})
		if len(whole) != 11 || !slices.EqualFunc(whole[4:7], part, bytes.Equal) {
			t.Errorf("%s: frames 4-6 differ from those of the %d", format.name, len(whole))
		}
	}
}

func TestSystemsAreChosenByID(t *testing.T) {
	for _, format := range pointFormats {
		for systems, count := range map[string]int{"none": 0, awkwardSystem + ", none": 11, "none,1_______end_header_,none": 3} {
			got := format.read(t, exportPoints(t, format.name, map[string]string{"frames": "5", "systems": systems})[0])
			if values, found := got[format.names["@system"]]; !found || len(values) != count {
				t.Errorf("%s of %q has the systems %v, want %d points", format.name, systems, values, count)
			}
		}
	}
	if _, err := runPoints(t, "usd", map[string]string{"systems": "nonw"}); err == nil ||
		!strings.Contains(err.Error(), `did you mean "none"`) {
		t.Errorf("got %v", err)
	}
}

func TestUSDHoldsEachSystemAtEachFrame(t *testing.T) {
	data := exportPoints(t, "usd", map[string]string{"frames": "2-9"})[0]
	for _, line := range []string{"startTimeCode = 2\n", "endTimeCode = 9\n", "timeCodesPerSecond = 10\n",
		`primvars:displayColor (interpolation = "vertex")`} {
		if !bytes.Contains(data, []byte(line)) {
			t.Errorf("there is no %q", line)
		}
	}
	got := readUSD(t, data)
	for frame := 2; frame <= 9; frame++ {
		for _, table := range tablesAt(t, float64(frame)/10) {
			sample := func(name string) []float64 { return got[fmt.Sprintf("%s/%s@%d", table.System, name, frame)] }
			interleaved := func(width int, part func(int) []float64) []float64 {
				values := make([]float64, width*len(table.IDs))
				for i := range values {
					values[i] = part(i % width)[i/width]
				}
				return values
			}
			one := []runner.Table{table}
			for name, from := range map[string]struct {
				attribute   string
				width, kept int
			}{"points": {"position", 3, 3}, "velocities": {"velocity", 3, 3}, "widths": {"size", 1, 1},
				"primvars:displayColor": {"color", 4, 3}, "primvars:lifetime": {"lifetime", 1, 1}} {
				want := interleaved(from.kept,
					func(part int) []float64 { return simulated(one, from.attribute, from.width, part) })
				if sample(name) == nil || !slices.Equal(sample(name), want) {
					t.Errorf("%s of %q at %d is %v, want %v", name, table.System, frame, sample(name), want)
				}
			}
			if want := interleaved(2, func(half int) []float64 {
				return simulated(one, []string{"@low", "@high"}[half], 1, 0)
			}); !slices.Equal(sample("ids"), want) {
				t.Errorf("the ids are %v, want %v", sample("ids"), want)
			}
			for i, x := range sample("points") {
				if box, radius := sample("extent"), sample("widths")[i/3]/2-1e-6; x-radius < box[i%3] || x+radius > box[3+i%3] {
					t.Errorf("%v is outside %v", x, box)
				}
			}
		}
	}
	for name, want := range map[string]float64{"displayOpacity": 0.25, "displayColor_2": 16, "wind_x": 12} {
		if values := got[awkwardSystem+"/primvars:"+name+"@5"]; !slices.Equal(values, slices.Repeat([]float64{want}, 11)) {
			t.Errorf("%s is %v, want %v", name, values, want)
		}
	}
}
