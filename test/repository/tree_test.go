package repository

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// root is read directly, not through go list, so that go test knows when its cached result is stale.
var root = os.DirFS("../..")

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(root, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// built are the folders that hold no source.
var built = []string{"bin", "dist", "web/node_modules", "web/dist", "web/build"}

// filesEnding lists the source files whose names have an ending.
func filesEnding(t *testing.T, ending string) (names []string) {
	t.Helper()
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case !entry.IsDir() && strings.HasSuffix(name, ending):
			names = append(names, name)
		case entry.IsDir() && name != "." && (base[0] == '.' || base == "testdata" || slices.Contains(built, name)):
			return fs.SkipDir
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found no *%s: %v", ending, err)
	}
	return names
}
