package nodes

import (
	"slices"

	"mote/internal/compile/layer"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim/weave"
)

var _ = declare("render.springs", "Springs", "Draws each spring as a line: "+
	"stretch in yellow, shear in blue and bend in red.", func(n *definition) {
	n.SearchWords = "lines wires web"
	size := n.Float("size", 0.005, "The lines' width.", unit("m"), atLeast(0), slider(0, 0.05))
	overLife(n, "the width")
	n.Appearance.Size = size
	n.Provides(schema.Renderer)
	n.Renderer = func(p *particle) {
		if p.System.Springs() == nil {
			p.Compiler.Warn(p.Node, "", 0, "it draws nothing, as system \""+p.System.Node.ID+"\" has no springs")
		}
		layer.Springs(p, size.At)
	}
})

// tornAxes has a bit for each axis along which the spring to the next cell has torn.
func tornAxes(p *particle) kernel.Int {
	torn, f := p.B.Int(0), p.System.Springs()
	if f == nil {
		return torn
	}
	for axis, offset := range []weave.Offset{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		for _, w := range f.Weaves {
			if _, has := w.Rules[offset]; has {
				gone := w.Applies(p).And(f.IsWoven(p)).AndNot(weave.HasSpring(p.B, slices.Index(f.Rules, offset)))
				torn = gone.SelectInt(torn.Or(p.B.Int(1<<axis)), torn)
			}
		}
	}
	return torn
}
