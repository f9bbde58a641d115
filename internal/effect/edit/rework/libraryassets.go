package rework

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/atomicfile"
	"mote/internal/compile/schema"
)

// keepAssets copies the files that a draft names by absolute path into the library, and points it at the copies.
func (l Library) keepAssets(d Graph) (failure error) {
	change := func(kind schema.Kind, text string) string {
		path := filepath.FromSlash(text)
		if kind != schema.MeshPath && kind != schema.ImagePath || !filepath.IsAbs(path) || !isFile(path) {
			return text // a built-in, or a missing file that may come back
		}
		kept, err := l.keep(append([]string{path}, companions(path)...))
		if err != nil {
			failure = cmp.Or(failure, fmt.Errorf("%s cannot be copied to the library: %w", filepath.Base(path), err))
		}
		return filepath.ToSlash(kept)
	}
	d.rewrite(d.Nodes, change)
	for name := range d.Groups {
		d.rewriteGroup(name, change)
	}
	return failure
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// companions returns the materials, buffers and images that a mesh file names.
func companions(path string) []string {
	m, _, err := mesh.Load(vfs.At(path))
	if err != nil {
		return nil
	}
	var files []string
	for _, file := range m.Files[1:] {
		files = append(files, file.String())
	}
	for _, texture := range m.Textures() {
		if image := texture.File.String(); isFile(image) && !slices.Contains(files, image) {
			files = append(files, image)
		}
	}
	return files
}

// keep copies some files, in the same relative places, and returns where the first went. Their folder is named
// for their contents, so that a later save never changes what an effect already uses.
func (l Library) keep(files []string) (string, error) {
	root := filepath.Dir(files[0])
	below := func(file string) string { name, _ := filepath.Rel(root, file); return name }
	for _, file := range files {
		for !filepath.IsLocal(below(file)) && filepath.Dir(root) != root {
			root = filepath.Dir(root)
		}
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !filepath.IsLocal(below(file)) }) // on another drive
	digest := sha256.New()
	for _, file := range files {
		if err := pour(digest, file); err != nil {
			return "", err
		}
	}
	folder := filepath.Join(l.Folder, "assets", fmt.Sprintf("%x", digest.Sum(nil)[:6]))
	for _, file := range files {
		target := filepath.Join(folder, below(file))
		if err := os.MkdirAll(filepath.Dir(target), 0o750); err != nil {
			return "", err
		}
		if err := atomicfile.Write(target, func(w io.Writer) error { return pour(w, file) }); err != nil {
			return "", err
		}
	}
	return filepath.Join(folder, below(files[0])), nil
}

func pour(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
