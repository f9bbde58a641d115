// Package atomicfile writes a file so that a reader, or a crash, finds the old content or the new and never a part.
// On Windows it tries a rename again for two seconds, since a virus scanner holds each new file for a moment.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks bounds a chain of symbolic links, as the system does.
const maxLinks = 40

// Write replaces the file at path with what fill writes. If anything fails, the file is left as it was.
// It keeps the file's permissions and writes through symbolic links. A pipe or a device cannot be
// replaced, so it is written directly.
func Write(path string, fill func(io.Writer) error) error {
	var set Set
	defer set.Discard()
	if err := set.Write(path, fill); err != nil {
		return err
	}
	_, err := set.Commit()
	return err
}

// locate returns the file that a replacement of path must replace, or "" if it can only be written directly.
func locate(path string) (target string, existing fs.FileInfo, err error) {
	existing, err = os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		existing = nil
	case err != nil:
		return "", nil, err
	case existing.IsDir():
		return "", nil, errors.New("it is a folder")
	case !existing.Mode().IsRegular() || namesDescriptor(path):
		return "", existing, nil
	case existing.Mode().Perm()&0o222 == 0:
		// A rename needs only the folder's permission, so it would replace even a read-only file.
		return "", nil, errors.New("it is read-only")
	}
	target, err = followLinks(path)
	return target, existing, err
}

// namesDescriptor reports whether path stands for an open file, whose owner would never see a replacement.
func namesDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// followLinks differs from filepath.EvalSymlinks in that the last link may dangle.
func followLinks(path string) (string, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", errors.New("its folder does not exist")
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, isLink := linkTarget(path)
		if !isLink {
			return path, nil
		}
		if !filepath.IsAbs(next) {
			next = folder + string(filepath.Separator) + next
		}
		path = next
	}
	return "", errors.New("too many symbolic links")
}

func linkTarget(path string) (string, bool) {
	target, err := os.Readlink(path)
	return target, err == nil
}

func create(name string, existing fs.FileInfo) (*os.File, error) {
	// os.CreateTemp would ignore the umask and make every new file private.
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions
	}
	return file, err
}

// syncFolder reports nothing: the content is in place by now, and not every system can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

func fillBuffered(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// cause drops the temporary file's name, which means nothing to the user.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
