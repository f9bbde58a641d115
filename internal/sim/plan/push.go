package plan

import (
	"math"
	"slices"

	"mote/internal/sim"
)

// Push is an emission asked for from outside the effect, in world space.
type Push struct {
	Position, Direction [3]float32
	Value               [4]float32 // what the emitter's inputs read as `trigger`
}

// Pushes lists the pushes at the start of each step, by step. They are kept, so that a step can be taken again.
type Pushes map[int][]Push

// The vectors that a push carries.
const (
	PushPosition  = "@push.position"
	PushDirection = "@push.direction"
	PushValue     = "@push.value" // a colour's four ports
)

// PushPorts is the Carried of a triggered emitter's source.
var PushPorts = slices.Concat(RunPorts, []string{
	PushPosition + ".x", PushPosition + ".y", PushPosition + ".z",
	PushDirection + ".x", PushDirection + ".y", PushDirection + ".z",
}, sim.Attribute{Name: PushValue, Kind: sim.Color}.Ports())

// Push asks for one of the schedule's emissions at the start of a step, and ignores its timing.
func (tm *Timer) Push(clock sim.Clock, memory *sim.EmitterMemory, births *sim.Births, push *Push) {
	tm.clock, tm.memory, tm.births = clock, memory, births
	for _, numbers := range [...][]float32{push.Position[:], push.Direction[:], push.Value[:]} {
		for _, x := range numbers {
			tm.pushed = append(tm.pushed, math.Float32bits(x))
		}
	}
	tm.request(1, 0, 0)
	tm.pushed = tm.pushed[:0]
}

// triggeredEmitter makes one emission for each push.
type triggeredEmitter struct {
	*Timer
	pushes Pushes
}

func (t triggeredEmitter) Emit(clock sim.Clock, memory *sim.EmitterMemory, births *sim.Births) {
	for _, push := range t.pushes[clock.Step] {
		t.Push(clock, memory, births, &push)
	}
}

// Emitters returns all that ask for births from the CPU.
func (p *Plan) Emitters(pushes Pushes) []sim.Emitter {
	var emitters []sim.Emitter
	for _, schedule := range p.Schedules {
		if !schedule.muted {
			emitters = append(emitters, NewTimer(schedule, nil))
		}
	}
	for _, schedule := range p.Triggered {
		if !schedule.muted {
			emitters = append(emitters, triggeredEmitter{NewTimer(schedule, nil), pushes})
		}
	}
	return emitters
}
