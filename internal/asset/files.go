package asset

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"mote/internal/bundle/archive"
)

// resolvePath finds a path that is written in a file. Backslashes are taken as separators, and letter case is mended, so that
// an effect saved on Windows opens anywhere. It fails only for a path that is ambiguous, or leads out of a bundle.
func resolvePath(writtenIn, path string) (string, error) {
	if archive.Confines(writtenIn) {
		return archive.Locate(writtenIn, path)
	}
	find := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(writtenIn), path)
	}
	if _, err := archive.Stat(find(path)); err == nil {
		return find(path), nil
	}
	return archive.Respell(find(filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))))
}

// FileCache keeps what was made from files for as long as they stay the same, since the editor compiles
// after every edit.
type FileCache[T any] struct {
	// Read returns what it made of a file, and the other files that it needed.
	Read func(path string) (T, []string, error)

	mutex   sync.Mutex
	entries []cached[T] // the most recently used last
}

type cached[T any] struct {
	content T
	stamps  []stamp
}

type stamp struct {
	path     string
	size     int64
	modified time.Time
}

func stampOf(path string) stamp {
	info, err := archive.Stat(path)
	if err != nil {
		return stamp{path: path}
	}
	return stamp{path, info.Size(), info.ModTime()}
}

// Find loads the file that a path means when it is written in another.
func (c *FileCache[T]) Find(writtenIn, name string) (content T, path string, err error) {
	if path, err = resolvePath(writtenIn, name); err == nil {
		content, err = c.Load(path)
	}
	return content, path, err
}

// Load returns what was made of a file, and reads it again only if it has changed.
func (c *FileCache[T]) Load(path string) (T, error) {
	const mostKept = 32
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.entries, func(e cached[T]) bool { return e.stamps[0].path == path }); i >= 0 {
		entry := c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
		if !slices.ContainsFunc(entry.stamps, func(s stamp) bool { return s != stampOf(s.path) }) {
			c.entries = append(c.entries, entry)
			return entry.content, nil
		}
	}
	stamps := []stamp{stampOf(path)}
	content, others, err := c.Read(path)
	if err != nil {
		return content, err
	}
	for _, other := range others {
		stamps = append(stamps, stampOf(other))
	}
	c.entries = append(slices.Delete(c.entries, 0, max(len(c.entries)+1-mostKept, 0)), cached[T]{content, stamps})
	return content, nil
}

// Locate returns the file that a path means when it is written in another, or "" if it leads out of a bundle.
func Locate(writtenIn, path string) string {
	found, _ := resolvePath(writtenIn, path)
	return found
}
