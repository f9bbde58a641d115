package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// source is a birth kernel. It stays open until every attribute of its system is known.
type source struct {
	*Particle // nil once it is closed
	carried   []string

	target  *System
	emitter *resolve.Node
	creator *plan.Pass
	stored  int // how many attributes it gives
}

// mostOpenSources bounds the memory of unfinished kernels. Closing one early may cost another pass over its family.
const mostOpenSources = 64

func (c *Compiler) addSource(born *Particle) *source {
	if oldest := len(c.sources) - mostOpenSources; oldest >= 0 {
		c.sources[oldest].close()
	}
	s := &source{Particle: born, target: born.System, emitter: born.Node}
	c.sources = append(c.sources, s)
	s.storeAll()
	return s
}

func (s *source) storeAll() {
	b := s.B
	b.Store(sim.PortIDLow, s.ID.Low)
	b.Store(sim.PortIDHigh, s.ID.High)
	b.Store(sim.PortBirthPhase, s.Phase)
	for _, a := range s.System.SoFar() {
		v, _ := s.Attribute(a.Name)
		a.Store(a.Fit(v), b.Bool(true))
	}
}

func (s *source) close() {
	if s.Particle != nil {
		s.storeAll()
		s.creator, s.stored, s.Particle = s.pass(nil), len(s.target.SoFar()), nil
	}
}

// finishSources closes the birth kernels, and with them settles each system's layout.
func (c *Compiler) finishSources(systems []*System) {
	fixed := make([][]*kernel.Kernel, len(systems))
	for _, s := range c.sources {
		if s.Particle == nil && s.stored < len(s.target.SoFar()) {
			s.target.Stale = true
		}
		s.close()
		member := s.target.member
		c.family.Plan.Sources = append(c.family.Plan.Sources, plan.Source{Name: s.emitter.ID, Type: member, Carried: s.carried, Creator: s.creator})
		fixed[member] = append(fixed[member], s.creator.Kernel.Specialise(nil, nil))
	}
	c.sources = nil
	for i, s := range systems {
		for _, a := range s.SoFar() {
			if a.Name != sim.Position && a.Name != sim.Velocity {
				s.plan.Attributes = append(s.plan.Attributes, a.Describe(fixed[i]))
			}
		}
	}
}
