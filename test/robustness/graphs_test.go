package robustness

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"mote/internal/effect"
	"mote/internal/nodes"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random graph")
	seeds     = flag.Uint64("seeds", usualSeeds, "how many random graphs to try")
)

const usualSeeds = 40

func TestRandomGraphs(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkGraph(t, seed) })
	}
}

func checkGraph(t *testing.T, seed uint64) {
	doc := randomDocument(seed)
	defer func() {
		if t.Failed() && testing.Verbose() {
			t.Logf("the effect:\n%s", doc.Marshal())
		}
	}()
	built, loaded := mustCompile(t, doc, "random.mote"), mustCompile(t, reloaded(t, doc), "random.mote")
	if !slices.Equal(digests(built), digests(loaded)) {
		t.Error("saving changed a recipe")
	}
	const seconds = 0.57 // between two frames
	want := run(t, built, 1, seconds)
	for _, table := range want.tables {
		if different := len(slices.Compact(slices.Clone(table.IDs))); different != len(table.IDs) {
			t.Errorf("%q has %d particles, but only %d ids", table.System, len(table.IDs), different)
		}
	}
	threads := 2 + int(seed%6)
	if got := run(t, loaded, threads, seconds); !reflect.DeepEqual(got, want) {
		t.Errorf("saved and run on %d threads, %s", threads, difference(got, want))
	}
}

func difference(got, want outcome) string {
	for i, table := range want.tables {
		if !slices.Equal(got.tables[i].IDs, table.IDs) {
			return fmt.Sprintf("%q has %d particles for %d, or other ones", table.System, len(got.tables[i].IDs), len(table.IDs))
		}
		for c, column := range table.Columns {
			if !reflect.DeepEqual(got.tables[i].Columns[c], column) {
				return fmt.Sprintf("%q differs in %s", table.System, column.Name)
			}
		}
	}
	if got.warnings != want.warnings {
		return fmt.Sprintf("the warnings are:\n%s\nand not:\n%s", got.warnings, want.warnings)
	}
	return "it is drawn differently"
}

func TestRandomGraphsUseEveryNodeType(t *testing.T) {
	used := map[string]bool{}
	note := func(all map[string]*effect.Node) {
		for _, n := range all {
			used[n.Type] = true
		}
	}
	for seed := range uint64(usualSeeds) {
		doc := randomDocument(seed)
		note(doc.Nodes)
		for _, group := range doc.Groups {
			note(group.Nodes)
		}
	}
	for _, declared := range nodes.Types() {
		if !used[declared.Name] {
			t.Errorf("no graph has a %s", declared.Name)
		}
	}
}
