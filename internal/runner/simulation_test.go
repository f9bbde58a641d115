package runner

import (
	"reflect"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func fountain(t *testing.T) *Simulation {
	t.Helper()
	text, _ := assets.Example("fountain")
	doc, err := effect.Parse("fountain.mote", text)
	if err != nil {
		t.Fatal(err)
	}
	e, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	s := NewSimulation(e.Program, 2)
	t.Cleanup(s.Close)
	return s
}

func tableAt(t *testing.T, s *Simulation, seconds float64) Table {
	t.Helper()
	snapshot, err := s.At(seconds)
	if err != nil {
		t.Fatal(err)
	}
	table := snapshot.Table(0)
	if len(table.IDs) == 0 {
		t.Fatalf("there are no particles at %v s", seconds)
	}
	return table
}

func TestARestoredCheckpointGoesOnAsTheFirstRunDid(t *testing.T) {
	s := fountain(t)
	tableAt(t, s, 0.25)
	checkpoint, err := s.CopyState()
	if err != nil {
		t.Fatal(err)
	}
	want := tableAt(t, s, 0.5)
	if err := s.Restore(checkpoint); err != nil {
		t.Fatal(err)
	}
	if s.Frame() != 15 || !reflect.DeepEqual(tableAt(t, s, 0.5), want) {
		t.Error("the frame or the particles differ")
	}
}

func TestAVisitBetweenFramesLeavesTheRunAlone(t *testing.T) {
	s := fountain(t)
	var visited Table
	err := s.Visit(0.26, func(snapshot Snapshot) error {
		visited = snapshot.Table(0)
		return nil
	})
	if err != nil || !reflect.DeepEqual(visited, tableAt(t, fountain(t), 0.26)) {
		t.Fatalf("the visit has other particles, or: %v", err)
	}
	if !reflect.DeepEqual(tableAt(t, s, 0.5), tableAt(t, fountain(t), 0.5)) {
		t.Error("the particles after it differ")
	}
}
