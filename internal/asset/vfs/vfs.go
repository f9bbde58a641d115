// Package vfs gives an effect its file system: the disk for a .mote, and the zip for a bundle.
//
// [At] turns a path into a [File], which is a name in one of those. Whatever that file names is found with [File.Find],
// and lies in the same file system. So the readers of meshes, pictures and groups need not know where they read from.
package vfs

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mote/internal/asset/archive"
)

// File is a name in a file system. There need be no such file. The zero value is no file at all,
// and a relative path that is written in it starts from the working folder.
type File struct {
	bundle *archive.Bundle // nil for the disk
	name   string          // in the bundle, or on the disk
	path   string          // see String
}

// At returns the file at one of the system's paths. A bundle's path gives the effect in it. A path may go on into a bundle,
// as in fire.motefx/textures/flame.png, which is how a node that was pasted from a bundle names its picture.
func At(path string) File {
	for end := len(archive.Extension); end <= len(path); end++ {
		if end < len(path) && !os.IsPathSeparator(path[end]) || !archive.Named(path[:end]) {
			continue
		}
		// A missing file counts as a bundle, or the effect from a deleted one could name files outside it.
		if info, err := os.Stat(path[:end]); err == nil && info.IsDir() {
			continue
		}
		name := archive.EffectName
		if end+1 < len(path) {
			name = filepath.ToSlash(path[end+1:])
		}
		return File{archive.Open(path[:end]), name, path}
	}
	return File{name: path, path: path}
}

func (f File) system() fs.FS {
	if f.InBundle() {
		return f.bundle
	}
	return disk{}
}

// String returns what messages call the file. It is a path that At takes.
func (f File) String() string { return f.path }

// IsZero reports whether f stands for no file.
func (f File) IsZero() bool { return f == File{} }

// InBundle reports whether the file's file system is a bundle.
func (f File) InBundle() bool { return f.bundle != nil }

// OnDisk returns the path of the file's bundle, or else its own.
func (f File) OnDisk() string {
	if f.InBundle() {
		return f.bundle.Path()
	}
	return f.path
}

// Latest returns the file as it is now. One in a bundle otherwise stays as it was when the bundle was read.
func (f File) Latest() File {
	if f.InBundle() {
		f.bundle = archive.Open(f.bundle.Path())
	}
	return f
}

// Folder returns the folder that the file lies in.
func (f File) Folder() File {
	if f.InBundle() {
		return File{f.bundle, path.Dir(f.name), filepath.Dir(f.path)}
	}
	return At(filepath.Dir(f.path))
}

// Stat describes the file.
func (f File) Stat() (fs.FileInfo, error) { return fs.Stat(f.system(), f.name) }

// IsRegular reports whether the file is there, and is not a folder, a pipe or a device.
func (f File) IsRegular() bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular()
}

// Open opens the file for reading.
func (f File) Open() (fs.File, error) { return f.system().Open(f.name) }

// Read returns the file's bytes. In a bundle it refuses more than the limit, since a small zip may unpack to a huge file.
func (f File) Read(limit int64) ([]byte, error) {
	if f.InBundle() {
		if err := f.bundle.CheckSize(f.name, limit); err != nil {
			return nil, err
		}
	}
	return fs.ReadFile(f.system(), f.name)
}

// Find returns the file that a path means when it is written in this one. Backslashes are taken as separators,
// and on disk the letter case is mended, so that an effect saved on Windows opens anywhere.
// It fails only for a path that is ambiguous, or leads out of a bundle.
func (f File) Find(written string) (File, error) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	if f.InBundle() {
		name := path.Join(path.Dir(f.name), slashed)
		if path.IsAbs(slashed) || !archive.ValidName(name) {
			return File{}, fmt.Errorf("%.200s: this is outside the bundle, which may use only its own files", written)
		}
		return File{f.bundle, name, f.bundle.Path() + string(filepath.Separator) + filepath.FromSlash(name)}, nil
	}
	exact := At(f.beside(written))
	if _, err := exact.Stat(); err == nil {
		return exact, nil
	}
	respelled, err := Respell(f.beside(filepath.FromSlash(slashed)))
	return At(respelled), err
}

func (f File) beside(written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(filepath.Dir(f.path), written)
}

// Locate is Find for a caller that reports no errors. A path that leads out of a bundle gives the zero File.
func (f File) Locate(written string) File {
	found, _ := f.Find(written)
	return found
}

// List names what is in a folder that is written in this file, as "" or with a final slash.
// The names of folders end in a slash too. A folder that cannot be read is empty.
func (f File) List(written string) (names []string) {
	// The top of a bundle has no name that Find would take, so a file in the folder is located instead.
	inside := f.Locate(written + "*")
	if inside.IsZero() {
		return nil
	}
	folder := inside.Folder()
	if !folder.InBundle() {
		respelled, _ := Respell(folder.path)
		folder = At(respelled)
	}
	entries, _ := fs.ReadDir(folder.system(), folder.name)
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !entry.Type().IsRegular() && leadsToFolder(folder.path+string(filepath.Separator)+name) {
			name += "/"
		}
		names = append(names, name)
	}
	return names
}

// leadsToFolder follows a link. Only the disk has links.
func leadsToFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
