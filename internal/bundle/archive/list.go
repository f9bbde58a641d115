package archive

import (
	"os"
	"slices"
	"strings"
	"time"
)

// List names what is in a folder, which may be a bundle or lie in one. Folders end in a slash. One that cannot be read is empty.
func List(folder string) (names []string) {
	bundle, member, found := split(folder)
	if !found {
		return listOnDisk(folder)
	}
	prefix := strings.TrimPrefix(member+"/", "/")
	_ = within(bundle, EffectName, func(all members, _ time.Time) error {
		for name := range all {
			if rest, below := strings.CutPrefix(name, prefix); below {
				names = append(names, strings.SplitAfterN(rest, "/", 2)[0])
			}
		}
		return nil
	})
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func listOnDisk(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		// Stat follows a link to a folder.
		if !entry.Type().IsRegular() {
			if info, err := os.Stat(folder + string(os.PathSeparator) + name); err == nil && info.IsDir() {
				name += "/"
			}
		}
		names = append(names, name)
	}
	return names
}
