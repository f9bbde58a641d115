package paths

import (
	"maps"
	"slices"
	"strings"

	"mote/internal/asset"
	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Rewriter returns what is to stand in the place of a path of some kind.
type Rewriter func(kind schema.Kind, path string) string

// RewritePaths passes every path of a mesh, an image or a group file through rewrite, which may return it as it is.
// It works on the document as written, so unused and faulty nodes are included. file is where the document lies.
func RewritePaths(library schema.Library, doc *effect.Document, file vfs.File, rewrite Rewriter) *effect.Document {
	w := pathWalk{library: library, doc: doc, file: file, kinds: map[groupSocket]schema.Kind{}}
	draft := *doc
	var changed bool
	draft.Nodes, changed = w.rewriteNodes(doc.Nodes, rewrite)
	draft.Groups = maps.Clone(doc.Groups)
	for name, group := range doc.Groups {
		next := *group
		members, inside := w.rewriteNodes(group.Nodes, rewrite)
		next.Nodes, next.Inputs = members, slices.Clone(group.Inputs)
		for i, in := range group.Inputs {
			if in.Default.Kind == effect.Text {
				next.Inputs[i].Default.Text = w.rewriteText(w.kindOfGroupInput(group, in.Name), in.Default.Text, rewrite)
				inside = inside || next.Inputs[i].Default.Text != in.Default.Text
			}
		}
		if inside {
			draft.Groups[name], changed = &next, true
		}
	}
	if !changed {
		return doc
	}
	return &draft
}

// Files lists the paths of what a document needs, whether it is there or not: images, group files and what those need,
// meshes with their materials, buffers and textures, and what its scripts may choose.
func Files(library schema.Library, doc *effect.Document, file vfs.File) []string {
	found := map[string]bool{} // by path
	var visit func(doc *effect.Document, file vfs.File)
	add := func(file vfs.File, isGroupFile bool) {
		if found[file.String()] || file.IsZero() {
			return
		}
		found[file.String()] = true
		if mesh.IsFile(file.String()) {
			for _, companion := range asset.CompanionsOf(file) {
				found[companion.String()] = true
			}
		} else if isGroupFile && file.IsRegular() {
			if other, err := resolve.GroupFiles.Load(file); err == nil {
				visit(other, file)
			}
		}
	}
	visit = func(doc *effect.Document, file vfs.File) {
		RewritePaths(library, doc, file, func(kind schema.Kind, written string) string {
			add(file.Locate(written), kind == schema.GroupName)
			return written
		})
		for _, chosen := range ScriptPaths(library, doc, file) {
			for _, written := range chosen.Names(file) {
				add(file.Locate(written), false)
			}
		}
	}
	visit(doc, file)
	return slices.Sorted(maps.Keys(found))
}

// pathWalk finds which texts of one document are paths.
type pathWalk struct {
	library schema.Library
	doc     *effect.Document
	file    vfs.File
	kinds   map[groupSocket]schema.Kind // also ends the walk through a group that contains itself
}

type groupSocket struct {
	group *effect.Group
	input string
}

func (w pathWalk) rewriteNodes(all map[string]*effect.Node, rewrite Rewriter) (map[string]*effect.Node, bool) {
	changed := false
	for id, node := range all {
		for input, value := range node.Inputs {
			if value.Kind != effect.Text {
				continue
			}
			if text := w.rewriteText(w.kindOf(all, node, input), value.Text, rewrite); text != value.Text {
				if !changed {
					all, changed = maps.Clone(all), true
				}
				next := *all[id]
				next.Inputs, value.Text = maps.Clone(next.Inputs), text
				next.Inputs[input], all[id] = value, &next
			}
		}
	}
	return all, changed
}

func (w pathWalk) rewriteText(kind schema.Kind, text string, rewrite Rewriter) string {
	if kind == schema.GroupName {
		if path, _, isFile := w.groupFile(text); isFile {
			return rewrite(kind, path) + text[len(path):]
		}
	}
	if kind != schema.MeshPath && kind != schema.ImagePath || text == "" || resolve.IsBuiltIn(kind, text) {
		return text
	}
	text = rewrite(kind, text)
	if resolve.IsBuiltIn(kind, text) {
		return "./" + text
	}
	return text
}

func (w pathWalk) groupFile(reference string) (path, name string, isFile bool) {
	path = reference
	if hash := strings.LastIndexByte(reference, '#'); hash >= 0 {
		path, name = reference[:hash], reference[hash+1:]
	}
	return path, name, w.doc.Groups[reference] == nil && strings.HasSuffix(strings.ToLower(path), ".mote")
}

// kindOf returns the kind of a node's input, or "" if that cannot be told.
func (w pathWalk) kindOf(all map[string]*effect.Node, node *effect.Node, input string) schema.Kind {
	if node.Type == schema.GroupType && input != schema.OfInput {
		if inner, group := w.group(node.Inputs[schema.OfInput].Text); group != nil {
			return inner.kindOfGroupInput(group, input)
		}
		return ""
	}
	for range len(all) { // a longer chain of instances is a cycle
		id, _ := effect.SplitLink(all, node.Inputs[schema.OfInput].Text)
		if node.Type != schema.InstanceType || all[id] == nil {
			break
		}
		node = all[id]
	}
	if t := w.library[node.Type]; t != nil && t.Input(input) != nil {
		return t.Input(input).Kind
	}
	// The type is unknown, or hidden behind a group. An input's name means the same kind of file in every type.
	for _, t := range w.library {
		if in := t.Input(input); in != nil && (in.Kind == schema.MeshPath || in.Kind == schema.ImagePath) {
			return in.Kind
		}
	}
	return ""
}

func (w pathWalk) group(reference string) (pathWalk, *effect.Group) {
	name := reference
	if path, within, isFile := w.groupFile(reference); isFile {
		var err error
		name = within
		w.doc, w.file, err = resolve.GroupFiles.Find(w.file, path)
		if err != nil {
			return w, nil
		}
		if name == "" && len(w.doc.Groups) == 1 {
			name = slices.Collect(maps.Keys(w.doc.Groups))[0]
		}
	} else if preset := resolve.Presets()[reference]; preset != nil && w.doc.Groups[reference] == nil {
		w.doc, w.file = preset, vfs.File{}
	}
	return w, w.doc.Groups[name]
}

// kindOfGroupInput tells a path by its declaration, or else by what it feeds.
func (w pathWalk) kindOfGroupInput(group *effect.Group, input string) schema.Kind {
	socket := groupSocket{group, input}
	if kind, known := w.kinds[socket]; known {
		return kind
	}
	w.kinds[socket] = ""
	note := func(kind schema.Kind) {
		if kind == schema.MeshPath || kind == schema.ImagePath || kind == schema.ScriptText && w.kinds[socket] == "" {
			w.kinds[socket] = kind
		}
	}
	for _, node := range group.Nodes {
		for name, value := range node.Inputs {
			if value.Kind == effect.Link && value.Text == schema.GroupInputPrefix+input {
				note(w.kindOf(group.Nodes, node, name))
			}
		}
	}
	for _, declared := range group.Inputs {
		if declared.Name == input {
			note(schema.Kind(declared.Kind))
		}
	}
	return w.kinds[socket]
}
