package nodes_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/runner"
)

type (
	in   map[string]any
	list []any
	vec  []float64
)

// node is a node of a test's effect. Nodes among its inputs become links.
type node struct {
	kind, id   string
	inputs     in
	attributes in
}

func n(kind string, inputs ...in) *node {
	made := &node{kind: kind, inputs: in{}}
	for _, some := range inputs {
		maps.Copy(made.inputs, some)
	}
	return made
}

func (x *node) named(id string) *node { x.id = id; return x }

func (x *node) carrying(attributes in) *node { x.attributes = attributes; return x }

func system(emitter any, behaviors ...any) *node {
	return n("system", in{"emitters": emitter, "behaviors": append(list{}, behaviors...)}).named("main")
}

// burst emits long-lived particles at time 0.
func burst(count int, inputs ...in) *node { return shaped("point", count, inputs...) }

func shaped(shape string, count int, inputs ...in) *node {
	return n("emitter."+shape, append([]in{{"rate": 0, "burst": 1, "batch": count, "lifetime": 100}}, inputs...)...)
}

func gravity() *node                   { return n("force.gravity") }
func attribute(name string) *node      { return n("value.attribute", in{"name": name}) }
func set(name string, value any) *node { return n("action.set", in{"attribute": name, "value": value}) }

func collide(shape *node, inputs ...in) *node {
	return n("event.collision", append(inputs, in{"shape": shape})...)
}

// file writes an effect. An argument is a node, or an `in` of top-level settings.
func file(parts ...any) string {
	written, top := in{}, in{"format": 1}
	ids := map[*node]string{}
	var flatten func(v any) any
	flattenAll := func(values in) in {
		flat := in{}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			flat[name] = flatten(values[name])
		}
		return flat
	}
	flatten = func(v any) any {
		switch v := v.(type) {
		case list:
			flat := list{}
			for _, item := range v {
				flat = append(flat, flatten(item))
			}
			return flat
		case *node:
			if ids[v] == "" {
				ids[v] = v.id
				if v.id == "" {
					ids[v] = fmt.Sprint("n", len(ids))
				}
				written[ids[v]] = in{"type": v.kind, "inputs": flattenAll(v.inputs), "attributes": flattenAll(v.attributes)}
			}
			return in{"link": ids[v]}
		}
		return v
	}
	for _, part := range parts {
		if settings, ok := part.(in); ok {
			maps.Copy(top, settings)
		} else {
			flatten(part)
		}
	}
	top["nodes"] = written
	text, _ := json.MarshalIndent(top, "", " ")
	return string(text)
}

func tryCompile(t testing.TB, text string) (*compile.Effect, diag.Problems) {
	t.Helper()
	doc, err := effect.Parse("test.mote", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return compile.Compile(nodes.All, doc, compile.Options{File: "test.mote"})
}

func mustCompile(t testing.TB, text string) *compile.Effect {
	t.Helper()
	compiled, problems := tryCompile(t, text)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return compiled
}

func overridden(t *testing.T, text, name, value string) *compile.Effect {
	t.Helper()
	doc, err := effect.Parse("test.mote", []byte(text))
	if err == nil {
		doc, err = resolve.Override(nodes.All, doc, name, value)
	}
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: "test.mote"})
	if problems.Fatal() {
		t.Fatal(problems)
	}
	return compiled
}

func refused(t *testing.T, text string, naming ...string) {
	t.Helper()
	compiled, problems := tryCompile(t, text)
	for _, word := range naming {
		if compiled != nil || !strings.Contains(problems.Error(), word) {
			t.Errorf("want an error with %q, got: %v", word, problems)
		}
	}
}

// row is a particle's attributes by name.
type row map[string]vec

type outcome struct {
	systems  map[string][]row
	ids      map[string][]uint64
	warnings string
}

func simulate(t *testing.T, text string, seconds float64) outcome {
	t.Helper()
	s := runner.NewSimulation(mustCompile(t, text).Program, 2)
	defer s.Close()
	result := finish(t, s, seconds)
	if *parity {
		t.Run("gpu", func(t *testing.T) {
			device := openGPU(t)
			device.Limits.BlockWords *= 8
			agree(t, finish(t, startOn(t, device, mustCompile(t, text)), seconds), result)
		})
	}
	return result
}

func finish(t *testing.T, s *runner.Simulation, seconds float64) outcome {
	t.Helper()
	if err := s.RunTo(seconds); err != nil {
		t.Fatal(err)
	}
	result := outcome{map[string][]row{}, map[string][]uint64{}, s.Warnings().Error()}
	snapshot := snapshotOf(t, s)
	for i := range snapshot.Program.Plan.Types {
		table := snapshot.Table(i)
		result.ids[table.System] = table.IDs
		for r := range table.IDs {
			particle := row{}
			for _, column := range table.Columns {
				for part := range column.Parts {
					particle[column.Name] = append(particle[column.Name], column.Float(r, part))
				}
			}
			result.systems[table.System] = append(result.systems[table.System], particle)
		}
	}
	return result
}

func snapshotOf(t testing.TB, s *runner.Simulation) runner.Snapshot {
	t.Helper()
	snapshot, err := s.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// rows returns the particles of one system, from a run that must raise no warning.
func rows(t *testing.T, text string, seconds float64, system ...string) []row {
	t.Helper()
	result := simulate(t, text, seconds)
	if result.warnings != "" {
		t.Fatal(result.warnings)
	}
	return result.systems[append(system, "main")[0]]
}

func only(t *testing.T, text string, seconds float64, system ...string) row {
	t.Helper()
	all := rows(t, text, seconds, system...)
	if len(all) != 1 {
		t.Fatalf("%d particles, want 1", len(all))
	}
	return all[0]
}

func count(t *testing.T, text string, seconds float64, want int, system ...string) {
	t.Helper()
	if got := len(rows(t, text, seconds, system...)); got != want {
		t.Errorf("%d particles at %v s, want %d", got, seconds, want)
	}
}

func near(t *testing.T, what string, got vec, tolerance float64, want ...float64) {
	t.Helper()
	if len(got) != len(want) || !(got.minus(want).length() <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func (v vec) minus(w vec) vec {
	difference := slices.Clone(v)
	for i := range min(len(v), len(w)) {
		difference[i] -= w[i]
	}
	return difference
}

func (v vec) length() float64 {
	sum := 0.0
	for _, x := range v {
		sum += x * x
	}
	return math.Sqrt(sum)
}

// column is one component of an attribute, sorted.
func column(all []row, name string, part int) vec {
	var values vec
	for _, r := range all {
		values = append(values, r[name][part])
	}
	slices.Sort(values)
	return values
}

func (v vec) ends() vec { return vec{v[0], v[len(v)-1]} }

// share is the fraction of the particles that pass a test.
func share(all []row, test func(r row) bool) vec {
	return vec{float64(len(slices.DeleteFunc(slices.Clone(all), func(r row) bool { return !test(r) }))) / float64(len(all))}
}

func evenlySpaced(t *testing.T, values vec, gap, tolerance float64) {
	t.Helper()
	if len(values) < 3 {
		t.Fatalf("only %d particles", len(values))
	}
	for i := 1; i < len(values); i++ {
		if got := values[i] - values[i-1]; !(math.Abs(got-gap) <= tolerance) {
			t.Fatalf("gap %d is %v, want %v", i, got, gap)
		}
	}
}

func fountain(particles int, behaviors ...any) string {
	jet := n("emitter.point", in{
		"rate": particles / 2, "position": vec{0, 1, 0}, "spread": 23.6,
		"velocity": n("value.random", in{"min": vec{0, 3, 0}, "max": vec{0, 7, 0}}),
	})
	return file(system(jet, append(list{gravity(), n("force.drag", in{"coefficient": 0.5})}, behaviors...)...))
}

func formula(text string) *node { return n("value.formula", in{"formula": text}) }

func spawn(target string, emitter *node, inputs ...in) *node {
	return n("action.spawn", append(inputs, in{"system": target, "emitter": emitter})...)
}

func atAge(age float64, actions ...any) *node {
	return n("event.age", in{"age": age, "actions": list(actions)})
}

// empty is a system for others to spawn into.
func empty(id string) *node { return system(list{}).named(id) }

func (x *node) with(inputs in) *node { maps.Copy(x.inputs, inputs); return x }

func written(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// ballMesh writes a closed sphere of radius 1 with about 4·rings² triangles.
func ballMesh(t testing.TB, rings int) string {
	t.Helper()
	var obj strings.Builder
	around := 2 * rings
	for i := range rings + 1 {
		for j := range around {
			down, turn := math.Pi*float64(i)/float64(rings), 2*math.Pi*float64(j)/float64(around)
			fmt.Fprintf(&obj, "v %.7f %.7f %.7f\n", math.Sin(down)*math.Cos(turn), math.Cos(down), math.Sin(down)*math.Sin(turn))
		}
	}
	for i := range rings {
		for j := range around {
			a, b := i*around+j+1, i*around+(j+1)%around+1
			fmt.Fprintf(&obj, "f %d %d %d %d\n", a, b, b+around, a+around)
		}
	}
	return written(t, "ball.obj", obj.String())
}

// cubeMesh writes a cube from -1 to 1.
func cubeMesh(t testing.TB) string {
	t.Helper()
	return written(t, "cube.obj", "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"+
		"f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 1 5 8 4\n")
}
