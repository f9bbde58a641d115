package vfs

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mote/internal/asset/archive"
)

// writeBundle makes a bundle of pairs of name and content.
func writeBundle(t *testing.T, path string, pairs ...string) {
	t.Helper()
	files := map[string]archive.Content{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = func() ([]byte, error) { return []byte(pair[1]), nil }
	}
	var data bytes.Buffer
	if err := errors.Join(archive.Write(&data, []byte("{}"), files), os.WriteFile(path, data.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, file File, want string) {
	t.Helper()
	if data, err := file.Read(int64(len(want))); string(data) != want {
		t.Errorf("%s: got %q and %v, want %q", file, data, err, want)
	}
}

func TestNamesStayInsideABundle(t *testing.T) {
	bundle := filepath.Join(t.TempDir(), "a.MoteFX")
	writeBundle(t, bundle, "b/c.png", "picture")
	inner := At(bundle).Locate("a/m.obj")
	for _, name := range []string{"../../c.png", `..\..\c.png`, "/b/c.png", `\\host\c.png`,
		`C:\c.png`, "../../a.MoteFX/b/c.png", ".."} {
		if file, err := inner.Find(name); err == nil {
			t.Errorf("%s leads to %s", name, file)
		}
	}
	picture := inner.Locate(`..\b\c.png`)
	holds(t, picture, "picture")
	if _, err := picture.Read(6); err == nil {
		t.Error("the limit is ignored")
	}
	folder := filepath.Join(t.TempDir(), "folder.motefx")
	if os.Mkdir(folder, 0o755) != nil || At(filepath.Join(folder, "a.mote")).InBundle() {
		t.Error("a folder is taken for a bundle")
	}
}

func TestAnEffectOnDiskMayNameAnyFile(t *testing.T) {
	root := t.TempDir()
	writeBundle(t, filepath.Join(root, "a.motefx"), "b/c.png", "packed")
	if err := errors.Join(os.Mkdir(filepath.Join(root, "sub"), 0o755),
		os.WriteFile(filepath.Join(root, "Leaf.png"), []byte("loose"), 0o644)); err != nil {
		t.Fatal(err)
	}
	effect := At(filepath.Join(root, "sub", "a.mote"))
	for _, written := range []string{"../Leaf.png", `..\LEAF.png`, filepath.Join(root, "Leaf.png")} {
		holds(t, effect.Locate(written), "loose")
	}
	holds(t, effect.Locate("../a.motefx/b/c.png"), "packed")
	if got, want := effect.List("../"), []string{"Leaf.png", "a.motefx", "sub/"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABundleListsItsFolders(t *testing.T) {
	bundle := filepath.Join(t.TempDir(), "a.motefx")
	writeBundle(t, bundle, "a/1.png", "", "a/b/2.png", "", "a/b/3.png", "")
	for folder, want := range map[string][]string{
		"": {"a/", archive.ManifestName, archive.EffectName}, "a/": {"1.png", "b/"}, "b/": nil, "../": nil,
	} {
		if got := At(bundle).List(folder); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", folder, got, want)
		}
	}
}

func TestABundleIsReadOnceForEachVersion(t *testing.T) {
	bundle := filepath.Join(t.TempDir(), "a.motefx")
	writeBundle(t, bundle, "c.png", "first")
	picture := At(bundle).Locate("c.png")
	holds(t, picture, "first")
	if picture.Latest() != picture || At(picture.String()) != picture {
		t.Error("an unchanged bundle is opened again")
	}
	writeBundle(t, bundle, "c.png", "the second")
	holds(t, picture, "first")
	holds(t, picture.Latest(), "the second")
	if err := os.Remove(bundle); err != nil {
		t.Fatal(err)
	}
	if _, err := picture.Latest().Stat(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted bundle gives %v", err)
	}
}
