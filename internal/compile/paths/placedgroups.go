package paths

import (
	"mote/internal/asset/vfs"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// PlacedGroups returns the names of the groups that a document places, directly or through others, by the file that has them.
func PlacedGroups(library schema.Library, doc *effect.Document, file vfs.File) map[vfs.File][]string {
	placed := map[vfs.File][]string{}
	pathWalk{library: library, doc: doc, file: file}.eachPlacedGroup(func(home pathWalk, group *effect.Group) {
		for name, candidate := range home.doc.Groups {
			if candidate == group {
				placed[home.file] = append(placed[home.file], name)
			}
		}
	})
	return placed
}

// graphs returns the document's own nodes, and those of each of its groups.
func (w pathWalk) graphs() []map[string]*effect.Node {
	all := []map[string]*effect.Node{w.doc.Nodes}
	for _, group := range w.doc.Groups {
		all = append(all, group.Nodes)
	}
	return all
}

// eachPlacedGroup visits once each group that the document's graphs lead to, with a walk of the document that has it.
func (w pathWalk) eachPlacedGroup(visit func(home pathWalk, group *effect.Group)) {
	type reference struct {
		file vfs.File
		of   string
	}
	seen := map[reference]bool{}
	var enter func(w pathWalk, graph map[string]*effect.Node)
	enter = func(w pathWalk, graph map[string]*effect.Node) {
		for _, node := range graph {
			at := reference{w.file, node.Inputs[schema.OfInput].Text}
			if node.Type != schema.GroupType || seen[at] {
				continue
			}
			seen[at] = true
			if home, group := w.group(at.of); group != nil {
				visit(home, group)
				enter(home, group.Nodes)
			}
		}
	}
	for _, graph := range w.graphs() {
		enter(w, graph)
	}
}
