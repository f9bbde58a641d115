package plan

import (
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// IsTimePort reports whether a port is one that the kernel given to SwitchedBy may read.
func IsTimePort(port string) bool {
	return port == sim.PortStart || slices.Contains(sim.UniformPorts[:], port)
}

// SwitchedBy gives the schedule an on/off switch: a kernel that reads only the time, and gives 0 while every birth
// would be cancelled. Those births are not requested, and so count towards no limit. The kernel may be nil.
func (s *Schedule) SwitchedBy(enabled *kernel.Kernel) *Schedule {
	s.enabled = enabled
	return s
}

// switchedOff reports that the births between two phases need not be asked for.
func (e *emission) switchedOff(particles uint64, first, last float64) bool {
	// A small request is cheap, and is made anyway: each particle then reads the switch at its exact time of birth.
	const mostAskedAnyway, samples = 1 << 12, 32
	if e.enabled == nil || particles <= mostAskedAnyway {
		return false
	}
	clock := e.clock.Words()
	for i := range samples + 1 {
		phase := min(max(first+float64((last-first)*float64(i))/samples, 0), e.clock.End)
		on := e.enabled.Eval(func(port string) uint32 {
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
