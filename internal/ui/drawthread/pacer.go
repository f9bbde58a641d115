package drawthread

import (
	"time"

	"mote/internal/render"
)

const (
	partTime  = 10 * time.Millisecond
	mostParts = 256
)

// pacer cuts a slow picture into parts. A software driver, or a card that cannot interrupt a draw call, works through one queue
// for all contexts, where the window would otherwise wait behind the whole picture.
type pacer struct {
	parts  int     // as the last picture would have needed
	queued uintptr // a fence after the latest part
}

func (p *pacer) pace() render.Pace { return render.Pace{Parts: p.parts, Between: p.between} }

// between waits for the part before the latest, so that the queue is short and yet never empty.
func (p *pacer) between() {
	earlier := p.queued
	p.queued = newFence()
	await(earlier)
}

func (p *pacer) done(took time.Duration) {
	await(p.queued)
	*p = pacer{parts: int(min(took/partTime, mostParts))}
}
