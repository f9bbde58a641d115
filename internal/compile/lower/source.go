package lower

import (
	"math"

	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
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
	for _, a := range s.System.list {
		v, _ := s.Attribute(a.Name)
		a.Store(a.Fit(v), b.Bool(true))
	}
}

func (s *source) close() {
	if s.Particle != nil {
		s.storeAll()
		s.creator, s.stored, s.Particle = s.pass(nil), len(s.target.list), nil
	}
}

// finishSources closes the birth kernels, and with them settles each system's layout.
func (c *Compiler) finishSources(systems []*System) {
	fixed := make([][]*kernel.Kernel, len(systems))
	for _, s := range c.sources {
		if s.Particle == nil && s.stored < len(s.target.list) {
			s.target.stale = true
		}
		s.close()
		member := s.target.member
		c.family.plan.Sources = append(c.family.plan.Sources, plan.Source{Name: s.emitter.ID, Type: member, Carried: s.carried, Creator: s.creator})
		fixed[member] = append(fixed[member], s.creator.Kernel.Specialise(nil, nil))
	}
	c.sources = nil
	for i, s := range systems {
		for _, a := range s.list {
			if a.Name != sim.Position && a.Name != sim.Velocity {
				s.plan.Attributes = append(s.plan.Attributes, a.describe(fixed[i]))
			}
		}
	}
}

// describe keeps an attribute once if it never changes and every birth gives it the same constant.
func (a *Attribute) describe(births []*kernel.Kernel) sim.Attribute {
	described := sim.Attribute{Name: a.Name, Kind: a.Kind, Hidden: a.Private() && !a.drawn && !weave.Drawn(a.Name), Optional: a.drawn}
	for i := range a.Width() {
		described.Default[i] = math.Float32bits(float32(a.fallback))
	}
	shared := described
	shared.Shared = true
	for n, k := range births {
		for i, port := range a.ports() {
			ref, given := k.Output(port)
			in := k.Code[ref]
			if !given || in.Op != kernel.OpConst || (n > 0 && in.Imm != shared.Default[i]) {
				return described
			}
			shared.Default[i] = in.Imm
		}
	}
	if a.Changes {
		return described
	}
	return shared
}
