package preview

import (
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/program"
	"mote/internal/sim"
)

// extent is the width of the square or the ball, in metres.
const extent = 2

// surface reads the point that is being painted, which lies round the sample particle.
func (r *reader) surface(p *lower.Particle, name string) (wire.Value, string) {
	r.asked = true
	if name != "position" {
		return layer.EachPoint(p, name)
	}
	local, _ := layer.EachPoint(p, "local")
	return wire.FromVec(p.Space().ToWorld(p.Position()).Add(local.Vec().Scale(p.B.Const(extent)))), ""
}

// declareAttributes gives a system those that it was compiled with.
func declareAttributes(s *lower.System, compiled *program.Program) {
	if compiled == nil {
		return
	}
	for _, t := range compiled.Plan.Types {
		for i := 0; t.Name == s.Node.ID && i < len(t.Attributes); i++ {
			s.Declare(t.Attributes[i].Name, t.Attributes[i].Kind, false)
		}
	}
}

// sampleParticle returns the system's first particle, which lives its life over and over from when its emitter starts.
// It flies straight, and only the modifiers that set an attribute act on it.
func sampleParticle(s *lower.System) *lower.Particle {
	born := s.SampleParticle(s.Node)
	since, lifetime := born.Time().Narrow(), born.Lifetime().AtLeast(1e-3)
	if born.Birth != nil {
		if start := born.Birth.Emitter.Type.Input("start"); start != nil {
			since = since.AddConst(-born.Birth.Emitter.Literal(start).Number)
		}
	}
	age := lifetime.IsFinite().Select(since.Div(lifetime).Fract().Mul(lifetime), since.AtLeast(0))
	p := born.Knowing(map[string]wire.Value{sim.Position: wire.FromVec(born.Position().Add(born.Velocity().Scale(age)))})
	// A live particle ages with its phase. The phase is then put back, as it is also the effect's time.
	p.Unborn = false
	p = p.AtPhase(born.Phase.Add(age.Mul(p.B.Load(sim.PortFPS))))
	p.Phase, p.Unborn, p.DryRun = born.Phase, true, true
	for _, use := range s.Behaviors() {
		if use.Sets != nil && use.Modify != nil {
			use.Modify(p.Entering(use.Node).Where(use.Applies(p)))
		}
	}
	return p
}
