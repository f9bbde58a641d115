package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/asset/archive"
)

// Extension ends the name of an effect file.
const Extension = ".mote"

// Entry is a folder or a file.
type Entry struct {
	Name   string
	Folder bool
}

// Browser is the folder that a file dialog shows.
type Browser struct {
	Extensions []string // of the files to list, in lower case; none for all
	Folder     string
	Entries    []Entry // folders first, then files; nothing hidden
}

// Resolve returns the path that typed text means: it may be absolute, start with ~, or be relative to the folder.
func (b *Browser) Resolve(typed string) string {
	if rest, found := strings.CutPrefix(typed, "~"); found && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(b.Folder, typed)
}

// Enter shows another folder. If that cannot be read, the browser stays where it is.
func (b *Browser) Enter(typed string) error {
	folder, err := filepath.Abs(b.Resolve(typed))
	if err != nil {
		return err
	}
	files, err := os.ReadDir(folder)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot open %s: %w", folder, pathErr.Err)
	} else if err != nil {
		return err
	}
	var folders, wanted []Entry
	for _, file := range files {
		switch name := file.Name(); {
		case strings.HasPrefix(name, "."):
		case file.IsDir() || file.Type()&fs.ModeSymlink != 0 && IsFolder(filepath.Join(folder, name)):
			folders = append(folders, Entry{Name: name, Folder: true})
		case len(b.Extensions) == 0 || slices.Contains(b.Extensions, strings.ToLower(filepath.Ext(name))):
			wanted = append(wanted, Entry{Name: name})
		}
	}
	byName := func(a, b Entry) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }
	slices.SortFunc(folders, byName)
	slices.SortFunc(wanted, byName)
	b.Folder, b.Entries = folder, slices.Concat(folders, wanted)
	return nil
}

// Matching returns the entries whose names hold some text, in any case. Those that start with it come first.
func (b *Browser) Matching(typed string) []Entry {
	var starting, holding []Entry
	typed = strings.ToLower(typed)
	for _, entry := range b.Entries {
		if at := strings.Index(strings.ToLower(entry.Name), typed); at == 0 {
			starting = append(starting, entry)
		} else if at > 0 {
			holding = append(holding, entry)
		}
	}
	return append(starting, holding...)
}

// MakeFolder makes a folder, and enters it.
func (b *Browser) MakeFolder(typed string) error {
	if err := os.MkdirAll(b.Resolve(typed), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", typed, errors.Unwrap(err))
	}
	return b.Enter(typed)
}

// IsFolder reports whether path is a folder, or a link to one.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// WithExtension returns path as the name of an effect file.
func WithExtension(path string) string {
	if hasExtension(path) {
		return path
	}
	if archive.Named(path) {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path + Extension
}

func hasExtension(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }
