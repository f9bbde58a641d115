package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Named reports whether a path ends as a bundle's does.
func Named(file string) bool { return strings.EqualFold(filepath.Ext(file), Extension) }

// split returns the bundle that a path passes through, and the member. A bundle's own path has no member.
func split(file string) (bundle, member string, found bool) {
	for end := len(Extension); end <= len(file); end++ {
		if end < len(file) && !os.IsPathSeparator(file[end]) || !Named(file[:end]) {
			continue
		}
		// A missing file counts as a bundle, or the effect from a deleted one could name files outside it.
		if info, err := os.Stat(file[:end]); err != nil || !info.IsDir() {
			return file[:end], filepath.ToSlash(file[min(end+1, len(file)):]), true
		}
	}
	return "", "", false
}

// Confines reports whether a path is that of a bundle, or of a file in one.
func Confines(file string) bool {
	_, _, found := split(file)
	return found
}

// OnDisk returns the file that holds a path: its bundle, or else itself.
func OnDisk(file string) string {
	if bundle, _, found := split(file); found {
		return bundle
	}
	return file
}

// Locate returns what a name means when it is written in a file that a bundle Confines, which is never a file outside it.
func Locate(writtenIn, name string) (string, error) {
	bundle, member, _ := split(writtenIn)
	slashed := strings.ReplaceAll(name, `\`, "/")
	target := path.Join(path.Dir(member), slashed)
	if path.IsAbs(slashed) || !ValidName(target) {
		return "", fmt.Errorf("%.200s: this is outside the bundle, which may use only its own files", name)
	}
	return bundle + string(filepath.Separator) + filepath.FromSlash(target), nil
}

// Stat is os.Stat for a path that may lead into a bundle. A member is as old as its bundle.
func Stat(file string) (fs.FileInfo, error) {
	bundle, member, _ := split(file)
	if member == "" {
		return os.Stat(file)
	}
	var info fs.FileInfo
	err := within(bundle, member, func(all members, modified time.Time) error {
		info = memberInfo{all[member].FileInfo(), modified}
		return nil
	})
	return info, err
}

type memberInfo struct {
	fs.FileInfo
	modified time.Time
}

func (m memberInfo) ModTime() time.Time { return m.modified }

// ReadFile is os.ReadFile for a path that may lead into a bundle. A bundle's own path gives its effect.
// A member of more bytes than the limit is refused.
func ReadFile(file string, limit int64) (data []byte, err error) {
	bundle, member, found := split(file)
	if !found {
		return os.ReadFile(file)
	} else if member == "" {
		member = EffectName
	}
	err = within(bundle, member, func(all members, _ time.Time) error {
		data, err = contentOf(all[member], limit)
		return err
	})
	return data, err
}

// verified holds the bundles whose contents have been checked, as they were then.
var verified sync.Map

// within opens a sound bundle that has the member. It is not kept open, so that it can be replaced on any system.
func within(bundle, member string, use func(all members, modified time.Time) error) error {
	// Merely opening a pipe can block for ever.
	info, err := os.Stat(bundle)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("a bundle must be an ordinary file")
	}
	file, err := os.Open(bundle)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	all, err := list(file, info.Size())
	if err != nil {
		return err
	}
	stamp := [2]int64{info.Size(), info.ModTime().UnixNano()}
	if before, _ := verified.Load(bundle); before != stamp {
		if err := all.verify(); err != nil {
			return err
		}
		verified.Store(bundle, stamp)
	}
	if all[member] == nil {
		return &fs.PathError{Op: "open", Path: filepath.Join(bundle, member), Err: fs.ErrNotExist}
	}
	return use(all, info.ModTime())
}
