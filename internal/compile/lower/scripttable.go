package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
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
	if values := p.Compiler.Options.Live; t.Live != nil && t.Live.IsSteady && values.Frozen() != "" {
		values.Build(t.Live, values.Frozen())
		if t.Live.Written.Kind == effect.Null {
			return p.input(in, in.Kind.Width())
		}
		return wire.Literal(p.B, t.Name, t.Live.Written)
	}
	if p.lerpAlways {
		frame := p.Phase.Floor()
		now, next := scriptValueAt(t, p, frame), scriptValueAt(t, p, frame.AddConst(1))
		return now.With(next, func(from, to kernel.Float) kernel.Float { return from.Lerp(to, p.Phase.Sub(frame)) })
	}
	frame := p.Phase.AddConst(atStepEnd).Floor()
	held := scriptValueAt(t, p, frame)
	if !p.lerpUnlessJump || in.Kind == schema.Bool || in.Kind == schema.Int {
		return held
	}
	return held.With(scriptSlope(t, p, frame), func(start, slope kernel.Float) kernel.Float {
		return start.Add(slope.Mul(p.Phase.Sub(frame)))
	})
}

// A moment this close to a step's end belongs to the next, so that a birth on a frame gets that frame's values.
const atStepEnd = 1e-4

func (p *Particle) timelineFrame() kernel.Float { return p.timelineStep().ToFloat() }

// scriptRow returns 1 if the script gave a value on a frame, and then the value. Frames count from the step's start.
func scriptRow(t *resolve.ScriptTable, p *Particle, frame kernel.Float) wire.Value {
	if t.Live != nil {
		return p.Compiler.Options.Live.Scripted(t.Live).Row(frame, p.lerpAlways)
	}
	return t.Rows.Find(t.Name, p.timelineFrame().Add(frame))[1:]
}

func scriptSlope(t *resolve.ScriptTable, p *Particle, frame kernel.Float) wire.Value {
	if t.Live != nil {
		return p.Compiler.Options.Live.Scripted(t.Live).Slope(frame)
	}
	return t.Slopes().Find(t.Name+"#slopes", p.timelineFrame().Add(frame))[1:]
}

// scriptValueAt returns the value on one frame. Where the script set none, that is the input's own.
func scriptValueAt(t *resolve.ScriptTable, p *Particle, frame kernel.Float) wire.Value {
	row := scriptRow(t, p, frame)
	v := row[1:]
	if !t.Gaps {
		return v
	}
	width := t.Input.Kind.Width()
	if width > 1 {
		v = v.As(width)
	}
	return v.With(p.input(t.Input, width), row[0].Above(0).Select)
}

// Given is IsSet for one moment: a script may leave an optional input unset on some frames.
func (s Socket) Given(p *Particle) kernel.Mask {
	given := p.B.Bool(false)
	for bound := p.Node.Inputs[s.Input]; bound != nil; bound = bound.Links[0].Node.Inputs[s.Input] {
		if len(bound.Links) == 0 || bound.Links[0].Node.Table == nil || !bound.Links[0].Node.Table.Gaps {
			return p.B.Bool(true)
		}
		given = given.Or(scriptRow(bound.Links[0].Node.Table, p, p.Phase.AddConst(atStepEnd).Floor())[0].Above(0))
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
