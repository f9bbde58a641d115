package plan

import (
	"fmt"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim/neighbor"
)

// Grids lists those that must be built before each step. Passes search them, and so may the springs' passes.
func (p *Plan) Grids() []neighbor.Grid { return neighbor.GridsOf(p.Kernels()...) }

// GridsByType lists, for each type, the grids that its particles search, at birth or later.
func (p *Plan) GridsByType() [][]neighbor.Grid {
	kernels := make([][]*kernel.Kernel, len(p.Types))
	for _, source := range p.Sources {
		if source.Creator != nil {
			kernels[source.Type] = append(kernels[source.Type], source.Creator.Kernel)
		}
	}
	grids := make([][]neighbor.Grid, len(p.Types))
	for i, t := range p.Types {
		grids[i] = neighbor.GridsOf(append(kernels[i], (&Plan{Types: []*Type{t}}).Kernels()...)...)
	}
	return grids
}

// Searched returns the index of a grid's type, or -1.
func (p *Plan) Searched(g neighbor.Grid) int {
	return slices.IndexFunc(p.Types, func(t *Type) bool { return t.Name == g.System })
}

// MostGrids bounds the copies of the particles that a step makes.
const MostGrids = 256

func (p *Plan) checkGrids() error {
	grids := p.Grids()
	if len(grids) > MostGrids {
		return fmt.Errorf("it searches for neighbours in %d grids, and the most is %d", len(grids), MostGrids)
	}
	for _, g := range grids {
		if p.Searched(g) < 0 {
			return fmt.Errorf("there is no system %q to search for neighbours", g.System)
		}
	}
	return nil
}
