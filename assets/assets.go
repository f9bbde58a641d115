// Package assets holds the files that are built into the program.
package assets

import (
	"embed"
	"strings"
)

//go:embed examples/*.mote
var files embed.FS

// DefaultExample is what the editor opens when given no file.
const DefaultExample = "fountain"

// Examples returns the names of the built-in effects, sorted.
func Examples() []string {
	entries, _ := files.ReadDir("examples") // the folder is embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".mote")
	}
	return names
}

// Example returns a built-in effect's file.
func Example(name string) ([]byte, bool) {
	data, err := files.ReadFile("examples/" + name + ".mote")
	return data, err == nil
}
