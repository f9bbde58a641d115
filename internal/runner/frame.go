package runner

import (
	"slices"

	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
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

	// If ToSample names a system, drawing the frame also copies that system's particles to Sampled, in no order.
	ToSample *string
	Sampled  *Table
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
func (f *Frame) describe(p *program.Program, clock sim.Clock, count func(typeIndex int) int) {
	*f = Frame{
		Number: max(clock.Step+1-p.Prewarm, 0), Content: f.Content, buffer: f.buffer, counts: f.counts[:0], ToSample: f.ToSample,
	}
	if clock.End < 1 {
		f.Number, f.Phase = clock.Step-p.Prewarm, clock.End
	}
	for i, t := range p.Plan.Types {
		f.counts = append(f.counts, systemCount{t.Name, count(i)})
		f.Particles += count(i)
	}
	p.Look.Describe(&f.Content, clock, count)
}

// Draw evaluates the looks into a frame, and reuses its memory.
func (s Snapshot) Draw(frame *Frame) {
	frame.describe(s.Program, s.State.Clock, s.Count)
	frame.Records = s.AppendRecords(frame.Records)
	s.sampleInto(frame)
}

// sampleInto gives a frame the table that it was asked for. That of a system which is gone is empty.
func (s Snapshot) sampleInto(frame *Frame) {
	if frame.ToSample == nil {
		return
	}
	table := Table{System: *frame.ToSample}
	if i := slices.IndexFunc(s.Program.Plan.Types, func(t *plan.Type) bool { return t.Name == table.System }); i >= 0 {
		table = s.unorderedTable(i)
	}
	frame.Sampled = &table
}
