package lower

import (
	"cmp"
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/look"
	"mote/internal/sim"
)

// compileScene compiles the nodes that belong to no system. The document's own come before those of its groups.
func (c *Compiler) compileScene() {
	c.Program.Look.Picture = look.PlainPicture
	inGroup := func(n *resolve.Node) int { return min(strings.Count(n.Identity, "/"), 1) }
	slices.SortFunc(c.SceneNodes, func(a, b *resolve.Node) int { return cmp.Or(inGroup(a)-inGroup(b), resolve.ByIdentity(a, b)) })
	for _, n := range c.SceneNodes {
		CodeOf(n).CompileScene(c.NewSystem(n).newParticle(sim.PortEnd))
	}
}
