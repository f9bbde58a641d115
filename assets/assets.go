// Package assets holds the files that are built into the program.
package assets

import (
	"embed"
	"strings"
)

//go:embed examples/*.mote groups/*.mote templates/*.mote
var files embed.FS

// DefaultExample is what the editor opens when given no file.
const DefaultExample = "fountain"

// Examples returns the names of the built-in effects, sorted.
func Examples() []string { return names("examples") }

// Example returns a built-in effect's file.
func Example(name string) ([]byte, bool) { return read("examples", name) }

// Presets returns the names of the ready-made groups, sorted.
func Presets() []string { return names("groups") }

// Preset returns a file that declares the ready-made group of that name.
func Preset(name string) ([]byte, bool) { return read("groups", name) }

// Templates returns the names of the small effects that a new one can start from, in the order of the editor's menus.
func Templates() []string { return []string{"burst", "flash", "ring", "stream", "trail", "beam"} }

// Template returns a template's file. Its first comment is its help, and its one frame goes round the layer.
func Template(name string) ([]byte, bool) { return read("templates", name) }

func names(folder string) []string {
	entries, _ := files.ReadDir(folder) // the folder is embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".mote")
	}
	return names
}

func read(folder, name string) ([]byte, bool) {
	data, err := files.ReadFile(folder + "/" + name + ".mote")
	return data, err == nil
}
