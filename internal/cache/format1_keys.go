package cache

import "math"

// This file is how format 1 quantises and interpolates keys.

const (
	// Positions are whole numbers of a quantum that is this share of the tolerance.
	format1Quantum = 0.55
	// Velocities are in this many parts of a quantum a frame.
	velocityShift = 3
	velocityParts = 1 << velocityShift
)

// motionKey is a position and a velocity, in quanta.
type motionKey [motionWidth]int32

// predicted is how far a particle goes between two velocities under constant acceleration.
func predicted(from, to int32, frames int) int32 {
	return int32((int64(from) + int64(to)) * int64(frames) >> (velocityShift + 1))
}

// cubic is one axis of a Hermite curve: quanta, by frames from its first key.
type cubic struct{ c0, c1, c2, c3 float64 }

func hermite(from, to *motionKey, axis int, perFrame float64) cubic {
	v0, v1 := float64(from[3+axis])/velocityParts, float64(to[3+axis])/velocityParts
	mean := (float64(to[axis]) - float64(from[axis])) * perFrame
	return cubic{float64(from[axis]), v0, (3*mean - 2*v0 - v1) * perFrame, (v0 + v1 - 2*mean) * perFrame * perFrame}
}

func (c cubic) at(t float64) (position, velocity float64) {
	return c.c0 + t*(c.c1+t*(c.c2+t*c.c3)), c.c1 + t*(2*c.c2+3*t*c.c3)
}

func lengthen(short uint32, dropped uint) uint32 {
	negative := uint32(int32(short) >> 31)
	return (short^negative)<<dropped | negative&signBit
}

// blend interpolates two floats. What is not finite holds until the next key.
func blend(from, to uint32, share float32) uint32 {
	if share == 0 || from&exponentBits == exponentBits || to&exponentBits == exponentBits {
		return from
	}
	a, b := math.Float32frombits(from), math.Float32frombits(to)
	return math.Float32bits(a + float32((b-a)*share))
}

func addFloats(a, b uint32) uint32 {
	return math.Float32bits(math.Float32frombits(a) + math.Float32frombits(b))
}
