package timeline

import (
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/sim"
)

// Frame is what the viewport draws.
type Frame struct {
	Serial    uint64 // differs for every frame that a player hands out
	Number    int
	Phase     float64 // how far it is towards the next
	Particles int
	look.Content

	buffer look.DeviceRecords // kept for reuse while Device is empty
}

// describe fills in all but the records.
func (f *Frame) describe(e *nodes.Effect, clock sim.Clock, count func(typeIndex int) int) {
	*f = Frame{Number: max(clock.Step+1-e.Prewarm, 0), Content: f.Content, buffer: f.buffer}
	if clock.End < 1 {
		f.Number, f.Phase = clock.Step-e.Prewarm, clock.End
	}
	for i := range e.Plan.Types {
		f.Particles += count(i)
	}
	e.Look.Describe(&f.Content, clock, count)
}

// Draw evaluates the looks into a frame, and reuses its memory.
func (s Snapshot) Draw(frame *Frame) {
	frame.describe(s.Effect, s.State.Clock, s.Count)
	frame.Records = s.AppendRecords(frame.Records)
}
