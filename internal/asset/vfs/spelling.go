package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Respell gives a path the letter case that it has on disk, since an author on Windows or macOS never sees the difference.
// It fails only if several files would do. A path that matches none is returned as it is.
func Respell(path string) (string, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return path, nil
	}
	folder, err := Respell(filepath.Dir(path))
	if err != nil {
		return path, err
	}
	entries, _ := os.ReadDir(folder) // one that cannot be listed has no match
	name := filepath.Base(path)
	var matches []string
	for _, entry := range entries {
		if entry.Name() == name {
			return filepath.Join(folder, name), nil
		}
		if strings.EqualFold(entry.Name(), name) {
			matches = append(matches, entry.Name())
		}
	}
	switch len(matches) {
	case 0:
		return path, nil
	case 1:
		return filepath.Join(folder, matches[0]), nil
	}
	return path, fmt.Errorf("%s: this could be %q or %q, which differ only in letter case", path, matches[0], matches[1])
}
