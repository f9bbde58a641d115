package nodes

import (
	"fmt"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/kernel"
)

var _ = declare("value.curve", "Curve", "A number that follows a curve, "+
	"by default over the particle's life.", func(n *definition) {
	n.SearchWords = "ramp easing envelope over lifetime falloff"
	fading := effect.ListOf(effect.NumbersOf(0, 1), effect.NumbersOf(1, 0))
	keys := n.AddInput("keys", schema.Curve, fading, "`[[x, value], …]`. The first and last values hold beyond the ends. "+
		"A key may have its own interpolation and slopes.", nil)
	n.Gives(schema.Float, keyed(n, keys))
})

var _ = declare("value.gradient", "Gradient", "A colour that follows a gradient, "+
	"by default over the particle's life.", func(n *definition) {
	n.SearchWords = "colour color ramp over lifetime palette"
	stop := func(x, alpha float64) effect.Value {
		return effect.ListOf(effect.NumberOf(x), effect.NumbersOf(1, 1, 1, alpha))
	}
	keys := n.AddInput("keys", schema.Gradient, effect.ListOf(stop(0, 1), stop(1, 0)), "`[[x, [r, g, b, a]], …]`.", nil)
	n.Gives(schema.Color, keyed(n, keys))
})

func keyed(n *definition, keys lower.Socket) func(p *particle) value {
	interpolation := n.Choice("interpolation", "How it runs between keys that do not say. Smooth never overshoots.",
		effect.Interpolations...)
	x := n.Float("x", 0, "Where it is read.", slider(0, 1), optional("the particle's life, from 0 to 1"))
	scale := scaleOf(n, keys.Kind)
	return func(p *particle) value {
		points, _ := schema.ReadKeys(keys.Literal(p), keys.Kind)
		at := x.Or(p, p.Life)
		if p.Unborn && !p.DryRun && (at == p.Life() || at == p.Age()) {
			p.Compiler.Warn(p.Node, "", 0, readAtBirth(p))
		}
		return scale(p, sampleKeys(p.Node.ID+".keys", points, interpolation.At(p), at))
	}
}

// readAtBirth says what to do about a curve over life that feeds an emitter.
func readAtBirth(p *particle) string {
	clock := "t"
	if p.Parent != nil {
		clock = "parent.life"
	}
	return fmt.Sprintf("it runs over the particle's life, but emitter %q reads it only at birth, so only its first value is used; "+
		"link it to a renderer's size or color, or to a modifier.set, or else link its x to %s or a random number",
		p.Birth.Emitter.ID, clock)
}

func sampleKeys(name string, keys []schema.Key, interpolation string, x kernel.Float) value {
	x = x.Narrow()
	row := wire.NewKeyTable(keys, interpolation, false).Find(name, x)
	return row.At(x.Sub(row.Start).Mul(row.PerX).Saturate())
}
