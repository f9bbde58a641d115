// Package bundle gathers an effect with every file that it needs: into one zip, or back out of one.
// Reading a bundle needs none of this; see package vfs.
package bundle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/asset/archive"
	"mote/internal/asset/vfs"
	"mote/internal/compile/paths"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// Write makes a bundle of a document, whose paths start from file. A file that is missing is an error.
// The notes are sentences on what is taken from outside the document's folder, and on what is left out.
func Write(ctx context.Context, w io.Writer, doc *effect.Document, file string) (notes []string, err error) {
	l, source := newLayout("", ""), vfs.At(file)
	for groupFile, names := range paths.PlacedGroups(nodes.All, doc, source) {
		path := fullPath(groupFile.String())
		l.groups[path] = append(l.groups[path], names...)
	}
	packed := l.rehome(doc, l.top(source, archive.EffectName))
	// A later mesh may use materials of a library that the first to name it did not.
	for _, content := range l.libraries {
		if _, err := content(); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(append(l.missing, l.failure())...); err != nil {
		return nil, err
	}
	notes = slices.Sorted(maps.Keys(l.notes))
	if !source.InBundle() {
		for _, outside := range l.outsideFiles(filepath.Dir(file)) {
			notes = append(notes, "the bundle takes "+outside+", which is outside the effect's folder")
		}
	}
	for name, content := range l.files {
		l.files[name] = func() ([]byte, error) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return content()
		}
	}
	return notes, archive.Write(w, packed.Marshal(), l.files)
}

// Unpacking turns an opened bundle into an effect file, with its other files in a new folder beside it.
type Unpacking struct {
	layout *layout
	top    placed
	path   string
}

// NewUnpacking prepares to save a bundle's effect at path.
func NewUnpacking(bundle, path string) *Unpacking {
	stem := safeName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))) + "-files"
	folder := stem
	for n := 2; exists(filepath.Join(filepath.Dir(path), folder)); n++ {
		folder = fmt.Sprintf("%s-%d", stem, n)
	}
	l := newLayout(filepath.Dir(path), folder)
	l.take(folder + "/" + missingFolder) // so that nothing is put there
	return &Unpacking{l, l.top(vfs.At(bundle), filepath.Base(path)), path}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Rehome returns a version of the bundle's effect that names the unpacked files, and has Save write those.
func (u *Unpacking) Rehome(doc *effect.Document) *effect.Document { return u.layout.rehome(doc, u.top) }

// Save writes the effect and the files. It replaces nothing but the effect, and a failure leaves no file behind.
func (u *Unpacking) Save(doc *effect.Document) (err error) {
	// An edit may have a script choose another file, or none, and undo would bring back its first choice.
	if opened, err := effect.Read(u.top.source); err == nil {
		u.Rehome(opened)
	}
	saved := u.Rehome(doc)
	if err := u.layout.failure(); err != nil {
		return err
	}
	var made []string
	defer func() {
		for i := len(made) - 1; i >= 0 && err != nil; i-- {
			_ = os.Remove(made[i])
		}
	}()
	for name, content := range u.layout.files {
		data, err := content()
		if err == nil {
			err = writeNew(filepath.Dir(u.path), name, data, &made)
		}
		if err != nil {
			return fmt.Errorf("cannot unpack %s: %w", name, err)
		}
	}
	return effect.Save(saved, u.path)
}

// writeNew makes a file under a folder, and notes each folder and file that it makes.
func writeNew(folder, name string, data []byte, made *[]string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for end := range len(name) {
		if name[end] == '/' && root.Mkdir(name[:end], 0o777) == nil {
			*made = append(*made, filepath.Join(folder, name[:end]))
		}
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrExist) {
		if there, _ := root.ReadFile(name); bytes.Equal(there, data) {
			return nil
		}
		return errors.New("another file of that name is there; save into a new folder")
	} else if err != nil {
		return err
	}
	*made = append(*made, filepath.Join(folder, name))
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
