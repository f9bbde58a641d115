package plan

import (
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// TellsTime reports whether a port is one that the kernel given to SwitchedBy may read.
func TellsTime(port string) bool {
	return port == sim.PortStart || slices.Contains(sim.UniformPorts[:], port)
}

// SwitchedBy gives it a kernel of time alone, which is 0 while all its births are called off, or nil.
// Those births then count towards no limit.
func (s *Schedule) SwitchedBy(power *kernel.Kernel) *Schedule {
	s.power = power
	return s
}

// switchedOff reports that the births between two phases need not be asked for.
func (e *emission) switchedOff(particles uint64, first, last float64) bool {
	// Fewer cost little, and each then decides at its very own time.
	const mostAskedAnyway, samples = 1 << 12, 32
	if e.power == nil || particles <= mostAskedAnyway {
		return false
	}
	clock := e.clock.Words()
	for i := range samples + 1 {
		phase := min(max(first+float64((last-first)*float64(i))/samples, 0), e.clock.End)
		on := e.power.Eval(func(port string) uint32 {
			if port == sim.PortStart {
				return math.Float32bits(float32(phase))
			}
			return clock[slices.Index(sim.UniformPorts[:], port)]
		})
		if on[0] != 0 {
			return false
		}
	}
	return true
}
