package atomicfile

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const stageSuffix, lockName = ".tmp", "lock"

// stage is the hidden folder in which a set's files wait. Its lock ends with its process, so that the stage
// of one that was killed can be told from one in use.
type stage struct {
	path string
	lock *flock.Flock
}

// stagePrefix differs between machines, since those that share a folder may not see each other's locks.
func stagePrefix() string {
	host, _ := os.Hostname()
	return fmt.Sprintf(".mote-%08x-", crc32.ChecksumIEEE([]byte(host)))
}

// openStage makes a stage in a folder, and removes the abandoned ones there.
func openStage(folder string) (*stage, error) {
	removeAbandoned(folder)
	path := filepath.Join(folder, fmt.Sprintf("%s%016x%s", stagePrefix(), rand.Uint64(), stageSuffix))
	if err := os.Mkdir(path, 0o777); err != nil {
		return nil, err
	}
	s := &stage{path, flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))}
	if held, _ := s.lock.TryLock(); !held {
		// The file system has no locks. With no lock file, the stage is never taken for abandoned.
		_ = os.Remove(s.lock.Path())
	}
	return s, nil
}

func (s *stage) remove() {
	_ = s.lock.Unlock() // Windows removes no open file
	_ = os.RemoveAll(s.path)
}

func removeAbandoned(folder string) {
	prefix := stagePrefix()
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) || !strings.HasSuffix(entry.Name(), stageSuffix) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if files, _ := os.ReadDir(path); len(files) < 2 {
			continue // its owner may be about to lock it
		}
		s := stage{path, flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR))}
		if free, _ := s.lock.TryLock(); free {
			s.remove()
		}
	}
}
