package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"
)

// Set is files that appear together on Commit, or not at all. Until then they lie in a hidden folder beside
// their place. If the process is killed, the next to write in that place removes the folder, having first finished a
// Commit that was begun. Several goroutines may add to it at once. The zero value is an empty set.
type Set struct {
	mutex  sync.Mutex
	staged []staged
	stages map[string]*stage // by the folder that each is in
}

type staged struct {
	path, target, temporary string
}

// Check reports what would keep a file at path from being written, and changes nothing.
func Check(path string) error {
	_, _, err := locate(path)
	return writing(path, err)
}

// Probe is Check, and also tries whether the folder takes a new file.
func Probe(path string) error {
	var set Set
	defer set.Discard()
	_, err := set.reserve(path)
	return err
}

// Write adds a file with what fill writes. A pipe or a device is written at once.
func (s *Set) Write(path string, fill func(io.Writer) error) error {
	name, err := s.reserve(path)
	if err != nil {
		return err
	}
	mode := os.O_WRONLY
	if name == path {
		mode |= os.O_APPEND
	}
	file, err := os.OpenFile(name, mode, 0)
	if err != nil {
		return writing(path, err)
	}
	err = fillBuffered(file, fill)
	if err == nil && name != path {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return writing(path, err)
}

// reserve adds an empty file, and returns where it lies until Commit.
// For a pipe or a device, that is path itself.
func (s *Set) reserve(path string) (string, error) {
	target, existing, err := locate(path)
	if err != nil || target == "" {
		return path, writing(path, err)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	stage, err := s.stageIn(filepath.Dir(target))
	if err != nil {
		return "", writing(path, err)
	}
	file, err := create(filepath.Join(stage.path, strconv.Itoa(len(s.staged))), existing)
	if err != nil {
		return "", writing(path, err)
	}
	s.staged = append(s.staged, staged{path, target, file.Name()})
	return file.Name(), writing(path, file.Close())
}

// Scratch makes a folder for the work on the file at path, which goes when the set does, even after a kill.
// It lies beside that file, since the system's temporary folder may be small or in memory.
func (s *Set) Scratch(path string) (string, error) {
	target, _, err := locate(path)
	if err != nil {
		return "", writing(path, err)
	}
	folder := filepath.Dir(target)
	if target == "" {
		folder = os.TempDir()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	stage, err := s.stageIn(folder)
	if err != nil {
		return "", writing(path, err)
	}
	scratch, err := os.MkdirTemp(stage.path, "scratch")
	return scratch, writing(path, err)
}

func (s *Set) stageIn(folder string) (*stage, error) {
	if s.stages[folder] == nil {
		opened, err := openStage(folder)
		if err != nil {
			return nil, err
		}
		if s.stages == nil {
			s.stages = map[string]*stage{}
		}
		s.stages[folder] = opened
	}
	return s.stages[folder], nil
}

// Commit puts every file in its place, and returns their paths, sorted. If one cannot be placed, those before
// it are put back as they were.
func (s *Set) Commit() ([]string, error) {
	defer s.Discard()
	if err := s.writeJournals(); err != nil {
		return nil, err
	}
	var paths []string
	for i, file := range s.staged {
		if err := file.place(i < len(s.staged)-1); err != nil {
			return nil, errors.Join(writing(file.path, err), s.takeBack(s.staged[:i+1]))
		}
		paths = append(paths, file.path)
	}
	for folder := range s.stages {
		syncFolder(folder)
	}
	slices.Sort(paths)
	return paths, nil
}

func (s *Set) writeJournals() error {
	if len(s.staged) < 2 {
		return nil // one rename is whole by itself
	}
	for _, stage := range s.stages {
		if err := stage.writeJournal(s.staged); err != nil {
			return writing(s.staged[0].path, err)
		}
	}
	return nil
}

// takeBack undoes the placing of some files. If it cannot, it leaves the stages for the next run to finish.
func (s *Set) takeBack(files []staged) error {
	for _, file := range slices.Backward(files) {
		if err := file.takeBack(); err != nil {
			for _, stage := range s.stages {
				stage.release()
			}
			s.stages = nil
			return fmt.Errorf("%s cannot be put back (%w); the next file written there brings the rest", file.path, cause(err))
		}
	}
	return nil
}

// backup is where the file that was replaced lies until the whole set is in place.
func (f staged) backup() string { return f.temporary + ".old" }

func (f staged) place(keep bool) error {
	info, err := os.Lstat(f.target)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// With a hard link the old file stays in place until it is replaced. Not every file system has hard links.
	if keep && err == nil && !info.IsDir() && os.Link(f.target, f.backup()) != nil {
		if err := robustio.Rename(f.target, f.backup()); err != nil {
			return err
		}
	}
	return robustio.Rename(f.temporary, f.target)
}

// takeBack returns the new file to the stage, so that the journal stays true.
func (f staged) takeBack() error {
	if !exists(f.temporary) {
		if err := robustio.Rename(f.target, f.temporary); err != nil {
			return err
		}
	}
	if exists(f.backup()) && !exists(f.target) {
		return robustio.Rename(f.backup(), f.target)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Discard removes what has not been committed.
func (s *Set) Discard() {
	for _, stage := range s.stages {
		// The journal goes first, or a kill here would have the next run place some of the files.
		_ = robustio.RemoveAll(stage.journalPath())
		stage.remove()
	}
	s.staged, s.stages = nil, nil
}

func writing(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cause(err))
}
