package cache

import (
	"math"

	"mote/internal/kernel"
)

// This file is how keys are rounded and interpolated. It is kernel code, so the writer checks its keys with the very
// bits that any reader will get.

// How a channel is stored.
const (
	steadyChannel  = iota // one exact value for each particle
	heldChannel           // exact keys, each of which holds until the next
	blendedChannel        // shortened floats, interpolated linearly
	curvedChannel         // motion, interpolated by Hermite curves
	channelKinds
)

const signBit, exponentBits = 1 << 31, 0x7f800000

// AttributeBound is how far an attribute may be from the truth, as a share of the largest magnitude that it has
// on that particle within the span.
func AttributeBound(tolerance float64) float64 { return min(tolerance, 1e-3) }

// droppedBits is how many of a float's lowest bits leave its error at a quarter of the bound.
func droppedBits(tolerance float64) uint {
	const mantissa = 23
	return uint(max(mantissa-1+math.Floor(math.Log2(AttributeBound(tolerance))), 0))
}

// The uniforms of the kernels.
const (
	frameUniform = iota // from the span's first
	quantumUniform
	speedQuantumUniform
	frameTimeUniform
	allowedUniform      // the square of the position's bound
	allowedSpeedUniform // and of the velocity's
	boundUniform        // of attributes
	droppedUniform
	coarsenessUniform // this and the rest are the tile's trend
	dragUniform
	accelerationUniform
	uniformCount = accelerationUniform + 3
)

const (
	// A position's quantum is at most this share of the tolerance, so rounding takes less than half of that.
	quantumShare = 0.55
	// A velocity's is at most this share of the tolerance a frame.
	speedQuantumShare = 0.14
	// Where keys are close together, a velocity's rounding hardly moves the curve. Its quantum is then doubled so many
	// times, and rounding still takes less than half of its bound.
	roughDoublings = 2
	// Beyond this many quanta, a tile's motion is stored exactly instead.
	mostQuanta = 1 << 30
)

func uniformsFor(tolerance, fps float64) [uniformCount]uint32 {
	bits := func(x float64) uint32 { return math.Float32bits(float32(x)) }
	// Quanta are powers of two, so that scaling by them rounds nothing.
	powerOfTwo := func(x float64) uint32 { return bits(x) & exponentBits }
	const margin = 0.999 // for the rounding in the checks themselves
	return [uniformCount]uint32{
		quantumUniform: powerOfTwo(tolerance * quantumShare), speedQuantumUniform: powerOfTwo(tolerance * fps * speedQuantumShare),
		frameTimeUniform: bits(1 / fps), allowedUniform: bits(tolerance * tolerance * margin),
		allowedSpeedUniform: bits(tolerance * tolerance * fps * fps * margin),
		boundUniform:        bits(AttributeBound(tolerance) * margin), droppedUniform: uint32(droppedBits(tolerance)),
	}
}

// words is a value, a key or a curve's coefficients.
type words = []kernel.Int

// model writes the code for one kind of channel.
type model struct {
	*kernel.Builder
	kind, width int
}

func (m model) each(part func(part int) kernel.Int) words {
	all := make(words, m.width)
	for i := range all {
		all[i] = part(i)
	}
	return all
}

func (m model) quantum(part int) kernel.Float {
	if part < 3 {
		return m.uniform(quantumUniform).AsFloat()
	}
	return m.uniform(speedQuantumUniform).AsFloat().Mul(m.uniform(coarsenessUniform).AsFloat())
}

func magnitude(word kernel.Int) kernel.Int { return word.And(word.Builder().Int(signBit - 1)) }

// flipped inverts a word if another is negative.
func flipped(word, by kernel.Int) kernel.Int {
	b := word.Builder()
	return word.Xor(by.Less(b.Int(0)).SelectInt(b.Int(math.MaxUint32), b.Int(0)))
}

// key rounds a value to integers.
func (m model) key(value words) words {
	return m.each(func(part int) kernel.Int {
		word := value[part]
		switch m.kind {
		case curvedChannel:
			quanta := word.AsFloat().Mul(m.Const(1).Div(m.quantum(part)))
			whole := quanta.Floor()
			return quanta.Sub(whole).Below(0.5).Select(whole, whole.AddConst(1)).ToInt()
		case blendedChannel:
			dropped, size := m.uniform(droppedUniform), magnitude(word)
			half := m.Apply(kernel.OpShiftLeft, m.Int(1), dropped, dropped).ShiftRight(1)
			size = size.Less(m.Int(exponentBits).Sub(half)).SelectInt(size.Add(half), size)
			return flipped(m.Apply(kernel.OpShiftRight, size, dropped, dropped), word)
		default:
			return word
		}
	})
}

// value is what a key stands for.
func (m model) value(key words) words {
	return m.each(func(part int) kernel.Int {
		word := key[part]
		switch m.kind {
		case curvedChannel:
			return word.ToFloat().Mul(m.quantum(part)).Bits()
		case blendedChannel:
			dropped := m.uniform(droppedUniform)
			return m.Apply(kernel.OpShiftLeft, flipped(word, word), dropped, dropped).Or(word.And(m.Int(signBit)))
		default:
			return word
		}
	})
}

func (m model) seconds(frames kernel.Int) kernel.Float {
	return frames.ToFloat().Mul(m.uniform(frameTimeUniform).AsFloat())
}

// curve returns the coefficients between two keys: the first value, and then those of the higher powers of time.
func (m model) curve(start, end words, frames kernel.Int) words {
	from, to := m.value(start), m.value(end)
	perSecond := m.Const(1).Div(m.seconds(frames))
	mean := func(part int) kernel.Float { return to[part].AsFloat().Sub(from[part].AsFloat()).Mul(perSecond) }
	switch m.kind {
	case curvedChannel:
		return append(from, m.each(func(part int) kernel.Int {
			axis := part % 3
			early, late := mean(axis).Sub(from[3+axis].AsFloat()), to[3+axis].AsFloat().Sub(mean(axis))
			if part < 3 {
				return early.Add(early).Sub(late).Mul(perSecond).Bits()
			}
			return late.Sub(early).Mul(perSecond.Square()).Bits()
		})...)
	case blendedChannel:
		// What is not finite holds until the next key.
		return append(from, m.each(func(part int) kernel.Int { return mean(part).IsFinite().Keep(mean(part)).Bits() })...)
	default:
		return from
	}
}

// at returns the value some frames along a curve.
func (m model) at(curve words, frames kernel.Int) words {
	t := m.seconds(frames)
	c := func(i int) kernel.Float { return curve[i].AsFloat() }
	return m.each(func(part int) kernel.Int {
		switch m.kind {
		case curvedChannel:
			axis := part % 3
			cubic := c(9 + axis).Mul(t)
			square := c(6 + axis).Add(cubic)
			linear := square.Mul(t).Add(c(3 + axis))
			if part < 3 {
				return linear.Mul(t).Add(c(axis)).Bits()
			}
			return square.Add(cubic).Mul(t).Add(linear).Bits()
		case blendedChannel:
			return c(m.width + part).Mul(t).Add(c(part)).Bits()
		default:
			return curve[part]
		}
	})
}

// near reports that a value is within the bounds, for a particle whose largest magnitude is given.
func (m model) near(got, want words, largest kernel.Int) kernel.Mask {
	off := func(part int) kernel.Float { return got[part].AsFloat().Sub(want[part].AsFloat()) }
	if m.kind == curvedChannel {
		within := func(first, uniform int) kernel.Mask {
			miss := kernel.Vec3{off(first), off(first + 1), off(first + 2)}
			return miss.Dot(miss).LessEq(m.uniform(uniform).AsFloat())
		}
		return within(0, allowedUniform).And(within(3, allowedSpeedUniform))
	}
	all := m.Bool(true)
	for part := range m.width {
		good := got[part].Equal(want[part])
		if m.kind == blendedChannel {
			good = good.Or(off(part).Abs().LessEq(largest.AsFloat().Mul(m.uniform(boundUniform).AsFloat())))
		}
		all = all.And(good)
	}
	return all
}
