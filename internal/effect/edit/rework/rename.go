package rework

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// checkName refuses what would be misread in a link, a system's path or a script's key.
func checkName(name string) error {
	if name == "" {
		return errors.New("the name is empty")
	}
	if strings.ContainsAny(name, `./\#"'`) || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New(`a name cannot hold a dot, a slash, a quote or #`)
	}
	if name == effect.InputsID {
		return fmt.Errorf("%q stands for a group's inputs", name)
	}
	return nil
}

// Rename gives a node a new id. Links, system names and scripts' keys follow, and no particle changes.
func (g Graph) Rename(old, name string) (effect.Edit, error) {
	d, node := g.draft(), g.pick([]string{old})[old]
	switch err := checkName(name); {
	case node == nil:
		return effect.Edit{}, fmt.Errorf("%q cannot be renamed", old)
	case name == old:
		return d.edit("Rename"), nil
	case err != nil:
		return effect.Edit{}, err
	case d.Nodes[name] != nil:
		return effect.Edit{}, fmt.Errorf("there is already a node called %q", name)
	}
	d.follow(d.Inside, moves{{old, name, node.Type == schema.SystemType}}, nil)
	relink(d.Nodes, d.Nodes, func(link effect.Value, id, output string) effect.Value {
		if id != old {
			return link
		}
		return retarget(link, name, output)
	})
	d.Nodes[name] = withStream(d.Nodes[old], name, effect.StreamOf(old, node))
	delete(d.Nodes, old)
	return d.edit("Rename"), nil
}

// withStream returns a copy of a node that has a given stream under a given id.
func withStream(node *effect.Node, id, stream string) *effect.Node {
	node = copyOf(node)
	node.Stream = stream
	if stream == id {
		node.Stream = ""
	}
	return node
}

// move is a change of the path, such as "group/node", by which scripts and system inputs name a node.
type move struct {
	from, to string
	system   bool
}

type moves []move

// scriptKey matches "node.input". A key that the script computes cannot be found.
var scriptKey = regexp.MustCompile(`(["'])([^"'\\\n]+)(\.[\pL\pN_ ]+["'])`)

func (ms moves) apply(path string, wantSystem bool) string {
	for _, m := range ms {
		if path == m.from && (m.system || !wantSystem) || strings.HasPrefix(path, m.from+"/") {
			return m.to + path[len(m.from):]
		}
	}
	return path
}

// rewrite is a rewriter.
func (ms moves) rewrite(kind schema.Kind, text string) string {
	switch kind {
	case schema.SystemID:
		return ms.apply(text, true)
	case schema.ScriptText:
		return scriptKey.ReplaceAllStringFunc(text, func(key string) string {
			parts := scriptKey.FindStringSubmatch(key)
			return parts[1] + ms.apply(parts[2], false) + parts[3]
		})
	}
	return text
}

// follow makes texts follow nodes that move in one graph: its own, those in the groups that it places, which look
// outwards for systems, and those in the graphs that place it, which look inwards through the placing node.
func (g Graph) follow(name string, ms moves, trail []string) {
	if slices.Contains(trail, name) {
		return
	}
	graphs := g.graphs()
	g.rewrite(graphs[name], ms.rewrite)
	g.followInwards(graphs[name], ms, map[string]bool{name: true})
	for _, outer := range sorted(graphs) {
		var through moves
		for _, id := range placers(graphs[outer], name) {
			for _, m := range ms {
				through = append(through, move{id + "/" + m.from, id + "/" + m.to, m.system})
			}
		}
		if len(through) > 0 {
			g.follow(outer, through, append(slices.Clip(trail), name))
		}
	}
}

func (g Graph) followInwards(graph map[string]*effect.Node, ms moves, seen map[string]bool) {
	for _, id := range sorted(graph) {
		name := g.GroupOf(graph[id])
		if name == "" || seen[name] {
			continue
		}
		seen[name] = true
		inner := g.graphs()[name]
		unhidden := slices.DeleteFunc(slices.Clone(ms), func(m move) bool {
			first, _, _ := strings.Cut(m.from, "/")
			return inner[first] != nil && (inner[first].Type == schema.SystemType || inner[first].Type == schema.GroupType)
		})
		g.rewriteGroup(name, func(kind schema.Kind, text string) string {
			if kind != schema.SystemID {
				return text
			}
			return unhidden.apply(text, true)
		})
		g.followInwards(inner, unhidden, seen)
	}
}

// freeIDs finds each of some nodes an id in the graph, which is its own if that is free.
func (g Graph) freeIDs(arriving map[string]*effect.Node) (map[string]string, moves) {
	ids, given := map[string]string{}, map[string]bool{}
	var ms moves
	for _, old := range sorted(arriving) {
		id := old
		if g.Nodes[old] != nil {
			stem := strings.TrimRight(old, "0123456789")
			if stem == "" {
				stem = old
			}
			id = effect.FreeName(
				stem,
				func(id string) bool { return g.Nodes[id] != nil || arriving[id] != nil || given[id] || id == stem },
			)
		}
		ids[old], given[id] = id, true
		ms = append(ms, move{old, id, arriving[old].Type == schema.SystemType})
	}
	return ids, ms
}
