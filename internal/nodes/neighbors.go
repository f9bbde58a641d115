package nodes

import (
	"mote/internal/compile/nearby"
	"mote/internal/compile/schema"
)

var _ = declare("value.neighbors", "Neighbours", "The other particles within a radius, as they were when the step began. "+
	"With none, `center` and `nearest` are the particle's own position, and `distance` is the radius.", func(n *definition) {
	n.SearchWords = "neighbors nearby nearest closest crowd proximity density distance"
	search := nearby.InAnySystem(n, 1, "How far it looks.")
	n.Outputs = []schema.Output{
		{Name: "count", Kind: schema.Float}, {Name: "center", Kind: schema.Vector}, {Name: "velocity", Kind: schema.Vector},
		{Name: "nearest", Kind: schema.Vector}, {Name: "distance", Kind: schema.Float},
	}
	n.Value = func(p *particle, output int) value {
		f := search.Find(p)
		return []value{{f.Count}, f.Center[:], f.Velocity[:], f.Nearest[:], {f.Distance}}[output]
	}
})
