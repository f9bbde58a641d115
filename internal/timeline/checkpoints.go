package timeline

import "mote/internal/sim"

// checkpoints are exact states at every interval'th frame. The interval doubles when they outgrow their budget.
type checkpoints struct {
	budget   int
	interval int
	bytes    int
	states   map[int]*sim.State
}

const (
	firstInterval = 16
	// An empty state still costs something, so a very long effect is thinned too.
	checkpointOverhead = 4096
)

func newCheckpoints(budget int) *checkpoints {
	return &checkpoints{budget: budget, interval: firstInterval, states: map[int]*sim.State{}}
}

func (c *checkpoints) wants(frame int) bool {
	return frame >= 0 && frame%c.interval == 0 && c.states[frame] == nil
}

func (c *checkpoints) add(frame int, state *sim.State) {
	c.states[frame] = state
	c.bytes += state.Bytes() + checkpointOverhead
	for c.bytes > c.budget && len(c.states) > 1 {
		c.interval *= 2
		c.drop(func(frame int) bool { return frame%c.interval != 0 })
	}
}

func (c *checkpoints) drop(unwanted func(frame int) bool) {
	for frame, state := range c.states {
		if unwanted(frame) {
			c.bytes -= state.Bytes() + checkpointOverhead
			delete(c.states, frame)
		}
	}
}

// latest returns the last checkpoint at or before a frame, or nil.
func (c *checkpoints) latest(frame int) (int, *sim.State) {
	best := -1
	for at := range c.states {
		if at <= frame {
			best = max(best, at)
		}
	}
	return best, c.states[best]
}
