package timeline

import (
	"context"
	"slices"

	"mote/internal/cache"
	"mote/internal/sim"
)

// recorder puts the states of a run into the store, a span at a time. It encodes one span while the next is simulated.
type recorder struct {
	store        *spanStore
	encoder      *cache.Encoder
	copier       sim.Copier // makes the states that are recorded
	pendingLimit int        // bytes; a span that takes more is recorded in parts
	encoded      func()     // called from the background

	open *recording
	busy *encodeJob
}

// recording is one span being recorded.
type recording struct {
	version *version
	span    int
	pending *pendingSpan
	parts   [][]*cache.Span // in the order of pending.types
}

type encodeJob struct {
	*recording
	pending *pendingSpan
	cancel  context.CancelFunc
	done    chan struct{}
	spans   []*cache.Span // nil if it was cancelled
}

func (r *recorder) begin(v *version, span int, types []int, state *sim.State) {
	r.open = &recording{
		version: v, span: span, pending: &pendingSpan{types: types, first: span}, parts: make([][]*cache.Span, len(types)),
	}
	r.add(state)
}

func (r *recorder) add(state *sim.State) { r.open.pending.add(state) }

// due reports that the pending span has to be encoded before it can take another frame.
func (r *recorder) due() bool {
	if r.open == nil {
		return false
	}
	pending := r.open.pending
	return pending.last() == r.open.version.endOf(r.open.span) || len(pending.states) > 1 && pending.bytes > r.pendingLimit
}

// submit gives the encoder a pending span that is due, unless the encoder is busy.
func (r *recorder) submit() {
	if !r.due() || r.busy != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	job := &encodeJob{recording: r.open, pending: r.open.pending, cancel: cancel, done: make(chan struct{})}
	r.busy = job
	if job.final() {
		r.open = nil
	} else {
		r.open.pending = job.pending.following()
	}
	go func() {
		e := job.version.effect
		job.spans, _ = job.pending.encode(ctx, r.encoder, e, e.Cache.Tolerance)
		close(job.done)
		r.encoded()
	}()
}

func (j *encodeJob) final() bool { return j.pending.last() == j.version.endOf(j.span) }

// collect takes in what the encoder has finished, and returns the recording if that completes it.
func (r *recorder) collect() *recording {
	job := r.busy
	if job == nil {
		return nil
	}
	select {
	case <-job.done:
	default:
		return nil
	}
	job.cancel()
	r.busy = nil
	job.pending.recycle(&r.copier)
	if job.spans == nil {
		return nil
	}
	for i, span := range job.spans {
		job.parts[i] = append(job.parts[i], span)
		if job.final() {
			r.store.add(job.version.spanKey(job.pending.types[i], job.span), job.parts[i])
		}
	}
	if !job.final() {
		return nil
	}
	return job.recording
}

// abandon gives up the span being recorded.
func (r *recorder) abandon() {
	if r.busy != nil && r.busy.recording == r.open {
		r.busy.cancel()
	}
	r.open = nil
}

// interrupt stops the encoder, so that a seek has all the cores. It does not wait for that. No span may be open.
func (r *recorder) interrupt() {
	if r.busy != nil {
		r.busy.cancel()
	}
}

// cancel gives up all work, and waits for the encoder to stop.
func (r *recorder) cancel() {
	r.open = nil
	if r.busy != nil {
		r.busy.cancel()
		<-r.busy.done
		r.collect()
	}
	r.rest()
}

// rest frees the memory that was kept for the next span.
func (r *recorder) rest() { r.copier.Release() }

// holds reports whether a recording is of a version's particles of one type.
func (r *recording) holds(pending *pendingSpan, v *version, typeIndex int) bool {
	return slices.Contains(pending.types, typeIndex) && r.version.spanKey(typeIndex, r.span) == v.spanKey(typeIndex, r.span)
}

// exact returns the state from a pending span that has a type's particles on a frame, or nil.
func (r *recorder) exact(v *version, typeIndex, frame int) *sim.State {
	within := func(pending *pendingSpan) bool { return pending.first <= frame && frame <= pending.last() }
	switch {
	case r.open != nil && within(r.open.pending) && r.open.holds(r.open.pending, v, typeIndex):
		return r.open.pending.states[frame-r.open.pending.first]
	case r.busy != nil && within(r.busy.pending) && r.busy.holds(r.busy.pending, v, typeIndex):
		return r.busy.pending.states[frame-r.busy.pending.first]
	}
	return nil
}

// isEncoding reports whether the encoder has the last part of a type's span. If so, that span needs no more simulating.
func (r *recorder) isEncoding(v *version, typeIndex, span int) bool {
	job := r.busy
	return job != nil && job.final() && job.span == span && job.holds(job.pending, v, typeIndex)
}
