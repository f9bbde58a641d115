package plan

import (
	"mote/internal/kernel"
	"mote/internal/sim/neighbor"
)

// Grids lists those that must be built before each step. Only passes search them: never a schedule or a spring.
func (p *Plan) Grids() []neighbor.Grid { return gridsOf(p.Passes()) }

func gridsOf(passes []*Pass) []neighbor.Grid {
	kernels := make([]*kernel.Kernel, len(passes))
	for i, pass := range passes {
		kernels[i] = pass.Kernel
	}
	return neighbor.GridsOf(kernels...)
}
