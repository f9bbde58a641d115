package nodes

import "mote/internal/kernel"

var _ = declare("value.random", "Random", "A random number, vector or colour, drawn once for each particle.", func(n *definition) {
	low := n.anything("min", 0, "The least that it can be.")
	high := n.anything("max", 1, "The most that it can be.")
	together := n.boolean("together", false, "One draw serves every component, which gives a blend of `min` and `max`.")
	n.gives(Any, func(p *particle) value {
		draw := uint32(0)
		return low.At(p).with(high.At(p), func(low, high kernel.Float) kernel.Float {
			share := together.At(p).Select(p.Random(0), p.Random(draw))
			draw++
			return low.Lerp(high, share)
		})
	})
})

var _ = declare("value.attribute", "Attribute", "Reads an attribute of the particle, or a dynamic attribute of a node that this one feeds.", func(n *definition) {
	name := n.text("name", "age", "Its name. `parent.NAME` reads the particle that fired the emitter.", suggesting(builtInNames()...))
	n.gives(Any, func(p *particle) value {
		v, cause := p.lookup(name.At(p))
		if cause != "" {
			p.fail(name.Input, cause)
		}
		return v
	})
})

var _ = declare("value.parameter", "Parameter", "Reads one of the effect's parameters, which `--set` can change.", func(n *definition) {
	name := n.text("name", observerParameter, "Its name.")
	n.gives(Any, func(p *particle) value {
		v, ok := p.parameter(name.At(p))
		if !ok {
			p.fail(name.Input, "the effect has no parameter "+name.Literal(p).String()+suggestion(name.At(p), p.c.parameterNames()))
			return value{p.b.Const(0)}
		}
		return v
	})
})
