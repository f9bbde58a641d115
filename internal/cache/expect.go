package cache

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/kernel"
)

// This file is what a reader can guess of a key, so that only the rest is stored. A bad guess costs bytes, never precision.

// trend is how most of a tile's particles move: they gain an acceleration, and lose a share of their velocity to drag.
// It also says how finely their velocities are rounded.
type trend struct {
	doublings    int       // of the velocity's quantum
	drag         uint32    // the share a frame, in dragParts
	acceleration [3]uint32 // in accelerationParts of a quantum a frame
}

const dragParts, accelerationParts = 1 << 16, 16

func (t trend) setUniforms(uniforms *[uniformCount]uint32) {
	uniforms[coarsenessUniform] = math.Float32bits(float32(int(1) << t.doublings))
	uniforms[dragUniform] = math.Float32bits(float32(int32(t.drag)) / dragParts)
	for axis, a := range t.acceleration {
		uniforms[accelerationUniform+axis] = math.Float32bits(float32(int32(a)) / accelerationParts)
	}
}

// kick is one particle's mean velocity along an axis during one frame, and its change. Both are in quanta.
type kick struct{ velocity, change float32 }

// trendSamples is how many kicks along each axis a trend is fitted to.
const trendSamples = 12

// fitTrend takes medians, so that the few particles that bounce do not matter. It sorts the kicks.
func fitTrend(kicks *[3][]kick) (t trend) {
	numbers := make([]float32, 0, 3*trendSamples)
	for _, along := range kicks {
		slices.SortFunc(along, func(a, b kick) int { return cmp.Compare(a.velocity, b.velocity) })
		for i, slow := range along[:len(along)/2] {
			if fast := along[(len(along)+1)/2+i]; fast.velocity-slow.velocity > 1 {
				numbers = append(numbers, (slow.change-fast.change)/(fast.velocity-slow.velocity))
			}
		}
	}
	t.drag = uint32(min(max(median(numbers), 0), 2) * dragParts)
	for axis, along := range kicks {
		numbers = numbers[:0]
		for _, k := range along {
			numbers = append(numbers, k.change+float32(float32(t.drag)/dragParts*k.velocity))
		}
		t.acceleration[axis] = uint32(int64(math.Round(float64(median(numbers) * accelerationParts))))
	}
	return t
}

func median(numbers []float32) float32 {
	if len(numbers) == 0 {
		return 0
	}
	slices.Sort(numbers)
	return numbers[len(numbers)/2]
}

// expectedKick is how much the tile's trend changes a velocity along an axis in some frames. What is at rest stays so.
func (m model) expectedKick(velocity kernel.Int, axis int, frames kernel.Float) kernel.Int {
	drag := m.uniform(dragUniform).AsFloat()
	perFrame := m.uniform(accelerationUniform + axis).AsFloat().Sub(drag.Mul(velocity.ToFloat()))
	kick := perFrame.Mul(frames.Div(drag.MulConst(0.5).Mul(frames).AddConst(1)))
	return velocity.Equal(m.Int(0)).SelectInt(m.Int(0), nearest(kick))
}

// expectedTravel is how many quanta a particle goes between two velocities, if its acceleration changes only by the trend's drag.
func (m model) expectedTravel(from, to kernel.Int, frames kernel.Float) kernel.Int {
	bend := m.uniform(dragUniform).AsFloat().MulConst(1.0 / 6).Mul(frames).Mul(to.Sub(from).ToFloat())
	scale := m.quantum(3).Div(m.quantum(0)).Mul(m.uniform(frameTimeUniform).AsFloat()).MulConst(0.5)
	return nearest(from.Add(to).ToFloat().Add(bend).Mul(frames.Mul(scale)))
}

func nearest(x kernel.Float) kernel.Int { return x.AddConst(0.5).Floor().ToInt() }

// surprise is how a key is stored: less what the key before leads one to expect.
func (m model) surprise(before, key words, frames kernel.Int) words {
	return m.each(func(part int) kernel.Int { return key[part].Sub(m.expected(before, key, part, frames)) })
}

// follow undoes surprise. It starts with the last part, since a position is expected from its velocity.
func (m model) follow(before, surprise words, frames kernel.Int) words {
	key := make(words, m.width)
	for part := m.width - 1; part >= 0; part-- {
		key[part] = surprise[part].Add(m.expected(before, key, part, frames))
	}
	return key
}

func (m model) expected(before, key words, part int, frames kernel.Int) kernel.Int {
	switch {
	case m.kind != curvedChannel:
		return before[part]
	case part < 3:
		return before[part].Add(m.expectedTravel(before[3+part], key[3+part], frames.ToFloat()))
	default:
		return before[part].Add(m.expectedKick(before[part], part-3, frames.ToFloat()))
	}
}
