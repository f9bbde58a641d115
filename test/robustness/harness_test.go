package robustness

import (
	"bytes"
	"math"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/hash"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/runner"
)

const samples = "testdata/format1"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// gives reports whether a type's first output is of a kind. Any stands for every kind of value.
func gives(declared *schema.Type, kind schema.Kind) bool {
	return len(declared.Outputs) > 0 &&
		(declared.Outputs[0].Kind == kind || kind == schema.Any && declared.Outputs[0].Kind.IsValue())
}

// reloaded saves a document and loads it again, which must change nothing.
func reloaded(t testing.TB, doc *effect.Document) *effect.Document {
	t.Helper()
	saved := doc.Marshal()
	again, err := effect.Parse("saved.mote", saved)
	if err != nil || !again.Equal(doc) {
		t.Fatalf("it loads as something else (%v) once it is saved as:\n%s", err, saved)
	}
	if twice := again.Marshal(); !bytes.Equal(twice, saved) {
		t.Fatalf("the first save gives:\n%s\nand the second:\n%s", saved, twice)
	}
	return again
}

func mustCompile(t testing.TB, doc *effect.Document, file string) *compile.Effect {
	t.Helper()
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: file})
	if compiled == nil {
		t.Fatal(problems)
	}
	return compiled
}

// outcome is all that a run shows of itself.
type outcome struct {
	tables   []runner.Table
	records  uint64 // a sum of hashes, since their order is free
	warnings string
}

func run(t testing.TB, compiled *compile.Effect, threads int, seconds float64) outcome {
	t.Helper()
	s := runner.NewSimulation(compiled.Program, threads)
	defer s.Close()
	check(t, s.RunTo(seconds))
	snapshot, err := s.Snapshot()
	check(t, err)
	result := outcome{tables: tablesOf(snapshot), warnings: s.Warnings().Error()}
	for _, record := range snapshot.AppendRecords(nil) {
		var hash uint64
		for _, word := range record.Words() {
			hash = (hash ^ uint64(word)) * 0x9e3779b97f4a7c15
		}
		result.records += hash
	}
	return result
}

func tablesOf(snapshot runner.Snapshot) (tables []runner.Table) {
	for i := range snapshot.Program.Plan.Types {
		tables = append(tables, snapshot.Table(i))
	}
	return tables
}

// digests are what a cache knows each system by.
func digests(compiled *compile.Effect) (all []hash.Digest) {
	for _, recipe := range compiled.Recipes() {
		all = append(all, recipe.Until(math.Inf(1)))
	}
	return all
}
