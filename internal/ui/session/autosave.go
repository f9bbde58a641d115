package session

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"mote/internal/atomicfile"
	"mote/internal/effect"
)

const (
	// autosaveDelay is the longest that an edit waits, and keeps a drag from writing in every frame.
	autosaveDelay = time.Second
	// An autosave is an effect file whose first line is this comment, and then its origin.
	autosaveHead = "// Autosave "
)

// origin names the file whose edits an autosave holds.
type origin struct {
	Path   string `json:"path"`   // in full; "" for an untitled document
	OnDisk string `json:"digest"` // of the file that the edits were made to
}

// slot is an autosave's file. Its owner holds a lock beside it, which the system lets go however the owner ends.
type slot struct {
	path string
	lock *flock.Flock
}

func claimSlot(path string) (*slot, error) {
	lock := flock.New(path + ".lock")
	if mine, err := lock.TryLock(); !mine {
		return nil, err
	}
	return &slot{path, lock}, nil
}

func (s *slot) release() { _ = s.lock.Close() }

// remove ignores failures: a file that stays is only offered for recovery again.
func (s *slot) remove() {
	_ = os.Remove(s.path)
	s.release()
	_ = os.Remove(s.lock.Path())
}

// unsaved is what should be kept. Its document is nil if there is nothing.
type unsaved struct {
	doc    *effect.Document
	path   string
	onDisk digest
}

// Autosaver keeps a copy of unsaved work in a folder that several editors may share. It writes in the background.
type Autosaver struct {
	folder string

	mutex   sync.Mutex
	wanted  unsaved
	failure error

	writing sync.Mutex // guards the three below
	written unsaved
	slot    *slot
	failing bool

	changed, stop chan struct{}
	done          sync.WaitGroup
}

// NewAutosaver starts one. It calls wake, on another goroutine, when there is a Failure.
func NewAutosaver(folder string, wake func()) *Autosaver {
	a := &Autosaver{folder: folder, changed: make(chan struct{}, 1), stop: make(chan struct{})}
	a.done.Go(func() {
		var due <-chan time.Time
		for {
			select {
			case <-a.stop:
				return
			case <-a.changed:
				if due == nil {
					due = time.After(autosaveDelay)
				}
			case <-due:
				due = nil
				if a.Flush() != nil {
					due = time.After(10 * autosaveDelay)
					wake()
				}
			}
		}
	})
	return a
}

// Keep notes the state of a session. It touches no file.
func (a *Autosaver) Keep(s *Session) {
	var wanted unsaved
	if s.History.Dirty() {
		wanted = unsaved{s.Document(), s.Path, s.onDisk}
	}
	a.want(wanted)
}

func (a *Autosaver) want(wanted unsaved) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if wanted != a.wanted {
		a.wanted = wanted
		select {
		case a.changed <- struct{}{}:
		default:
		}
	}
}

// Failure returns why autosaving has stopped working, once.
func (a *Autosaver) Failure() (err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	err, a.failure = a.failure, nil
	return err
}

// Flush brings the folder up to date now.
func (a *Autosaver) Flush() error {
	a.writing.Lock()
	defer a.writing.Unlock()
	a.mutex.Lock()
	wanted := a.wanted
	a.mutex.Unlock()

	err := a.write(wanted)
	if err == nil {
		a.written = wanted
	} else if !a.failing {
		a.mutex.Lock()
		a.failure = err
		a.mutex.Unlock()
	}
	a.failing = err != nil
	return err
}

func (a *Autosaver) write(work unsaved) (err error) {
	if work.doc == nil && a.slot != nil {
		a.slot.remove()
		a.slot = nil
	}
	if work.doc == nil || work == a.written {
		return nil
	}
	if err := os.MkdirAll(a.folder, 0o700); err != nil {
		return err
	}
	if a.slot == nil {
		a.slot, err = claimSlot(filepath.Join(a.folder, rand.Text()+Extension))
		if a.slot == nil {
			return fmt.Errorf("cannot lock a file in %s: %w", a.folder, err)
		}
	}
	from := origin{OnDisk: hex.EncodeToString(work.onDisk[:])}
	if work.path != "" {
		from.Path, err = filepath.Abs(work.path)
		if err != nil {
			return err
		}
	}
	head, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return atomicfile.Write(a.slot.path, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s%s\n%s", autosaveHead, head, work.doc.Marshal())
		return err
	})
}

// Adopt goes on writing to the autosave that a session was recovered from, so that the work is on disk at every moment.
func (a *Autosaver) Adopt(o *Orphan, s *Session) {
	a.writing.Lock()
	defer a.writing.Unlock()
	if a.slot != nil {
		a.slot.remove()
	}
	a.slot, a.written = o.slot, unsaved{}
	a.Keep(s)
}

// Close stops it. Unless the user has saved or given up the work, that is left for the next start to offer.
func (a *Autosaver) Close(givenUp bool) {
	close(a.stop)
	a.done.Wait()
	if givenUp {
		a.want(unsaved{})
	}
	_ = a.Flush()
	if a.slot != nil { // there is no window left to tell of a failure
		a.slot.release()
	}
}
