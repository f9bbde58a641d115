package timeline

import (
	"testing"

	"mote/internal/compile"
)

func TestARequestMovesThroughItsStates(t *testing.T) {
	var q requests
	e := &compile.Effect{}
	at := func(frame int) request { return request{setup: setup{effect: e}, frame: frame} }
	ask := func(frame int) func() { return func() { q.newest = at(frame) } }
	take, miss := func() { q.take() }, func() { q.leaveToSeeker(false) }
	simulate := func(frame int, arrived, shown bool) func() {
		return func() {
			if q.serveSimulated(at(frame), arrived) != shown {
				t.Errorf("frame %d: shown should be %v", frame, shown)
			}
		}
	}
	for i, step := range []struct {
		move func()
		want requestState
	}{
		// It is cached.
		{ask(1), requestAsked}, {take, requestReading}, {q.serveCached, requestServed},
		// It is far off, so a frame on the way is shown first.
		{ask(2), requestAsked}, {take, requestReading}, {miss, requestSeeking},
		{simulate(2, false, true), requestSeeking}, {simulate(2, true, true), requestServed},
		// The seeker finishes an earlier request, which is shown meanwhile.
		{ask(3), requestAsked}, {take, requestReading}, {miss, requestSeeking},
		{ask(4), requestAsked}, {take, requestReading}, {miss, requestSeeking}, {simulate(3, true, true), requestSeeking},
		// The reader overtakes the seeker.
		{ask(5), requestAsked}, {take, requestReading}, {q.serveCached, requestServed}, {simulate(4, true, false), requestServed},
		// The caller goes back to the frame that it has.
		{ask(6), requestAsked}, {take, requestReading}, {miss, requestSeeking},
		{ask(5), requestServed}, {take, requestServed}, {simulate(6, true, false), requestServed},
	} {
		step.move()
		if got := q.state(); got != step.want {
			t.Fatalf("after move %d the state is %d, want %d", i, got, step.want)
		}
	}
}
