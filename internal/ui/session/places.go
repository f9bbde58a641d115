package session

import (
	"os"
	"path/filepath"
	"slices"
)

// Place is a folder that a file dialog offers.
type Place struct{ Name, Folder string }

// Places returns those that exist of the effect's folder, the user's usual ones, and the folders of recent files.
func Places(effectPath string, recent []string) (places []Place) {
	add := func(name, folder string) {
		folder, err := filepath.Abs(folder)
		if err == nil && !slices.ContainsFunc(places, func(p Place) bool { return p.Folder == folder }) && IsFolder(folder) {
			places = append(places, Place{name, folder})
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		add("Home", home)
		for _, name := range []string{"Desktop", "Documents", "Downloads", "Pictures"} {
			add(name, filepath.Join(home, name))
		}
	}
	add("Computer", string(filepath.Separator))
	if effectPath != "" {
		add("This effect", filepath.Dir(effectPath))
	}
	if working, err := os.Getwd(); err == nil {
		add(filepath.Base(working), working)
	}
	for _, path := range recent {
		add(filepath.Base(filepath.Dir(path)), filepath.Dir(path))
	}
	return places
}

// WithRecent returns a list of recent files with one at its head.
func WithRecent(recent []string, path string) []string {
	const mostKept = 10
	path, err := filepath.Abs(path)
	if err != nil {
		return recent
	}
	recent = append([]string{path}, slices.DeleteFunc(slices.Clone(recent), func(p string) bool { return p == path })...)
	return recent[:min(len(recent), mostKept)]
}
