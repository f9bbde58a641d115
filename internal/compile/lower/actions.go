package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// action is something done to a particle at its birth or at an event.
type action struct {
	run       func(p *Particle)
	condition BoolInput
}

// Acts makes the node an action, and gives it the input `condition`.
func (n *Definition) Acts(run func(p *Particle)) {
	n.Provides(schema.Action)
	n.action = &action{run, n.Boolean("condition", true, "The action only happens where this is true.")}
}

// Run runs a list of actions on the active particles.
// At a birth, those that spawn or notify are left for spawnAtBirth.
func (p *Particle) Run(actions PartInput) {
	p.runSome(actions, func(n *resolve.Node) bool { return !p.Unborn || !waitsForBirth(n) })
}

func (p *Particle) runSome(actions PartInput, chosen func(n *resolve.Node) bool) {
	p.changed = false
	uses := map[*resolve.Node]uint32{}
	for _, n := range slices.DeleteFunc(actions.Linked(p.Node), func(n *resolve.Node) bool { return !chosen(n) }) {
		q := p.Entering(n)
		q.UseKey = kernel.Combine(q.UseKey, uses[n])
		uses[n]++
		CodeOf(n).action.run(q.Where(CodeOf(n).action.condition.At(q)))
	}
	// Forces may depend on whatever was changed.
	if p.changed && !p.Unborn {
		p.Replan()
	}
}

// SetContact gives the active particles the acceleration with which a surface holds them up.
func (p *Particle) SetContact(support kernel.Vec3) {
	p.B.StoreVec(sim.Contact, p.Active.SelectVec(support, p.B.LoadVec(sim.Contact)))
}

// Turn rotates the particle over the stretch ahead. spin lies along the axis, and is in degrees a second.
func (p *Particle) Turn(spin kernel.Vec3) {
	turned := kernel.AxisAngle(spin.Scale(sim.Span(p.B).Mul(p.B.Load(sim.PortReach))))
	orientation := kernel.AxisAngle(p.BuiltIn(schema.OrientationAttribute).Vec())
	p.Set(schema.OrientationAttribute, wire.FromVec(orientation.Then(turned).AxisAngle()))
}

// keepBuiltIns updates those built-in attributes that the system has and that follow the motion.
func (s *System) keepBuiltIns(p *Particle) {
	if s.Existing(schema.SpinAttribute) != nil {
		p.Turn(p.BuiltIn(schema.SpinAttribute).Vec())
	}
	b := p.B
	if s.keepsHeading() {
		p.Heading().keep(p.Heading().course(), p.Along(b.Load(sim.PortReach)).Heading().course())
	}
	began := b.LoadInt(sim.PortBirthStep).Equal(b.LoadInt(sim.PortStep)).Keep(b.Load(sim.PortBirthPhase))
	if s.Existing(schema.LastPositionAttribute) != nil {
		p.Where(p.Phase.LessEq(began)).Set(schema.LastPositionAttribute, wire.FromVec(p.Position()))
	}
	if s.Existing(schema.LastStepAttribute) != nil {
		p.Set(schema.LastStepAttribute, wire.Value{p.Seconds(b.Load(sim.PortEnd).Sub(began))})
	}
}
