package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// scriptSampling says how a script's value gets from one frame's to the next. By default it holds, and then jumps.
type scriptSampling struct {
	lerpAlways     bool // always interpolate, so that a moving shape sweeps all in its way
	lerpUnlessJump bool // interpolate except across a jump, so that an emitter leaves an even trail
}

// readScript returns the value that a script gave an input, at the particle's moment. The table's node must be current.
func readScript(t *resolve.ScriptTable, p *Particle) wire.Value {
	in := t.Input
	if p.lerpAlways {
		whole := p.Phase.Floor()
		frame, share := p.timelineFrame().Add(whole), p.Phase.Sub(whole)
		now, next := scriptValueAt(t, p, in, frame), scriptValueAt(t, p, in, frame.AddConst(1))
		return now.With(next, func(from, to kernel.Float) kernel.Float { return from.Lerp(to, share) })
	}
	whole := p.Phase.AddConst(atStepEnd).Floor()
	frame := p.timelineFrame().Add(whole)
	held := scriptValueAt(t, p, in, frame)
	if !p.lerpUnlessJump || in.Kind == schema.Bool || in.Kind == schema.Int {
		return held
	}
	return held.With(t.Slopes().Find(t.Name+"#slopes", frame)[1:], func(start, slope kernel.Float) kernel.Float {
		return start.Add(slope.Mul(p.Phase.Sub(whole)))
	})
}

// A moment this close to a step's end belongs to the next, so that a birth on a frame gets that frame's values.
const atStepEnd = 1e-4

func (p *Particle) timelineFrame() kernel.Float { return p.timelineStep().ToFloat() }

// scriptValueAt returns the value on one frame. Where the script set none, that is the input's own.
func scriptValueAt(t *resolve.ScriptTable, p *Particle, in *schema.Input, frame kernel.Float) wire.Value {
	row := t.Rows.Find(t.Name, frame)
	v := wire.Value(row[resolve.ScriptRowHead:])
	if !t.Gaps {
		return v
	}
	width := in.Kind.Width()
	if width > 1 {
		v = v.As(width)
	}
	return v.With(p.input(in, width), row[1].Above(0).Select)
}

// Given is IsSet for one moment: a script may leave an optional input unset on some frames.
func (s Socket) Given(p *Particle) kernel.Mask {
	given := p.B.Bool(false)
	for bound := p.Node.Inputs[s.Input]; bound != nil; bound = bound.Links[0].Node.Inputs[s.Input] {
		if len(bound.Links) == 0 || bound.Links[0].Node.Table == nil || !bound.Links[0].Node.Table.Gaps {
			return p.B.Bool(true)
		}
		t := bound.Links[0].Node.Table
		given = given.Or(t.Rows.Find(t.Name, p.timelineFrame().Add(p.Phase.AddConst(atStepEnd).Floor()))[1].Above(0))
	}
	return given
}

// valueOr reads an optional input.
func (s Socket) valueOr(p *Particle, width int, unset func() wire.Value) wire.Value {
	if !s.IsSet(p) {
		return unset()
	}
	v, given := p.input(s.Input, width), s.Given(p)
	if given == p.B.Bool(true) {
		return v
	}
	return v.With(unset(), given.Select)
}
