// Package wire holds the values that flow along a graph's links, as code in a kernel: numbers, vectors and colours, and the
// tables from which curves and keyframes are read.
package wire

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Value is what flows along a wire: a number, a vector or a colour, as 1, 3 or 4 floats.
// Truth is 1 or 0.
type Value []kernel.Float

// FromVec wraps a vector.
func FromVec(v kernel.Vec3) Value { return v[:] }

// Vec converts to a vector.
func (v Value) Vec() kernel.Vec3 { return kernel.Vec3(v.As(3)) }

// Truth is set where the first component is not 0.
func (v Value) Truth() kernel.Mask { return v[0].IsZero().Not() }

// Kind returns the kind of attribute that can hold the value.
func (v Value) Kind() sim.Kind {
	return [...]sim.Kind{1: sim.Float, 3: sim.Float3, 4: sim.Color}[len(v)]
}

// Varies reports whether the value may differ between times or particles.
func (v Value) Varies() bool {
	anyPort := func(string) bool { return true }
	return slices.ContainsFunc(v, func(x kernel.Float) bool { return x.Builder().Reads(x, anyPort) })
}

// Noun says what the value is, for a message.
func (v Value) Noun() string {
	return [...]string{1: "a number", 3: "a vector", 4: "a colour"}[len(v)]
}

// As converts to a vector or a colour: a number fills it, and alpha is dropped or taken as 1.
func (v Value) As(width int) Value {
	switch {
	case len(v) >= width:
		return v[:width:width]
	case len(v) == 1:
		return Value{v[0], v[0], v[0]}.As(width)
	}
	return Value{v[0], v[1], v[2], v[0].Builder().Const(1)}
}

// Each applies a function to every component.
func (v Value) Each(f func(kernel.Float) kernel.Float) Value {
	return Componentwise(func(x []kernel.Float) kernel.Float { return f(x[0]) }, v)
}

// With applies a function to every pair of components.
func (v Value) With(w Value, f func(kernel.Float, kernel.Float) kernel.Float) Value {
	return Componentwise(func(x []kernel.Float) kernel.Float { return f(x[0], x[1]) }, v, w)
}

// Componentwise applies f across values of mixed widths. A number meets every component, alpha included.
func Componentwise(f func(x []kernel.Float) kernel.Float, values ...Value) Value {
	width := 1
	for _, v := range values {
		width = max(width, len(v))
	}
	result, x := make(Value, width), make([]kernel.Float, len(values))
	for c := range result {
		for i, v := range values {
			x[i] = v[0]
			if len(v) > 1 {
				x[i] = v.As(width)[c]
			}
		}
		result[c] = f(x)
	}
	return result
}

// Literal makes parameters of a literal's numbers. Anything else is 0.
func Literal(b *kernel.Builder, key string, literal effect.Value) Value {
	numbers, _ := literal.Numbers()
	if literal.Kind == effect.Bool && literal.Bool {
		numbers = []float64{1}
	} else if n := len(numbers); n != 1 && n != 3 && n != 4 {
		numbers = []float64{0}
	}
	v := make(Value, len(numbers))
	for i, n := range numbers {
		v[i] = b.Param(key+"#"+strconv.Itoa(i), n)
	}
	return v
}

// LiteralAtWidth gives every component a parameter of its own, so that the code stays the same when an
// artist turns one number into three.
func LiteralAtWidth(b *kernel.Builder, key string, literal effect.Value, width int) Value {
	numbers, ok := schema.ColorOf(literal)
	if !ok {
		return Literal(b, key, literal).As(width)
	}
	v := make(Value, width)
	for i := range v {
		v[i] = b.Param(key+"#"+strconv.Itoa(i), numbers[i])
	}
	return v
}

// ComponentIndex returns which component a letter names, or -1.
func ComponentIndex(letter string) int {
	if len(letter) != 1 {
		return -1
	}
	return max(strings.Index("xyzw", letter), strings.Index("rgba", letter))
}

// Component returns the part of a value that letters such as "x" or "rgb" name, or why it has none.
func Component(v Value, letter string) (Value, string) {
	if (letter == "rgb" || letter == "xyz") && len(v) >= 3 {
		return v[:3:3], ""
	}
	i := ComponentIndex(letter)
	if i < 0 || i >= len(v) || len(v) == 1 {
		return v[:1], fmt.Sprintf("%s has no component %q", v.Noun(), letter)
	}
	return Value{v[i]}, ""
}
