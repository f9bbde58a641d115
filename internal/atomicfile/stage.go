package atomicfile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const stageSuffix, lockName = ".tmp", "lock"

// stage is the hidden folder in which a set's files wait. Its lock ends with its process, so that the stage
// of one that was killed can be told from one in use.
type stage struct {
	path string
	lock *flock.Flock
}

func stageAt(path string) *stage {
	return &stage{path, flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))}
}

// stagePrefix differs between machines, since those that share a folder may not see each other's locks.
func stagePrefix() string {
	host, _ := os.Hostname()
	return fmt.Sprintf(".mote-%08x-", crc32.ChecksumIEEE([]byte(host)))
}

// openStage makes a stage in a folder, and deals with the abandoned ones there.
func openStage(folder string) (*stage, error) {
	recoverAbandoned(folder)
	const tries = 10
	for range tries {
		s := stageAt(filepath.Join(folder, fmt.Sprintf("%s%016x%s", stagePrefix(), rand.Uint64(), stageSuffix)))
		if err := os.Mkdir(s.path, 0o777); err != nil {
			return nil, err
		}
		if s.claim() {
			return s, nil
		}
		s.remove()
	}
	return nil, errors.New("its temporary folder cannot be locked")
}

// claim locks a new stage. It fails if another process found the stage still unlocked, and took it to be abandoned.
func (s *stage) claim() bool {
	held, err := s.lock.TryLock()
	if err != nil {
		// On a file system without locks the stage is safe all the same: no other process can lock it to remove it.
		return !errors.Is(err, fs.ErrNotExist)
	}
	_, err = os.Stat(s.lock.Path())
	return held && err == nil
}

// remove holds the lock for as long as it can. Windows removes no open file, so there the lock goes last.
func (s *stage) remove() {
	_ = os.RemoveAll(s.path)
	s.release()
	_ = robustio.RemoveAll(s.path)
}

func (s *stage) release() { _ = s.lock.Unlock() }

// recoverAbandoned finishes the moves that killed processes had begun in a folder, and removes what they left.
func recoverAbandoned(folder string) {
	prefix := stagePrefix()
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) || !strings.HasSuffix(entry.Name(), stageSuffix) {
			continue
		}
		s := stageAt(filepath.Join(folder, entry.Name()))
		if free, _ := s.lock.TryLock(); !free {
			continue
		}
		if s.finishJournal() == nil {
			s.remove()
		} else {
			s.release()
		}
	}
}
