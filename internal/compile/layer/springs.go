package layer

import (
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

var springColors = [...]lower.XYZ{
	schema.StretchSpring: {1, 0.75, 0.1}, schema.ShearSpring: {0.1, 0.6, 1}, schema.BendSpring: {1, 0.15, 0.4},
}

// ShowSprings draws a system's springs as the viewport can.
func ShowSprings(s *lower.System) { Springs(s.NewParticle(sim.PortEnd), shownSpringWidth) }

// Springs draws a ribbon through the particles that each rule of the system's springs joins.
func Springs(p *lower.Particle, width func(p *lower.Particle) kernel.Float) {
	f := p.System.Springs()
	for rule := 0; f != nil && rule < len(f.Rules); rule++ {
		q := p.System.ShownParticle()
		q.Node, q.Scope = p.Node, p.Scope
		add(q, look.Ribbon, func(l *Layer) {
			b, r, color := l.B, &l.Record, springColors[f.Kinds[rule]]
			l.Material.Texture = texture.BuiltIn("square")
			r.Size = l.SizeOverLife(width(q))
			r.Radius = f.IsWoven(q).Keep(b.Const(look.Unbounded))
			tint := l.ColorOverLife(wire.Value{b.Const(color[0]), b.Const(color[1]), b.Const(color[2]), b.Const(1)})
			alpha := tint[3].Saturate()
			r.Color = [4]kernel.Float{tint[0].Mul(alpha), tint[1].Mul(alpha), tint[2].Mul(alpha), alpha}
			r.Shape[1] = f.Rules[rule].StrideIn(b).AsFloat()
			r.Shape[3] = lower.WovenFlags(b.Bool(true), weave.HasSpring(b, rule)).AsFloat()
			l.Setting(look.Longest, lower.Socket{}, b.Const(look.Unbounded))
		})
	}
}

// shownSpringWidth suits the viewport: a tenth of a grid's spacing.
func shownSpringWidth(p *lower.Particle) kernel.Float {
	width := p.B.Const(0)
	for _, w := range p.System.Springs().Weaves {
		spacing := 0.1
		if numbers, ok := lower.CodeOf(w.Origin).Emitter.Grid.Spacing.Of(w.Origin).Numbers(); ok && slices.Max(numbers) > 0 {
			spacing = slices.Max(numbers)
		}
		width = width.Max(p.B.Param(w.Origin.ID+"#shown", spacing/10))
	}
	return width
}
