package layers

import (
	"math"

	"mote/internal/effect"
)

// writer gathers new values, so that an input which several bars share is set once.
type writer struct {
	*Sheet
	values  map[place]effect.Value // Null resets an input
	follows map[place]place        // an instance's input, and its original's
}

// change sets each number of a setting, within its limits.
func (w *writer) change(set setting, change func(float64) float64) {
	value := mapped(set.value, func(n float64) float64 { return min(max(w.tidy(change(n)), set.limits.Low), set.limits.High) })
	if value.Equal(set.value) {
		return
	}
	w.values[set.at] = value
	if set.from != set.at {
		w.follows[set.at] = set.from
	}
}

func (w *writer) add(set setting, by float64) {
	w.change(set, func(n float64) float64 { return n + by })
}

func (w *writer) moveStart(b *Bar, to float64) {
	if w.tidy(to) < 0 {
		to = -w.Prewarm()
	}
	room := b.Stop + w.Prewarm() - w.frame() - guessLiteral(b.start.value).High
	w.add(b.start, min(to-b.Start, max(room, 0)))
}

func (w *writer) moveStop(b *Bar, to float64) {
	if b.stop.value.Kind == effect.Null {
		w.values[b.stop.at] = effect.NumberOf(min(max(w.tidy(to+w.Prewarm()), b.stop.limits.Low), b.stop.limits.High))
		return
	}
	w.add(b.stop, to-b.Stop)
}

// setLife sets the longest lifetime. A range keeps its proportions.
func (w *writer) setLife(b *Bar, longest float64) {
	const places = 1e4
	scale := func(n float64) float64 {
		if n >= b.Life.High {
			return longest
		}
		return min(math.Round(n*longest/b.Life.High*places)/places, longest)
	}
	random := b.lifetime.random
	if random == nil {
		w.change(b.lifetime, scale)
		return
	}
	for _, bound := range []string{"min", "max"} {
		at := place{random.OwnID(), bound}
		w.change(setting{at: at, from: at, value: literal(random, bound), limits: Span{0, never}}, scale)
	}
}

// edit leaves an instance to follow its original where both get the same value.
func (w *writer) edit(label string) effect.Edit {
	var edits []effect.Edit
	for at, value := range w.values {
		original, follows := w.follows[at]
		switch {
		case follows && w.values[original].Equal(value):
		case value.Kind == effect.Null:
			edits = append(edits, effect.ResetInput(at.node, at.input))
		default:
			edits = append(edits, effect.SetInput(at.node, at.input, value))
		}
	}
	return effect.Together(label, edits...)
}
