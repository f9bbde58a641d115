package thumbnail

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Nearby lists a few files with some extensions in a folder and in those just below it, as relative paths with slashes.
func Nearby(folder string, extensions []string) []string {
	const mostFiles, mostFolders = 48, 32
	var found []string
	folders := []string{""}
	for i := 0; i < len(folders) && i < mostFolders; i++ {
		entries, _ := os.ReadDir(filepath.Join(folder, folders[i])) // what cannot be read is not offered
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case entry.IsDir() && i == 0:
				folders = append(folders, name)
			case entry.Type().IsRegular() && len(found) < mostFiles && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
				found = append(found, path.Join(folders[i], name))
			}
		}
	}
	return found
}
