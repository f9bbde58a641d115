package nodes

import (
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

var _ = declare(schema.KeyframesType, "Keyframes", "A number, vector or colour that follows "+
	"keys on the timeline.", func(n *definition) {
	n.SearchWords = "animate animation track timeline"
	keys := n.AddInput("keys", schema.Keys, effect.ListOf(effect.NumbersOf(0, 0), effect.NumbersOf(1, 1)),
		"`[[time, value], …]`, in any order. The first and last values hold beyond the ends. "+
			"A key may have its own interpolation and slopes.", nil)
	interpolation := n.Choice("interpolation", "How it runs between keys. Smooth never overshoots. True and false always step.",
		effect.Interpolations...)
	n.Gives(schema.Any, func(p *particle) value {
		return p.Keyframes(schema.ReadKeyframes(keys.Literal(p), interpolation.At(p)), p.Node.ID+".keys")
	})
})
