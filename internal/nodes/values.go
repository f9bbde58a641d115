package nodes

import (
	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

var _ = declare(schema.RandomType, "Random", "A random number, vector or colour, "+
	"drawn once for each particle.", func(n *definition) {
	n.SearchWords = "range variation dice"
	low := n.Anything("min", 0, "The least that it can be.")
	high := n.Anything("max", 1, "The most that it can be.")
	together := n.Boolean("together", false, "One draw serves every component, which gives a blend of `min` and `max`.")
	n.Gives(schema.Any, func(p *particle) value {
		draw := uint32(0)
		return low.At(p).With(high.At(p), func(low, high kernel.Float) kernel.Float {
			share := together.At(p).Select(p.Random(0), p.Random(draw))
			draw++
			return low.Lerp(high, share)
		})
	})
})

var _ = declare("value.attribute", "Attribute", "Reads an attribute of the particle, "+
	"or a dynamic attribute of a node that this one feeds.", func(n *definition) {
	n.SearchWords = "get read age position velocity info time"
	name := n.Text("name", "age", "Its name. `parent.NAME` reads the particle that fired the emitter.",
		suggesting(schema.BuiltInNames()...))
	n.Gives(schema.Any, func(p *particle) value {
		v, cause := p.Names().Lookup(name.At(p))
		if cause != "" {
			p.Fail(name.Input, cause)
		}
		return v
	})
})

var _ = declare("value.parameter", "Parameter", "Reads one of the effect's parameters, "+
	"which `--set` can change.", func(n *definition) {
	n.SearchWords = "property exposed variable uniform blackboard"
	name := n.Text("name", schema.ObserverParameter, "Its name.")
	n.Gives(schema.Any, func(p *particle) value {
		v, ok := p.Names().Parameter(name.At(p))
		if !ok {
			hint := schema.Suggestion(name.At(p), p.Compiler.ParameterNames())
			p.Fail(name.Input, "the effect has no parameter "+name.Literal(p).String()+hint)
			return value{p.B.Const(0)}
		}
		return v
	})
})
