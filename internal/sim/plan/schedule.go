package plan

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// The ports of a Schedule's kernel. It also reads the clock, PortStart, and the next particle's id.
const (
	PortOrdinal = "@ordinal" // an input: the number of the next emission
	PortRate    = "rate"     // emissions a second
	PortFrom    = "from"     // seconds
	PortUntil   = "until"    // seconds
	PortBurst   = "burst"    // emissions at PortFrom
	PortRepeat  = "repeat"   // seconds between bursts, or 0
	PortBatch   = "batch"    // particles an emission
	PortSwitch  = "switch"   // no port, but a name for Schedule.Switch
)

// The ports that a Schedule's requests carry. One request is a run of evenly spaced emissions.
const (
	RunIDLow   = "@run.id.low" // of its first particle; the others follow
	RunIDHigh  = "@run.id.high"
	RunOrdinal = "@run.ordinal"
	RunBatch   = "@run.batch"
	RunPhase   = "@run.phase"
	RunGap     = "@run.gap"
	RunJumps   = "@run.jumps" // this and the next are floats that Schedule.Track keeps
	RunSide    = "@run.side"
)

// RunPorts is the Carried of a Schedule's source.
var RunPorts = []string{RunIDLow, RunIDHigh, RunOrdinal, RunBatch, RunPhase, RunGap, RunJumps, RunSide}

// MileagePorts follow RunPorts if the Schedule's Track also measures the path. They are two floats, whose sum is in metres.
var MileagePorts = [2]string{"@run.mileage.coarse", "@run.mileage.fine"}

// ShortestRepeat is the least time between bursts, in seconds.
const ShortestRepeat = 1e-3

const (
	// A rate that changes is sampled this often in a step.
	rateSamples = 8
	// An event this close to a step's end, in steps or emissions, is taken to be at the end.
	slack = 1e-7
)

// Schedule is an emitter's timing. It counts in float64, so that births stay evenly spaced however long
// the effect runs, and it runs on the CPU for every back end.
type Schedule struct {
	Key     string
	Source  int
	FirstID uint64
	Timing  *Pass
	Track   *kernel.Kernel // outputs RunJumps, RunSide and perhaps MileagePorts for the next step, from those of this; or nil
	// Breaks are the times, in steps and in order, at which animation keys give the timing a corner or a jump.
	// The rate is sampled separately on each side of them, so a keyed rate is integrated exactly.
	Breaks []float64
	// Switch, if set, reads only what IsTimePort accepts, and gives 0 while every birth would be cancelled.
	// Those births are not requested, and so count towards no limit.
	Switch *kernel.Kernel
	// Unsettled lists the outputs of Timing that may still change after the last break, and PortSwitch if Switch may.
	Unsettled []string

	constant *timing // set if nothing varies
	even     bool    // the timing is the same throughout a step, and has no fault to look for
	muted    bool
	perBirth bool // the batch differs from one emission to the next
}

type timing struct{ rate, from, until, burst, repeat, batch float64 }

// NewSchedule prepares a schedule.
func NewSchedule(key string, source int, firstID uint64, pass *Pass) *Schedule {
	k := pass.Kernel.Specialise(nil, nil)
	s := &Schedule{Key: key, Source: source, FirstID: firstID, Timing: &Pass{Kernel: k, Faults: pass.Faults}}
	varies := func(port string) bool { return !sim.IsLive(port) }
	batch := k.Specialise(nil, func(port string) bool { return port == PortBatch })
	s.perBirth = slices.ContainsFunc(batch.Inputs, varies)
	s.even = !slices.ContainsFunc(k.Inputs, varies) && len(pass.Faults) == 0
	if s.even && len(k.Inputs) == 0 {
		fixed := NewTimer(s, nil).timingAt(0)
		s.constant = &fixed
	}
	return s
}

// IsTimePort reports whether a port is one that Schedule.Switch may read.
func IsTimePort(port string) bool {
	return port == sim.PortStart || slices.Contains(sim.UniformPorts[:], port) || sim.IsLive(port)
}

// measures reports whether the Track gives MileagePorts.
func (s *Schedule) measures() bool {
	return s.Track != nil && len(s.Track.Outputs) == 2+len(MileagePorts)
}

// Carried returns the ports of its requests, unless it is triggered.
func (s *Schedule) Carried() []string {
	if s.measures() {
		return slices.Concat(RunPorts, MileagePorts[:])
	}
	return RunPorts
}
