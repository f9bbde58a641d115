package asset

import (
	"slices"
	"sync"
	"time"

	"mote/internal/asset/vfs"
)

// FileCache keeps what was made from files for as long as they stay the same, since the editor compiles
// after every edit.
type FileCache[T any] struct {
	// Read returns what it made of a file, and the other files that it needed.
	Read func(file vfs.File) (T, []vfs.File, error)

	mutex   sync.Mutex
	entries []cached[T] // the most recently used last
}

type cached[T any] struct {
	content T
	stamps  []stamp // of the file itself, and then of the others
}

// stamp is a file as it was when it was read.
type stamp struct {
	file     vfs.File
	size     int64
	modified time.Time
}

func stampOf(file vfs.File) stamp {
	info, err := file.Stat()
	if err != nil {
		return stamp{file: file}
	}
	return stamp{file, info.Size(), info.ModTime()}
}

func (s stamp) outdated() bool { return s != stampOf(s.file.Latest()) }

// Find loads the file that a path means when it is written in another.
func (c *FileCache[T]) Find(writtenIn vfs.File, written string) (content T, file vfs.File, err error) {
	file, err = writtenIn.Find(written)
	if err == nil {
		content, err = c.Load(file)
	}
	return content, file, err
}

// Load returns what was made of a file, and reads it again only if it has changed.
func (c *FileCache[T]) Load(file vfs.File) (T, error) {
	const mostKept = 32
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := c.indexOf(file); i >= 0 {
		entry := c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
		if !slices.ContainsFunc(entry.stamps, stamp.outdated) {
			c.entries = append(c.entries, entry)
			return entry.content, nil
		}
	}
	stamps := []stamp{stampOf(file)}
	content, others, err := c.Read(file)
	if err != nil {
		return content, err
	}
	for _, other := range others {
		stamps = append(stamps, stampOf(other))
	}
	c.entries = append(slices.Delete(c.entries, 0, max(len(c.entries)+1-mostKept, 0)), cached[T]{content, stamps})
	return content, nil
}

// indexOf goes by the path, so that it also finds a file from an earlier version of a bundle.
func (c *FileCache[T]) indexOf(file vfs.File) int {
	return slices.IndexFunc(c.entries, func(e cached[T]) bool { return e.stamps[0].file.String() == file.String() })
}

// filesOf returns the files that an entry was made from, or nil if there is no entry.
func (c *FileCache[T]) filesOf(file vfs.File) (files []vfs.File) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := c.indexOf(file); i >= 0 {
		for _, s := range c.entries[i].stamps {
			files = append(files, s.file)
		}
	}
	return files
}
