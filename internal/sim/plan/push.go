package plan

import (
	"math"
	"slices"

	"mote/internal/sim"
)

// Push is an emission asked for from outside the effect, in world space.
type Push struct {
	Position, Direction [3]float32
}

// Pushes lists the pushes at the start of each step, by step. They are kept, so that a step can be taken again.
type Pushes map[int][]Push

// The vectors that a push carries.
const (
	PushPosition  = "@push.position"
	PushDirection = "@push.direction"
)

// PushPorts is the Carried of a triggered emitter's source.
var PushPorts = slices.Concat(RunPorts, []string{
	PushPosition + ".x", PushPosition + ".y", PushPosition + ".z",
	PushDirection + ".x", PushDirection + ".y", PushDirection + ".z",
})

// triggeredEmitter makes one of a schedule's emissions for each push, and ignores its timing.
type triggeredEmitter struct {
	*Schedule
	pushes Pushes
}

func (t triggeredEmitter) Emit(clock sim.Clock, memory *sim.EmitterMemory, births *sim.Births) {
	e := emission{Schedule: t.Schedule, clock: clock, memory: memory, births: births}
	for _, push := range t.pushes[clock.Step] {
		e.extra = e.extra[:0]
		for _, x := range slices.Concat(push.Position[:], push.Direction[:]) {
			e.extra = append(e.extra, math.Float32bits(x))
		}
		e.request(1, 0, 0)
	}
}

// Emitters returns all that ask for births from the CPU.
func (p *Plan) Emitters(pushes Pushes) []sim.Emitter {
	var emitters []sim.Emitter
	for _, schedule := range p.Schedules {
		if !schedule.muted {
			emitters = append(emitters, schedule)
		}
	}
	for _, schedule := range p.Triggered {
		if !schedule.muted {
			emitters = append(emitters, triggeredEmitter{schedule, pushes})
		}
	}
	return emitters
}
