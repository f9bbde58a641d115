package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"mote/internal/asset"
	"mote/internal/asset/imagefile"
	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
	"mote/internal/charset"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// The kinds of file that only a mesh names.
const (
	materials schema.Kind = "materials" // an OBJ file's library
	buffer    schema.Kind = "buffer"    // a glTF file's numbers
)

// accepts reports whether a file really is what it is named as, and notes one that is not. Any mesh can name any
// file on the disk, and the bundle may be sent to whoever made the mesh.
func (l *layout) accepts(source vfs.File, kind schema.Kind) bool {
	// Unless it is added as a mesh, a mesh keeps its links as they are.
	if mesh.IsFile(source.String()) != (kind == schema.MeshPath) {
		l.note(fmt.Sprintf("%s is left out, since it is not the kind of file that it is used as", source))
		return false
	}
	if l.unpacking() {
		return true
	}
	err := verify(source, kind)
	if err != nil && kind == buffer {
		l.failures = append(l.failures, err) // its mesh is nothing without it
	} else if err != nil {
		l.note(fmt.Sprintf("%v; it is left out", err))
	}
	return err == nil
}

func verify(source vfs.File, kind schema.Kind) error {
	switch kind {
	case schema.ImagePath:
		file, err := imagefile.Open(source)
		if err == nil {
			err = file.Verify()
		}
		if errors.Is(err, texture.ErrNoRoom) { // its header is sound, and packing it needs no pixels
			return nil
		}
		return err
	case schema.MeshPath:
		_, err := asset.MeshFiles(source)
		return err
	case materials:
		data, err := read(source)
		if err == nil && !definesMaterial(data) {
			return errors.New(source.String() + ": it defines no material")
		}
		return err
	case buffer:
		// A buffer has no header to check, but a real one is never plain text.
		data, err := read(source)
		if err == nil && utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
			return errors.New(source.String() + ": it is text, and not a mesh's buffer")
		}
		return err
	default:
		return nil // a group file is parsed as it is added
	}
}

func definesMaterial(data []byte) bool {
	for line := range strings.FieldsFuncSeq(charset.Decode(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "newmtl") {
			return true
		}
	}
	return false
}

// noteUses marks the files that a mesh is drawn with. It may name others, such as the maps of materials that it never uses.
func (l *layout) noteUses(meshFile vfs.File) {
	files, _ := asset.MeshFiles(meshFile) // it has been verified
	for _, file := range files {
		l.used[fullPath(file.String())] = true
	}
}

// placedOnly returns a group file without its own nodes, and the groups that the effect never places.
func (l *layout) placedOnly(doc *effect.Document, source vfs.File) *effect.Document {
	draft := *doc
	draft.Nodes, draft.Groups = map[string]*effect.Node{}, maps.Clone(doc.Groups)
	used := l.groups[fullPath(source.String())]
	maps.DeleteFunc(draft.Groups, func(name string, _ *effect.Group) bool { return !slices.Contains(used, name) })
	return &draft
}

// outsideFiles lists the files that are taken from outside a folder, through links too.
func (l *layout) outsideFiles(folder string) (files []string) {
	folder = realPath(folder)
	for key := range l.names {
		source := realPath(vfs.At(key.source).OnDisk())
		if relative, err := filepath.Rel(folder, source); err != nil || !filepath.IsLocal(relative) {
			files = append(files, source)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return fullPath(resolved)
	}
	return fullPath(path)
}
