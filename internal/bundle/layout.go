package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mote/internal/asset/archive"
	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/compile/paths"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

const missingFolder = "missing"

// layout gives each file that an effect needs a name, from how it is referred to and never from where it lies.
// A file keeps its place relative to the effect if that is below it, and otherwise moves to external/N.
type layout struct {
	destination string // the folder that is unpacked into; "" when packing
	folder      string // within that, which names are kept under

	files    map[string]archive.Content
	names    map[sourceKey]string
	taken    map[string]bool      // in lower case, since some systems see no difference; true for a file, false for a folder
	computed map[string]sourceKey // the files whose paths scripts put together, by name

	libraries []archive.Content   // of materials
	used      map[string]bool     // the full paths of what meshes are made and drawn from
	groups    map[string][]string // those that are placed, by the full path of their file

	missing, failures []error
	refusals          map[placed][]error // of the scripts in each document, as it last was
	notes             map[string]bool
}

// placed is a file, and its name in the layout.
type placed struct {
	source vfs.File
	name   string
}

// sourceKey has a file's kind, since that decides how its content is rewritten.
type sourceKey struct {
	source string // a full path
	kind   schema.Kind
}

func keyOf(source vfs.File, kind schema.Kind) sourceKey {
	return sourceKey{fullPath(source.String()), kind}
}

func newLayout(destination, folder string) *layout {
	return &layout{
		destination: destination, folder: folder, files: map[string]archive.Content{}, names: map[sourceKey]string{},
		taken: map[string]bool{}, computed: map[string]sourceKey{}, used: map[string]bool{}, groups: map[string][]string{},
		refusals: map[placed][]error{}, notes: map[string]bool{},
	}
}

func (l *layout) unpacking() bool { return l.destination != "" }

func (l *layout) note(text string) { l.notes[text] = true }

// failure joins every error that keeps the layout from being written, except those of missing files.
func (l *layout) failure() error {
	all := slices.Clone(l.failures)
	for _, file := range slices.SortedFunc(maps.Keys(l.refusals), func(a, b placed) int { return cmp.Compare(a.name, b.name) }) {
		all = append(all, l.refusals[file]...)
	}
	return errors.Join(all...)
}

func (l *layout) top(source vfs.File, name string) placed {
	l.take(archive.ManifestName)
	l.take(name)
	return placed{source, name}
}

func fullPath(file string) string {
	full, _ := filepath.Abs(file)
	return cmp.Or(full, file)
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// safeName returns the last part of a path, as a name that needs no escaping in any kind of file.
func safeName(name string) string {
	return cmp.Or(strings.TrimLeft(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r) {
			return r
		}
		return '_'
	}, path.Base(slashed(name))), ".-"), "file")
}

// take claims a name, unless it is no good or collides with a file or a folder.
func (l *layout) take(name string) bool {
	key := strings.ToLower(name)
	if _, used := l.taken[key]; used || !archive.ValidName(name) {
		return false
	}
	for folder := path.Dir(key); folder != "."; folder = path.Dir(folder) {
		if l.taken[folder] {
			return false
		}
	}
	for folder := path.Dir(key); folder != "."; folder = path.Dir(folder) {
		l.taken[folder] = false
	}
	l.taken[key] = true
	return true
}

// asWritten returns the name that a reference leads to if it is left alone, or "" if that is outside the layout.
func asWritten(from placed, written string) string {
	if name := path.Join(path.Dir(from.name), slashed(written)); !path.IsAbs(slashed(written)) && archive.ValidName(name) {
		return name
	}
	return ""
}

// refer adds the file at source, and returns what the file that mentions it should call it. A file that is
// missing or not accepted keeps only enough of its name for a user to recognise it.
func (l *layout) refer(from placed, written string, source vfs.File, kind schema.Kind) string {
	natural := asWritten(from, written)
	name, known := l.names[keyOf(source, kind)]
	if !known && (!source.IsRegular() || !l.accepts(source, kind)) {
		if natural != "" && !l.unpacking() {
			return written
		}
		return l.missingName(from, written)
	}
	if !known {
		name = natural
		if name != "" && !strings.HasPrefix(name, l.folder+"/") {
			name = path.Join(l.folder, name)
		}
		for n := 1; !l.take(name); n++ {
			// A file may be in the way of the first folder, but not of every one.
			name = path.Join(l.folder, "external"+strings.Repeat("_", n/1000), strconv.Itoa(n), safeName(source.String()))
		}
		l.add(placed{source, name}, kind)
	}
	if name == natural {
		return written
	}
	return relativeTo(from, name)
}

// missingName leads to no file, and not out of the layout.
func (l *layout) missingName(from placed, written string) string {
	return relativeTo(from, path.Join(l.folder, missingFolder, safeName(written)))
}

func relativeTo(from placed, name string) string {
	relative, _ := filepath.Rel(path.Dir(from.name), name) // both start from the same folder
	return filepath.ToSlash(relative)
}

// add notes how to get a file's content, and adds the files that it names.
func (l *layout) add(file placed, kind schema.Kind) {
	if _, known := l.names[keyOf(file.source, kind)]; !known {
		l.names[keyOf(file.source, kind)] = file.name
	}
	content := func() ([]byte, error) { return read(file.source) }
	switch kind {
	case schema.GroupName:
		content = func() ([]byte, error) {
			doc, err := effect.Read(file.source)
			if err != nil {
				return nil, err
			}
			if !l.unpacking() {
				doc = l.placedOnly(doc, file.source)
			}
			return l.rehome(doc, file).Marshal(), nil
		}
	case schema.MeshPath, materials:
		if kind == schema.MeshPath && !l.unpacking() {
			l.noteUses(file.source)
		}
		content = func() ([]byte, error) {
			data, err := read(file.source)
			if err != nil {
				return nil, err
			}
			rename := func(link mesh.Link) string { return l.follow(file, link) }
			return mesh.Relink(file.source, data, kind == materials, rename), nil
		}
	default:
		l.files[file.name] = content
		return
	}
	// A first reading finds the files that it names. The second finds them all placed.
	l.files[file.name] = content
	if kind == materials {
		l.libraries = append(l.libraries, content)
	}
	if _, err := content(); err != nil {
		l.failures = append(l.failures, err)
	}
}

// follow is refer for a link in a mesh or a material library.
func (l *layout) follow(from placed, link mesh.Link) string {
	kind, source := schema.ImagePath, link.File
	if link.Materials {
		kind = materials
	} else if link.Buffer {
		kind = buffer
	}
	if !l.unpacking() && !l.used[fullPath(source.String())] {
		source = vfs.File{}
	}
	return l.refer(from, link.Name, source, kind)
}

func read(source vfs.File) ([]byte, error) {
	if info, err := source.Stat(); err == nil && info.Size() > archive.MaxSize {
		return nil, fmt.Errorf("%s is larger than 2 GiB, which is the limit for a whole bundle", source)
	}
	return source.Read(archive.MaxSize)
}

// rehome adds what a document names, and returns it with the names that those now have.
func (l *layout) rehome(doc *effect.Document, file placed) *effect.Document {
	// Nodes come in no order, and names must not depend on it.
	var wanted []resolve.Asset
	paths.RewritePaths(nodes.All, doc, file.source, func(kind schema.Kind, written string) string {
		wanted = append(wanted, resolve.Asset{Name: written, Kind: kind})
		return written
	})
	slices.SortFunc(wanted, func(a, b resolve.Asset) int {
		return cmp.Or(cmp.Compare(safeName(a.Name), safeName(b.Name)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	renamed := map[resolve.Asset]string{}
	for _, chosen := range slices.Compact(wanted) {
		source := file.source.Locate(chosen.Name)
		if !source.IsRegular() {
			l.missing = append(l.missing, fmt.Errorf("%s: %s cannot be bundled: there is no such file", file.source, chosen.Name))
		}
		renamed[chosen] = l.refer(file, chosen.Name, source, chosen.Kind)
	}
	doc = paths.RewritePaths(nodes.All, l.addScripted(doc, file), file.source, func(kind schema.Kind, written string) string {
		return renamed[resolve.Asset{Name: written, Kind: kind}]
	})
	return withoutOutputs(doc)
}

// withoutOutputs drops the paths that a document was exported to, which mean nothing on another machine.
func withoutOutputs(doc *effect.Document) *effect.Document {
	isOutput := func(field effect.Field) bool { return field.Name == "output" }
	last := doc.Export.Format
	for format, fields := range doc.Export.Options {
		if slices.ContainsFunc(fields, isOutput) {
			doc = effect.SetExport(format, slices.DeleteFunc(slices.Clone(fields), isOutput)).Apply(doc)
			doc.Export.Format = last
		}
	}
	return doc
}
