package mesh

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"mote/internal/bundle/archive"
	"mote/internal/sysmem"
)

// maxFileSize has room for an OBJ file of MaxTriangles.
const maxFileSize = 4 << 30

var (
	remoteName   = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:)?//`)
	absoluteName = regexp.MustCompile(`^([A-Za-z]:)?/`)
)

// read returns a file's contents, once however often it is named, and records it as part of the mesh.
func (s *source) read(path string) ([]byte, error) {
	if data, seen := s.contents[path]; seen {
		return data, nil
	}
	size, err := regularFileSize(path)
	if err != nil {
		return nil, err
	}
	if size > maxFileSize {
		return nil, fmt.Errorf("%s: larger than 4 GiB, which is the limit", path)
	}
	if err := sysmem.Check(size); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data, err := archive.ReadFile(path, maxFileSize)
	if err != nil {
		return nil, fileError(path, err)
	}
	if s.contents == nil {
		s.contents = map[string][]byte{}
	}
	s.contents[path] = data
	s.files = append(s.files, path)
	return data, nil
}

// regularFileSize comes before opening, because merely opening a pipe can block for ever.
func regularFileSize(path string) (int64, error) {
	info, err := archive.Stat(path)
	if err != nil {
		return 0, fileError(path, err)
	}
	if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s: not a regular file", path)
	}
	return info.Size(), nil
}

// fileError drops the name of the system call, which means nothing to an artist.
func fileError(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// locateOnDisk finds the regular file that the file at namedIn refers to by name.
func locateOnDisk(namedIn, name string) (string, error) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	if remoteName.MatchString(slashed) {
		return "", fmt.Errorf("%.200s: a URL or network path, and only local files are read", name)
	}
	if archive.Confines(namedIn) {
		path, err := archive.Locate(namedIn, name)
		if err != nil {
			return "", err
		}
		return existing(path)
	}
	folder := filepath.Dir(namedIn)
	path := filepath.Join(folder, slashed)
	if absoluteName.MatchString(slashed) {
		path = filepath.Clean(slashed)
		// Exporters write paths of the author's machine, and the file usually travels beside the mesh.
		if beside := filepath.Join(folder, filepath.Base(path)); !isRegularFile(path) {
			beside, _ = archive.Respell(beside)
			if isRegularFile(beside) {
				path = beside
			}
		}
	}
	path, err := archive.Respell(path)
	if err != nil {
		return "", err
	}
	return existing(path)
}

func existing(path string) (string, error) {
	if _, err := regularFileSize(path); err != nil {
		return "", err
	}
	return path, nil
}

func isRegularFile(path string) bool {
	_, err := regularFileSize(path)
	return err == nil
}
