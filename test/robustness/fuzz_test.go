package robustness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/asset/archive"
	"mote/internal/bundle"
	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
)

const library = `{"format": 1, "nodes": {}, "groups": {"dust": {"outputs": {"emitter": {"link": "e"}},
	"nodes": {"e": {"type": "emitter.mesh", "inputs": {"mesh": "../floor.obj"}}}}}}`

// confined writes a bundle with the sample's assets and a library. No path in a bundle's effect can lead outside it.
func confined(t testing.TB, text []byte, library string) string {
	t.Helper()
	files := map[string]archive.Content{"lib/dust.mote": func() ([]byte, error) { return []byte(library), nil }}
	for _, name := range []string{"floor.obj", "tile.png"} {
		files[name] = func() ([]byte, error) { return os.ReadFile(filepath.Join(samples, name)) }
	}
	var zipped bytes.Buffer
	check(t, archive.Write(&zipped, text, files))
	path := filepath.Join(t.TempDir(), "fuzz.motefx")
	check(t, os.WriteFile(path, zipped.Bytes(), 0o600))
	return path
}

// checkProblems demands that a refusal says where and why.
func checkProblems(t *testing.T, compiled *compile.Effect, problems diag.Problems) {
	t.Helper()
	if (compiled == nil) != problems.Fatal() {
		t.Fatalf("compiled: %v, with the problems: %v", compiled != nil, problems)
	}
	for _, problem := range problems {
		if problem.File == "" || problem.Cause == "" {
			t.Fatalf("a problem lacks its file or its cause: %#v", problem)
		}
	}
}

func FuzzEffect(f *testing.F) {
	for _, name := range []string{"fountain", "fireworks", "flag", "torch"} {
		text, _ := assets.Example(name)
		f.Add(text)
	}
	sample, err := os.ReadFile(filepath.Join(samples, "sample.mote"))
	check(f, err)
	f.Add(sample)
	for _, declared := range nodes.Types() {
		f.Add(showing(declared))
	}
	f.Add([]byte(`{"format":1,"nodes":{"g":{"type":"group","inputs":{"of":"lib/dust.mote#dust"}},
"s":{"type":"system","inputs":{"emitters":[{"link":"g"}]}}}}`))
	file := confined(f, nil, library)
	f.Fuzz(func(t *testing.T, text []byte) {
		doc, err := effect.Parse(file, text)
		if err != nil {
			return
		}
		again := reloaded(t, doc)
		// A script runs for every frame, which is slow and finds nothing more.
		doc.Duration = min(doc.Duration, 8/doc.FPS)
		again.Duration = doc.Duration
		compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: file})
		checkProblems(t, compiled, problems)
		if saved, more := compile.Compile(nodes.All, again, compile.Options{File: file}); (saved == nil) != (compiled == nil) {
			t.Fatalf("before saving: %v\nafter: %v", problems, more)
		} else if compiled != nil && !slices.Equal(digests(saved), digests(compiled)) {
			t.Fatal("saving changed a recipe")
		}
		// The editor describes the nodes of a faulty document too.
		for _, id := range doc.IDs() {
			resolve.Describe(nodes.All, doc, id, resolve.Settings{File: file})
		}
	})
}

// showing returns a short effect that uses a node type and spells out its defaults, for the fuzzer to change.
func showing(declared *schema.Type) []byte {
	var inputs []string
	for _, in := range declared.Inputs {
		link := map[schema.Kind]string{schema.Emitter: "e", schema.AnyPart: "e", schema.Shape: "p", schema.Action: "k"}[in.Kind]
		switch {
		case link != "":
			inputs = append(inputs, fmt.Sprintf(`%q:{"link":%q}`, in.Name, link))
		case in.Kind == schema.SystemID:
			inputs = append(inputs, fmt.Sprintf(`%q:"s"`, in.Name))
		case in.Default.Kind != effect.Null:
			inputs = append(inputs, fmt.Sprintf("%q:%s", in.Name, in.Default))
		}
	}
	link := func(kind schema.Kind, otherwise string) string {
		if gives(declared, kind) {
			return "x"
		}
		return otherwise
	}
	return fmt.Appendf(nil, `{"format":1,"nodes":{"x":{"type":%q,"inputs":{%s}},"p":{"type":"shape.plane"},
"k":{"type":"action.kill"},
"v":{"type":"value.constant"},"e":{"type":"emitter.grid","inputs":{"color":{"link":%q},"initializers":[{"link":%q}]}},
"r":{"type":"render.tube"},
"c":{"type":"event.collision","inputs":{"shape":{"link":%q}}},
"s":{"type":"system","inputs":{"emitters":[{"link":%q}],"behaviors":[{"link":%q}],"renderers":[{"link":%q}]}}}}`,
		declared.Name, strings.Join(inputs, ","), link(schema.Any, "v"), link(schema.Action, "k"), link(schema.Shape, "p"),
		link(schema.Emitter, "e"), link(schema.Behavior, "c"), link(schema.Renderer, "r"))
}

// FuzzFormula lowers a formula at a birth, in a step, in a child and in a look, and runs it.
func FuzzFormula(f *testing.F) {
	for _, text := range []string{
		"-2^2 + 7 % 2 ** .5e1", "1 < 2 && !(2 <= 1) || false ? a : b", "vec(color.rgb * 2, 3).a",
		"[x, y, z].z / 0", "parent.velocity.x + power",
		"min(3, t, age) + max(life, id)", "noise(x, y, z) + random(3)", "hsv(life, 0.5, 2)",
		"rotate(velocity, vec(0, 0, 90))", "if x > 1 { 2 } else { 3 }",
		"clamp(smoothstep(0, 4, size), mass, observer.x)", "reflect(cross(b, position), normalize(b))",
		"atan2(sinh(1e38), log(-0))", "not a and b?.x", "b | length()",
	} {
		f.Add(text)
	}
	for _, name := range nodes.Lookup("value.math").Input("operation").Choices {
		f.Add(name + "(b, a)")
	}
	f.Fuzz(func(t *testing.T, formula string) {
		quoted, err := json.Marshal(formula)
		check(t, err)
		doc, err := effect.Parse("fuzz.mote", fmt.Appendf(nil, `{"format": 1, "fps": 10,
			"parameters": {"power": {"value": 2}}, "nodes": {
			"f": {"type": "value.formula", "inputs": {"formula": %s, "a": 3, "b": [1, 2, 3]}},
			"set": {"type": "modifier.set", "inputs": {"attribute": "result", "value": {"link": "f"}}},
			"seed": {"type": "emitter.point", "inputs": {"rate": 50, "color": {"link": "f"}}},
			"spawn": {"type": "modifier.sub_emitter", "inputs": {"system": "child", "emitter": {"link": "seed"}}},
			"jet": {"type": "emitter.box", "inputs": {"rate": 30, "speed": 1}},
			"look": {"type": "render.billboard", "inputs": {"color": {"link": "f"}}},
			"main": {"type": "system", "inputs": {"emitters": {"link": "jet"}, "behaviors": {"link": "spawn"}}},
			"child": {"type": "system", "inputs": {"behaviors": {"link": "set"}, "renderers": {"link": "look"}}}}}`, quoted))
		check(t, err)
		compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: "fuzz.mote"})
		if checkProblems(t, compiled, problems); compiled != nil {
			run(t, compiled, 1, 0.2)
		}
	})
}

// FuzzBundle changes what is within a sound zip, which damage to the zip itself seldom reaches.
func FuzzBundle(f *testing.F) {
	f.Add([]byte(`{"format":1,"nodes":{"g":{"type":"group","inputs":{"of":"lib/dust.mote#dust"}},
"s":{"type":"system","inputs":{"emitters":[{"link":"g"}]}}}}`), library)
	f.Add([]byte(`{"format":1,"duration":0.1,"nodes":{"r":{"type":"scene.reference","inputs":{"mesh":"lib\\..\\floor.obj"}},
"s":{"type":"script","inputs":{"source":"def update(t, o, p):\n return {'r.texture': './tile.png'}"}}}}`), "")
	f.Fuzz(func(t *testing.T, text []byte, library string) {
		if _, err := effect.Parse("fuzz.mote", text); err != nil {
			return
		}
		file := confined(t, text, library)
		doc, err := effect.Load(file)
		check(t, err)
		doc.Duration = min(doc.Duration, 8/doc.FPS)
		compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: file})
		checkProblems(t, compiled, problems)
		unpacked := filepath.Join(t.TempDir(), "unpacked.mote")
		// What cannot be packed may name a file outside, which an unpacked effect would be free to read.
		if _, err := bundle.Write(t.Context(), io.Discard, doc, file); err != nil || compiled == nil {
			return
		}
		check(t, bundle.NewUnpacking(file, unpacked).Save(doc))
		doc, err = effect.Load(unpacked)
		check(t, err)
		mustCompile(t, doc, unpacked)
	})
}
