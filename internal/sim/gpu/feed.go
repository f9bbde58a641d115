package gpu

import "mote/internal/sim"

// step is all that the CPU contributes to one step. It is kept so that it can be issued again.
type step struct {
	clock sim.Clock
	feed  []uint32 // the emitters' requests
	asked []int    // by type: how many births those are

	// While it is on the GPU.
	backedUp bool // a backup was taken just before it
	readback *readback
}

// A feed starts with an unused word and then, for each source, its numbers of requests and of births and
// the place of its first request.
const feedEntryWords = 3

func feedEntry(source int) int { return 1 + source*feedEntryWords }

func (b *blueprint) newStep(clock sim.Clock, births *sim.Births) *step {
	s := &step{clock: clock, feed: make([]uint32, feedEntry(b.sources)), asked: make([]int, b.types)}
	for i, queue := range births.Queues {
		source := b.plan.Sources[i]
		start, total, width := len(s.feed), 0, len(source.Carried)
		for request, count := range queue.Counts {
			count = min(count, sim.RequestCap(b.plan.Types[source.Type].Limit))
			s.feed = append(append(s.feed, uint32(total), count), queue.Carried[request*width:][:width]...)
			total = min(total+int(count), mostCounted)
		}
		copy(s.feed[feedEntry(i):], []uint32{uint32(len(queue.Counts)), uint32(total), uint32(start)})
		s.asked[source.Type] += total
	}
	return s
}
