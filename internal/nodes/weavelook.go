package nodes

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/weave"
	"mote/internal/texture"
)

var springColors = [...]xyz{stretchSpring: {1, 0.75, 0.1}, shearSpring: {0.1, 0.6, 1}, bendSpring: {1, 0.15, 0.4}}

var _ = declare("render.springs", "Springs", "Draws each spring as a line: stretch in yellow, shear in blue and bend in red.", func(n *definition) {
	size := n.float("size", 0.005, "The lines' width.", unit("m"), atLeast(0), slider(0, 0.05))
	n.provides(Renderer)
	n.renderer = func(p *particle) {
		if p.system.weaving() == nil {
			p.c.warn(p.node, "", 0, "it draws nothing, as system \""+p.system.node.id+"\" has no springs")
		}
		p.drawSprings(size.At)
	}
})

// drawSprings draws a ribbon through the particles that each rule joins.
func (p *particle) drawSprings(width func(p *particle) kernel.Float) {
	f := p.system.weaving()
	for rule := 0; f != nil && rule < len(f.rules); rule++ {
		q := p.system.newParticle(sim.PortEnd)
		q.node, q.scope = p.node, p.scope
		q.draw(look.Ribbon, func(l *layer) {
			b, r, color := l.b, &l.record, springColors[f.kinds[rule]]
			l.material.Texture = texture.BuiltIn("square")
			r.Size, r.Radius = width(q), q.woven().Keep(b.Const(look.Unbounded))
			r.Color = [4]kernel.Float{b.Const(color[0]), b.Const(color[1]), b.Const(color[2]), b.Const(1)}
			r.Shape[1], r.Shape[3] = f.rules[rule].StrideIn(b).AsFloat(), strandFlags(b.Bool(true), weave.HasSpring(b, rule)).AsFloat()
			l.set(look.Longest, socket{}, b.Const(look.Unbounded))
		})
	}
}

// shownSpringWidth suits the viewport: a tenth of a grid's spacing.
func shownSpringWidth(p *particle) kernel.Float {
	width := p.b.Const(0)
	for _, w := range p.system.weaving().weaves {
		spacing := 0.1
		if numbers, ok := (socket{w.origin.def.Input("spacing")}).of(w.origin).Numbers(); ok && slices.Max(numbers) > 0 {
			spacing = slices.Max(numbers)
		}
		width = width.Max(p.b.Param(w.origin.id+"#shown", spacing/10))
	}
	return width
}

func strandFlags(woven, sprung kernel.Mask) kernel.Int {
	b := woven.Builder()
	return woven.SelectInt(sprung.SelectInt(b.Int(look.Woven), b.Int(look.Woven|look.Cut)), b.Int(0))
}

// strandFlags make a strand through woven particles follow their springs.
func (p *particle) strandFlags(stride kernel.Int) kernel.Int {
	sprung := p.b.Bool(false)
	if f := p.system.weaving(); f != nil {
		for rule, offset := range f.rules {
			sprung = sprung.Or(weave.HasSpring(p.b, rule).And(offset.StrideIn(p.b).Equal(stride)))
		}
	}
	return strandFlags(p.woven(), sprung)
}

// tornAxes has a bit for each axis along which the spring to the next cell has torn.
func (p *particle) tornAxes() kernel.Int {
	torn, f := p.b.Int(0), p.system.weaving()
	if f == nil {
		return torn
	}
	for axis, offset := range []weave.Offset{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		for _, w := range f.weaves {
			if _, has := w.rules[offset]; has {
				gone := w.applies(p).And(p.woven()).AndNot(weave.HasSpring(p.b, slices.Index(f.rules, offset)))
				torn = gone.SelectInt(torn.Or(p.b.Int(1<<axis)), torn)
			}
		}
	}
	return torn
}
