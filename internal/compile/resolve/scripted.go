package resolve

import (
	"slices"
	"sort"

	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/script"
)

// Scripted is what a script does to one input.
type Scripted struct {
	Script  string // the node's id
	input   *schema.Input
	changes []script.Change
}

// At returns the input's value on a frame, which is Null if the script leaves it alone there.
func (s Scripted) At(frame int) effect.Value {
	after := sort.Search(len(s.changes), func(i int) bool { return s.changes[i].Frame > frame })
	return fitted(s.input, s.changes[max(after-1, 0)].Value())
}

func (g *Graph) noteScripted(n *Node, set *setting) {
	_, name, _ := cutLast(set.track.Key)
	if g.Scripted == nil {
		g.Scripted = map[[2]string][]Scripted{}
	}
	key := [2]string{n.ID, name}
	g.Scripted[key] = append(g.Scripted[key], Scripted{set.script.ID, n.Type.Input(name), set.track.Changes})
}

// Asset is a mesh or an image, as a file or its script names it.
type Asset struct {
	WrittenIn vfs.File
	Name      string
	Kind      schema.Kind
}

// IsBuiltIn reports whether a name means a built-in mesh or picture, and not a file.
func IsBuiltIn(kind schema.Kind, name string) bool {
	return kind == schema.MeshPath && slices.Contains(mesh.BuiltInNames(), name) ||
		kind == schema.ImagePath && slices.Contains(texture.Names(), name)
}
