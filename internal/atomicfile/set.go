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
)

// Set is files that appear together on Commit, or not at all. Until then they lie in a hidden folder beside
// their place. Several goroutines may add to it at once. The zero value is an empty set.
type Set struct {
	mutex  sync.Mutex
	staged []staged
	stages map[string]*stage // by the folder that each is in
	single bool              // one file needs no stage, and lies beside its place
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
	if err = fillBuffered(file, fill); err == nil && name != path {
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
	name, err := s.temporaryFor(target)
	if err != nil {
		return "", writing(path, err)
	}
	file, err := create(name, existing)
	if err != nil {
		return "", writing(path, err)
	}
	s.staged = append(s.staged, staged{path, target, file.Name()})
	return file.Name(), writing(path, file.Close())
}

func (s *Set) temporaryFor(target string) (string, error) {
	if s.single {
		return hiddenName(target), nil
	}
	folder := filepath.Dir(target)
	if s.stages[folder] == nil {
		opened, err := openStage(folder)
		if err != nil {
			return "", err
		}
		if s.stages == nil {
			s.stages = map[string]*stage{}
		}
		s.stages[folder] = opened
	}
	return filepath.Join(s.stages[folder].path, strconv.Itoa(len(s.staged))), nil
}

// Commit puts every file in its place, and returns their paths, sorted. If one cannot be placed, those before
// it are put back as they were.
func (s *Set) Commit() ([]string, error) {
	defer s.Discard()
	var paths, backups []string
	for i, file := range s.staged {
		backup, err := file.place(i < len(s.staged)-1)
		if err != nil {
			for j, backup := range slices.Backward(backups) {
				s.staged[j].takeBack(backup)
			}
			return nil, writing(file.path, err)
		}
		paths, backups = append(paths, file.path), append(backups, backup)
	}
	for i, backup := range backups {
		if backup != "" {
			_ = os.Remove(backup)
		}
		if folder := filepath.Dir(s.staged[i].target); i == 0 || folder != filepath.Dir(s.staged[i-1].target) {
			syncFolder(folder)
		}
	}
	s.staged = nil
	slices.Sort(paths)
	return paths, nil
}

// place returns the name under which it has kept the file that was there, if any.
func (f staged) place(keep bool) (backup string, err error) {
	info, err := os.Lstat(f.target)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if keep && err == nil && !info.IsDir() {
		backup = hiddenName(f.target)
		// A link leaves no moment without the file, but not every file system has them.
		if os.Link(f.target, backup) != nil {
			if err := os.Rename(f.target, backup); err != nil {
				return "", err
			}
		}
	}
	if err = os.Rename(f.temporary, f.target); err != nil && backup != "" {
		f.takeBack(backup)
	}
	return backup, err
}

func (f staged) takeBack(backup string) {
	if backup == "" {
		_ = os.Remove(f.target)
	} else if os.Rename(backup, f.target) == nil {
		_ = os.Remove(backup) // renaming one link of a file onto another leaves both
	}
}

// Discard removes what has not been committed.
func (s *Set) Discard() {
	for _, file := range s.staged {
		_ = os.Remove(file.temporary)
	}
	for _, stage := range s.stages {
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
