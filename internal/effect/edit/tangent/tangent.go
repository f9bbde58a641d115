// Package tangent edits how a curve runs between its keys: their slopes, their interpolation, and ready-made easings.
// It serves animation tracks and curves over life alike.
package tangent

import (
	"math"
	"slices"
	"strconv"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Curve is sorted keys of one width. Its methods leave it as it is. Segment i runs from key i to the next.
type Curve struct {
	Keys          []schema.Key
	Interpolation string // of the keys that have none of their own
}

// Side is one of a key's two tangents. Added to the key's index, it gives the neighbour on that side.
type Side int

// The sides of a key.
const (
	In  Side = -1
	Out Side = 1
)

// Tangent names one slope of a curve.
type Tangent struct {
	Key       int
	Side      Side
	Component int
}

func (t Tangent) segment() int { return min(t.Key, t.Key+int(t.Side)) }

func (t Tangent) opposite() Tangent { return Tangent{t.Key, -t.Side, t.Component} }

// After returns the interpolation of a segment.
func (c Curve) After(segment int) string {
	return schema.InterpolationAfter(c.Keys, c.Interpolation, segment)
}

// chord returns the slope of a straight line along a segment.
func (c Curve) chord(segment, component int) float64 {
	from, to := c.Keys[segment], c.Keys[segment+1]
	return (to.Value[component] - from.Value[component]) / (to.X - from.X)
}

// Slope returns how steep the curve is on one side of a key. It reports false at a step, a jump or an end.
func (c Curve) Slope(t Tangent) (float64, bool) {
	switch i := t.segment(); {
	case i < 0 || i+1 >= len(c.Keys) || c.Keys[i].X == c.Keys[i+1].X || c.After(i) == "step":
		return 0, false
	case c.After(i) == "linear":
		return c.chord(i, t.Component), true
	case t.Side == In:
		return schema.SlopeAt(c.Keys, c.Interpolation, t.Key, t.Component, c.Keys[t.Key].Shape.In), true
	}
	return schema.SlopeAt(c.Keys, c.Interpolation, t.Key, t.Component, c.Keys[t.Key].Shape.Out), true
}

// IsAutomatic reports whether a key leaves its slopes to the curve.
func (c Curve) IsAutomatic(key int) bool {
	return len(c.Keys[key].Shape.In)+len(c.Keys[key].Shape.Out) == 0
}

// IsBroken reports whether a tangent has been set apart from the one across its key.
func (c Curve) IsBroken(t Tangent) bool {
	slope, _ := c.Slope(t)
	other, exists := c.Slope(t.opposite())
	return exists && !c.IsAutomatic(t.Key) && short(slope) != short(other)
}

// WithSlope sets a slope. The one across the key follows, unless the two are broken or breaks says that they are to be.
func (c Curve) WithSlope(t Tangent, slope float64, breaks bool) Curve {
	turned := []Tangent{t}
	if !breaks && !c.IsBroken(t) {
		turned = append(turned, t.opposite())
	}
	c.Keys = slices.Clone(c.Keys)
	for _, each := range turned {
		if _, exists := c.Slope(each); !exists {
			continue
		}
		if c.After(each.segment()) == "linear" {
			c.ease(each.segment(), 1, 1) // the same line, so that its far end stays as it is
		}
		c.setSlopes(each.Key, each.Side, func(component int) float64 {
			if component == t.Component {
				return slope
			}
			present, _ := c.Slope(Tangent{each.Key, each.Side, component})
			return present
		})
	}
	return c
}

// Automatic drops the slopes of some keys. What was smooth stays so.
func (c Curve) Automatic(keys ...int) Curve {
	c.Keys = slices.Clone(c.Keys)
	for _, key := range keys {
		for i := max(key-1, 0); i <= key && i+1 < len(c.Keys); i++ {
			c.setInterpolation(i, c.After(i))
		}
		c.Keys[key].Shape.In, c.Keys[key].Shape.Out = nil, nil
	}
	return c
}

// WithInterpolation sets how some segments run. Only a smooth one keeps its slopes.
func (c Curve) WithInterpolation(name string, segments ...int) Curve {
	c.Keys = slices.Clone(c.Keys)
	for _, i := range segments {
		c.setInterpolation(i, name)
		if name != "smooth" {
			c.Keys[i].Shape.Out, c.Keys[i+1].Shape.In = nil, nil
		}
	}
	return c
}

// Pinned gives a key the slopes that another curve has at its place, if slopes shape that curve there. A key that is
// added on an eased segment thus leaves it as it was.
func (c Curve) Pinned(key int, to Curve) Curve {
	x := c.Keys[key].X
	i := slices.IndexFunc(to.Keys, func(k schema.Key) bool { return k.X >= x }) - 1
	if i < 0 || to.Keys[i+1].X == x || to.After(i) != "smooth" || len(to.Keys[i].Shape.Out)+len(to.Keys[i+1].Shape.In) == 0 {
		return c
	}
	length := to.Keys[i+1].X - to.Keys[i].X
	share := (x - to.Keys[i].X) / length
	c.Keys = slices.Clone(c.Keys)
	for _, side := range []Side{In, Out} {
		c.setSlopes(key, side, func(component int) float64 {
			terms := schema.Segment(to.Keys, to.Interpolation, i, component)
			return (terms[1] + share*(2*terms[2]+3*share*terms[3])) / length
		})
	}
	return c
}

// SegmentsAfter returns the segment that each of some keys starts, given in order. The last key stands for the one that it ends.
func (c Curve) SegmentsAfter(keys ...int) (segments []int) {
	for _, key := range keys {
		if len(c.Keys) > 1 {
			segments = append(segments, min(key, len(c.Keys)-2))
		}
	}
	return slices.Compact(segments)
}

// SegmentsBetween returns the segments that have both ends among some keys, given in order, or failing any, SegmentsAfter.
func (c Curve) SegmentsBetween(keys ...int) (segments []int) {
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1]+1 {
			segments = append(segments, keys[i-1])
		}
	}
	if segments == nil {
		return c.SegmentsAfter(keys...)
	}
	return segments
}

// At returns the value at a place.
func (c Curve) At(x float64) []float64 {
	return schema.Keyframes{Keys: c.Keys, Interpolation: c.Interpolation}.At(x)
}

// Extent returns the least and the greatest value of a component, which slopes can take beyond its keys.
func (c Curve) Extent(component int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i, key := range c.Keys {
		low, high = min(low, key.Value[component]), max(high, key.Value[component])
		if i+1 == len(c.Keys) || len(key.Shape.Out)+len(c.Keys[i+1].Shape.In) == 0 || c.After(i) != "smooth" {
			continue
		}
		const samples = 32
		terms := schema.Segment(c.Keys, c.Interpolation, i, component)
		for step := 1; step < samples; step++ {
			s := float64(step) / samples
			y := terms[0] + s*(terms[1]+s*(terms[2]+s*terms[3]))
			low, high = min(low, y), max(high, y)
		}
	}
	return low, high
}

// The methods below change the keys in place, so their callers clone them first.

func (c Curve) setInterpolation(segment int, name string) {
	if name == c.Interpolation {
		name = ""
	}
	c.Keys[segment].Shape.Interpolation = name
}

func (c Curve) setSlopes(key int, side Side, slopeOf func(component int) float64) {
	slopes := make([]float64, len(c.Keys[key].Value))
	for component := range slopes {
		slopes[component] = short(slopeOf(component))
	}
	if slices.Min(slopes) == slices.Max(slopes) {
		slopes = slopes[:1]
	}
	if side == In {
		c.Keys[key].Shape.In = slopes
	} else {
		c.Keys[key].Shape.Out = slopes
	}
}

// ease makes a segment smooth, with slopes that are multiples of a straight line's.
func (c Curve) ease(segment int, leaving, arriving float64) {
	c.setInterpolation(segment, "smooth")
	c.setSlopes(segment, Out, func(component int) float64 { return leaving * c.chord(segment, component) })
	c.setSlopes(segment+1, In, func(component int) float64 { return arriving * c.chord(segment, component) })
}

// short keeps a slope in range and drops its last digits, which no eye can see. It rounds towards 0, so that an
// easing which just meets its key does not pass it.
func short(slope float64) float64 {
	if math.IsNaN(slope) || math.Abs(slope) < 1e-12 {
		return 0
	}
	const nudge = 1 + 1e-9 // or 2.9999999999 would lose a digit
	slope = min(max(slope, -effect.SteepestSlope), effect.SteepestSlope)
	exponent := int(math.Floor(math.Log10(math.Abs(slope)*nudge))) - 4
	digits := int(slope * nudge / math.Pow10(exponent))
	slope, _ = strconv.ParseFloat(strconv.Itoa(digits)+"e"+strconv.Itoa(exponent), 64)
	return slope
}
