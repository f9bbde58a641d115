package resolve

import (
	"maps"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Contents is what a group node holds, as the graph around it sees that.
type Contents struct {
	Systems []string // by their paths from that graph: "left/sparks"
	Feeds   []string // the names of systems outside it that its nodes spawn into
}

// ContentsOf looks into a group node, and the groups within it, without resolving their nodes.
func ContentsOf(library schema.Library, doc *effect.Document, id string, settings Settings) Contents {
	groupsLeft := 1000 // groups that each place several would take for ever
	var look func(outer *Namespace, id string) Contents
	look = func(outer *Namespace, id string) (held Contents) {
		groupsLeft--
		if groupsLeft < 0 {
			return held
		}
		use, cause := outer.findGroup(outer.written[id].Inputs[schema.OfInput].Text)
		if cause != "" {
			return held
		}
		inner := newNamespace(outer.Graph, use.doc, use.file, use.written.Nodes)
		inner.Outer, inner.group = outer, use
		for _, name := range slices.Sorted(maps.Keys(inner.written)) {
			switch node := inner.written[name]; node.Type {
			case schema.SystemType:
				held.Systems = append(held.Systems, name)
			case schema.GroupType:
				nested := look(inner, name)
				held.Systems, held.Feeds = append(held.Systems, nested.Systems...), append(held.Feeds, nested.Feeds...)
			default:
				held.Feeds = append(held.Feeds, systemsNamed(library[node.Type], node)...)
			}
		}
		held.Feeds = slices.DeleteFunc(held.Feeds, func(name string) bool { return slices.Contains(held.Systems, name) })
		slices.Sort(held.Feeds)
		held.Feeds = slices.Compact(held.Feeds)
		for i, name := range held.Systems {
			held.Systems[i] = id + "/" + name
		}
		return held
	}
	return look(NewGraph(library, doc, settings, nil).Root(), id)
}

func systemsNamed(t *schema.Type, node *effect.Node) (names []string) {
	if t == nil {
		return nil
	}
	for name, value := range node.Inputs {
		if value.Kind != effect.Text {
			continue
		}
		if in := t.Input(name); in != nil && in.Kind == schema.SystemID && !in.Searched {
			names = append(names, value.Text)
		}
	}
	return names
}
