package direction

import (
	"math"

	"mote/internal/kernel"
)

// PackTangent packs a strand's way, or gives 0 if it has none.
func PackTangent(way kernel.Vec3) kernel.Float { return IsMoving(way).Keep(Pack(way)) }

// firstSide is the first axis that ringAt gives in rings.glsl.
func firstSide(tangent kernel.Vec3) kernel.Vec3 {
	b, steep := tangent[0].Builder(), tangent[1].Square()
	return tangent.Cross(kernel.Vec3{steep.MulConst(2.4), b.Const(1), steep}).UnitOr(b.Vec(1, 0, -2.4).Unit())
}

// SideAcross unpacks a side, and brings it across a tangent.
func SideAcross(side kernel.Float, tangent kernel.Vec3) kernel.Vec3 {
	across := Unpack(side).Across(tangent)
	return side.Above(0).And(across.Dot(across).Above(1e-4)).SelectVec(across, firstSide(tangent))
}

// CarrySide returns a side brought across a strand's way.
func CarrySide(side kernel.Float, way kernel.Vec3) kernel.Float {
	return IsMoving(way).Select(Pack(SideAcross(side, way.Unit())), side)
}

// TubeFrame packs a tangent and a side into one word of a tube's record. frameOf, in twist.frag, reads it.
func TubeFrame(tangent, side kernel.Vec3) kernel.Float {
	const (
		middle = 1024    // of each of the tangent's two coordinates on an octahedron
		rolls  = 256     // in a turn
		normal = 1 << 29 // keeps the word a finite float, and no denormal
	)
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
	return word.MulConst(rolls).Or(roll.ToInt().And(roll.Builder().Int(rolls - 1))).AddConst(normal).AsFloat()
}
