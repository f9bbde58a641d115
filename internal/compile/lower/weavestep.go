package lower

import (
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// IsWoven reports whether the particle is part of a weave.
func (f *Springs) IsWoven(p *Particle) kernel.Mask {
	if f == nil {
		return p.B.Bool(false)
	}
	return weave.IsWoven(p.B)
}

// Pinned reports whether the particle only moves with its emitter.
func (f *Springs) Pinned(p *Particle) kernel.Mask {
	pinned := p.B.Bool(false)
	if f == nil {
		return pinned
	}
	born := p.Knowing(map[string]wire.Value{sim.Position: p.BuiltIn(weave.RestAttribute)})
	born.Scope, born.Active, born.lerpAlways = nil, p.B.Bool(true), false
	for _, w := range f.Weaves {
		q := w.Enter(born)
		pinned = pinned.Or(q.Active.And(WeaveInputs.pinned.At(q)))
	}
	return pinned.And(f.IsWoven(p))
}

// PinMove is how far the emitter carries the particle's cell in the rest of the step.
func (f *Springs) PinMove(p *Particle) kernel.Vec3 {
	move := p.B.Vec(0, 0, 0)
	for _, w := range f.Weaves {
		if !p.System.drives(w.Origin) {
			continue
		}
		place := func(then *Particle) kernel.Vec3 {
			q := then.Entering(w.Origin)
			q.lerpAlways = true
			cell := Birth{System: p.System, Emitter: w.Origin, Member: p.B.LoadInt(weave.MemberAttribute)}
			return q.Instance().carry(cell.position(q))
		}
		move = w.Applies(p).SelectVec(place(p.AtPhase(p.B.Load(sim.PortEnd))).Zip(place(p), kernel.Float.Change), move)
	}
	return move
}
