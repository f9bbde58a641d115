package prefs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "preferences.json")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestSaveKeepsUnknownKeysAndAnotherWindows(t *testing.T) {
	path := fileWith(t, `{"version": 7, "future": [1, 2]}`)
	first, _ := Open(path)
	second, _ := Open(path)
	Set(first, "a", 1)
	Set(second, "b", "火")
	must(t, first.Save())
	must(t, second.Save())
	s, err := Open(path)
	must(t, err)
	if Get(s, "a", 0) != 1 || Get(s, "b", "") != "火" || Get(s, "version", 0) != 7 || len(Get(s, "future", []int{})) != 2 {
		t.Errorf("the file holds %s", s.values)
	}
	if Set(s, "future", []int{1, 2}); s.Unsaved() {
		t.Error("an equal value counts as a change")
	}
}

func TestGetFallsBack(t *testing.T) {
	type size struct{ Width, Height int }
	s, _ := Open(fileWith(t, `{"part": {"Width": 5}, "wrong": {"Width": 5, "Height": "tall"}}`))
	for key, want := range map[string]size{"part": {5, 2}, "wrong": {1, 2}, "missing": {1, 2}} {
		if got := Get(s, key, size{1, 2}); got != want {
			t.Errorf("%s is %v", key, got)
		}
	}
}

func TestEachDamagedFileIsSetAside(t *testing.T) {
	path := fileWith(t, "")
	damaged := map[string]string{}
	for _, text := range []string{`{"recent": [`, "null", "[]"} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		s, err := Open(path)
		if err == nil {
			t.Fatalf("%s was taken", text)
		}
		_, aside, _ := strings.Cut(err.Error(), "kept as ")
		damaged[text] = aside
		Set(s, "a", 1)
		must(t, s.Save())
	}
	for text, aside := range damaged {
		if kept, err := os.ReadFile(aside); string(kept) != text {
			t.Errorf("%s holds %q, not %q: %v", aside, kept, text, err)
		}
	}
}

func TestAFailedSaveCanBeTriedAgain(t *testing.T) {
	obstacle := fileWith(t, "")
	s, _ := Open(filepath.Join(obstacle, "mote", "preferences.json"))
	if Set(s, "a", 1); s.Save() == nil || !s.Unsaved() {
		t.Fatal("a file served as a folder")
	}
	must(t, os.Remove(obstacle))
	must(t, s.Save())
	if again, _ := Open(s.path); Get(again, "a", 0) != 1 || Get(again, versionKey, 0) != version {
		t.Errorf("the file holds %s", again.values)
	}
}
