package nearby

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/neighbor"
)

const (
	samples = 512
	margin  = 1.125 // for the peaks between samples
	// unforeseen is the least that is allowed for, in metres, if the radius depends on what only the simulation can tell.
	unforeseen = 2
)

func askerOf(p *lower.Particle) string { return p.System.Node.ID + "\n" + p.Node.ID }

// estimate returns the most that a radius is likely to be. If it varies, it is tried at many times, ages and ids.
func estimate(p *lower.Particle, radius kernel.Float) (largest float64, certain bool) {
	k := p.B.Extract(radius.Narrow()).Specialise(nil, nil)
	certain = len(k.Inputs) == 0
	// A game's parameters and scripts are not known yet. With the editor's grid, it also gets the editor's particles.
	if edited := p.Compiler.Options.Edited; edited != nil && !certain {
		for _, s := range neighbor.SearchesOf(edited.Kernels()...) {
			if s.Asker == askerOf(p) {
				largest = max(largest, float64(s.Grid.Radius))
			}
		}
		return largest, false
	}
	e, guessed := kernel.NewEvaluator(k), false
	for i := range samples {
		for j, port := range k.Inputs {
			word, known := sample(p.Compiler, port, i)
			e.Inputs[j], guessed = word, guessed || !known
		}
		if r := float64(math.Float32frombits(e.Run()[0])); r > largest {
			largest = min(r, neighbor.MostRadius)
		}
		if certain {
			return largest, true
		}
	}
	if guessed {
		return max(largest*margin, unforeseen), false
	}
	return largest * margin, false
}

// sample gives a port's word for one imagined particle. Every other one is as old as the effect, and the rest are newborn.
func sample(c *lower.Compiler, port string, i int) (word uint32, known bool) {
	steps := float64(c.Program.Prewarm + c.Program.LastFrame)
	step := uint32(int32(steps*float64(i)/(samples-1)) - 1)
	switch port {
	case sim.PortStep:
		return step, true
	case sim.PortBirthStep:
		return [2]uint32{step, math.MaxUint32}[i%2], true
	case sim.PortStart, sim.PortEnd, sim.PortBirthPhase:
		return math.Float32bits(1), true
	case sim.PortFPS:
		return math.Float32bits(float32(c.Doc.FPS)), true
	case sim.Lifetime:
		return math.Float32bits(float32(max(steps, 1) / c.Doc.FPS)), true
	case sim.PortIDLow, sim.PortIDHigh:
		return uint32(i), true
	}
	return 0, false
}
