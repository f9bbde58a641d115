package timeline

import (
	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/runner"
	"mote/internal/sim"
)

// composer makes snapshots from spans, and keeps their memory. One goroutine at a time may use it.
type composer struct {
	reader  *cache.Reader
	stepper *sim.Stepper // evaluates the looks
	effect  *compile.Effect
	buffers map[string]*cache.Frame
}

func newComposer(threads int) *composer {
	return &composer{reader: cache.NewReader(threads), stepper: sim.NewStepper(threads), buffers: map[string]*cache.Frame{}}
}

func (c *composer) close() { c.stepper.Close() }

// particleData is where one type's particles come from: a span and its layout, or else a state.
type particleData struct {
	span   *cache.Span
	layout *sim.Layout
	state  *sim.State
}

// clockAt returns the clock of an effect's state at a phase from 0 up to 1 after a frame.
func clockAt(e *compile.Effect, frame int, phase float64) sim.Clock {
	if phase > 0 {
		return sim.Clock{Step: frame + e.Prewarm, End: phase, FPS: e.Plan.FPS}
	}
	return sim.Clock{Step: frame + e.Prewarm - 1, End: 1, FPS: e.Plan.FPS}
}

// compose returns a snapshot that is valid until the next call. Spans can be read only if the clock is on a frame.
func (c *composer) compose(e *compile.Effect, clock sim.Clock, data []particleData) (runner.Snapshot, error) {
	state := &sim.State{Clock: clock, Containers: map[string]*sim.Container{}}
	if c.effect != e {
		c.effect = e
		c.stepper.Forget()
	}
	buffers := map[string]*cache.Frame{}
	for i, from := range data {
		name := e.Plan.Types[i].Name
		buffers[name] = c.buffers[name]
		if from.span == nil {
			state.Containers[name] = from.state.Containers[name]
			continue
		}
		if buffers[name] == nil {
			buffers[name] = &cache.Frame{}
		}
		if err := c.reader.Read(from.span, state.Frame(), clock.FPS, from.layout, buffers[name]); err != nil {
			return runner.Snapshot{}, err
		}
		state.Containers[name] = &buffers[name].Container
	}
	c.buffers = buffers
	return runner.NewSnapshot(e.Program, state, c.stepper), nil
}

// storedData returns each type's span in the store, and whether all have one.
func (v *version) storedData(s *spanStore, frame int) (data []particleData, all bool) {
	data, all = make([]particleData, len(v.layouts)), true
	for i, layout := range v.layouts {
		if frame <= v.last {
			data[i] = particleData{span: cache.SpanAt(s.find(v.spanKey(i, v.spanOf(frame))), frame+v.effect.Prewarm), layout: layout}
		}
		all = all && data[i].span != nil
	}
	return data, all
}
