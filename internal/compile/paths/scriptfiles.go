package paths

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/script"
)

// ScriptPath is the path of a mesh or an image that a script may choose, under some parameters.
type ScriptPath struct {
	Node, Source string // the script's id and text
	Path         script.Pattern
	Literal      bool // it is one string in the source, and part of no other path, so it can be rewritten
}

// ScriptPaths lists those of all a document's scripts, muted and unused ones too. file is where the document lies.
func ScriptPaths(library schema.Library, doc *effect.Document, file vfs.File) (paths []ScriptPath) {
	w := pathWalk{library: library, doc: doc, file: file, kinds: map[groupSocket]schema.Kind{}}
	var inputs []string
	w.eachSource(func(id, source string, handedOn bool) {
		if inputs == nil {
			inputs = w.fileInputs()
		}
		for _, path := range pathsOfScript(id, source, inputs) {
			if handedOn {
				path.Path, path.Literal = script.AnyText, false // it starts from the file of whichever group runs it
			}
			paths = append(paths, path)
		}
	})
	slices.SortFunc(paths, func(a, b ScriptPath) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Node, b.Node), cmp.Compare(a.Source, b.Source))
	})
	return slices.Compact(paths)
}

// RewriteScriptPaths passes each of the ScriptPaths to rewrite, in order. What that returns takes the place of a literal one.
func RewriteScriptPaths(
	library schema.Library, doc *effect.Document, file vfs.File, rewrite func(ScriptPath) string,
) *effect.Document {
	bySource := map[string]map[string]string{}
	for _, path := range ScriptPaths(library, doc, file) {
		next := rewrite(path)
		if !path.Literal || next == string(path.Path) {
			continue
		}
		if bySource[path.Source] == nil {
			bySource[path.Source] = map[string]string{}
		}
		bySource[path.Source][string(path.Path)] = next
	}
	if len(bySource) == 0 {
		return doc
	}
	draft := *doc
	draft.Nodes, draft.Groups = replaceStrings(doc.Nodes, bySource), maps.Clone(doc.Groups)
	for name, group := range doc.Groups {
		next := *group
		next.Nodes = replaceStrings(group.Nodes, bySource)
		draft.Groups[name] = &next
	}
	return &draft
}

func replaceStrings(graph map[string]*effect.Node, bySource map[string]map[string]string) map[string]*effect.Node {
	graph = maps.Clone(graph)
	for id, node := range graph {
		source := node.Inputs[schema.SourceInput]
		if node.Type != schema.ScriptType || bySource[source.Text] == nil {
			continue
		}
		source.Text = script.ReplaceStrings(source.Text, bySource[source.Text])
		next := *node
		next.Inputs = maps.Clone(node.Inputs)
		next.Inputs[schema.SourceInput], graph[id] = source, &next
	}
	return graph
}

func pathsOfScript(id, source string, inputs []string) (paths []ScriptPath) {
	var built []string
	for _, choice := range script.Choices(source) {
		name := string(choice.Text)
		builtIn := resolve.IsBuiltIn(schema.MeshPath, name) || resolve.IsBuiltIn(schema.ImagePath, name)
		if name == "" || builtIn || !choice.MaySet(inputs) {
			continue
		}
		literal := choice.Literal && choice.Text.Exact()
		paths = append(paths, ScriptPath{id, source, choice.Text, literal})
		if !literal {
			built = append(built, name)
		}
	}
	for i, path := range paths {
		if slices.ContainsFunc(built, func(whole string) bool { return strings.Contains(whole, string(path.Path)) }) {
			paths[i].Literal = false
		}
	}
	return paths
}

// eachSource visits the scripts' texts: those in script nodes, and those that a group's input hands on to one.
func (w pathWalk) eachSource(visit func(id, source string, handedOn bool)) {
	for _, graph := range w.graphs() {
		for id, node := range graph {
			for input, value := range node.Inputs {
				if value.Kind == effect.Text && w.kindOf(graph, node, input) == schema.ScriptText {
					visit(id, value.Text, node.Type != schema.ScriptType)
				}
			}
		}
	}
	for name, group := range w.doc.Groups {
		for _, in := range group.Inputs {
			if in.Default.Kind == effect.Text && w.kindOfGroupInput(group, in.Name) == schema.ScriptText {
				visit(name, in.Default.Text, true)
			}
		}
	}
}

// fileInputs names the inputs that take a mesh or an image, in any node type or placed group.
func (w pathWalk) fileInputs() []string {
	names := map[string]bool{}
	note := func(name string, kind schema.Kind) {
		if kind == schema.MeshPath || kind == schema.ImagePath {
			names[name] = true
		}
	}
	for _, t := range w.library {
		for _, in := range t.Inputs {
			note(in.Name, in.Kind)
		}
	}
	w.eachPlacedGroup(func(home pathWalk, group *effect.Group) {
		for _, in := range group.Inputs {
			note(in.Name, home.kindOfGroupInput(group, in.Name))
		}
	})
	return slices.Collect(maps.Keys(names))
}

// Names lists what the path may be that names something, from the file that the script is written in.
// An exact path is listed even if it names nothing, and one whose start is unknown gives none.
func (p ScriptPath) Names(writtenIn vfs.File) []string {
	if p.Path.Exact() {
		return []string{string(p.Path)}
	}
	if !p.Path.Anchored() {
		return nil
	}
	names := []string{""}
	for part := range strings.SplitAfterSeq(strings.ReplaceAll(string(p.Path), `\`, "/"), "/") {
		var longer []string
		for _, folder := range names {
			endings := []string{part}
			if !script.Pattern(part).Exact() {
				endings = script.Pattern(part).Matches(writtenIn.List(folder))
			}
			for _, ending := range endings {
				longer = append(longer, folder+ending)
			}
		}
		names = longer
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
