package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"weak"

	"mote/internal/sysmem"
)

// Bundle is one version of a bundle's file, as an fs.FS. Its first use checks the whole zip and keeps it in memory,
// still compressed. The file is then closed, since Windows cannot replace one that is open.
// Every use of an unsound bundle fails, and says why.
type Bundle struct {
	version

	mutex   sync.Mutex
	members members // nil until it has been loaded
}

// version tells a file from what it was before it was written again.
type version struct {
	path           string
	size, modified int64
}

// opened shares each Bundle among its users, and lets it go with the last of them.
var opened = struct {
	sync.Mutex
	byPath map[string]weak.Pointer[Bundle]
	latest *Bundle // is kept regardless, since the editor asks for the same one after every edit
}{byPath: map[string]weak.Pointer[Bundle]{}}

// Open returns the bundle at a path. It is the same one for as long as the file does not change.
func Open(path string) *Bundle {
	now := version{path: path}
	if info, err := os.Stat(path); err == nil {
		now.size, now.modified = info.Size(), info.ModTime().UnixNano()
	}
	opened.Lock()
	defer opened.Unlock()
	bundle := opened.byPath[path].Value()
	if bundle == nil || bundle.version != now {
		bundle = &Bundle{version: now}
		opened.byPath[path] = weak.Make(bundle)
	}
	opened.latest = bundle
	return bundle
}

// Path returns where the bundle's file lies.
func (b *Bundle) Path() string { return b.path }

// contents does not remember a failure, which may only have been a lack of memory.
func (b *Bundle) contents() (all members, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.members == nil {
		b.members, err = load(b.path)
	}
	return b.members, err
}

func load(path string) (members, error) {
	// Merely opening a pipe can block for ever.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("a bundle must be an ordinary file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	// The table of contents is checked on disk, so that a huge file that is no bundle takes no memory.
	source := &struct{ io.ReaderAt }{file}
	all, err := list(source, info.Size())
	if err != nil {
		return nil, err
	}
	if err := sysmem.Check(info.Size()); err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	source.ReaderAt = bytes.NewReader(data)
	if err := all.verify(); err != nil {
		return nil, err
	}
	return all, nil
}

func (b *Bundle) member(name string) (*zip.File, error) {
	all, err := b.contents()
	if err != nil {
		return nil, err
	}
	if all[name] == nil {
		return nil, &fs.PathError{Op: "open", Path: filepath.Join(b.path, name), Err: fs.ErrNotExist}
	}
	return all[name], nil
}

// Open opens a file in the bundle. A folder can only be listed, with ReadDir.
func (b *Bundle) Open(name string) (fs.File, error) {
	file, err := b.member(name)
	if err != nil {
		return nil, err
	}
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	return openMember{content, b.infoOf(file)}, nil
}

// Stat describes a file in the bundle.
func (b *Bundle) Stat(name string) (fs.FileInfo, error) {
	file, err := b.member(name)
	if err != nil {
		return nil, err
	}
	return b.infoOf(file), nil
}

// CheckSize fails if a file in the bundle is missing, or unpacks to more bytes than a limit.
func (b *Bundle) CheckSize(name string, limit int64) error {
	file, err := b.member(name)
	if err != nil {
		return err
	}
	return checkSize(file, limit)
}

// ReadDir lists a folder. A zip need not record its folders, so they are found from the names of its files.
func (b *Bundle) ReadDir(folder string) ([]fs.DirEntry, error) {
	all, err := b.contents()
	prefix := strings.TrimPrefix(path.Clean(folder)+"/", "./")
	var entries []fs.DirEntry
	for _, name := range sortedNames(all) {
		rest, below := strings.CutPrefix(name, prefix)
		if !below {
			continue
		}
		file := all[name]
		if inner, _, nested := strings.Cut(rest, "/"); nested {
			file = &zip.File{FileHeader: zip.FileHeader{Name: inner + "/"}}
		}
		entries = append(entries, fs.FileInfoToDirEntry(b.infoOf(file)))
	}
	same := func(x, y fs.DirEntry) bool { return x.Name() == y.Name() && x.IsDir() == y.IsDir() }
	return slices.CompactFunc(entries, same), err
}

// infoOf makes a member as old as its bundle. Write gives every member the same date, which would hide a change.
func (b *Bundle) infoOf(file *zip.File) fs.FileInfo {
	return memberInfo{file.FileInfo(), time.Unix(0, b.modified)}
}

type memberInfo struct {
	fs.FileInfo
	modified time.Time
}

func (m memberInfo) ModTime() time.Time { return m.modified }

type openMember struct {
	io.ReadCloser
	info fs.FileInfo
}

func (m openMember) Stat() (fs.FileInfo, error) { return m.info, nil }
