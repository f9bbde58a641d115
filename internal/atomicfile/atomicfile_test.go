package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path, broken := filepath.Join(folder, "a"), errors.New("broken")
	must(t, Write(path, text("old")))
	err := Write(path, func(w io.Writer) error { return errors.Join(text(strings.Repeat("x", 1<<20))(w), broken) })
	content, _ := os.ReadFile(path)
	files, _ := os.ReadDir(folder)
	if !errors.Is(err, broken) || string(content) != "old" || len(files) != 1 {
		t.Errorf("error %v, content %.9q, %d files", err, content, len(files))
	}
}

func TestLinksAndPermissionsAreKept(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	must(t, os.Symlink("target", link))
	must(t, Write(link, text("old")))
	must(t, os.Chmod(target, 0o640))
	must(t, Write(link, text("new")))
	info, err := os.Stat(target)
	must(t, err)
	if content, _ := os.ReadFile(target); string(content) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("content %q, mode %v", content, info.Mode())
	}
}

func TestAPipeIsWrittenDirectly(t *testing.T) {
	out, in, err := os.Pipe()
	must(t, err)
	must(t, Write(fmt.Sprintf("/dev/fd/%d", in.Fd()), text("through")))
	must(t, in.Close())
	if content, _ := io.ReadAll(out); string(content) != "through" {
		t.Errorf("read %q", content)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	folder := t.TempDir()
	locked := filepath.Join(folder, "locked")
	must(t, os.WriteFile(locked, nil, 0o444))
	for path, want := range map[string]string{
		folder: "is a folder", locked: "read-only", filepath.Join(folder, "no", "a"): "folder does not exist",
	} {
		if err := Write(path, text("")); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
