package timeline

import (
	"cmp"
	"maps"
	"slices"

	"mote/internal/sim"
)

// checkpoints are exact states of families, at every interval'th frame. When they outgrow their budget, those
// of earlier versions go first, and then the interval doubles.
type checkpoints struct {
	budget, bytes int
	doublings     int
	states        map[key]checkpoint
	frames        map[int]int // how many are at each
	added         int
}

type checkpoint struct {
	state *sim.State
	age   int
}

const (
	leastInterval = 16
	// An empty state still costs something, so a very long effect is thinned too.
	checkpointOverhead = 4096
)

func newCheckpoints(budget int) *checkpoints {
	return &checkpoints{budget: budget, states: map[key]checkpoint{}, frames: map[int]int{}}
}

// interval is a whole number of spans, so that recording can start from a checkpoint.
func (c *checkpoints) interval(v *version) int {
	return (leastInterval + v.spanLength() - 1) / v.spanLength() * v.spanLength() << c.doublings
}

func (c *checkpoints) wants(v *version, family, frame int) bool {
	return frame >= 0 && frame%c.interval(v) == 0 && c.states[v.checkpointKey(family, frame)].state == nil
}

func (c *checkpoints) add(v *version, k key, state *sim.State) {
	c.drop(k)
	c.added++
	c.states[k], c.bytes = checkpoint{state, c.added}, c.bytes+state.Bytes()+checkpointOverhead
	c.frames[k.first]++
	c.trim(v)
}

func (c *checkpoints) trim(v *version) {
	if c.bytes <= c.budget {
		return
	}
	oldestFirst := slices.SortedFunc(maps.Keys(c.states), func(a, b key) int {
		return cmp.Compare(c.states[a].age, c.states[b].age)
	})
	for _, k := range oldestFirst {
		if c.bytes > c.budget*3/4 && !v.uses(k) {
			c.drop(k)
		}
	}
	for c.bytes > c.budget {
		// No interval would leave out frame 0.
		onlyFirst := c.frames[0] == len(c.states)
		if !onlyFirst {
			c.doublings++
		}
		for k := range c.states {
			if onlyFirst || k.first%c.interval(v) != 0 {
				c.drop(k)
			}
		}
	}
}

func (c *checkpoints) drop(k key) {
	if old, ok := c.states[k]; ok {
		c.bytes -= old.state.Bytes() + checkpointOverhead
		old.state.Release()
		delete(c.states, k)
		c.frames[k.first]--
		if c.frames[k.first] == 0 {
			delete(c.frames, k.first)
		}
	}
}

// latest finds the last frame in a range at which all the families have checkpoints, and joins those into one state.
// The range leaves out its first frame. The result is nil if there is no such frame.
func (c *checkpoints) latest(v *version, families []int, after, upTo int) *sim.State {
	var frames []int
	for frame := range c.frames {
		if after < frame && frame <= upTo && frame%v.spanLength() == 0 {
			frames = append(frames, frame)
		}
	}
	slices.Sort(frames)
	for _, frame := range slices.Backward(frames) {
		if slices.ContainsFunc(families, func(f int) bool { return c.states[v.checkpointKey(f, frame)].state == nil }) {
			continue
		}
		whole := sim.NewState()
		for _, f := range families {
			part := c.states[v.checkpointKey(f, frame)].state
			whole.Clock = part.Clock
			maps.Copy(whole.Containers, part.Containers)
			maps.Copy(whole.Emitters, part.Emitters)
		}
		return whole
	}
	return nil
}
