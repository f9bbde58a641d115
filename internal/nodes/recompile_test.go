package nodes_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// BenchmarkRecompile edits and compiles 500 nodes, in 50 systems.
func BenchmarkRecompile(b *testing.B) {
	const ten = `"life#": {"type": "value.random", "inputs": {"min": 1, "max": 2}},
		"up#": {"type": "value.formula", "inputs": {"formula": "vec(0, 4 + sin(t), #)"}},
		"size#": {"type": "value.formula", "inputs": {"formula": "0.1 * (1 - life)"}},
		"pull#": {"type": "value.random"}, "gravity#": {"type": "force.gravity"}, "drag#": {"type": "force.drag"},
		"jet#": {"type": "emitter.point", "inputs": {"lifetime": {"link": "life#"}, "velocity": {"link": "up#"},
			"spread": {"link": "pull#"}}},
		"look#": {"type": "render.billboard", "inputs": {"size": {"link": "size#"}}}, "wind#": {"type": "force.turbulence"},
		"drops#": {"type": "system", "inputs": {"emitters": [{"link": "jet#"}], "renderers": [{"link": "look#"}],
			"behaviors": [{"link": "gravity#"}, {"link": "drag#"}, {"link": "wind#"}]}},`
	var text strings.Builder
	for i := range 50 {
		text.WriteString(strings.ReplaceAll(ten, "#", fmt.Sprint(i)))
	}
	doc, err := effect.Parse("bench", []byte(`{"format": 1, "nodes": {`+text.String()+`}}`))
	if err != nil {
		b.Fatal(err)
	}
	var cache compile.Cache
	_, _ = compile.Compile(nodes.All, doc, compile.Options{Cache: &cache})
	for rate := 1.0; b.Loop(); rate++ {
		edited := effect.SetInput("jet7", "rate", effect.NumberOf(rate)).Apply(doc)
		compiled, problems := compile.Compile(nodes.All, edited, compile.Options{Cache: &cache})
		if compiled == nil {
			b.Fatal(problems)
		}
	}
}

// randomTweak changes one thing that compiling reads.
func randomTweak(r *rand.Rand, doc *effect.Document) effect.Edit {
	id, number := doc.IDs()[r.IntN(len(doc.Nodes))], effect.NumberOf(float64(1+r.IntN(3)))
	if names := slices.Sorted(maps.Keys(doc.Parameters)); len(names) > 0 && r.IntN(4) == 0 {
		return effect.SetParameter(names[r.IntN(len(names))], number)
	}
	declared := resolve.Describe(nodes.All, doc, id, resolve.Settings{})
	if declared == nil || len(declared.Inputs) == 0 {
		return effect.Together("")
	}
	switch input := declared.Inputs[r.IntN(len(declared.Inputs))]; {
	case input.Kind.IsValue() && r.IntN(4) > 0:
		return effect.SetInput(id, input.Name, number)
	case input.Kind == schema.Choice:
		return effect.SetInput(id, input.Name, effect.TextOf(input.Choices[r.IntN(len(input.Choices))]))
	default:
		return effect.SetInput(id, input.Name, effect.Value{})
	}
}

func TestRecompilingGivesWhatAFreshCompileDoes(t *testing.T) {
	for seed, name := range assets.Examples() {
		data, _ := assets.Example(name)
		doc, err := effect.Parse(name, data)
		if err != nil {
			t.Fatal(err)
		}
		r, cache := rand.New(rand.NewPCG(uint64(seed), 1)), new(compile.Cache)
		for range 12 {
			edited := randomTweak(r, doc).Apply(doc)
			got, gotProblems := compile.Compile(nodes.All, edited, compile.Options{Cache: cache})
			want, wantProblems := compile.Compile(nodes.All, edited, compile.Options{})
			if !slices.Equal(gotProblems, wantProblems) {
				t.Fatalf("%s: the problems are %v, want %v", name, gotProblems, wantProblems)
			}
			if want == nil {
				continue
			}
			doc = edited
			if !reflect.DeepEqual(got.Program, want.Program) {
				t.Fatalf("%s compiles differently from the cache", name)
			}
		}
	}
}

func TestAnEditRecompilesOnlyItsSystem(t *testing.T) {
	doc, err := effect.Parse("two", []byte(file(system(burst(1).named("jet")).named("a"), system(burst(2), gravity()).named("b"))))
	if err != nil {
		t.Fatal(err)
	}
	options := compile.Options{Cache: new(compile.Cache)}
	before, _ := compile.Compile(nodes.All, doc, options)
	after, _ := compile.Compile(nodes.All, effect.SetInput("jet", "speed", effect.NumberOf(3)).Apply(doc), options)
	if before.Plan.Types[0].Integrator == after.Plan.Types[0].Integrator ||
		before.Plan.Types[1].Integrator != after.Plan.Types[1].Integrator {
		t.Error("want the first system compiled anew, and the second kept")
	}
}

func TestSystemsThatSpawnIntoEachOtherAreAFamily(t *testing.T) {
	spawn := n("action.spawn", in{"system": "c", "emitter": burst(1)})
	compiled := mustCompile(t, file(system(burst(1), atAge(1, spawn)).named("a"), system(burst(1)).named("b"), empty("c")))
	var got [][]int
	for _, family := range compiled.Plan.Families() {
		got = append(got, family.Types)
	}
	if want := [][]int{{0, 2}, {1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("the families are %v, want %v", got, want)
	}
}
