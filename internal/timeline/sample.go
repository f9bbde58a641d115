package timeline

import "mote/internal/runner"

// Sample is a copy of one system's particles, in no order, as they were in a frame that a player handed out.
type Sample struct {
	runner.Table
	Serial uint64 // the frame's
	Frame  int
}

// RequestSample has the next frame copy out a system's particles, for TakeSample. Without redraw, it waits for
// playback to bring a frame.
func (p *Player) RequestSample(system string, redraw bool) {
	p.ask(func() {
		p.frames.toSample = &system
		if redraw && p.requests.state() == requestServed && p.frames.sample == nil {
			p.requests.newest.redraws++
		}
	})
}

// TakeSample hands over the sample that has been made since the last call, or nil.
func (p *Player) TakeSample() (sample *Sample) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	sample, p.frames.sample = p.frames.sample, nil
	return sample
}
