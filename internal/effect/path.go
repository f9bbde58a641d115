package effect

import "path/filepath"

// PathFrom returns how an effect's file names another: relative to its folder, or in full if file is "" or no
// relative path leads there.
func PathFrom(file, path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if folder, err := filepath.Abs(filepath.Dir(file)); err == nil && file != "" {
		if relative, err := filepath.Rel(folder, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
