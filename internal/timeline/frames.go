package timeline

import "mote/internal/runner"

// frameQueue passes frames from the goroutines that draw them to the player's caller, and reuses their memory.
type frameQueue struct {
	shown  *runner.Frame // the caller holds it
	ready  *runner.Frame // newer than shown, or nil
	spare  []*runner.Frame
	serial uint64

	toSample *string // the system whose particles the next frame should copy out
	sample   *Sample // the copy, until the caller takes it
}

// blank returns a frame to draw into, which must then be delivered or recycled.
func (q *frameQueue) blank() *runner.Frame {
	frame := &runner.Frame{}
	if last := len(q.spare) - 1; last >= 0 {
		frame, q.spare = q.spare[last], q.spare[:last]
	}
	frame.ToSample = q.toSample
	return frame
}

// deliver makes a frame the newest. One that the caller has not fetched yet is dropped.
func (q *frameQueue) deliver(frame *runner.Frame) {
	q.recycle(q.ready)
	q.serial++
	frame.Serial, q.ready = q.serial, frame
	if frame.Sampled != nil && q.toSample != nil && *q.toSample == frame.Sampled.System {
		q.toSample, q.sample = nil, &Sample{*frame.Sampled, frame.Serial, frame.Number}
	}
	frame.Sampled = nil
}

// newest returns the frame to show, and takes back the one that was shown before.
func (q *frameQueue) newest() *runner.Frame {
	if q.ready != nil {
		q.recycle(q.shown)
		q.shown, q.ready = q.ready, nil
	}
	return q.shown
}

func (q *frameQueue) recycle(frame *runner.Frame) {
	if frame != nil {
		frame.Sampled = nil
		q.spare = append(q.spare, frame)
	}
}
