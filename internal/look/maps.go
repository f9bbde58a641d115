package look

import "mote/internal/asset/texture"

// Map is a further sheet of a material. It holds numbers, as they were stored, and is read where the texture is, at its frame.
type Map uint8

// The maps.
const (
	MotionMap      Map = iota // red and green are the move to the next frame; see MotionX
	NormalMap                 // red, green and blue are a normal along the texture's right, its top and out of it; see BumpX
	SixWayPositive            // the light that is seen when it comes from the right, the top and the back
	SixWayNegative            // and from the left, the bottom and the front; alpha is the share of Emission
	MapCount
)

// A MotionMap's channel is at MotionRest where nothing moves, and MotionSwing from that for a whole move. Both are of 255.
const (
	MotionRest  = 128
	MotionSwing = 127
)

// Maps has nil for those that a material lacks. It has both of the six-way ones, or neither.
type Maps [MapCount]*texture.Sheet
