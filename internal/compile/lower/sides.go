package lower

import (
	"math"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// A tube's particle keeps a frame from its birth, as two packed directions that may be 0. The tube starts from that of
// its oldest particle, brought to where it points now by the least turn. So it does not roll as it bends within a
// plane, or as its particles die.
const (
	// tangentAttribute is the way that the strand ran.
	tangentAttribute = "@tangent"
	// sideAttribute lies across that. The emitter carries it along by the least turn.
	sideAttribute = "@side"
)

func (s *System) drawsTubes() bool {
	return slices.ContainsFunc(SystemInputs.Renderers.Linked(s.Node), func(n *resolve.Node) bool { return n.Type.Name == "render.tube" })
}

// strandWay is the way from older particles to a particle to be, at any length, in the space in which its system simulates.
func (p *Particle) strandWay() kernel.Vec3 {
	if p.Birth.Trace != nil {
		return p.parentVelocity()
	}
	b, in := p.B, &EmitterInputs
	turned := func(v kernel.Vec3) kernel.Vec3 { return p.fromFrame(kernel.Euler(in.rotation.At(p)).Apply(v)) }
	if p.Birth.isGrid() {
		counts := CodeOf(p.Birth.Emitter).Emitter.Counts(p)
		return turned(counts[0].Above(1).SelectVec(b.Vec(1, 0, 0), counts[1].Above(1).SelectVec(b.Vec(0, 1, 0), b.Vec(0, 0, 1))))
	}
	way := p.Birth.velocityOfPoint(p, b.Vec(0, 0, 0)).Sub(turned(in.Velocity.At(p)))
	if varies(VectorValue(way)) {
		return way
	}
	// Only forces will draw this strand out. Their usual plane is X and Y, and this is an unusual way within it.
	return isMoving(way).SelectVec(way, b.Vec(-0.6, 0.8, 0))
}

func isMoving(velocity kernel.Vec3) kernel.Mask {
	return velocity.Dot(velocity).Above(stillSpeed * stillSpeed)
}

func packTangent(way kernel.Vec3) kernel.Float { return isMoving(way).Keep(packDirection(way)) }

// firstSide is the first axis that ringAt gives in rings.glsl.
func firstSide(tangent kernel.Vec3) kernel.Vec3 {
	b, steep := tangent[0].Builder(), tangent[1].Square()
	return tangent.Cross(kernel.Vec3{steep.MulConst(2.4), b.Const(1), steep}).UnitOr(b.Vec(1, 0, -2.4).Unit())
}

// sideAcross unpacks a side, and brings it across a tangent.
func sideAcross(side kernel.Float, tangent kernel.Vec3) kernel.Vec3 {
	carried := unpackDirection(side).Across(tangent)
	return side.Above(0).And(carried.Dot(carried).Above(1e-4)).SelectVec(carried, firstSide(tangent))
}

// carrySide returns a side brought across a strand's way.
func carrySide(side kernel.Float, way kernel.Vec3) kernel.Float {
	return isMoving(way).Select(packDirection(sideAcross(side, way.Unit())), side)
}

// carryFrame updates the side that a parent keeps for a trail, and returns the frame for the stretch ahead.
func (l *SpawnRequest) carryFrame(offsets sim.Offsets) (tangent, side kernel.Float) {
	p, span := l.Parent, sim.Span(l.Parent.B)
	if !l.Birth.system.drawsTubes() {
		return p.B.Const(0), p.B.Const(0)
	}
	l.Birth.system.declareDrawn(tangentAttribute, sim.Int, 0)
	l.Birth.system.declareDrawn(sideAttribute, sim.Int, 0)
	velocity := span.Above(0).SelectVec(offsets.Move.Scale(span.Inverse()), p.Velocity())
	way, kept := l.Preview(p.moved(p.Phase, p.Position(), velocity), p.B.Int(0)).strandWay(), p.Note("side")
	kept.Set(p, carrySide(kept.Get(p), way))
	return packTangent(way), kept.Get(p)
}

// WorldFrame is the particle's frame as a tube's record has it, or 0. frameOf, in twist.frag, reads it.
func (p *Particle) WorldFrame() kernel.Float {
	const (
		middle = 1024    // of each of the tangent's two coordinates on an octahedron
		rolls  = 256     // in a turn
		normal = 1 << 29 // keeps the word a finite float, and no denormal
	)
	packed := p.Recalled(tangentAttribute)
	if packed == p.B.Const(0) {
		return packed
	}
	own := unpackDirection(packed).Unit()
	tangent, side := p.DirectionToWorld(own), p.DirectionToWorld(sideAcross(p.Recalled(sideAttribute), own))

	tangent = tangent.Scale(tangent.Abs().Sum().Inverse())
	x, y := foldOctahedron(tangent[0], tangent[1], tangent[2])
	x, y = x.MulConst(middle-1).AddConst(0.5).Floor(), y.MulConst(middle-1).AddConst(0.5).Floor()
	// The roll is measured in the ring of the rounded tangent, which is the one that the shader has.
	across, up := x.MulConst(1.0/(middle-1)), y.MulConst(1.0/(middle-1))
	tangent[2] = across.Abs().Add(up.Abs()).OneMinus()
	tangent[0], tangent[1] = foldOctahedron(across, up, tangent[2])
	tangent = tangent.Unit()
	first := firstSide(tangent)
	roll := side.Dot(tangent.Cross(first)).Atan2(side.Dot(first)).MulConst(rolls / (2 * math.Pi)).AddConst(rolls + 0.5).Floor()

	word := x.AddConst(middle).MulConst(2 * middle).Add(y.AddConst(middle)).ToInt()
	return packed.Above(0).Keep(word.MulConst(rolls).Or(roll.ToInt().And(p.B.Int(rolls - 1))).AddConst(normal).AsFloat())
}
