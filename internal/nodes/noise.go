package nodes

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

var _ = declare("value.noise", "Noise", "Smooth noise from -1 to 1, "+
	"as a number or as three independent ones.", func(n *definition) {
	n.SearchWords = "perlin simplex fractal"
	position := n.Vector("position", xyz{}, "Where it is read.", unit("m"), optional("the particle's"))
	noise := noiseField(n, 1)
	n.Outputs = []schema.Output{{Name: "value", Kind: schema.Float}, {Name: "vector", Kind: schema.Vector}}
	n.Value = func(p *particle, output int) value {
		at := position.Or(p, p.Position)
		v := make(value, 1+2*output)
		for channel := range v {
			octave := func(at kernel.Vec3, seed kernel.Int) value { return value{kernel.Noise(at, seed)} }
			total, weight := noise.sumOctaves(p, at, uint32(channel), octave)
			v[channel] = total[0].Div(weight)
		}
		return v
	}
})

// noiseInputs shape any noise that has octaves.
type noiseInputs struct {
	size, evolution, roughness lower.FloatInput
	octaves                    lower.IntInput
}

const mostOctaves = 4

func noiseField(n *definition, octaves float64) noiseInputs {
	return noiseInputs{
		size:      n.Float("size", 1, "The size of its largest features.", unit("m"), atLeast(1e-6), slider(0.05, 10)),
		evolution: n.Float("evolution", 0, "How many times a second the pattern renews itself.", unit("/s"), slider(0, 3)),
		octaves:   n.Integer("octaves", octaves, "Layers of detail, each half the size of the last.", between(1, mostOctaves)),
		roughness: n.Float("roughness", 0.5, "Each layer's strength as a share of the last.", between(0, 1)),
	}
}

// sumOctaves adds the octaves, and returns their total weight too. Every octave is in the code, so that their
// number is only a parameter; the CPU folds the unused ones away.
func (in noiseInputs) sumOctaves(
	p *particle, position kernel.Vec3, channel uint32, noise func(kernel.Vec3, kernel.Int) value,
) (value, kernel.Float) {
	b := p.B
	position, drift := position.Scale(in.size.At(p).Inverse()), p.Time().Mul(in.evolution.At(p))
	total, weights, weight := value{b.Const(0)}, b.Const(0), b.Const(1)
	for octave := range mostOctaves {
		// Each layer slides its own way, so that the sum changes rather than scrolls.
		turn, scale := 2.4*float64(octave), float64(int(1)<<octave)
		heading := b.Vec(0.8*math.Sin(turn), 0.6-1.2*float64(octave%2), 0.8*math.Cos(turn))
		at := position.ScaleConst(scale).Add(heading.Scale(drift)).Add(b.Vec(0.31, 0.57, 0.83))
		used := in.octaves.At(p).Above(float64(octave))
		total = total.With(noise(at, p.Salt(channel*mostOctaves+uint32(octave))), func(sum, layer kernel.Float) kernel.Float {
			return sum.Add(used.Keep(layer.Mul(weight)))
		})
		weights = weights.Add(used.Keep(weight))
		weight = weight.Mul(in.roughness.At(p))
	}
	return total, weights
}
