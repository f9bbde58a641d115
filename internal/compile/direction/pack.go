// Package direction packs directions into one word each, as code for kernels. Particles keep their headings so, and tubes
// the frames that stop them from twisting.
package direction

import (
	"mote/internal/kernel"
)

// StillSpeed is in m/s. A velocity below it may be rounding, and gives no direction.
const StillSpeed = 1e-4

// IsMoving reports whether a velocity has a direction.
func IsMoving(velocity kernel.Vec3) kernel.Mask {
	return velocity.Dot(velocity).Above(StillSpeed * StillSpeed)
}

// A packed direction is a point of an unfolded octahedron, as two numbers of 12 bits. Neither is ever 0.
const (
	packedSide   = 1 << 12
	packedMiddle = packedSide / 2
)

// Pack returns the direction of a vector as a whole number.
func Pack(v kernel.Vec3) kernel.Float {
	v = v.Scale(v.Abs().Sum().Inverse())
	x, y := foldOctahedron(v[0], v[1], v[2])
	whole := func(x kernel.Float) kernel.Float {
		return x.MulConst(packedMiddle - 1).AddConst(packedMiddle + 0.5).Floor()
	}
	return whole(x).MulConst(packedSide).Add(whole(y))
}

// Unpack returns a vector of about unit length.
func Unpack(word kernel.Float) kernel.Vec3 {
	high := word.MulConst(1.0 / packedSide).Floor()
	signed := func(x kernel.Float) kernel.Float {
		return x.AddConst(-packedMiddle).Div(x.Builder().Const(packedMiddle - 1))
	}
	x, y := signed(high), signed(word.Sub(high.MulConst(packedSide)))
	z := x.Abs().Add(y.Abs()).OneMinus()
	x, y = foldOctahedron(x, y, z)
	return kernel.Vec3{x, y, z}
}

// foldOctahedron takes the half where z is negative to the corners of the square, or back.
func foldOctahedron(x, y, z kernel.Float) (kernel.Float, kernel.Float) {
	folded := func(own, other kernel.Float) kernel.Float {
		size := other.Abs().OneMinus()
		return z.Below(0).Select(own.Below(0).Select(size.Neg(), size), own)
	}
	return folded(x, y), folded(y, x)
}
