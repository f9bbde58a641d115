package rework

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
)

var word = regexp.MustCompile(`[\pL\pN_$]+`)

// Copy returns an effect of some nodes alone, with their keys and the groups and parameters that they need.
// Its paths are absolute.
func (g Graph) Copy(ids ...string) *effect.Document {
	from := g.draft()
	from.rebase(g.File, "") // before any are left out, since an instance's inputs are known from its original
	from.Nodes = from.pick(g.withKeys(ids))
	relink(from.Nodes, g.Nodes, func(link effect.Value, id, _ string) effect.Value {
		if from.Nodes[id] == nil {
			return effect.Value{}
		}
		return link
	})
	clip := Graph{Document: effect.New()}.draft()
	clip.adoptGroups(from, from.Nodes, map[string]string{})
	clip.Nodes = from.Nodes
	for _, graph := range clip.graphs() {
		for _, node := range graph {
			for _, value := range node.Inputs {
				for _, name := range append(word.FindAllString(value.Text, -1), value.Text) {
					if parameter, ok := g.Parameters[name]; ok && value.Kind == effect.Text {
						clip.Parameters[name] = parameter
					}
				}
			}
		}
	}
	return clip.Document
}

// ReadClip reads what Copy made, or any other effect, from text.
func ReadClip(text string) (*effect.Document, error) {
	if !strings.Contains(text, `"nodes"`) {
		return nil, errors.New("the clipboard holds no nodes")
	}
	clip, err := effect.Parse("", []byte(text))
	if problems, ok := errors.AsType[diag.Problems](err); ok {
		return nil, fmt.Errorf("the clipboard's nodes cannot be read: %w", problems[0])
	}
	if len(clip.Nodes) == 0 {
		return nil, errors.New("the clipboard holds no nodes")
	}
	return clip, nil
}

// Paste adds another effect's nodes with their top left corner at a place, and returns their ids.
// A parameter that the document already has keeps its value.
func (g Graph) Paste(clip Graph, at [2]float64) (effect.Edit, []string) {
	d, from := g.draft(), clip.draft()
	from.rebase(clip.File, g.File)
	for name, parameter := range from.Parameters {
		if _, has := d.Parameters[name]; !has {
			d.Parameters[name] = parameter
		}
	}
	d.adoptGroups(from, from.Nodes, map[string]string{})
	ids := d.insert(from.Nodes, at)
	return d.edit("Paste"), ids
}

// Duplicate adds copies of some nodes, and returns their ids. A copy has keys of its own, and shares its original's other links.
func (g Graph) Duplicate(offset [2]float64, ids ...string) (effect.Edit, []string) {
	d, copies := g.draft(), g.pick(g.withKeys(ids))
	if low, _ := extent(copies); low != nil {
		offset = [2]float64{low[0] + offset[0], low[1] + offset[1]}
	}
	ids = d.insert(copies, offset)
	return d.edit("Duplicate"), ids
}

// withKeys adds to some nodes the keyframes nodes that feed them. The editor shows keys as an input's own value,
// so a copy that shared them would change its original.
func (g Graph) withKeys(ids []string) []string {
	all := slices.Clone(ids)
	for _, node := range g.pick(ids) {
		for _, target := range links(node) {
			source, _ := effect.SplitLink(g.Nodes, target)
			if g.Nodes[source] != nil && g.Nodes[source].Type == schema.KeyframesType {
				all = append(all, source)
			}
		}
	}
	return all
}

// insert adds nodes under free ids and with random numbers of their own. Their links and texts follow the new ids.
func (g Graph) insert(arriving map[string]*effect.Node, at [2]float64) (added []string) {
	const columnWidth, rowHeight, rows = 250, 160, 4
	ids, ms := g.freeIDs(arriving)
	g.rewrite(arriving, ms.rewrite)
	relink(arriving, arriving, func(link effect.Value, id, output string) effect.Value {
		if ids[id] == "" {
			return link
		}
		return retarget(link, ids[id], output)
	})
	low, _ := extent(arriving)
	for i, old := range sorted(arriving) {
		if arriving[old].IsTerminal() {
			continue
		}
		node := withStream(arriving[old], ids[old], g.FreeStream(ids[old]))
		node.At, node.Line = shifted(node.At, low, &at), 0
		if node.At == nil {
			node.At = &[2]float64{at[0] + float64(i/rows*columnWidth), at[1] + float64(i%rows*rowHeight)}
		}
		g.Nodes[ids[old]], added = node, append(added, ids[old])
	}
	return added
}

// adoptGroups brings in the groups of another draft that some of its nodes place. One that the document has
// already is shared, and one that differs from its namesake gets a new name. adopted holds the names so far.
func (g Graph) adoptGroups(from Graph, graph map[string]*effect.Node, adopted map[string]string) {
	for _, id := range sorted(graph) {
		old := from.GroupOf(graph[id])
		if old == "" {
			continue
		}
		if adopted[old] == "" {
			group := from.Groups[old]
			adopted[old] = old // for a group that contains itself
			g.adoptGroups(from, group.Nodes, adopted)
			name := effect.FreeName(old, func(name string) bool {
				if have := g.Groups[name]; have != nil {
					return !have.SameAs(group)
				}
				return name != old && from.Groups[name] != nil || g.Placings(name) > 0
			})
			adopted[old] = name
			if g.Groups[name] == nil {
				g.Groups[name] = group
			}
		}
		if of := graph[id].Inputs[schema.OfInput]; of.Text != adopted[old] {
			graph[id], of.Text = copyOf(graph[id]), adopted[old]
			graph[id].Inputs[schema.OfInput] = of
		}
	}
}

// rebase makes a draft's paths, which start from one file, start from another. From no file they are absolute.
func (g Graph) rebase(from, to string) {
	change := func(kind schema.Kind, text string) string {
		path, fragment := text, ""
		if hash := strings.LastIndexByte(text, '#'); kind == schema.GroupName && hash >= 0 {
			path, fragment = text[:hash], text[hash:]
		}
		isAsset := (kind == schema.MeshPath || kind == schema.ImagePath) && filepath.Ext(path) != ""
		isLibrary := kind == schema.GroupName && g.Groups[text] == nil && strings.EqualFold(filepath.Ext(path), ".mote")
		if !isAsset && !isLibrary {
			return text
		}
		return rebased(path, from, to) + fragment
	}
	g.rewrite(g.Nodes, change)
	for name := range g.Groups {
		if name != g.Inside {
			g.rewriteGroup(name, change)
		}
	}
}

func rebased(path, from, to string) string {
	source := vfs.At(from)
	if from == to && source.InBundle() {
		return path
	}
	if source.InBundle() {
		path = source.Locate(path).String()
		if path == "" {
			return ""
		}
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
	}
	return effect.PathFrom(to, path)
}
