package lower

import (
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/weave"
)

var springColors = [...]XYZ{
	schema.StretchSpring: {1, 0.75, 0.1}, schema.ShearSpring: {0.1, 0.6, 1}, schema.BendSpring: {1, 0.15, 0.4},
}

// Draw draws a ribbon through the particles that each rule joins.
func (f *Springs) Draw(p *Particle, width func(p *Particle) kernel.Float) {
	for rule := 0; f != nil && rule < len(f.Rules); rule++ {
		q := p.System.ShownParticle()
		q.Node, q.Scope = p.Node, p.Scope
		addLayer(q, look.Ribbon, func(l *Layer) {
			b, r, color := l.B, &l.Record, springColors[f.kinds[rule]]
			l.Material.Texture = texture.BuiltIn("square")
			r.Size = width(q)
			r.Radius = f.IsWoven(q).Keep(b.Const(look.Unbounded))
			r.Color = [4]kernel.Float{b.Const(color[0]), b.Const(color[1]), b.Const(color[2]), b.Const(1)}
			r.Shape[1] = f.Rules[rule].StrideIn(b).AsFloat()
			r.Shape[3] = wovenFlags(b.Bool(true), weave.HasSpring(b, rule)).AsFloat()
			l.Setting(look.Longest, Socket{}, b.Const(look.Unbounded))
		})
	}
}

// shownSpringWidth suits the viewport: a tenth of a grid's spacing.
func shownSpringWidth(p *Particle) kernel.Float {
	width := p.B.Const(0)
	for _, w := range p.System.Springs().Weaves {
		spacing := 0.1
		if numbers, ok := CodeOf(w.Origin).Emitter.Grid.Spacing.Of(w.Origin).Numbers(); ok && slices.Max(numbers) > 0 {
			spacing = slices.Max(numbers)
		}
		width = width.Max(p.B.Param(w.Origin.ID+"#shown", spacing/10))
	}
	return width
}

func wovenFlags(woven, sprung kernel.Mask) kernel.Int {
	b := woven.Builder()
	return woven.SelectInt(sprung.SelectInt(b.Int(look.Woven), b.Int(look.Woven|look.Cut)), b.Int(0))
}

// strandFlags make a strand through woven particles follow their springs.
func (f *Springs) strandFlags(p *Particle, stride kernel.Int) kernel.Int {
	sprung := p.B.Bool(false)
	if f != nil {
		for rule, offset := range f.Rules {
			sprung = sprung.Or(weave.HasSpring(p.B, rule).And(offset.StrideIn(p.B).Equal(stride)))
		}
	}
	return wovenFlags(f.IsWoven(p), sprung)
}
