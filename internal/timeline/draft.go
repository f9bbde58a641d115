package timeline

import (
	"context"

	"mote/internal/cache"
	"mote/internal/nodes"
	"mote/internal/sim"
)

// draft is exact states on consecutive frames, on their way into the cache.
type draft struct {
	types  []int // those that are recorded
	first  int
	states []*sim.State
	bytes  int
}

func (d *draft) add(state *sim.State) {
	d.states, d.bytes = append(d.states, state), d.bytes+state.Bytes()
}

func (d *draft) last() int { return d.first + len(d.states) - 1 }

// sequel starts the draft that follows, on the frame where this one ends.
func (d *draft) sequel() *draft {
	next := &draft{types: d.types, first: d.last()}
	next.add(d.states[len(d.states)-1])
	return next
}

// encode returns a span for each of the draft's types. It fails only if it is cancelled.
func (d *draft) encode(ctx context.Context, encoder *cache.Encoder, e *nodes.Effect, tolerance float64) ([]*cache.Span, error) {
	var spans []*cache.Span
	for _, i := range d.types {
		t := e.Plan.Types[i]
		take := cache.Take{First: d.first + e.Prewarm, FPS: e.Plan.FPS, Tolerance: tolerance}
		for _, state := range d.states {
			particles := state.Containers[t.Name]
			take.Frames = append(take.Frames, particles)
			if placement := e.Reports[i].Placement; placement != nil {
				take.Tolerance = min(take.Tolerance, localTolerance(tolerance, placement, state.Clock, particles))
			}
		}
		span, err := encoder.Encode(ctx, take, cache.Layout(t.Attributes))
		if err != nil {
			return nil, err
		}
		spans = append(spans, span)
	}
	return spans, nil
}
