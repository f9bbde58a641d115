package timeline

import (
	"slices"

	"mote/internal/sim/plan"
)

// Sample is a copy of one system's particles, in no order, as they were in a frame that a player handed out.
type Sample struct {
	Table
	Serial uint64 // the frame's
	Frame  int
}

// RequestSample has the next frame copy out a system's particles, for TakeSample. Without redraw, it waits for
// playback to bring a frame.
func (p *Player) RequestSample(system string, redraw bool) {
	p.ask(func() {
		p.toSample = &system
		if redraw && p.wanted == p.served && p.sample == nil {
			p.wanted.redraws++
		}
	})
}

// TakeSample hands over the sample that has been made since the last call, or nil.
func (p *Player) TakeSample() (sample *Sample) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	sample, p.sample = p.sample, nil
	return sample
}

// keepSample needs the mutex.
func (p *Player) keepSample(frame *Frame) {
	if frame.sampled != nil && p.toSample != nil && *p.toSample == frame.sampled.System {
		p.toSample, p.sample = nil, &Sample{*frame.sampled, frame.Serial, frame.Number}
	}
	frame.sampled = nil
}

// sampleInto gives a frame the table that it was asked for. That of a system which is gone is empty.
func (s Snapshot) sampleInto(frame *Frame) {
	if frame.toSample == nil {
		return
	}
	table := Table{System: *frame.toSample}
	if i := slices.IndexFunc(s.Effect.Plan.Types, func(t *plan.Type) bool { return t.Name == table.System }); i >= 0 {
		table = s.unorderedTable(i)
	}
	frame.sampled = &table
}
