// Package ramp edits the keys of curves and gradients, and converts HDR colours for a picker.
package ramp

import (
	"math"
	"slices"

	"mote/internal/effect"
)

// Key is a value at a place from 0 to 1: one number for a curve, four for a gradient.
type Key struct {
	X     float64
	Y     []float64
	Shape effect.Shape
}

// Keys is a curve or a gradient, sorted by X and never empty. Its methods leave it as it is.
type Keys []Key

// Parse reads a literal whose values are numbers (width 1) or colours (width 4). It reports whether it could.
func Parse(literal effect.Value, width int) (Keys, bool) {
	var keys Keys
	for _, item := range literal.Items {
		if !effect.IsKey(item) {
			return nil, false
		}
		x := item.Items[0].Number
		y, ok := Widen(item.Items[1], width)
		if !ok || math.Abs(y[0]) > math.MaxFloat32 || x < 0 || x > 1 || len(keys) > 0 && x < keys[len(keys)-1].X {
			return nil, false
		}
		shape, err := effect.ReadShape(item, min(width, 3), width)
		if err != nil {
			return nil, false
		}
		keys = append(keys, Key{x, y, shape})
	}
	return keys, len(keys) > 0
}

// Widen reads a literal as 1, 3 or 4 numbers. One number fills a vector or makes a grey, and alpha is 1 if left out.
func Widen(literal effect.Value, width int) ([]float64, bool) {
	numbers, _ := literal.Numbers()
	if literal.Kind == effect.Number && width > 1 {
		numbers = slices.Repeat(numbers, 3)
	}
	if len(numbers) == 3 && width == 4 {
		numbers = append(numbers, 1)
	}
	return numbers, len(numbers) == width
}

// Literal returns one number as a number, and more as a list.
func Literal(numbers []float64) effect.Value {
	if len(numbers) == 1 {
		return effect.NumberOf(numbers[0])
	}
	return effect.NumbersOf(numbers...)
}

// Value returns the keys as a literal.
func (ks Keys) Value() effect.Value {
	items := make([]effect.Value, len(ks))
	for i, key := range ks {
		items[i] = effect.KeyOf(key.X, Literal(key.Y), key.Shape)
	}
	return effect.ListOf(items...)
}

// Insert adds a key, and returns its index too. Both halves of the segment that it splits keep their interpolation.
func (ks Keys) Insert(key Key) (Keys, int) {
	key.X = min(max(key.X, 0), 1)
	i := slices.IndexFunc(ks, func(k Key) bool { return k.X > key.X })
	if i < 0 {
		i = len(ks)
	} else if i > 0 {
		key.Shape.Interpolation = ks[i-1].Shape.Interpolation
	}
	return slices.Insert(slices.Clone(ks), i, key), i
}

// Set moves a key, which keeps its shape. It stops just short of its neighbours, so that keys keep their order.
func (ks Keys) Set(i int, key Key) Keys {
	const apart = 0.001
	low, high := 0.0, 1.0
	if i > 0 {
		low = min(Round(ks[i-1].X+apart, apart), ks[i].X)
	}
	if i < len(ks)-1 {
		high = max(Round(ks[i+1].X-apart, apart), ks[i].X)
	}
	key.X, key.Shape = min(max(key.X, low), high), ks[i].Shape
	changed := slices.Clone(ks)
	changed[i] = key
	return changed
}

// Remove drops a key, unless it is the only one.
func (ks Keys) Remove(i int) Keys {
	if len(ks) == 1 {
		return ks
	}
	return slices.Delete(slices.Clone(ks), i, i+1)
}

// Range returns round bounds that hold 0 and every key of a curve.
func (ks Keys) Range() (low, high float64) {
	for _, key := range ks {
		low, high = min(low, key.Y[0]), max(high, key.Y[0])
	}
	if high-low < 1e-9 {
		return 0, 1
	}
	if low < 0 {
		low = -NiceCeiling(-low)
	}
	if high > 0 {
		high = NiceCeiling(high)
	}
	return low, high
}

// NiceCeiling returns the least of …0.5, 1, 2, 5, 10, 20… that is at least n, which must be positive.
func NiceCeiling(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= n {
			return factor * power
		}
	}
	return 10 * power
}

// Round keeps only the decimal places that a step of the given size can reach, so that a drag writes
// 0.35 to the file and not 0.3500000001.
func Round(n, step float64) float64 {
	places := -math.Floor(math.Log10(step) + 1e-9)
	scale := math.Pow(10, min(max(places, 0), 12))
	if math.IsInf(n*scale, 0) {
		return n
	}
	if rounded := math.Round(n*scale) / scale; rounded != 0 {
		return rounded
	}
	return 0 // never -0
}
