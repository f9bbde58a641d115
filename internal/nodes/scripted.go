package nodes

import (
	"sort"

	"mote/internal/effect"
	"mote/internal/script"
)

// Scripted is what a script does to one input.
type Scripted struct {
	Script  string // the node's id
	input   *Input
	changes []script.Change
}

// At returns the input's value on a frame, which is Null if the script leaves it alone there.
func (s Scripted) At(frame int) effect.Value {
	after := sort.Search(len(s.changes), func(i int) bool { return s.changes[i].Frame > frame })
	return fitted(s.input, s.changes[max(after-1, 0)].Value())
}

// Scripts lists those that set an input. On any frame, the last to give a value wins.
func (e *Effect) Scripts(node, input string) []Scripted { return e.scripted[[2]string{node, input}] }

func (c *compiler) noteScripted(n *node, set *setting) {
	_, name, _ := cutLast(set.track.Key)
	if c.scripted == nil {
		c.scripted = map[[2]string][]Scripted{}
	}
	key := [2]string{n.id, name}
	c.scripted[key] = append(c.scripted[key], Scripted{set.script.id, n.def.Input(name), set.track.Changes})
}
