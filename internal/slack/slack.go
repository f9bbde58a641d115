// Package slack decides when a buffer that grew for a burst should shrink again.
package slack

// These count a buffer's uses, which are frames or steps.
const (
	// LeastWait is how long a buffer has to stay mostly empty before it first shrinks.
	LeastWait = 120
	// Bursts that are farther apart than this are rare enough to allocate for each.
	rare = 1800
)

// Watch follows how full one buffer is. The zero value is ready for use.
type Watch struct {
	wait        int // in place of LeastWait, if it is longer
	quiet, peak int // how long the buffer has been mostly empty, and the most needed in that time
	room        int // at the last use
	shrunk      bool
	sinceShrunk int
}

// Note counts a use that needs so much of the room. It reports when the buffer has long been under a quarter full, with the
// size that would have done, which is no smaller than least. If the buffer then has to grow again, the next wait is
// twice as long as that whole lull, so an effect that keeps bursting keeps its room.
func (w *Watch) Note(need, room, least int) (enough int, shrink bool) {
	w.sinceShrunk = min(w.sinceShrunk+1, rare)
	if w.shrunk && room > w.room {
		w.shrunk, w.wait = false, 2*min(max(w.wait, LeastWait)+w.sinceShrunk, rare)
		if w.sinceShrunk == rare {
			w.wait = 0
		}
	}
	w.room, need = room, max(need, least)
	if need > room/4 {
		w.quiet, w.peak = 0, 0
		return 0, false
	}
	w.quiet, w.peak = w.quiet+1, max(w.peak, need)
	if w.quiet < max(w.wait, LeastWait) {
		return 0, false
	}
	enough = w.peak
	w.quiet, w.peak, w.shrunk, w.sinceShrunk = 0, 0, true, 0
	return enough, true
}
