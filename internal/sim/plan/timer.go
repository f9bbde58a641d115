package plan

import (
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// Timer runs a schedule, and allocates nothing as it does. It is for one goroutine.
type Timer struct {
	*Schedule
	// Slot is the instance to run it for, if there are instances.
	Slot int

	instances              *sim.Instances
	timing, track, enabled *evaluator
	outputs                [len(timingPorts)]timingOutput

	// These hold for one call.
	clock   sim.Clock
	memory  *sim.EmitterMemory
	births  *sim.Births
	pushed  []uint32 // the words of a push
	carried []uint32
}

// NewTimer prepares a schedule. The instances may be nil.
func NewTimer(s *Schedule, instances *sim.Instances) *Timer {
	tm := &Timer{Schedule: s, instances: instances, memory: &sim.EmitterMemory{}}
	tm.timing, tm.track, tm.enabled = tm.newEvaluator(s.Timing.Kernel), tm.newEvaluator(s.Track), tm.newEvaluator(s.Switch)
	for i, port := range timingPorts {
		tm.outputs[i].index = slices.IndexFunc(s.Timing.Kernel.Outputs, func(out kernel.Output) bool { return out.Port == port })
	}
	return tm
}

// Name implements sim.Emitter.
func (tm *Timer) Name() string { return tm.Key }

// Emit implements sim.Emitter. A partial step emits exactly the start of what the whole one would.
func (tm *Timer) Emit(clock sim.Clock, memory *sim.EmitterMemory, births *sim.Births) {
	tm.clock, tm.memory, tm.births = clock, memory, births
	if tm.even {
		tm.stretch(0, clock.End, tm.timingAt(0))
	} else {
		tm.sample()
	}
	if tm.track != nil {
		next := tm.evaluate(tm.track, 0)
		memory.Jumps, memory.Side = next[0], next[1]
		copy(memory.Mileage[:], next[2:])
	}
}

// sample emits through a step in which the timing may change.
func (tm *Timer) sample() {
	step := float64(tm.clock.Step)
	passed, _ := slices.BinarySearch(tm.Breaks, step)
	breaks := tm.Breaks[passed:]
	for from := 0.0; from < tm.clock.End; {
		for len(breaks) > 0 && breaks[0]-step <= from {
			breaks = breaks[1:]
		}
		to := (math.Floor(from*rateSamples) + 1) / rateSamples
		if len(breaks) > 0 {
			to = min(to, breaks[0]-step)
		}
		tm.stretch(from, min(to, tm.clock.End), tm.timingAt((from+to)/2))
		from = to
	}
}

// Finished reports that the schedule will emit nothing after a step. It says no if it cannot tell.
func (tm *Timer) Finished(clock sim.Clock, memory *sim.EmitterMemory) bool {
	tm.clock, tm.memory, tm.births = clock, memory, nil
	keysOver := len(tm.Breaks) == 0 || tm.Breaks[len(tm.Breaks)-1] < float64(clock.Step)
	settled := func(port string) bool { return keysOver && !slices.Contains(tm.Unsettled, port) }
	now := tm.timingAt(1)
	switch {
	case settled(PortUntil) && tm.phaseOf(now.until) <= 1+slack, settled(PortBatch) && now.batch < 1:
		return true
	case tm.enabled != nil && settled(PortSwitch) && tm.evaluate(tm.enabled, 1)[0] == 0:
		return true
	}
	burstsOver := settled(PortBurst) && now.burst < 1 || settled(PortRepeat) && now.repeat == 0 && memory.Bursts > 0
	return burstsOver && settled(PortRate) && now.rate == 0
}

func (tm *Timer) phaseOf(seconds float64) float64 {
	return float64(seconds*tm.clock.FPS) - float64(tm.clock.Step)
}

// stretch emits between two phases, with the bursts and the steady rate in order of time.
func (tm *Timer) stretch(from, to float64, t timing) {
	start, stop := tm.phaseOf(t.from), tm.phaseOf(t.until)
	if start > to+slack {
		return
	}
	from = min(max(from, start), to)
	for t.repeat > 0 || tm.memory.Bursts == 0 {
		at := tm.phaseOf(t.from + float64(tm.memory.Bursts*t.repeat))
		if at > to+slack || at >= stop-slack {
			break
		}
		at = min(max(at, from), to)
		tm.stream(from, at, stop, t.rate)
		tm.run(math.Floor(tm.timingAt(at).burst), at, 0)
		from = at
		tm.memory.Bursts++
	}
	tm.stream(from, to, stop, t.rate)
}

// stream integrates the rate. Emission n happens when the integral reaches n.
func (tm *Timer) stream(from, to, stop, rate float64) {
	if rate <= 0 || from >= stop-slack {
		return
	}
	m, perStep := tm.memory, rate/tm.clock.FPS
	before := m.Integral
	m.Integral += float64((min(to, stop) - from) * perStep)
	margin := slack + float64(m.Integral*1e-13)
	if to >= stop-slack {
		margin = -margin
	}
	if count := math.Floor(m.Integral+margin) + 1 - m.Streamed; count > 0 {
		tm.run(count, from+(m.Streamed-before)/perStep, 1/perStep)
		m.Streamed += count
	}
}

// run asks for evenly spaced emissions.
func (tm *Timer) run(count, phase, gap float64) {
	// Past this many, finding each one's batch would take longer than an artist waits.
	const mostSingly = 1 << 16
	if !tm.perBirth || count > mostSingly {
		tm.request(count, phase, gap)
		return
	}
	for i := range int(count) {
		tm.request(1, phase+float64(float64(i)*gap), 0)
	}
}

func (tm *Timer) request(count, phase, gap float64) {
	const mostCounted = 1 << 62
	m, batch := tm.memory, math.Floor(tm.timingAt(phase).batch)
	id, particles := tm.FirstID+m.Particles, uint64(min(count*batch, mostCounted))
	words := [...]uint32{
		uint32(id), uint32(id >> 32), uint32(m.Emissions), uint32(min(batch, sim.MaxRequest)),
		math.Float32bits(float32(phase)), math.Float32bits(float32(min(gap, 2))), m.Jumps, m.Side,
	}
	if !tm.switchedOff(particles, phase, phase+float64((count-1)*gap)) {
		tm.carried = append(append(tm.carried[:0], words[:]...), tm.pushed...)
		if tm.measures() {
			tm.carried = append(tm.carried, m.Mileage[:]...)
		}
		if tm.instances != nil {
			tm.carried = append(tm.carried, uint32(tm.Slot))
		}
		tm.births.Request(tm.Source, particles, tm.carried)
	}
	m.Emissions += uint64(min(count, mostCounted))
	m.Particles += particles
}

// switchedOff reports that the births between two phases need not be asked for.
func (tm *Timer) switchedOff(particles uint64, first, last float64) bool {
	// A small request is cheap, and is made anyway: each particle then reads the switch at its exact time of birth.
	const mostAskedAnyway, samples = 1 << 12, 32
	if tm.enabled == nil || particles <= mostAskedAnyway {
		return false
	}
	for i := range samples + 1 {
		phase := min(max(first+float64((last-first)*float64(i))/samples, 0), tm.clock.End)
		if tm.evaluate(tm.enabled, phase)[0] != 0 {
			return false
		}
	}
	return true
}
