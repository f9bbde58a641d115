package keys

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect/edit/tangent"
)

// Tangents returns the track as a curve over seconds, for edits of how it runs between its keys.
func (t Track) Tangents() tangent.Curve {
	c := tangent.Curve{Keys: make([]schema.Key, len(t.Keys)), Interpolation: t.Interpolation}
	for i, key := range t.Keys {
		c.Keys[i] = schema.Key{X: key.Time, Value: key.Value}
		if !t.Switch {
			c.Keys[i].Shape = key.Shape
		}
	}
	if t.Switch {
		c.Interpolation = "step"
	}
	return c
}

// WithTangents is the reverse of Tangents. A switch can only step, so it stays as it is.
func (t Track) WithTangents(c tangent.Curve) Track {
	if t.Switch {
		return t
	}
	t.Keys, t.Interpolation = make([]Key, len(c.Keys)), c.Interpolation
	for i, key := range c.Keys {
		t.Keys[i] = Key{key.X, key.Value, key.Shape}
	}
	return t
}

// Indices returns which keys are on some frames, in order.
func (t Track) Indices(frames []int) (indices []int) {
	chosen := t.onAny(frames)
	for i, key := range t.Keys {
		if chosen(key) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Snap returns the time of the nearest frame.
func (t Track) Snap(seconds float64) float64 { return float64(t.Frame(Key{Time: seconds})) / t.FPS }

// Stretch scales frames about a pivot, so that From goes to To. From is not the pivot.
type Stretch struct{ Pivot, From, To int }

// Of returns where a frame goes.
func (s Stretch) Of(frame int) int {
	return s.Pivot + int(math.Round(float64(frame-s.Pivot)*float64(s.To-s.Pivot)/float64(s.From-s.Pivot)))
}

// Stretched scales the keys on some frames in time, and their slopes with them, so that the curve keeps its shape.
// They replace those that they land on. Of keys that are squeezed onto one frame, the last stays, or the first of them all.
func (t Track) Stretched(frames []int, s Stretch) Track {
	if s.From == s.To {
		return t
	}
	var moved []Key
	var landings []int
	indices := t.Indices(frames)
	for n, i := range indices {
		key, frame := t.Keys[i], s.Of(t.Frame(t.Keys[i]))
		key.Time = float64(frame) / t.FPS
		switch {
		case n == 0 || landings[len(landings)-1] != frame || t.Keys[indices[n-1]].Time == t.Keys[i].Time:
			moved, landings = append(moved, key), append(landings, frame)
		case len(moved) > 1:
			moved[len(moved)-1] = key
		default:
			continue
		}
		last := &moved[len(moved)-1]
		if n > 0 && indices[n-1] == i-1 {
			last.Shape.In = key.Shape.Scaled(t.squeeze(i-1, s)).In
		}
		if n+1 < len(indices) && indices[n+1] == i+1 {
			last.Shape.Out = key.Shape.Scaled(t.squeeze(i, s)).Out
		}
	}
	t.Keys = tidy(slices.Concat(t.Without(frames...).Without(landings...).Keys, moved))
	return t
}

// squeeze returns how many times shorter the way from key i to the next becomes.
func (t Track) squeeze(i int, s Stretch) float64 {
	from, to := t.Frame(t.Keys[i]), t.Frame(t.Keys[i+1])
	return float64(max(to-from, 1)) / float64(max(s.Of(to)-s.Of(from), 1))
}

// Stretched returns the selection after its keys have been stretched.
func (s Selection) Stretched(by Stretch) Selection {
	moved := Selection{}
	for ref := range s {
		moved[Ref{ref.Track, by.Of(ref.Frame)}] = true
	}
	return moved
}

// Split adds a key on a frame, where the curve passes. A segment that has slopes keeps its shape. The track must have keys.
func (t Track) Split(frame int) Track {
	added := t.With(frame, t.ValueOn(frame))
	return added.WithTangents(added.Tangents().Pinned(added.Index(frame), t.Tangents()))
}
