// Package atomicfile writes a file so that a reader, or a crash, finds the old content or the new and never a part.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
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
	if err := write(path, fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		existing = nil
	case err != nil:
		return err
	case existing.IsDir():
		return errors.New("it is a folder")
	case !existing.Mode().IsRegular() || namesDescriptor(path):
		return writeDirectly(path, fill)
	case existing.Mode().Perm()&0o222 == 0:
		// A rename needs only the folder's permission, and would defeat the mark.
		return errors.New("it is read-only")
	}
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	return replace(target, existing, fill)
}

// namesDescriptor reports whether path stands for an open file, whose owner would never see a replacement.
func namesDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func writeDirectly(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if err := fillBuffered(file, fill); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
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

func replace(target string, existing fs.FileInfo, fill func(io.Writer) error) (err error) {
	folder := filepath.Dir(target)
	// os.CreateTemp would ignore the umask and make every new file private.
	name := filepath.Join(folder, fmt.Sprintf(".mote-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = file.Close()
			_ = os.Remove(name)
		}
	}()
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions
	}
	if err := fillBuffered(file, fill); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	if err := os.Rename(name, target); err != nil {
		return err
	}
	// The content is in place by now, and not every system can sync a folder.
	if dir, err := os.Open(folder); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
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
