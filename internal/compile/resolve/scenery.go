package resolve

import (
	"maps"
	"slices"

	"mote/internal/compile/schema"
)

// linkScenery links each node that stands for the scenery to every solid scene node. The links lead to copies that keep
// only what makes the solid, so that a change of colour simulates nothing again.
func (g *Graph) linkScenery() {
	if len(g.sceneryUsers) == 0 {
		return
	}
	scenery := &Binding{}
	for _, n := range slices.SortedFunc(slices.Values(g.SceneNodes), ByIdentity) {
		if n.Type.Solid != nil {
			solid := *n
			solid.Inputs = maps.Clone(n.Inputs)
			maps.DeleteFunc(solid.Inputs, func(in *schema.Input, _ *Binding) bool { return !slices.Contains(n.Type.Solid, in) })
			scenery.Links = append(scenery.Links, Link{Node: &solid})
		}
	}
	for _, n := range g.sceneryUsers {
		n.Inputs[n.Type.Scenery] = scenery
	}
}
