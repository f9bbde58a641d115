package lower

import "mote/internal/kernel"

// AlongAttribute holds how far along its line a particle was born, from 0 to 1.
const AlongAttribute = "along"

// Line holds the inputs of an emitter whose emission is one row of particles.
type Line struct {
	From, To VectorInput
	Count    IntInput
}

// Along returns the share of the line at which a member of an emission lies. A batch of several repeats the line.
func (l *Line) Along(p *Particle, member kernel.Int) kernel.Float {
	count := l.Count.At(p)
	_, index := member.DivMod(count.ToInt())
	return index.ToFloat().DivOr(count.AddConst(-1), 0)
}

// Way returns the line's direction.
func (l *Line) Way(p *Particle) kernel.Vec3 {
	return l.To.At(p).Sub(l.From.At(p)).Narrow().UnitOr(p.B.Vec(1, 0, 0))
}

// line returns that of the particle's emitter, or nil.
func (birth Birth) line() *Line {
	if birth.Trace != nil {
		return nil
	}
	return CodeOf(birth.Emitter).Emitter.Line
}

// InRows reports whether each emission is a figure that is whole from its birth.
func (birth Birth) InRows() bool { return birth.isGrid() || birth.line() != nil }
