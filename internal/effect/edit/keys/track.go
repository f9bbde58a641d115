// Package keys edits animation, with no drawing: the tracks of a document, and the edits that add, move and
// remove their keys. A track is kept in a keyframes node, a parameter or the camera, and is edited alike in all.
package keys

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
)

// ID names a track by what holds it. One of the three is set.
type ID struct {
	Node, Parameter string
	Camera          effect.CameraSetting
}

// Key is a value at a time in seconds. On and off are 1 and 0.
type Key struct {
	Time  float64
	Value []float64
	Shape effect.Shape
}

// Track is the keys of one value, sorted by time and all of one width. Its methods leave it as it is.
type Track struct {
	ID            ID
	Keys          []Key
	Interpolation string
	Switch        bool // its values are on or off
	FPS           float64
}

// Width returns how many numbers a value has.
func (t Track) Width() int {
	if len(t.Keys) == 0 {
		return 0
	}
	return len(t.Keys[0].Value)
}

// Frame returns the frame that a key is nearest to.
func (t Track) Frame(key Key) int {
	const farthest = 1 << 40
	return int(math.Round(min(max(key.Time*t.FPS, -farthest), farthest)))
}

// Index returns which key is on a frame, or -1.
func (t Track) Index(frame int) int {
	return slices.IndexFunc(t.Keys, func(key Key) bool { return t.Frame(key) == frame })
}

// Literal returns some of the track's numbers as a file holds them.
func (t Track) Literal(numbers []float64) effect.Value {
	if t.Switch {
		return effect.BoolOf(numbers[0] != 0)
	}
	return ramp.Literal(numbers)
}

// ValueOn returns the value of the key on a frame, or else the curve's, without the noise of its last digits.
// The track must have keys.
func (t Track) ValueOn(frame int) effect.Value {
	if i := t.Index(frame); i >= 0 {
		return t.Literal(t.Keys[i].Value)
	}
	numbers := slices.Clone(t.Curve()(float64(frame) / t.FPS))
	for i, n := range numbers {
		if n != 0 && !slices.ContainsFunc(t.Keys, func(key Key) bool { return key.Value[i] == n }) {
			numbers[i] = ramp.Round(n, math.Abs(n)*1e-5)
		}
	}
	return t.Literal(numbers)
}

// With sets the key on a frame, which keeps its shape. A new one runs on as the key before it does.
// A value that keys cannot hold changes nothing.
func (t Track) With(frame int, value effect.Value) Track {
	numbers, ok := numbersOf(value)
	if !ok {
		return t
	}
	key := Key{Time: float64(frame) / t.FPS, Value: numbers}
	if i := t.Index(frame); i >= 0 {
		key.Shape = t.Keys[i].Shape
	} else if next := slices.IndexFunc(t.Keys, func(k Key) bool { return k.Time > key.Time }); next > 0 {
		key.Shape.Interpolation = t.Keys[next-1].Shape.Interpolation
	}
	t = t.Without(frame)
	t.Switch = value.Kind == effect.Bool && (t.Switch || len(t.Keys) == 0)
	t.Keys = tidy(append(t.Keys, key))
	return t
}

// Without removes the keys on some frames.
func (t Track) Without(frames ...int) Track {
	t.Keys = slices.DeleteFunc(slices.Clone(t.Keys), t.onAny(frames))
	return t
}

// onAny returns a test for a key being on one of some frames, which may be thousands.
func (t Track) onAny(frames []int) func(Key) bool {
	sorted := slices.Sorted(slices.Values(frames))
	return func(key Key) bool {
		_, found := slices.BinarySearch(sorted, t.Frame(key))
		return found
	}
}

// Moved shifts the keys on some frames by a number of frames. They replace those that they land on.
func (t Track) Moved(frames []int, by int) Track {
	if by == 0 {
		return t
	}
	var moved []Key
	var landings []int
	chosen := t.onAny(frames)
	for _, key := range t.Keys {
		if frame := t.Frame(key); chosen(key) {
			key.Time = float64(frame+by) / t.FPS
			moved, landings = append(moved, key), append(landings, frame+by)
		}
	}
	t.Keys = tidy(append(t.Without(frames...).Without(landings...).Keys, moved...))
	return t
}

// Changed passes one component of the keys on some frames through a function.
func (t Track) Changed(frames []int, component int, change func(float64) float64) Track {
	t.Keys = slices.Clone(t.Keys)
	chosen := t.onAny(frames)
	for i, key := range t.Keys {
		if chosen(key) {
			t.Keys[i].Value = slices.Clone(key.Value)
			t.Keys[i].Value[component] = change(key.Value[component])
		}
	}
	return t
}

// Replaced puts a key in the place of another, and sorts them again.
func (t Track) Replaced(i int, key Key) Track {
	t.Keys = slices.Clone(t.Keys)
	t.Keys[i] = key
	t.Keys = tidy(t.Keys)
	return t
}

// BetweenNeighbors returns the time of the frame nearest to a wanted time that leaves a key in its order.
func (t Track) BetweenNeighbors(i int, wanted float64) float64 {
	low, high := math.MinInt, math.MaxInt
	if i > 0 {
		low = t.Frame(t.Keys[i-1]) + 1
	}
	if i+1 < len(t.Keys) {
		high = t.Frame(t.Keys[i+1]) - 1
	}
	if low > high {
		return t.Keys[i].Time
	}
	return float64(min(max(t.Frame(Key{Time: wanted}), low), high)) / t.FPS
}

// Widened makes vectors (3) or colours (4) of narrower values.
func (t Track) Widened(width int) Track {
	t.Keys = slices.Clone(t.Keys)
	for i, key := range t.Keys {
		if len(key.Value) < width {
			t.Keys[i].Value, _ = ramp.Widen(ramp.Literal(key.Value), width)
		}
	}
	return t
}

// Neighbor returns the nearest frame with a key, after a frame (direction 1) or before it (-1), up to the last.
func Neighbor(tracks []Track, frame, direction, last int) (nearest int, found bool) {
	for _, t := range tracks {
		for _, key := range t.Keys {
			at := t.Frame(key)
			if at >= 0 && at <= last && (at-frame)*direction > 0 && (!found || (at-nearest)*direction < 0) {
				nearest, found = at, true
			}
		}
	}
	return nearest, found
}

func numbersOf(value effect.Value) ([]float64, bool) {
	if value.Kind == effect.Bool {
		if value.Bool {
			return []float64{1}, true
		}
		return []float64{0}, true
	}
	numbers, _ := value.Numbers()
	return numbers, value.Kind == effect.Number || len(numbers) == 3 || len(numbers) == 4
}

// tidy sorts keys, and widens each to the widest, as the compiler does.
func tidy(keys []Key) []Key {
	width := 0
	for _, key := range keys {
		width = max(width, len(key.Value))
	}
	keys = Track{Keys: keys}.Widened(width).Keys
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(a.Time, b.Time) })
	return keys
}
