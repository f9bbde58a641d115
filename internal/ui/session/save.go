package session

import (
	"errors"
	"path/filepath"

	"mote/internal/asset/archive"
	"mote/internal/asset/vfs"
	"mote/internal/bundle"
	"mote/internal/compile/paths"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// Save writes the document, faults and all, and makes path its file. Its paths, and those of every step in its
// history, go on naming the same files. A failure changes nothing.
func (s *Session) Save(path string) error {
	rehome := func(doc *effect.Document) *effect.Document { return Rehomed(doc, s.Path, path) }
	save := func(doc *effect.Document) error { return effect.Save(rehome(doc), path) }
	if archive.Named(path) {
		return errors.New("a bundle is made by exporting; save the effect as a " + Extension + " file")
	}
	if s.InBundle() {
		unpacking := bundle.NewUnpacking(s.Path, path)
		rehome, save = unpacking.Rehome, unpacking.Save
		// Undo may bring back a file that is no longer used.
		s.History.Rewrite(func(doc *effect.Document) *effect.Document { rehome(doc); return doc })
	}
	if err := save(s.Document()); err != nil {
		return err
	}
	if path != s.Path {
		s.History.Rewrite(rehome)
		if s.working != nil {
			s.working = rehome(s.working)
		}
		s.Path, s.compiled = path, nil // assets are found relative to the file
	}
	s.onDisk = digestOf(path)
	s.History.MarkSaved()
	return nil
}

// InBundle reports whether the document came from a bundle, which is never saved over. Saving it unpacks its files.
func (s *Session) InBundle() bool { return vfs.At(s.Path).InBundle() }

// Rehomed returns a document that names the same files from another place. Either place may be "", for no file.
// Full paths stay, except that an untitled document's become relative if they lead into its new folder.
func Rehomed(doc *effect.Document, from, to string) *effect.Document {
	source := vfs.At(from)
	old, _ := filepath.Abs(filepath.Dir(from))
	folder, err := filepath.Abs(filepath.Dir(to))
	if err != nil || from == to || old == folder && !source.InBundle() && from != "" && to != "" {
		return doc
	}
	rehome := func(written string) string {
		found := source.Locate(written).String()
		full, err := filepath.Abs(found)
		if err != nil || found == "" {
			return written
		}
		relative, err := filepath.Rel(folder, full)
		switch {
		case filepath.IsAbs(written) && (from != "" || !filepath.IsLocal(relative)):
			return written
		case err != nil || to == "": // no relative path leads to another drive
			return full
		}
		return filepath.ToSlash(relative)
	}
	doc = paths.RewriteScriptPaths(nodes.All, doc, source, func(chosen paths.ScriptPath) string {
		written := string(chosen.Path)
		if _, err := source.Locate(written).Stat(); err != nil {
			return written // it may be no path at all
		}
		return rehome(written)
	})
	return paths.RewritePaths(nodes.All, doc, source, func(_ schema.Kind, written string) string { return rehome(written) })
}

// Reload takes the file as it is now, in a step that can be undone. A failure changes nothing.
func (s *Session) Reload() error {
	before := digestOf(s.Path) // taken first, so that a write during the reading is seen as another change
	doc, err := effect.Load(s.Path)
	if err != nil {
		return err
	}
	s.History.Reload(doc)
	s.onDisk, s.compiled = before, nil
	return nil
}

// ReloadAssets has the next Compile read again whatever has changed on disk.
func (s *Session) ReloadAssets() { s.compiled = nil }
