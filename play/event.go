package play

import (
	"slices"
)

// EventKind says what an [Event] is about.
type EventKind int

// The kinds of event.
const (
	// Notified comes from an action.notify node, and has its name and value.
	Notified EventKind = iota
	// Failed says that an instance was ended because it ran away. The name says why.
	Failed
	// Dropped says that an instance was ended to keep within the [Budget].
	Dropped
	// Warned says that an effect has a fault which its steps work around, such as a formula that gives NaN.
	// The name describes it. Each is reported once, with no instance.
	Warned
	// Lost says that events were not kept because too many were waiting. Value[0] is how many.
	Lost
)

// Event is something that happened during an update.
type Event struct {
	Kind     EventKind
	Instance Instance // which may have ended since
	Name     string
	Time     float64 // the instance's, in seconds
	Position Vec3
	Value    [3]float32 // as the effect gave it; no axes or units are converted
}

// Events takes the oldest waiting events, as many as fit, and returns how many it took.
func (w *World) Events(into []Event) int { return w.events.take(into) }

// eventQueue keeps events in order, and counts those that it has no room for.
type eventQueue struct {
	waiting []Event
	first   int
	most    int
}

func (q *eventQueue) add(e Event) {
	if q.first > 0 && len(q.waiting) == cap(q.waiting) {
		q.waiting, q.first = slices.Delete(q.waiting, 0, q.first), 0
	}
	switch last := len(q.waiting) - 1; {
	case len(q.waiting)-q.first < q.most:
		q.waiting = append(q.waiting, e)
	case q.waiting[last].Kind == Lost:
		q.waiting[last].Value[0]++
	default:
		q.waiting = append(q.waiting, Event{Kind: Lost, Name: "events were lost: read them after each update", Value: [3]float32{1}})
	}
}

func (q *eventQueue) take(into []Event) int {
	taken := copy(into, q.waiting[q.first:])
	q.first += taken
	if q.first == len(q.waiting) {
		q.waiting, q.first = q.waiting[:0], 0
	}
	return taken
}
