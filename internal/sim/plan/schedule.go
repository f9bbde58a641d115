package plan

import (
	"math"
	"slices"
	"strconv"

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
	Key      string
	Source   int
	FirstID  uint64
	Timing   *Pass
	Track    *kernel.Kernel // outputs RunJumps and RunSide for the next step, from those of this; or nil
	breaks   []float64      // the steps at which the timing has a corner or a jump, in order
	constant *timing        // set if nothing varies
	enabled  *kernel.Kernel // see SwitchedBy
	muted    bool
	perBirth bool // the batch differs from one emission to the next
}

type timing struct{ rate, from, until, burst, repeat, batch float64 }

// NewSchedule prepares a schedule.
func NewSchedule(key string, source int, firstID uint64, pass *Pass) *Schedule {
	k := pass.Kernel.Specialise(nil, nil)
	s := &Schedule{Key: key, Source: source, FirstID: firstID, Timing: &Pass{Kernel: k, Faults: pass.Faults}}
	s.perBirth = len(k.Specialise(nil, func(port string) bool { return port == PortBatch }).Inputs) > 0
	if len(k.Inputs) == 0 && len(pass.Faults) == 0 {
		fixed := (&emission{Schedule: s, memory: &sim.EmitterMemory{}}).timingAt(0)
		s.constant = &fixed
	}
	return s
}

// BreakingAt sets the times, in steps, at which animation keys give the timing a corner or a jump. The rate is
// sampled separately on each side of them, so a keyed rate is integrated exactly.
func (s *Schedule) BreakingAt(steps []float64) *Schedule {
	s.breaks = slices.Compact(slices.Sorted(slices.Values(steps)))
	return s
}

// Name implements sim.Emitter.
func (s *Schedule) Name() string { return s.Key }

// Emit implements sim.Emitter. A partial step emits exactly the start of what the whole one would.
func (s *Schedule) Emit(clock sim.Clock, memory *sim.EmitterMemory, births *sim.Births) {
	e := emission{Schedule: s, clock: clock, memory: memory, births: births}
	step, samples, breaks := float64(clock.Step), float64(rateSamples), s.breaks
	if s.constant != nil {
		samples, breaks = 1, nil
	}
	passed, _ := slices.BinarySearch(breaks, step)
	breaks = breaks[passed:]
	for from := 0.0; from < clock.End; {
		for len(breaks) > 0 && breaks[0]-step <= from {
			breaks = breaks[1:]
		}
		to := (math.Floor(from*samples) + 1) / samples
		if len(breaks) > 0 {
			to = min(to, breaks[0]-step)
		}
		e.stretch(from, min(to, clock.End), e.timingAt((from+to)/2))
		from = to
	}
	if s.Track != nil {
		next := e.evaluate(s.Track, 0)
		memory.Jumps, memory.Side = next[0], next[1]
	}
}

// emission is a schedule at work in one step.
type emission struct {
	*Schedule
	clock  sim.Clock
	memory *sim.EmitterMemory
	births *sim.Births
	extra  []uint32 // carried after RunPorts
}

func (e *emission) phaseOf(seconds float64) float64 {
	return float64(seconds*e.clock.FPS) - float64(e.clock.Step)
}

// stretch emits between two phases, with the bursts and the steady rate in order of time.
func (e *emission) stretch(from, to float64, t timing) {
	start, stop := e.phaseOf(t.from), e.phaseOf(t.until)
	if start > to+slack {
		return
	}
	from = min(max(from, start), to)
	for t.repeat > 0 || e.memory.Bursts == 0 {
		at := e.phaseOf(t.from + float64(e.memory.Bursts*t.repeat))
		if at > to+slack || at >= stop-slack {
			break
		}
		at = min(max(at, from), to)
		e.stream(from, at, stop, t.rate)
		e.run(math.Floor(e.timingAt(at).burst), at, 0)
		from = at
		e.memory.Bursts++
	}
	e.stream(from, to, stop, t.rate)
}

// stream integrates the rate. Emission n happens when the integral reaches n.
func (e *emission) stream(from, to, stop, rate float64) {
	if rate <= 0 || from >= stop-slack {
		return
	}
	m, perStep := e.memory, rate/e.clock.FPS
	before := m.Integral
	m.Integral += float64((min(to, stop) - from) * perStep)
	margin := slack + float64(m.Integral*1e-13)
	if to >= stop-slack {
		margin = -margin
	}
	if count := math.Floor(m.Integral+margin) + 1 - m.Streamed; count > 0 {
		e.run(count, from+(m.Streamed-before)/perStep, 1/perStep)
		m.Streamed += count
	}
}

// run asks for evenly spaced emissions.
func (e *emission) run(count, phase, gap float64) {
	// Past this many, finding each one's batch would take longer than an artist waits.
	const mostSingly = 1 << 16
	if !e.perBirth || count > mostSingly {
		e.request(count, phase, gap)
		return
	}
	for i := range int(count) {
		e.request(1, phase+float64(float64(i)*gap), 0)
	}
}

func (e *emission) request(count, phase, gap float64) {
	const mostCounted = 1 << 62
	m, batch := e.memory, math.Floor(e.timingAt(phase).batch)
	id, particles := e.FirstID+m.Particles, uint64(min(count*batch, mostCounted))
	words := [...]uint32{
		uint32(id), uint32(id >> 32), uint32(m.Emissions), uint32(min(batch, sim.MaxRequest)),
		math.Float32bits(float32(phase)), math.Float32bits(float32(min(gap, 2))), m.Jumps, m.Side,
	}
	if !e.switchedOff(particles, phase, phase+float64((count-1)*gap)) {
		e.births.Request(e.Source, particles, append(words[:], e.extra...))
	}
	m.Emissions += uint64(min(count, mostCounted))
	m.Particles += particles
}

// evaluate runs a kernel on the next particle, as if it were born at a phase.
func (e *emission) evaluate(k *kernel.Kernel, phase float64) []uint32 {
	clock, id := e.clock.Words(), e.FirstID+e.memory.Particles
	return k.Eval(func(port string) uint32 {
		if i := slices.Index(sim.UniformPorts[:], port); i >= 0 {
			return clock[i]
		}
		switch port {
		case sim.PortStart, sim.PortBirthPhase:
			return math.Float32bits(float32(phase))
		case sim.PortBirthStep:
			return clock[0]
		case sim.PortIDLow:
			return uint32(id)
		case sim.PortIDHigh:
			return uint32(id >> 32)
		case RunJumps:
			return e.memory.Jumps
		case RunSide:
			return e.memory.Side
		case PortOrdinal:
			return uint32(e.memory.Emissions)
		}
		return 0
	})
}

func (e *emission) timingAt(phase float64) timing {
	if e.constant != nil {
		return *e.constant
	}
	k := e.Timing.Kernel
	outputs := e.evaluate(k, phase)
	word := func(port string) uint32 {
		return outputs[slices.IndexFunc(k.Outputs, func(out kernel.Output) bool { return out.Port == port })]
	}
	// The first step only reaches time 0, and what a formula gives before then does not count.
	if len(e.Timing.Faults) > 0 && word(PortFault) != 0 && float64(e.clock.Step)+phase >= 0 {
		e.births.Warn(e.Timing.Faults[word(PortFault)-1])
	}
	amount := func(port string) float64 {
		if n := decimal(word(port)); n > 0 && !math.IsInf(n, 0) {
			return n
		}
		return 0
	}
	t := timing{
		rate: amount(PortRate), from: amount(PortFrom), until: decimal(word(PortUntil)),
		burst: amount(PortBurst), repeat: amount(PortRepeat), batch: amount(PortBatch),
	}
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
	wide, err := strconv.ParseFloat(strconv.FormatFloat(narrow, 'g', -1, 32), 64)
	if err != nil {
		return narrow
	}
	return wide
}
