package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// stagedSet is about to replace the file a, and to add b and c.
func stagedSet(t *testing.T) (set *Set, folder string) {
	set, folder = &Set{}, t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a"), []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a", "b", "c"} {
		fill := func(w io.Writer) error { _, err := io.WriteString(w, "new"); return err }
		if err := set.Write(filepath.Join(folder, name), fill); err != nil {
			t.Fatal(err)
		}
	}
	return set, folder
}

func wantFolder(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	entries, _ := os.ReadDir(folder)
	got := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got[entry.Name()] = string(data)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestASetAppearsOnCommit(t *testing.T) {
	set, folder := stagedSet(t)
	if paths, err := set.Commit(); err != nil || len(paths) != 3 {
		t.Fatal(paths, err)
	}
	wantFolder(t, folder, map[string]string{"a": "new", "b": "new", "c": "new"})
}

func TestADiscardedSetLeavesNothing(t *testing.T) {
	set, folder := stagedSet(t)
	set.Discard()
	wantFolder(t, folder, map[string]string{"a": "old"})
}

func TestAFailedCommitPutsBackWhatWasThere(t *testing.T) {
	set, folder := stagedSet(t)
	if err := os.Mkdir(filepath.Join(folder, "c"), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := set.Commit(); err == nil {
		t.Error("a file replaced a folder")
	}
	wantFolder(t, folder, map[string]string{"a": "old", "c": ""})
}
