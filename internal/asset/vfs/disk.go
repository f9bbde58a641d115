package vfs

import (
	"io/fs"
	"os"
)

// disk is the whole disk as an fs.FS. Unlike os.DirFS it takes any of the system's paths as a name,
// since an effect may name a file by its full path, or with "../".
type disk struct{}

func (disk) Open(path string) (fs.File, error)          { return os.Open(path) }
func (disk) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
