package session

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mote/internal/effect"
)

func working() *Session {
	return New(effect.Together("",
		effect.AddNode("jet", effect.Node{Type: "emitter.point"}), effect.AddNode("drops", effect.Node{Type: "system"}),
		effect.ConnectList("drops", "emitters", "jet")).Apply(effect.New()), "")
}

func TestTheLastGoodEffectOutlivesAFault(t *testing.T) {
	s := working()
	if !s.Compile() {
		t.Fatal(s.Problems)
	}
	good := s.Effect
	s.History.Do(effect.MoveNodes(map[string][2]float64{"jet": {1, 2}}))
	if s.Compile() {
		t.Error("a move recompiled")
	}
	s.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(-5)))
	if s.Compile() || s.Effect != good || !s.Problems.Fatal() {
		t.Errorf("after a fault: %v", s.Problems)
	}
	s.History.Undo()
	if !s.Compile() || s.Problems.Fatal() {
		t.Errorf("after undoing it: %v", s.Problems)
	}
}

func TestAFailedSaveChangesNothing(t *testing.T) {
	s, folder := working(), t.TempDir()
	s.History.Do(effect.AddNode("alien", effect.Node{Type: "from.mars"}))
	if err := s.Save(filepath.Join(folder, "missing", "a.mote")); err == nil || s.Title() != "Untitled* - Mote" {
		t.Errorf("error %v, title %q", err, s.Title())
	}
	if err := s.Save(filepath.Join(folder, "a.mote")); err != nil || s.Title() != "a.mote - Mote" {
		t.Errorf("error %v, title %q", err, s.Title())
	}
	if saved, err := effect.Load(s.Path); err != nil || !saved.Equal(s.Document()) {
		t.Errorf("the file differs from the document: %v", err)
	}
}

func TestTheBrowserListsFoldersThenEffects(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"B.mote", "a.MOTE", "notes.txt", ".hidden.mote"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(folder, "z"), 0o755); err != nil {
		t.Fatal(err)
	}
	b := Browser{Extensions: []string{Extension}}
	if err := b.Enter(folder); err != nil || !slices.Equal(b.Entries, []Entry{{"z", true}, {"a.MOTE", false}, {"B.mote", false}}) {
		t.Errorf("%v, %v", b.Entries, err)
	}
	if err := b.Enter("absent"); err == nil || b.Folder != folder {
		t.Errorf("moved to %s: %v", b.Folder, err)
	}
}
