package timeline

import (
	"context"
	"math"

	"mote/internal/cache"
	"mote/internal/look"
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
		t, scale := e.Plan.Types[i], 1.0
		take := cache.Take{First: d.first + e.Prewarm, FPS: e.Plan.FPS}
		for _, state := range d.states {
			take.Frames = append(take.Frames, state.Containers[t.Name])
			// The tolerance is in the world, where a system in local space may be enlarged.
			if enlarged := float64(math.Float32frombits(e.Reports[i].Scale.Eval(look.ClockInputs(state.Clock))[0])); enlarged > scale {
				scale = min(enlarged, math.MaxFloat32)
			}
		}
		take.Tolerance = tolerance / scale
		span, err := encoder.Encode(ctx, take, cache.Layout(t.Attributes))
		if err != nil {
			return nil, err
		}
		spans = append(spans, span)
	}
	return spans, nil
}
