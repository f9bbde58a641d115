package lower

import (
	"slices"

	"mote/internal/compile/link"
	"mote/internal/program"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

// Dynamics writes the parts of a step that move particles. Package dynamics implements it.
type Dynamics interface {
	// Integrator returns the pass that gives each particle its offsets.
	Integrator(s *System) *plan.Pass
	// Solver returns nil for a system with no springs.
	Solver(s *System) *weave.Solver
	// RenewFlow runs at the end of a step, before the modifiers.
	RenewFlow(p *Particle)
}

// CompileFamily compiles systems that spawn into each other. Code may declare an attribute after earlier code has looked
// for it in vain, so the family is compiled again until no such attribute turns up. reportOf then compiles each system's report.
func (c *Compiler) CompileFamily(systems []*System, dynamics Dynamics, reportOf func(*System) program.Report) *link.Family {
	checked := len(c.Problems)
	work := c.Budget.Work
	for again := true; again; {
		c.ForgetAfter(checked)
		c.birthKernels = nil
		c.spawnKeys = map[uint32][]*System{}
		c.family = link.NewFamily()
		for i, s := range systems {
			s.restart(i)
			c.family.Plan.Types = append(c.family.Plan.Types, s.plan)
		}
		for _, s := range systems {
			drawn := len(c.family.Layers)
			s.compile(dynamics)
			for _, layer := range c.family.Layers[drawn:] {
				c.Budget.Share(layer.Kernel)
			}
		}
		c.finishBirthKernels(systems)
		again = !c.Budget.Exceeded() && slices.ContainsFunc(systems, func(s *System) bool { return s.Stale })
	}
	for _, s := range systems {
		report := reportOf(s)
		c.Budget.Share(report.Kernel)
		c.family.Reports = append(c.family.Reports, report)
		c.Budget.CheckRoomToRun(s.Node, s.plan.Passes())
	}
	c.family.Work = c.Budget.Work - work
	return c.family
}
