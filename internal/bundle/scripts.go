package bundle

import (
	"fmt"
	"path/filepath"

	"mote/internal/asset/imagefile"
	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/compile/paths"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func kindByName(name string) schema.Kind {
	if mesh.IsFile(name) {
		return schema.MeshPath
	}
	return schema.ImagePath
}

// addScripted adds every file that a document's scripts may choose, and returns the document with the names that those now have.
func (l *layout) addScripted(doc *effect.Document, file placed) *effect.Document {
	l.refusals[file] = nil
	return paths.RewriteScriptPaths(nodes.All, doc, file.source, func(chosen paths.ScriptPath) string {
		if chosen.Literal {
			return l.addLiteral(string(chosen.Path), file)
		}
		if cause := l.addComputed(chosen, file); cause != "" {
			l.refusals[file] = append(l.refusals[file], diag.Problem{File: file.source.String(), Node: chosen.Node, Cause: cause})
		}
		return ""
	})
}

// addLiteral returns what a string that a script may choose must become.
func (l *layout) addLiteral(written string, from placed) string {
	source := from.source.Locate(written)
	if source.IsRegular() {
		return l.refer(from, written, source, kindByName(written))
	}
	if l.unpacking() && (source.IsZero() || l.destinationOf(from).Locate(written).IsRegular()) {
		return l.missingName(from, written)
	}
	if mesh.IsFile(written) || imagefile.IsFile(written) {
		l.note(fmt.Sprintf("a script may choose %s, and there is no such file", written))
	}
	return written // it may be no path at all
}

// addComputed adds the files whose path a script puts together, or says why it cannot. Such a path cannot be
// rewritten, so they keep their places.
func (l *layout) addComputed(chosen paths.ScriptPath, from placed) (refusal string) {
	const advice = "; write each path as one string, or put together only numbers and whole strings"
	switch {
	case !chosen.Path.Bounded():
		return fmt.Sprintf("the script puts together the path %q, and which files that may be cannot be known%s",
			chosen.Path, advice)
	case l.unpacking() && from.source.Locate(chosen.Path.String()).IsZero():
		return fmt.Sprintf("the script puts together the path %q, which leads outside the bundle; change the script", chosen.Path)
	}
	for _, written := range chosen.Names(from.source) {
		source, kind := from.source.Locate(written), kindByName(written)
		if !source.IsRegular() || !l.accepts(source, kind) {
			continue
		}
		if l.unpacking() && kind == schema.ImagePath && !imagefile.IsFile(written) {
			return fmt.Sprintf("the script puts together the path %q, which is not named as a picture; change the script",
				written)
		}
		if !l.keepInPlace(placed{source, asWritten(from, written)}, kind) {
			return fmt.Sprintf("the script puts together the path %q, which cannot be kept; "+
				"write it as one string, or move the file below the effect's folder", written)
		}
	}
	if l.unpacking() {
		return l.refuseOutsideFile(chosen, from)
	}
	return ""
}

func (l *layout) keepInPlace(file placed, kind schema.Kind) bool {
	key := keyOf(file.source, kind)
	if file.name != "" && (l.names[key] == file.name || l.computed[file.name] == key) {
		return true
	}
	if !l.take(file.name) {
		return false
	}
	l.computed[file.name] = key
	l.add(file, kind)
	return true
}

// refuseOutsideFile refuses a place where an unpacked script would find a file that was not in its bundle.
func (l *layout) refuseOutsideFile(chosen paths.ScriptPath, from placed) (refusal string) {
	unpacked := l.destinationOf(from)
	for _, written := range chosen.Names(unpacked) {
		if found := unpacked.Locate(written); found.IsRegular() && !from.source.Locate(written).IsRegular() {
			return fmt.Sprintf("the script could choose %s, which is not from the bundle; save into a new folder", found)
		}
	}
	return ""
}

func (l *layout) destinationOf(file placed) vfs.File {
	return vfs.At(filepath.Join(l.destination, filepath.FromSlash(file.name)))
}
