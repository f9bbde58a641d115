package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// birthKernel is the kernel that makes one emitter's particles. It stays open until every attribute of its system is known.
type birthKernel struct {
	*Particle // nil once it is closed
	carried   []string

	target  *System
	emitter *resolve.Node
	creator *plan.Pass
	stored  int // how many attributes it gives
}

// mostOpenBirthKernels bounds the memory of unfinished kernels. Closing one early may cost another pass over its family.
const mostOpenBirthKernels = 64

func (c *Compiler) addBirthKernel(born *Particle) *birthKernel {
	if oldest := len(c.birthKernels) - mostOpenBirthKernels; oldest >= 0 {
		c.birthKernels[oldest].close()
	}
	s := &birthKernel{Particle: born, target: born.System, emitter: born.Node}
	c.birthKernels = append(c.birthKernels, s)
	s.storeAll()
	return s
}

func (s *birthKernel) storeAll() {
	b := s.B
	b.Store(sim.PortIDLow, s.ID.Low)
	b.Store(sim.PortIDHigh, s.ID.High)
	b.Store(sim.PortBirthPhase, s.Phase)
	for _, a := range s.System.SoFar() {
		v, _ := s.Attribute(a.Name)
		a.Store(a.Fit(v), b.Bool(true))
	}
}

func (s *birthKernel) close() {
	if s.Particle != nil {
		s.storeAll()
		s.creator = s.Finish()
		s.stored = len(s.target.SoFar())
		s.Particle = nil
	}
}

// finishBirthKernels closes the birth kernels, and with them settles each system's layout.
func (c *Compiler) finishBirthKernels(systems []*System) {
	fixed := make([][]*kernel.Kernel, len(systems))
	for _, s := range c.birthKernels {
		if s.Particle == nil && s.stored < len(s.target.SoFar()) {
			s.target.Stale = true
		}
		s.close()
		member := s.target.member
		described := plan.Source{Name: s.emitter.ID, Type: member, Carried: s.carried, Creator: s.creator}
		c.family.Plan.Sources = append(c.family.Plan.Sources, described)
		fixed[member] = append(fixed[member], s.creator.Kernel.Specialise(nil, nil))
	}
	c.birthKernels = nil
	for i, s := range systems {
		for _, a := range s.SoFar() {
			if a.Name != sim.Position && a.Name != sim.Velocity {
				s.plan.Attributes = append(s.plan.Attributes, a.Describe(fixed[i]))
			}
		}
	}
}

// SampleParticle returns a particle to read a node's inputs with, outside any step. It is the first that the node would
// make, or if that is no emitter, the first of the system's first emitter. n is its current node.
func (s *System) SampleParticle(n *resolve.Node) *Particle {
	emitter := n
	if CodeOf(n).Emitter == nil {
		i := slices.IndexFunc(s.Origins, func(origin *resolve.Node) bool { return CodeOf(origin).Emitter != nil })
		if i < 0 {
			p := s.NewParticle(sim.PortEnd)
			p.ageSteps = p.B.Const(0)
			p.fetch = func(name string) (wire.Value, bool) {
				if a := s.Find(name); a != nil {
					return a.Initial(p.B), true
				}
				return nil, false
			}
			return p.Entering(n)
		}
		emitter = s.Origins[i]
	}
	kc := s.Compiler.newKernelContext()
	zero := kc.B.Int(0)
	id := kernel.Long{Low: zero, High: zero}
	first := Birth{System: s, Emitter: emitter, Phase: kc.B.Load(sim.PortEnd), ID: id, Ordinal: zero, Member: zero}
	return first.begin(kc).Entering(n)
}
