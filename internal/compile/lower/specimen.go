package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Specimen is a particle to read inputs with: the first that a node, or else the system's first emitter, would make.
// It has the node in hand.
func (s *System) Specimen(n *resolve.Node) *Particle {
	emitter := n
	if CodeOf(n).Emitter == nil {
		i := slices.IndexFunc(s.Origins, func(origin *resolve.Node) bool { return CodeOf(origin).Emitter != nil })
		if i < 0 {
			p := s.newParticle(sim.PortEnd)
			p.ageSteps, p.fetch = p.B.Const(0), func(name string) (wire.Value, bool) {
				if a := s.Find(name); a != nil {
					return a.Initial(p.B), true
				}
				return nil, false
			}
			return p.Entering(n)
		}
		emitter = s.Origins[i]
	}
	st := s.Compiler.newStage()
	zero := st.B.Int(0)
	first := Birth{system: s, Emitter: emitter, Phase: st.B.Load(sim.PortEnd), ID: kernel.Long{Low: zero, High: zero}, Ordinal: zero, Member: zero}
	return first.begin(st).Entering(n)
}
