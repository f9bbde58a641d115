package effect

import (
	"fmt"
	"math"
	"slices"
)

// SteepestSlope bounds a key's slopes, so that a curve stays within what a kernel can hold.
const SteepestSlope = 1e9

// Shape is a key's third item, which says how the curve runs on either side of it. The zero value leaves that to the curve.
// Its slices are never changed in place, so they may be shared.
type Shape struct {
	Interpolation string    // of the way to the next key: one of Interpolations, or "" for the curve's own
	In, Out       []float64 // slopes, in value per unit of x: none if automatic, one for all components, or one for each
}

// IsZero reports whether the shape says nothing.
func (s Shape) IsZero() bool { return s.Interpolation == "" && len(s.In) == 0 && len(s.Out) == 0 }

// IsKey reports whether a value has the form of a key: a number, a value, and perhaps a shape.
func IsKey(v Value) bool {
	return v.Kind == List && (len(v.Items) == 2 || len(v.Items) == 3) && v.Items[0].Kind == Number
}

// ReadShape reads the third item of a key, if it has one. A list of slopes must have one of the given widths.
func ReadShape(key Value, widths ...int) (s Shape, err error) {
	if len(key.Items) < 3 {
		return s, nil
	}
	if key.Items[2].Kind != Object {
		return s, fmt.Errorf(`its third item should be like {"interpolation": "smooth", "in": 0, "out": 2}, not %s`,
			key.Items[2].Brief())
	}
	for _, field := range key.Items[2].Fields {
		switch field.Name {
		case "interpolation":
			s.Interpolation = field.Value.Text
			if field.Value.Kind != Text || !slices.Contains(Interpolations, s.Interpolation) {
				err = fmt.Errorf(`"interpolation" should be "linear", "smooth" or "step", not %s`, field.Value.Brief())
			}
		case "in":
			s.In, err = readSlopes(field, widths)
		case "out":
			s.Out, err = readSlopes(field, widths)
		default:
			err = fmt.Errorf(`its third item takes "interpolation", "in" and "out", not %s`, TextOf(field.Name).Brief())
		}
		if err != nil {
			return Shape{}, err
		}
	}
	return s, nil
}

func readSlopes(field Field, widths []int) ([]float64, error) {
	slopes, ok := field.Value.Numbers()
	if !ok || len(slopes) != 1 && !slices.Contains(widths, len(slopes)) {
		form := "a number"
		if width := slices.Max(widths); width > 1 {
			form = fmt.Sprintf("a number, or a list of %d", width)
		}
		return nil, fmt.Errorf("the slope %q should be %s, not %s", field.Name, form, field.Value.Brief())
	}
	if slices.ContainsFunc(slopes, func(slope float64) bool { return math.Abs(slope) > SteepestSlope }) {
		return nil, fmt.Errorf("the slope %q must be within 1e9 of 0, not %s", field.Name, field.Value.Brief())
	}
	return slopes, nil
}

// KeyOf returns a key as a file holds it. It has a third item only if the shape says something.
func KeyOf(x float64, value Value, s Shape) Value {
	if s.IsZero() {
		return ListOf(NumberOf(x), value)
	}
	third := Value{Kind: Object}
	if s.Interpolation != "" {
		third.Fields = append(third.Fields, Field{"interpolation", TextOf(s.Interpolation)})
	}
	add := func(name string, slopes []float64) {
		if len(slopes) == 1 {
			third.Fields = append(third.Fields, Field{name, NumberOf(slopes[0])})
		} else if len(slopes) > 1 {
			third.Fields = append(third.Fields, Field{name, NumbersOf(slopes...)})
		}
	}
	add("in", s.In)
	add("out", s.Out)
	return ListOf(NumberOf(x), value, third)
}

// Scaled returns the shape with its slopes multiplied by a factor. Stretching a curve to twice its length halves them.
func (s Shape) Scaled(factor float64) Shape {
	s.In, s.Out = slices.Clone(s.In), slices.Clone(s.Out)
	for _, slopes := range [][]float64{s.In, s.Out} {
		for i := range slopes {
			slopes[i] = min(max(slopes[i]*factor, -SteepestSlope), SteepestSlope)
		}
	}
	return s
}
