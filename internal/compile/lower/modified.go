package lower

import (
	"slices"

	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// SetsPosition reports whether a modifier sets its particles' position.
func (s *System) SetsPosition() bool {
	return slices.ContainsFunc(s.Behaviors(), func(use BehaviorUse) bool {
		return use.Sets != nil && use.Sets(use.Node) == sim.Position
	})
}

// Modified returns the particle as its modifiers would leave it now. Nothing is written, and no warning raised.
func Modified(p *Particle) *Particle {
	trial := p.Knowing(nil)
	trial.Node, trial.Scope, trial.Active = p.System.Node, nil, p.B.Bool(true)
	trial.Unborn, trial.DryRun, trial.lerpUnlessJump = true, true, true
	fault := p.B.Int(0)
	if len(p.faults) > 0 {
		fault = p.B.LoadInt(plan.PortFault)
	}
	trial.modify(p.System.Behaviors())
	if len(p.faults) > 0 {
		p.B.Store(plan.PortFault, fault)
	}
	return trial
}

// RouteEndNotes hold where the last stretch of a stream ended, if a modifier sets its parent's position.
var RouteEndNotes = [3]string{"reached.x", "reached.y", "reached.z"}

// PlacedAt returns the particle at another position.
func (p *Particle) PlacedAt(position kernel.Vec3) *Particle {
	return p.Knowing(map[string]wire.Value{sim.Position: wire.FromVec(position)})
}
