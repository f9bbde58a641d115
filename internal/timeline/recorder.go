package timeline

import (
	"context"
	"slices"

	"mote/internal/cache"
	"mote/internal/sim"
)

// recorder puts the states of a run on the shelf, a span at a time. It encodes one draft while the next is simulated.
type recorder struct {
	shelf     *shelf
	encoder   *cache.Encoder
	draftSize int    // bytes; a span that takes more is recorded in parts
	encoded   func() // called from the background

	open *recording
	busy *encodeJob
}

// recording is one span being recorded.
type recording struct {
	version *version
	span    int
	draft   *draft
	parts   [][]*cache.Span // by the draft's types
}

type encodeJob struct {
	*recording
	draft  *draft
	cancel context.CancelFunc
	done   chan struct{}
	spans  []*cache.Span // nil if it was cancelled
}

func (r *recorder) begin(v *version, span int, types []int, state *sim.State) {
	r.open = &recording{version: v, span: span, draft: &draft{types: types, first: span}, parts: make([][]*cache.Span, len(types))}
	r.add(state)
}

func (r *recorder) add(state *sim.State) { r.open.draft.add(state) }

// due reports that the draft has to be encoded before it can take another frame.
func (r *recorder) due() bool {
	if r.open == nil {
		return false
	}
	d := r.open.draft
	return d.last() == r.open.version.endOf(r.open.span) || len(d.states) > 1 && d.bytes > r.draftSize
}

// submit hands over a draft that is due, unless the encoder is busy.
func (r *recorder) submit() {
	if !r.due() || r.busy != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	job := &encodeJob{recording: r.open, draft: r.open.draft, cancel: cancel, done: make(chan struct{})}
	if r.busy = job; job.final() {
		r.open = nil
	} else {
		r.open.draft = job.draft.sequel()
	}
	go func() {
		e := job.version.effect
		job.spans, _ = job.draft.encode(ctx, r.encoder, e, e.Cache.Tolerance)
		close(job.done)
		r.encoded()
	}()
}

func (j *encodeJob) final() bool { return j.draft.last() == j.version.endOf(j.span) }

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
	if r.busy = nil; job.spans == nil {
		return nil
	}
	for i, span := range job.spans {
		if job.parts[i] = append(job.parts[i], span); job.final() {
			r.shelf.add(job.version.spanKey(job.draft.types[i], job.span), job.parts[i])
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

// cancel gives up all work, and waits the moment that it takes the encoder to notice.
func (r *recorder) cancel() {
	if r.open = nil; r.busy != nil {
		r.busy.cancel()
		<-r.busy.done
		r.collect()
	}
}

// holds reports whether a recording is of a version's particles of one type.
func (r *recording) holds(d *draft, v *version, typeIndex int) bool {
	return slices.Contains(d.types, typeIndex) && r.version.spanKey(typeIndex, r.span) == v.spanKey(typeIndex, r.span)
}

// exact returns the state from a draft that has a type's particles on a frame, or nil.
func (r *recorder) exact(v *version, typeIndex, frame int) *sim.State {
	within := func(d *draft) bool { return d.first <= frame && frame <= d.last() }
	switch {
	case r.open != nil && within(r.open.draft) && r.open.holds(r.open.draft, v, typeIndex):
		return r.open.draft.states[frame-r.open.draft.first]
	case r.busy != nil && within(r.busy.draft) && r.busy.holds(r.busy.draft, v, typeIndex):
		return r.busy.draft.states[frame-r.busy.draft.first]
	}
	return nil
}

// coming reports whether a type's span needs no more simulating.
func (r *recorder) coming(v *version, typeIndex, span int) bool {
	job := r.busy
	return job != nil && job.final() && job.span == span && job.holds(job.draft, v, typeIndex)
}
