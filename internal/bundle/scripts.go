package bundle

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"

	"go.starlark.net/syntax"

	"mote/internal/bundle/archive"
	"mote/internal/effect"
	"mote/internal/mesh"
	"mote/internal/nodes"
	"mote/internal/texture"
)

// token matches a script's comments and strings, so that a quote within either starts nothing.
var token = regexp.MustCompile(`#.*|r?(?s:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')|r?"(?:\\.|[^"\\\n])*"|r?'(?:\\.|[^'\\\n])*'`)

// renames holds new strings for old ones, by the source of the script that has them.
type renames map[string]map[string]string

// rewriteSource replaces some of a script's strings.
func rewriteSource(source string, renamed map[string]string) string {
	return token.ReplaceAllStringFunc(source, func(written string) string {
		parsed, _ := new(syntax.FileOptions).ParseExpr("", written, 0)
		literal, isLiteral := parsed.(*syntax.Literal)
		if !isLiteral {
			return written
		}
		text, _ := literal.Value.(string)
		if next, found := renamed[text]; found {
			return syntax.Quote(next, false)
		}
		return written
	})
}

// applyTo rewrites every script in a document and its groups.
func (r renames) applyTo(doc *effect.Document) *effect.Document {
	if len(r) == 0 {
		return doc
	}
	within := func(all map[string]*effect.Node) map[string]*effect.Node {
		all = maps.Clone(all)
		for id, node := range all {
			source := node.Inputs["source"]
			if source.Kind != effect.Text || r[source.Text] == nil {
				continue
			}
			next := *node
			next.Inputs, source.Text = maps.Clone(node.Inputs), rewriteSource(source.Text, r[source.Text])
			next.Inputs["source"], all[id] = source, &next
		}
		return all
	}
	draft := *doc
	draft.Nodes, draft.Groups = within(doc.Nodes), maps.Clone(doc.Groups)
	for name, group := range doc.Groups {
		next := *group
		next.Nodes = within(group.Nodes)
		draft.Groups[name] = &next
	}
	return &draft
}

func kindByName(name string) nodes.Kind {
	if mesh.IsFile(name) {
		return nodes.MeshPath
	}
	return nodes.ImagePath
}

// addScripted adds every file that a document's scripts may choose, and returns the strings that must change.
func (l *layout) addScripted(doc *effect.Document, file placed) renames {
	changes := renames{}
	l.refusals[file] = nil
	for _, chosen := range nodes.ScriptPaths(doc, file.source) {
		if !chosen.Literal {
			if cause := l.addComputed(chosen, file); cause != "" {
				l.refusals[file] = append(l.refusals[file], effect.Problem{File: file.source, Node: chosen.Node, Cause: cause})
			}
			continue
		}
		written := string(chosen.Path)
		if name := l.addLiteral(written, file); name != written {
			if changes[chosen.Source] == nil {
				changes[chosen.Source] = map[string]string{}
			}
			changes[chosen.Source][written] = name
		}
	}
	return changes
}

// addLiteral returns what a string that a script may choose must become.
func (l *layout) addLiteral(written string, from placed) string {
	source := nodes.Locate(from.source, written)
	if isFile(source) {
		return l.refer(from, written, source, kindByName(written))
	}
	if l.unpacking() && (source == "" || isFile(nodes.Locate(l.destinationOf(from), written))) {
		return l.missingName(from, written)
	}
	if mesh.IsFile(written) || texture.IsFile(written) {
		l.note(fmt.Sprintf("a script may choose %s, and there is no such file", written))
	}
	return written // it may be no path at all
}

// addComputed adds the files whose path a script puts together, or says why it cannot. Such a path cannot be
// rewritten, so they keep their places.
func (l *layout) addComputed(chosen nodes.ScriptPath, from placed) (refusal string) {
	const advice = "; write each path as one string, or put together only numbers and whole strings"
	switch {
	case !chosen.Path.Bounded():
		return fmt.Sprintf("the script puts together the path %q, and which files that may be cannot be known%s", chosen.Path, advice)
	case l.unpacking() && nodes.Locate(from.source, chosen.Path.String()) == "":
		return fmt.Sprintf("the script puts together the path %q, which leads outside the bundle; change the script", chosen.Path)
	}
	for _, written := range chosen.Names(from.source) {
		source, kind := nodes.Locate(from.source, written), kindByName(written)
		if !isFile(source) || !l.takes(source, kind) {
			continue
		}
		if l.unpacking() && kind == nodes.ImagePath && !texture.IsFile(written) {
			return fmt.Sprintf("the script puts together the path %q, which is not named as a picture; change the script", written)
		}
		if !l.keepInPlace(placed{source, asWritten(from, written)}, kind) {
			return fmt.Sprintf("the script puts together the path %q, which cannot be kept; "+
				"write it as one string, or move the file below the effect's folder", written)
		}
	}
	if l.unpacking() {
		return l.strangerAt(chosen, from)
	}
	return ""
}

func (l *layout) keepInPlace(file placed, kind nodes.Kind) bool {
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

// strangerAt refuses a place where an unpacked script would find a file that was not in its bundle.
func (l *layout) strangerAt(chosen nodes.ScriptPath, from placed) (refusal string) {
	unpacked := l.destinationOf(from)
	for _, written := range chosen.Names(unpacked) {
		if found := nodes.Locate(unpacked, written); isFile(found) && !isFile(nodes.Locate(from.source, written)) {
			return fmt.Sprintf("the script could choose %s, which is not from the bundle; save into a new folder", found)
		}
	}
	return ""
}

func (l *layout) destinationOf(file placed) string {
	return filepath.Join(l.destination, filepath.FromSlash(file.name))
}

func isFile(source string) bool {
	info, err := archive.Stat(source)
	return err == nil && info.Mode().IsRegular()
}
