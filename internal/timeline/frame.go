package timeline

import (
	"mote/internal/compile"
	"mote/internal/look"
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
	counts []systemCount

	toSample *string // a system
	sampled  *Table
}

type systemCount struct {
	system string
	count  int
}

// Count is the live particles of one system.
func (f *Frame) Count(system string) int {
	for _, c := range f.counts {
		if c.system == system {
			return c.count
		}
	}
	return 0
}

// describe fills in all but the records.
func (f *Frame) describe(e *compile.Effect, clock sim.Clock, count func(typeIndex int) int) {
	*f = Frame{
		Number: max(clock.Step+1-e.Prewarm, 0), Content: f.Content, buffer: f.buffer, counts: f.counts[:0], toSample: f.toSample,
	}
	if clock.End < 1 {
		f.Number, f.Phase = clock.Step-e.Prewarm, clock.End
	}
	for i, t := range e.Plan.Types {
		f.counts = append(f.counts, systemCount{t.Name, count(i)})
		f.Particles += count(i)
	}
	e.Look.Describe(&f.Content, clock, count)
}

// Draw evaluates the looks into a frame, and reuses its memory.
func (s Snapshot) Draw(frame *Frame) {
	frame.describe(s.Effect, s.State.Clock, s.Count)
	frame.Records = s.AppendRecords(frame.Records)
	s.sampleInto(frame)
}
