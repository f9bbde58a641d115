package timeline

import (
	"context"

	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/runner"
	"mote/internal/sim"
)

// pendingSpan is exact states on consecutive frames, on their way into the cache.
type pendingSpan struct {
	types  []int // those that are recorded
	first  int
	states []*sim.State
	bytes  int
}

// recycle gives a copier all the states but the last, with which the following span may start.
func (p *pendingSpan) recycle(copier *sim.Copier) { copier.Recycle(p.states[:len(p.states)-1]) }

func (p *pendingSpan) add(state *sim.State) {
	p.states, p.bytes = append(p.states, state), p.bytes+state.Bytes()
}

func (p *pendingSpan) last() int { return p.first + len(p.states) - 1 }

// following starts the next pending span, on the frame where this one ends.
func (p *pendingSpan) following() *pendingSpan {
	next := &pendingSpan{types: p.types, first: p.last()}
	next.add(p.states[len(p.states)-1])
	return next
}

// encode returns a span for each of the recorded types. It fails only if it is cancelled.
func (p *pendingSpan) encode(
	ctx context.Context, encoder *cache.Encoder, e *compile.Effect, tolerance float64,
) ([]*cache.Span, error) {
	var spans []*cache.Span
	for _, i := range p.types {
		t := e.Plan.Types[i]
		exact := cache.ExactFrames{First: p.first + e.Prewarm, FPS: e.Plan.FPS, Tolerance: tolerance}
		for _, state := range p.states {
			particles := state.Containers[t.Name]
			exact.Frames = append(exact.Frames, particles)
			if placement := e.Reports[i].Placement; placement != nil {
				exact.Tolerance = min(exact.Tolerance, localTolerance(tolerance, placement, state.Clock, particles))
			}
		}
		span, err := encoder.Encode(ctx, exact, cache.Layout(t.Attributes))
		if err != nil {
			return nil, err
		}
		spans = append(spans, span)
	}
	return spans, nil
}

// checkEncoding refuses to encode a pending span if that would not fit in memory.
func (p *pendingSpan) checkEncoding(e *compile.Effect) error {
	last, largest := runner.NewSnapshot(e.Program, p.states[len(p.states)-1], nil), 0
	for _, i := range p.types {
		if last.Count(i) > last.Count(largest) {
			largest = i
		}
	}
	return runner.CheckRoom(e.Program, largest, "bake", 2*int64(p.bytes))
}
