// Package prefs keeps the user's preferences in one JSON file, as values under keys.
//
// Keys that this version does not know are kept, and so are those that another window has written meanwhile.
package prefs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"

	"mote/internal/atomicfile"
)

const (
	versionKey = "version"
	version    = 1
)

type values map[string]json.RawMessage

// Store is the preferences. Use it from one goroutine.
type Store struct {
	path    string
	values  values
	unsaved values
}

// DefaultPath returns the file in the user's config folder, or "" if there is no such folder.
func DefaultPath() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "mote", "preferences.json")
}

// Open reads a file, which need not exist. With the path "", nothing is read or written.
// The store is usable even with an error, which says why it starts empty.
func Open(path string) (*Store, error) {
	s := &Store{path: path, values: values{}, unsaved: values{}}
	if path == "" {
		return s, nil
	}
	var err error
	s.values, err = read(path)
	return s, err
}

// read returns a file's values. It moves a damaged file aside, so that no save overwrites it.
func read(path string) (values, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return values{}, nil
	} else if err != nil {
		return values{}, fmt.Errorf("cannot read the preferences: %w", err)
	}
	found := values{}
	if json.Unmarshal(text, &found) == nil && found != nil {
		return found, nil
	}
	aside := path + ".damaged"
	for n := 2; exists(aside); n++ {
		aside = path + ".damaged-" + strconv.Itoa(n)
	}
	if err := os.Rename(path, aside); err != nil {
		return values{}, fmt.Errorf("the preferences are damaged, and cannot be set aside: %w", err)
	}
	return values{}, fmt.Errorf("the preferences were damaged, and are kept as %s", aside)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Get returns a key's value, or the fallback if it is missing or of another type.
// A struct's fields that the file lacks keep the fallback's values.
func Get[T any](s *Store, key string, fallback T) T {
	var trial T
	if json.Unmarshal(s.values[key], &trial) != nil || json.Unmarshal(s.values[key], &fallback) != nil {
		return fallback
	}
	return fallback
}

// Set changes a key's value until Save writes it. A value that JSON cannot hold, such as NaN, is ignored.
func Set[T any](s *Store, key string, value T) {
	text, err := json.Marshal(value)
	var old bytes.Buffer
	if err != nil || json.Compact(&old, s.values[key]) == nil && bytes.Equal(old.Bytes(), text) {
		return
	}
	s.values[key], s.unsaved[key] = text, text
}

// Unsaved reports whether Save has anything to write.
func (s *Store) Unsaved() bool { return len(s.unsaved) > 0 }

// Save writes the changed keys over what the file holds now, atomically.
func (s *Store) Save() error {
	if s.path == "" || !s.Unsaved() {
		clear(s.unsaved)
		return nil
	}
	merged, err := read(s.path)
	if err != nil && exists(s.path) {
		return err
	}
	maps.Copy(merged, s.unsaved)
	if merged[versionKey] == nil {
		merged[versionKey] = json.RawMessage(strconv.Itoa(version))
	}
	err = os.MkdirAll(filepath.Dir(s.path), 0o700)
	if err == nil {
		err = atomicfile.Write(s.path, func(w io.Writer) error {
			out := json.NewEncoder(w)
			out.SetIndent("", "  ")
			return out.Encode(merged)
		})
	}
	if err != nil {
		return fmt.Errorf("cannot save the preferences: %w", err)
	}
	clear(s.unsaved)
	return nil
}
