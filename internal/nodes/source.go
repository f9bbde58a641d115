package nodes

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

// source is a birth kernel. It stays open until every attribute of its system is known.
type source struct {
	*particle // nil once it is closed
	carried   []string

	target  *system
	emitter *node
	creator *plan.Pass
	stored  int // how many attributes it gives
}

// mostOpenSources bounds the memory of unfinished kernels. Closing one early may cost another pass over its family.
const mostOpenSources = 64

func (c *compiler) addSource(born *particle) *source {
	if oldest := len(c.sources) - mostOpenSources; oldest >= 0 {
		c.sources[oldest].close()
	}
	s := &source{particle: born, target: born.system, emitter: born.node}
	c.sources = append(c.sources, s)
	s.storeAll()
	return s
}

func (s *source) storeAll() {
	b := s.b
	b.Store(sim.PortIDLow, s.id.Low)
	b.Store(sim.PortIDHigh, s.id.High)
	b.Store(sim.PortBirthPhase, s.phase)
	for _, a := range s.system.list {
		v, _ := s.attribute(a.name)
		a.store(a.fit(v), b.Bool(true))
	}
}

func (s *source) close() {
	if s.particle != nil {
		s.storeAll()
		s.creator, s.stored, s.particle = s.pass(nil), len(s.target.list), nil
	}
}

// finishSources closes the birth kernels, and with them settles each system's layout.
func (c *compiler) finishSources(systems []*system) {
	fixed := make([][]*kernel.Kernel, len(systems))
	for _, s := range c.sources {
		if s.particle == nil && s.stored < len(s.target.list) {
			s.target.stale = true
		}
		s.close()
		member := s.target.member
		c.family.plan.Sources = append(c.family.plan.Sources, plan.Source{Name: s.emitter.id, Type: member, Carried: s.carried, Creator: s.creator})
		fixed[member] = append(fixed[member], s.creator.Kernel.Specialise(nil, nil))
	}
	c.sources = nil
	for i, s := range systems {
		for _, a := range s.list {
			if a.name != sim.Position && a.name != sim.Velocity {
				s.plan.Attributes = append(s.plan.Attributes, a.describe(fixed[i]))
			}
		}
	}
}

// describe keeps an attribute once if it never changes and every birth gives it the same constant.
func (a *attribute) describe(births []*kernel.Kernel) sim.Attribute {
	described := sim.Attribute{Name: a.name, Kind: a.kind, Hidden: a.private() && !a.drawn && !weave.Drawn(a.name), Optional: a.drawn}
	for i := range a.width() {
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
	if a.changes {
		return described
	}
	return shared
}
