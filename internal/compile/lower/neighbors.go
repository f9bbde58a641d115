package lower

import (
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/plan"
)

// This file has what package nearby needs of the compiler.

// Where a particle began the step, or was born in it, and a mask that says it has been noted.
const (
	beganPort      = sim.KeptPrefix + "began"
	beganNotedPort = beganPort + ".noted"
)

// Searched returns the system that a node names for a search, or nil.
func (c *Compiler) Searched(n *resolve.Node) *System {
	for in, bound := range n.Inputs {
		if in.Searched && bound.Literal.Text != "" {
			return c.systemNamed(bound)
		}
	}
	return nil
}

// Search returns the one intrinsic for a grid and an asker, so that a kernel shares equal calls.
func (c *Compiler) Search(grid neighbor.Grid, asker string) *neighbor.Search {
	i := slices.IndexFunc(c.searches, func(s *neighbor.Search) bool { return s.Grid == grid && s.Asker == asker })
	if i < 0 {
		i, c.searches = len(c.searches), append(c.searches, neighbor.NewSearch(grid))
		c.searches[i].Asker = asker
	}
	return c.searches[i]
}

// SearchOrigin returns the point from which a particle looks for neighbours: where it began the step, as they did.
// If no grid is at hand where the kernel runs, ok is false. That is reported, unless the code is only being tried out.
func SearchOrigin(p *Particle) (origin kernel.Vec3, ok bool) {
	var cause string
	switch {
	case p.shown:
		cause = "neighbours are known only while a step is taken, so they cannot feed what is drawn; " +
			"store the value in an attribute with modifier.set, and read that"
	case p.Birth != nil && p.Birth.timed:
		cause = "only a particle has neighbours, so they cannot decide when or how much an emitter emits; " +
			"read them in one of its initializers, or in an event that spawns"
	case CodeOf(p.System.Node).CompileScene != nil:
		cause = "only a particle has neighbours, so they cannot feed " + p.System.Node.Type.Name
	case p.stepping && p.Birth == nil:
		return p.B.LoadVec(beganPort), true
	default:
		return p.Position(), true
	}
	if imagined := p.DryRun || p.shown && p.Birth != nil; !imagined {
		p.Compiler.Report(p.Node, "", 0, cause)
	}
	return p.Position(), false
}

// noteBeginning has the integrator, which runs first, keep the position for the passes that search from it.
func (s *System) noteBeginning() {
	reads := func(pass *plan.Pass) bool {
		return slices.ContainsFunc(pass.Kernel.Inputs, func(port string) bool { return strings.HasPrefix(port, beganPort) })
	}
	if !slices.ContainsFunc(s.plan.Passes(), reads) {
		return
	}
	b := kernel.NewBuilder()
	b.StoreVec(beganPort, b.LoadMask(beganNotedPort).SelectVec(b.LoadVec(beganPort), b.LoadVec(sim.Position)))
	b.Store(beganNotedPort, b.Bool(true))
	b.Inline(s.plan.Integrator.Kernel)
	s.plan.Integrator.Kernel = b.Finish(nil)
}
