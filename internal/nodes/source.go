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
	*particle
	carried []string
}

func (c *compiler) addSource(born *particle) *source {
	s := &source{particle: born}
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

// finishSources closes the birth kernels, and with them settles each system's layout.
func (c *compiler) finishSources(systems []*system) {
	fixed := make([][]*kernel.Kernel, len(systems))
	for _, s := range c.sources {
		s.storeAll()
		creator := s.pass(nil)
		c.family.plan.Sources = append(c.family.plan.Sources, plan.Source{Name: s.node.id, Type: s.system.member, Carried: s.carried, Creator: creator})
		fixed[s.system.member] = append(fixed[s.system.member], creator.Kernel.Specialise(nil, nil))
	}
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
			ref, _ := k.Output(port)
			in := k.Code[ref]
			if in.Op != kernel.OpConst || (n > 0 && in.Imm != shared.Default[i]) {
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
