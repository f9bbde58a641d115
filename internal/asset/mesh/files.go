package mesh

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/sysmem"
)

// maxFileSize has room for an OBJ file of MaxTriangles.
const maxFileSize = 4 << 30

var (
	remoteName   = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:)?//`)
	absoluteName = regexp.MustCompile(`^([A-Za-z]:)?/`)
)

// read returns a file's contents, once however often it is named, and records it as part of the mesh.
func (s *source) read(file vfs.File) ([]byte, error) {
	if data, seen := s.contents[file]; seen {
		return data, nil
	}
	size, err := regularFileSize(file)
	if err != nil {
		return nil, err
	}
	if size > maxFileSize {
		return nil, fmt.Errorf("%s: larger than 4 GiB, which is the limit", file)
	}
	if err := sysmem.Check(size); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	data, err := file.Read(maxFileSize)
	if err != nil {
		return nil, fileError(file, err)
	}
	if s.contents == nil {
		s.contents = map[vfs.File][]byte{}
	}
	s.contents[file] = data
	s.files = append(s.files, file)
	return data, nil
}

// regularFileSize comes before opening, because merely opening a pipe can block for ever.
func regularFileSize(file vfs.File) (int64, error) {
	info, err := file.Stat()
	if err != nil {
		return 0, fileError(file, err)
	}
	if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s: not a regular file", file)
	}
	return info.Size(), nil
}

// fileError drops the name of the system call, which means nothing to an artist.
func fileError(file vfs.File, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// locate finds the regular file that a mesh or a material library refers to by name.
func locate(namedIn vfs.File, name string) (vfs.File, error) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	if remoteName.MatchString(slashed) {
		return vfs.File{}, fmt.Errorf("%.200s: a URL or network path, and only local files are read", name)
	}
	var file vfs.File
	var err error
	if namedIn.InBundle() {
		file, err = namedIn.Find(name)
	} else {
		file, err = findOnDisk(filepath.Dir(namedIn.String()), slashed)
	}
	if err == nil {
		_, err = regularFileSize(file)
	}
	if err != nil {
		return vfs.File{}, err
	}
	return file, nil
}

func findOnDisk(folder, slashed string) (vfs.File, error) {
	path := filepath.Join(folder, slashed)
	if absoluteName.MatchString(slashed) {
		path = filepath.Clean(slashed)
		// Exporters write paths of the author's machine, and the file usually travels beside the mesh.
		if !vfs.At(path).IsRegular() {
			beside, _ := vfs.Respell(filepath.Join(folder, filepath.Base(path)))
			if vfs.At(beside).IsRegular() {
				path = beside
			}
		}
	}
	path, err := vfs.Respell(path)
	return vfs.At(path), err
}
