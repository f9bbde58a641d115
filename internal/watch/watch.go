// Package watch notices when an effect's file, or a file that it uses, has changed on disk.
package watch

import (
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"mote/internal/asset/vfs"
	"mote/internal/compile/paths"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// interval is how often files are looked at. Asking for a few sizes and dates costs microseconds, and unlike the
// system's notifications it works on network drives, through links, and for folders that are yet to exist.
const interval = 400 * time.Millisecond

// Needs stands for the files that a compilation read.
type Needs struct {
	Document *effect.Document // nil if the file could not be read
	Path     string           // of the document, or ""
	Read     time.Time        // when the reading began
}

// Changes is what has been written, made or removed on disk.
type Changes struct {
	Effect bool
	Assets []string
}

// Watcher looks at an effect's files in the background, and reports each once it has changed and come to rest.
type Watcher struct {
	mutex   sync.Mutex
	wanted  Needs
	changes Changes

	looking sync.Mutex // guards needs and files
	needs   Needs
	files   map[string]watched

	stop chan struct{}
	done sync.WaitGroup
}

type stamp struct{ size, modified int64 }

type watched struct {
	stamp
	unreported bool // it has changed, and that is not yet reported
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// New starts watching. It calls wake, on another goroutine, when there is something to Take.
func New(wake func()) *Watcher {
	w := &Watcher{stop: make(chan struct{})}
	w.done.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-w.stop:
				return
			case <-ticker.C:
				if w.Look() {
					wake()
				}
			}
		}
	})
	return w
}

// Watch says what to watch from now on. It touches no file.
func (w *Watcher) Watch(needs Needs) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.wanted = needs
}

// Take returns the changes since it was last called.
func (w *Watcher) Take() (changes Changes) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	changes, w.changes = w.changes, Changes{}
	return changes
}

// Look checks every file once, and reports whether it found something to Take. A change takes two looks,
// so that a file is not read while it is being written.
func (w *Watcher) Look() bool {
	w.looking.Lock()
	defer w.looking.Unlock()
	w.mutex.Lock()
	wanted := w.wanted
	w.mutex.Unlock()

	var rested []string
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		was, now := w.files[path], stampOf(path)
		w.files[path] = (watched{now, now != was.stamp})
		if was.unreported && now == was.stamp {
			rested = append(rested, path)
		}
	}
	if wanted != w.needs {
		w.follow(wanted)
	}
	rested = slices.DeleteFunc(rested, func(path string) bool { _, kept := w.files[path]; return !kept })

	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range rested {
		if path == wanted.Path {
			w.changes.Effect = true
		} else if !slices.Contains(w.changes.Assets, path) {
			w.changes.Assets = append(w.changes.Assets, path)
		}
	}
	return len(rested) > 0
}

func (w *Watcher) follow(needs Needs) {
	const coarseness = 20 * time.Millisecond // of the clock that dates files
	var used []string
	if needs.Document != nil {
		used = paths.Files(nodes.All, needs.Document, vfs.At(needs.Path))
	}
	if needs.Path != "" {
		used = append(used, needs.Path)
	}
	files := map[string]watched{}
	for _, path := range used {
		file, known := w.files[path]
		if !known {
			// It may have changed between the compiler's reading and this first look.
			file.stamp = stampOf(path)
			file.unreported = file.modified > needs.Read.Add(-coarseness).UnixNano()
		}
		files[path] = file
	}
	w.needs, w.files = needs, files
}

// Close stops it. It does not call wake after that.
func (w *Watcher) Close() {
	close(w.stop)
	w.done.Wait()
}
