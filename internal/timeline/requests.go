package timeline

import "mote/internal/compile"

// request is all that decides a frame. Two that are equal give the same one.
type request struct {
	setup
	frame   int
	phase   float64
	redraws int // raised to get the same frame again, with a sample
}

// setup is all of a request but its time.
type setup struct {
	effect     *compile.Effect
	original   *compile.Effect // what the effect is a variant of, in a preview
	gpu        bool
	gpuAttempt int // raised by UseGPU, to try again after a failure
	revision   int // raised when pushes change or the GPU's compiler finishes, since the same time then looks different
}

// seekJob is a request that the reader has left to the seeker. The zero value is none.
type seekJob struct {
	request
	exact   bool // it is to be simulated even if it is cached
	playing bool // it is near the request before, as in playback
}

// requestState is how far the newest request has got. docs/timeline.md has the diagram.
type requestState uint8

const (
	// requestServed has been answered by the newest frame, or has no effect to show.
	requestServed requestState = iota
	// requestAsked has not been seen by the reader yet.
	requestAsked
	// requestReading is being looked for in the cache.
	requestReading
	// requestSeeking is being simulated.
	requestSeeking
)

// requests holds the latest request to reach each state. They can all differ, since the reader and the seeker finish
// what they are doing while the caller asks for more. Changing newest asks for a frame; the methods make every other move.
type requests struct {
	newest request
	taken  request // by the reader
	job    seekJob
	served request // what the newest frame answers; zero if that frame is only one on the way
	behind bool    // the newest frame is only one on the way
}

func (q *requests) state() requestState {
	switch {
	case q.newest == q.served || q.newest.effect == nil:
		return requestServed
	case q.newest != q.taken:
		return requestAsked
	case q.newest != q.job.request:
		return requestReading
	default:
		return requestSeeking
	}
}

// take moves from Asked to Reading, and returns the request that was taken before.
func (q *requests) take() (previous request) {
	previous, q.taken = q.taken, q.newest
	if q.state() == requestServed {
		q.job = seekJob{} // the caller has gone back to the frame that it has, or wants none
	}
	return previous
}

// serveCached moves from Reading to Served. Any job is for an earlier request, and is called off.
func (q *requests) serveCached() { q.served, q.job, q.behind = q.taken, seekJob{}, false }

// leaveToSeeker moves from Reading to Seeking.
func (q *requests) leaveToSeeker(exact bool) { q.job = seekJob{request: q.taken, exact: exact} }

// serveSimulated moves from Seeking to Served, if the seeker has arrived at the newest request. It reports false if the
// job was called off, and the seeker's frame must not be shown.
func (q *requests) serveSimulated(r request, arrived bool) bool {
	if q.job.effect == nil {
		return false
	}
	q.served, q.behind = request{}, !arrived
	if arrived {
		q.served = r
	}
	if q.job.request == q.served {
		q.job = seekJob{}
	}
	return true
}
