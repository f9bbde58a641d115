package bundle

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"mote/internal/effect"
	"mote/internal/mesh"
	"mote/internal/nodes"
)

// token matches a script's comments and strings, so that a quote within either starts nothing.
var token = regexp.MustCompile(`#.*|r?(?s:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')|r?"(?:\\.|[^"\\\n])*"|r?'(?:\\.|[^'\\\n])*'`)

// rewriteSource passes each string in a script that looks like a mesh's or an image's path through rewrite.
func rewriteSource(source string, rewrite func(nodes.Kind, string) string) string {
	return token.ReplaceAllStringFunc(source, func(written string) string {
		parsed, _ := new(syntax.FileOptions).ParseExpr("", written, 0)
		literal, isLiteral := parsed.(*syntax.Literal)
		if !isLiteral {
			return written
		}
		text, _ := literal.Value.(string)
		kind := nodes.ImagePath
		if mesh.IsFile(text) {
			kind = nodes.MeshPath
		} else if !slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(text))) {
			return written
		}
		if next := rewrite(kind, text); next != text {
			return syntax.Quote(next, false)
		}
		return written
	})
}

// rewriteScripts does so for every script in a document and its groups.
func rewriteScripts(doc *effect.Document, rewrite func(nodes.Kind, string) string) *effect.Document {
	changed := false
	within := func(all map[string]*effect.Node) map[string]*effect.Node {
		all = maps.Clone(all)
		for id, node := range all {
			source := node.Inputs["source"]
			if source.Kind != effect.Text {
				continue
			}
			if text := rewriteSource(source.Text, rewrite); text != source.Text {
				next := *node
				next.Inputs, source.Text, changed = maps.Clone(node.Inputs), text, true
				next.Inputs["source"], all[id] = source, &next
			}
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
	if !changed {
		return doc
	}
	return &draft
}

// addComputed adds the files whose paths a script puts together. Those cannot be rewritten, so they keep their places.
func (l *layout) addComputed(doc *effect.Document, top placed) {
	compiled, _ := nodes.Compile(doc, nodes.Options{File: top.source, Placeholders: true})
	if compiled == nil {
		return
	}
	for _, asset := range compiled.ScriptedAssets() {
		from, home := top, doc
		if asset.WrittenIn != top.source {
			from = placed{asset.WrittenIn, l.names[fullPath(asset.WrittenIn)]}
			home, _ = effect.Load(from.source)
		}
		source := nodes.Locate(from.source, asset.Name)
		if home == nil || !isFile(source) || spellsOut(home, asset.Name) {
			continue
		}
		switch name := asWritten(from, asset.Name); {
		case name != "" && l.names[fullPath(source)] == name, l.computed[name] == fullPath(source):
		case l.take(name):
			l.computed[name] = fullPath(source)
			l.add(placed{source, name}, asset.Kind)
		default:
			l.failures = append(l.failures, fmt.Errorf("%s: a script puts together the path %s, which cannot be kept; "+
				"write it as one string, or move the file below the effect's folder", from.source, asset.Name))
		}
	}
}

func spellsOut(doc *effect.Document, name string) (found bool) {
	rewriteScripts(doc, func(_ nodes.Kind, written string) string {
		found = found || written == name
		return written
	})
	return found
}
