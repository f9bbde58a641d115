package lower

import (
	"strconv"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
)

// Value is what flows along a wire: a number, a vector or a colour, as 1, 3 or 4 floats.
// Truth is 1 or 0.
type Value []kernel.Float

// VectorValue wraps a vector.
func VectorValue(v kernel.Vec3) Value { return v[:] }

// Vec converts to a vector.
func (v Value) Vec() kernel.Vec3 { return kernel.Vec3(v.As(3)) }

// Truth is set where the first component is not 0.
func (v Value) Truth() kernel.Mask { return v[0].IsZero().Not() }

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
			if x[i] = v[0]; len(v) > 1 {
				x[i] = v.As(width)[c]
			}
		}
		result[c] = f(x)
	}
	return result
}

// literalValue makes parameters of a literal's numbers. Anything else is 0.
func literalValue(b *kernel.Builder, key string, literal effect.Value) Value {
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

// literalFilling gives every component a parameter of its own, so that the code stays the same when an
// artist turns one number into three.
func literalFilling(b *kernel.Builder, key string, literal effect.Value, width int) Value {
	numbers, ok := schema.ColorOf(literal)
	if !ok {
		return literalValue(b, key, literal).As(width)
	}
	v := make(Value, width)
	for i := range v {
		v[i] = b.Param(key+"#"+strconv.Itoa(i), numbers[i])
	}
	return v
}
