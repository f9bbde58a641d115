package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/watch"
)

// put writes a file, dated a while ago and later than any that it replaces.
func put(t *testing.T, path, text string) string {
	t.Helper()
	when := time.Now().Add(-time.Hour)
	if old, err := os.Stat(path); err == nil {
		when = old.ModTime().Add(time.Second)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(path, when, when); err != nil {
		t.Fatal(err)
	}
	return path
}

func opened(t *testing.T, path string) *Session {
	t.Helper()
	doc, err := effect.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return New(doc, path)
}

// Each @ is where a path starts.
const withPaths = `{"format": 1,
	"groups": {"g": {"inputs": {"skin": {"kind": "image", "default": "@default.png"}, "loose": "@loose.png", "note": "note.png"},
		"nodes": {"a": {"type": "render.mesh", "inputs": {"mesh": "@in group.obj", "texture": {"link": "inputs.loose"}}}}}},
	"nodes": {
		"look": {"type": "render.billboard", "inputs": {"texture": "@art/fire.png"}},
		"copy": {"type": "instance", "inputs": {"of": {"link": "look"}, "texture": "@copy.png"}},
		"builtin": {"type": "render.mesh", "inputs": {"mesh": "cube", "texture": "soft"}},
		"full": {"type": "shape.mesh", "inputs": {"mesh": "/elsewhere/a.obj"}},
		"name": {"type": "value.attribute", "inputs": {"name": "a.png"}},
		"own": {"type": "group", "inputs": {"of": "g", "skin": "@skin.png", "loose": "@given.png", "note": "other.png"}},
		"ready": {"type": "group", "inputs": {"of": "fire"}},
		"other": {"type": "group", "inputs": {"of": "@lib/l.mote#x", "shell": "@shell.obj"}}}}`

func TestSaveAsKeepsEveryPathValidInEveryStep(t *testing.T) {
	root := t.TempDir()
	put(
		t,
		filepath.Join(root, "old", "lib", "l.mote"),
		`{"format": 1, "nodes": {}, "groups": {"x": {"inputs": {"shell": {"kind": "mesh"}}, "nodes": {}}}}`,
	)
	s := opened(t, put(t, filepath.Join(root, "old", "a.mote"), strings.ReplaceAll(withPaths, "@", "")))
	s.History.Do(effect.DeleteNodes("look", "copy"))
	before := s.Document()
	if err := s.Save(filepath.Join(root, "missing", "b.mote")); err == nil || s.Document() != before {
		t.Fatalf("a save into no folder gives %v", err)
	}
	if err := s.Save(filepath.Join(root, "b.mote")); err != nil {
		t.Fatal(err)
	}
	if s.History.Dirty() || !opened(t, s.Path).Document().Equal(s.Document()) {
		t.Error("the file is not the document")
	}
	s.History.Undo()
	if want, _ := effect.Parse("want", []byte(strings.ReplaceAll(withPaths, "@", "old/"))); !s.Document().Equal(want) {
		t.Errorf("undo gives\n%s", s.Document().Marshal())
	}
}

func TestRehomedPaths(t *testing.T) {
	for _, c := range [][4]string{
		{"", "/p/a.mote", "/p/art/x.png", "art/x.png"},
		{"", "/p/a.mote", "/q/x.png", "/q/x.png"},
		{"/p/a.mote", "/p/b.mote", "./x.png", "./x.png"},
		{"/p/a.mote", "/p/q/a.mote", `art\x.png`, "../art/x.png"},
		{"/p/a.mote", "/p/q/a.mote", "q/soft", "./soft"},
		{"/p/a.mote", "", "x.png", "/p/x.png"},
	} {
		node := effect.Node{Type: "render.billboard", Inputs: map[string]effect.Value{"texture": effect.TextOf(c[2])}}
		doc := effect.AddNode("n", node).Apply(effect.New())
		if got := Rehomed(doc, c[0], c[1]).Nodes["n"].Inputs["texture"].Text; got != c[3] {
			t.Errorf("%q gives %q", c, got)
		}
	}
}

func TestEveryFileThatAnEffectNeedsIsWatched(t *testing.T) {
	root := t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	const material = "newmtl m\nKd 1 0 0\n"
	const library = `{"format": 1, "nodes": {}, "groups": {"x": {"nodes": {"b": {"type": "render.billboard",
		"inputs": {"texture": "deep.png"}}}}}}`
	put(t, in("m.obj"), "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	put(t, in("m.mtl"), material)
	put(t, in("lib/l.mote"), library)
	s := opened(t, put(t, in("a.mote"), `{"format": 1, "nodes": {
		"m": {"type": "render.mesh", "inputs": {"mesh": "m.obj", "texture": "later/t.png"}},
		"g": {"type": "group", "inputs": {"of": "lib/l.mote"}}}}`))
	s.Compile()
	w := &watch.Watcher{}
	w.Watch(s.Needs())
	for range 3 {
		if w.Look() {
			t.Fatalf("nothing changed but %v", w.Take())
		}
	}
	for name, text := range map[string]string{"m.mtl": material, "later/t.png": "new", "lib/l.mote": library,
		"lib/deep.png": "new"} {
		put(t, in(name), text)
		if w.Look() {
			t.Errorf("%s is reported before it has come to rest", name)
		}
		w.Look()
		if got := w.Take(); got.Effect || !slices.Equal(got.Assets, []string{in(name)}) {
			t.Errorf("%s gives %v", name, got)
		}
	}
	put(t, in("unrelated.png"), "new")
	put(t, in("a.mote"), "{}")
	w.Look()
	w.Look()
	if got := w.Take(); !got.Effect || len(got.Assets) > 0 {
		t.Errorf("the effect's own file gives %v", got)
	}
}

func autosaved(t *testing.T, folder string, s *Session, seed int64) *Autosaver {
	t.Helper()
	a := NewAutosaver(folder, func() {})
	s.History.Do(effect.SetSeed(seed))
	a.Keep(s)
	if a.Flush() != nil {
		t.Fatal(a.Failure())
	}
	return a
}

func TestOnlyAbandonedWorkIsOfferedAndToOneEditor(t *testing.T) {
	folder := t.TempDir()
	path := put(t, filepath.Join(t.TempDir(), "a \"b\"\n.mote"), "// mine\n"+`{"format": 1, "nodes": {}}`)
	foreign := put(t, filepath.Join(folder, "foreign.mote"), "// Autosave {")
	alive := autosaved(t, folder, New(effect.New(), ""), 2)
	defer alive.Close(true)
	autosaved(t, folder, New(effect.New(), ""), 3).Close(true)
	lost := opened(t, path)
	autosaved(t, folder, lost, 4).Close(false)
	saved := opened(t, put(t, filepath.Join(t.TempDir(), "saved.mote"), `{"format": 1, "nodes": {}}`))
	autosaved(t, folder, saved, 5).Close(false)
	if err := saved.Save(saved.Path); err != nil {
		t.Fatal(err)
	}

	found := Orphans(folder)
	if len(found) != 1 || found[0].Path != path || string(found[0].Document.Marshal()) != string(lost.Document().Marshal()) {
		t.Fatalf("found %+v", found)
	}
	if again := Orphans(folder); len(again) > 0 || !Exists(foreign) {
		t.Errorf("a second editor finds %+v", again)
	}

	put(t, path, `{"format": 1, "seed": 9, "nodes": {}}`)
	s, a := New(found[0].Document, path), NewAutosaver(folder, func() {})
	s.Recover(found[0])
	a.Adopt(found[0], s)
	if !s.History.Dirty() || !s.ChangedOnDisk() || s.Document().Seed != 4 {
		t.Error("saving the recovered work would not ask about the newer file")
	}
	a.Close(false)
	found = Orphans(folder)
	if len(found) != 1 {
		t.Fatalf("a second crash leaves %+v", found)
	}
	found[0].Discard()
	found = Orphans(folder)
	if len(found) > 0 {
		t.Errorf("discarding leaves %+v", found)
	}
}

func TestAFailingAutosaveSaysSoOnceAndTriesAgain(t *testing.T) {
	folder := put(t, filepath.Join(t.TempDir(), "in the way"), "")
	s, a := New(effect.New(), ""), NewAutosaver(folder, func() {})
	s.History.Do(effect.SetSeed(2))
	a.Keep(s)
	if a.Flush() == nil || a.Failure() == nil || a.Flush() == nil || a.Failure() != nil {
		t.Error("it is not reported exactly once")
	}
	if err := os.Remove(folder); err != nil {
		t.Fatal(err)
	}
	a.Close(false)
	found := Orphans(folder)
	if len(found) != 1 {
		t.Fatalf("found %+v", found)
	}
	found[0].Release()
}
