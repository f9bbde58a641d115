package plan

import (
	"math"
	"slices"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file evaluates a schedule's kernels for a Timer.

// evaluator is one of those kernels, with where each of its inputs comes from.
type evaluator struct {
	*kernel.Evaluator
	sources []func(phase float64) uint32
	outputs []uint32 // of the last run, or nil
}

// newEvaluator returns nil for no kernel.
func (tm *Timer) newEvaluator(k *kernel.Kernel) *evaluator {
	if k == nil {
		return nil
	}
	e := &evaluator{Evaluator: kernel.NewEvaluator(k)}
	for _, port := range k.Inputs {
		e.sources = append(e.sources, tm.sourceOf(port))
	}
	return e
}

// sourceOf returns what gives a port its value for the next particle, as if that were born at a phase.
func (tm *Timer) sourceOf(port string) func(phase float64) uint32 {
	if port == sim.PortBirthStep {
		port = sim.PortStep
	}
	if i := slices.Index(sim.UniformPorts[:], port); i >= 0 {
		return func(float64) uint32 { return tm.clock.Words()[i] }
	}
	if column, live := tm.instances.Column(port); live {
		return func(float64) uint32 { return tm.instances.Values[column][tm.Slot] }
	}
	if i := slices.Index(PushPorts[len(RunPorts):], port); i >= 0 {
		return func(float64) uint32 {
			if len(tm.pushed) == 0 {
				return 0
			}
			return tm.pushed[i]
		}
	}
	if i := slices.Index(MileagePorts[:], port); i >= 0 {
		return func(float64) uint32 { return tm.memory.Mileage[i] }
	}
	switch port {
	case sim.PortStart, sim.PortBirthPhase:
		return func(phase float64) uint32 { return math.Float32bits(float32(phase)) }
	case sim.PortIDLow:
		return func(float64) uint32 { return uint32(tm.FirstID + tm.memory.Particles) }
	case sim.PortIDHigh:
		return func(float64) uint32 { return uint32((tm.FirstID + tm.memory.Particles) >> 32) }
	case RunJumps:
		return func(float64) uint32 { return tm.memory.Jumps }
	case RunSide:
		return func(float64) uint32 { return tm.memory.Side }
	case PortOrdinal:
		return func(float64) uint32 { return uint32(tm.memory.Emissions) }
	}
	return func(float64) uint32 { return 0 }
}

// evaluate runs a kernel, unless its inputs are those of its last run.
func (tm *Timer) evaluate(e *evaluator, phase float64) []uint32 {
	changed := e.outputs == nil
	for i, source := range e.sources {
		word := source(phase)
		changed, e.Inputs[i] = changed || word != e.Inputs[i], word
	}
	if changed {
		e.outputs = e.Run()
	}
	return e.outputs
}

// timingPorts are in the order of timing's fields, and then PortFault.
var timingPorts = [...]string{PortRate, PortFrom, PortUntil, PortBurst, PortRepeat, PortBatch, PortFault}

// timingOutput is one of those ports. It keeps its last value, since finding a decimal is slow.
type timingOutput struct {
	index int // in the kernel's outputs
	bits  uint32
	value float64
}

func (tm *Timer) timingAt(phase float64) timing {
	if tm.constant != nil {
		return *tm.constant
	}
	words := tm.evaluate(tm.timing, phase)
	// The first step only reaches time 0, and what a formula gives before then does not count.
	if len(tm.Timing.Faults) > 0 && tm.births != nil && float64(tm.clock.Step)+phase >= 0 {
		if fault := words[tm.outputs[len(timingPorts)-1].index]; fault != 0 {
			tm.births.Warn(tm.Timing.Faults[fault-1])
		}
	}
	number := func(i int) float64 {
		out := &tm.outputs[i]
		if bits := words[out.index]; bits != out.bits {
			out.bits, out.value = bits, decimal(bits)
		}
		return out.value
	}
	amount := func(i int) float64 {
		if n := number(i); n > 0 && !math.IsInf(n, 0) {
			return n
		}
		return 0
	}
	t := timing{rate: amount(0), from: amount(1), until: number(2), burst: amount(3), repeat: amount(4), batch: amount(5)}
	if t.repeat > 0 {
		t.repeat = max(t.repeat, ShortestRepeat)
	}
	if math.IsNaN(t.until) {
		t.until = 0
	}
	return t
}

// decimal widens a float32 to the number that was typed, so that a rate of 0.7 emits at 10 s exactly.
func decimal(bits uint32) float64 {
	narrow := float64(math.Float32frombits(bits))
	if narrow == math.Trunc(narrow) {
		return narrow
	}
	var text [32]byte
	wide, err := strconv.ParseFloat(string(strconv.AppendFloat(text[:0], narrow, 'g', -1, 32)), 64)
	if err != nil {
		return narrow
	}
	return wide
}
