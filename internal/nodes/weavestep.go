package nodes

import (
	"math"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// solver describes the system's particles to package weave.
func (s *system) solver(behaviors []placed) *weave.Solver {
	f := s.weaving()
	if f == nil {
		return nil
	}
	p := s.newParticle(sim.PortStart)
	b := p.b
	felt := feel(behaviors, p)
	d := decayOver(weave.SubstepLength(b, f.substeps), felt.drag)
	body := weave.Body{Mass: p.Mass(), Acceleration: felt.acceleration, Lost: d.lost, Reach: d.reach, Flow: felt.flow, FlowBefore: carriedFlow(p)}
	body.Pinned, body.PinVelocity = p.pinned(), p.pinMove().Scale(b.Const(1).DivOr(sim.Span(b), 0))
	for _, offset := range f.rules {
		body.Springs = append(body.Springs, f.spring(p, offset))
	}
	for _, w := range f.weaves {
		body.Tears = body.Tears || weaveInputs.tear.IsSet(w.enter(p))
	}
	// What springs bore in the last step they will most likely bear again.
	expected := felt.acceleration.Scale(b.Load(weave.HeldAttribute).OneMinus())
	for _, pl := range behaviors {
		if pl.plane == nil {
			continue
		}
		if plane, ok := pl.plane(pl.enter(p), felt.acceleration, expected); ok {
			plane.Found = plane.Found.And(pl.applies(p)).And(s.jaws[pl.site].side(pl.enter(p)).IsZero())
			body.Planes = append(body.Planes, plane)
		}
	}
	return weave.Build(f.grids, f.rules, f.substeps, body)
}

// spring adds up the weaves that have a rule, as springs side by side do.
func (f *fabric) spring(p *particle, offset weave.Offset) weave.Spring {
	b, in := p.b, &weaveInputs
	endless := func() kernel.Float { return b.Const(math.Inf(1)) }
	total := weave.Spring{Stiffness: b.Const(0), Damping: b.Const(0), Tear: endless()}
	for _, w := range f.weaves {
		rule, has := w.rules[offset]
		if !has {
			continue
		}
		q := w.enter(p)
		share := [...]kernel.Float{
			stretchSpring: b.Const(1), shearSpring: in.shear.At(q), bendSpring: in.bend.Or(q, func() kernel.Float { return b.Const(1) }),
		}[rule.kind]
		read := func(own *float64, input floatInput) kernel.Float {
			if own != nil {
				return q.active.Keep(b.Param(w.node.id+".rules#"+input.Name, *own))
			}
			return q.active.Keep(input.At(q).Mul(share))
		}
		total.Stiffness, total.Damping = total.Stiffness.Add(read(rule.stiffness, in.stiffness)), total.Damping.Add(read(rule.damping, in.damping))
		total.Tear = q.active.Select(in.tear.Or(q, endless).Min(total.Tear), total.Tear)
	}
	return total
}

func (p *particle) woven() kernel.Mask {
	if p.system.weaving() == nil {
		return p.b.Bool(false)
	}
	return weave.IsWoven(p.b)
}

func (p *particle) pinned() kernel.Mask {
	pinned, f := p.b.Bool(false), p.system.weaving()
	if f == nil {
		return pinned
	}
	born := p.knowing(map[string]value{sim.Position: p.builtIn(weave.RestAttribute)})
	born.scope, born.active, born.gliding = nil, p.b.Bool(true), false
	for _, w := range f.weaves {
		q := w.enter(born)
		pinned = pinned.Or(q.active.And(weaveInputs.pinned.At(q)))
	}
	return pinned.And(p.woven())
}

// pinMove is how far the emitter carries the particle's cell in the rest of the step.
func (p *particle) pinMove() kernel.Vec3 {
	move := p.b.Vec(0, 0, 0)
	for _, w := range p.system.weaving().weaves {
		if !p.system.drives(w.origin) {
			continue
		}
		place := func(then *particle) kernel.Vec3 {
			q := then.entering(w.origin)
			q.gliding = true
			return birth{system: p.system, emitter: w.origin, member: p.b.LoadInt(weave.MemberAttribute)}.position(q)
		}
		move = w.applies(p).SelectVec(place(p.atPhase(p.b.Load(sim.PortEnd))).Zip(place(p), kernel.Float.Change), move)
	}
	return move
}

// wovenOffsets replaces the offsets of particles whose move the solver has found.
func (p *particle) wovenOffsets(free sim.Offsets) sim.Offsets {
	if p.system.weaving() == nil {
		return free
	}
	b, none := p.b, p.b.Vec(0, 0, 0)
	return sim.Offsets{Move: b.LoadVec(weave.MoveAttribute), Kick: none, Bend: none, Drag: b.Const(0)}.Where(b.Load(weave.ReadyAttribute).Above(0), free)
}

// pinnedOffsets replaces those of pins.
func (p *particle) pinnedOffsets(free sim.Offsets) sim.Offsets {
	if p.system.weaving() == nil {
		return free
	}
	b, move, span := p.b, p.pinMove(), sim.Span(p.b)
	kick := span.Above(0).KeepVec(move.Scale(span.Inverse()).Sub(p.Velocity()))
	return sim.Offsets{Move: move, Kick: kick, Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Where(p.pinned(), free)
}

// touch is what a woven particle remembers of one collider.
type touch struct {
	normal *attribute
	struck note // the speed of an impact that the solver met, until its actions have run
}

func (p *particle) touch() touch {
	t := touch{p.system.declare("@touch."+strconv.FormatUint(uint64(p.site), 16), sim.Float3, true), p.note("struck")}
	t.normal.changes, t.struck.a.changes = true, true
	return t
}

// gentlestImpact is in metres a second. Springs jostle what lies on a surface by less.
const gentlestImpact = 0.1

// probe finds the plane that a woven particle is about to meet. It also looks towards the surface that it
// last touched, since springs may pull it there. What it misses, the collision's own sweep still finds.
func (c collider) probe(p *particle, acceleration, expected kernel.Vec3) (weave.Plane, bool) {
	const reach = 0.01 // metres
	shape, ok := c.obstacle.One(p)
	if !ok {
		return weave.Plane{}, false
	}
	b, span, t := p.b, sim.Span(p.b), p.touch()
	coasted := p.Velocity().Scale(span)
	move := coasted.Add(acceleration.Scale(span.Square().MulConst(0.5))).Sub(t.normal.load(b).vec().Scale(coasted.Length().MulConst(0.5).AddConst(reach)))
	sim.Offsets{Move: move, Kick: b.Vec(0, 0, 0), Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Store()
	hit, surface := shape.sweep(c.radius.At(p))
	until := hit.when.Mul(span)
	impact := surface.velocity.Sub(p.Velocity()).Sub(expected.Scale(until)).Dot(hit.normal)
	plane := weave.Plane{
		Found: hit.when.LessEq(b.Const(1)).And(hit.touches), Normal: hit.normal, Velocity: surface.velocity,
		Height: surface.velocity.Scale(until).Sub(move.Scale(hit.when)).Dot(hit.normal).Add(hit.gap.Sub(hit.skin)),
		Impact: impact.Above(gentlestImpact).Keep(impact), Bounce: c.bounce.At(p), Friction: c.friction.At(p), Touched: t.normal.name,
	}
	if len(c.actions.linked(p.node)) > 0 {
		plane.Struck = t.struck.a.name
	}
	return plane, true
}
