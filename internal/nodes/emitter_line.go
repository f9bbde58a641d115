package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
)

var _ = declare("emitter.line", "Line emitter", "Emits a whole row of evenly spaced particles at once, "+
	"which a ribbon joins into a beam. It sets the attribute `along`, from 0 to 1. "+
	"The normal is any direction at right angles to the line.", func(n *definition) {
	n.SearchWords = "spawn source beam laser lightning segment row"
	line := &lower.Line{
		From:  n.Vector("from", xyz{-1, 0, 0}, "The first particle's place, relative to the emitter's position.", unit("m")),
		To:    n.Vector("to", xyz{1, 0, 0}, "The last particle's place.", unit("m")),
		Count: n.Integer("count", 10, "The particles in each emission.", atLeast(1), slider(2, 200)),
	}
	n.Gizmo = &lower.Gizmo{
		Ends:  [2]string{line.From.Name, line.To.Name},
		Paths: func(p *particle) [][]kernel.Vec3 { return [][]kernel.Vec3{{line.From.At(p), line.To.At(p)}} },
	}
	n.Emits(lower.EmitterShape{Line: line, Place: func(p *particle, member kernel.Int) (kernel.Vec3, kernel.Vec3) {
		point := line.From.At(p).Lerp(line.To.At(p), line.Along(p, member))
		return point, p.RandomAround(line.Way(p), shapeDraws)
	}})
})
