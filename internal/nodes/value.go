package nodes

import (
	"strconv"

	"mote/internal/effect"
	"mote/internal/kernel"
)

// value is what flows along a wire: a number, a vector or a colour, as 1, 3 or 4 floats.
// Truth is 1 or 0.
type value []kernel.Float

func vectorValue(v kernel.Vec3) value { return v[:] }

func (v value) vec() kernel.Vec3 { return kernel.Vec3(v.as(3)) }

func (v value) truth() kernel.Mask { return v[0].IsZero().Not() }

func (v value) noun() string {
	return [...]string{1: "a number", 3: "a vector", 4: "a colour"}[len(v)]
}

// as converts to a vector or a colour: a number fills it, and alpha is dropped or taken as 1.
func (v value) as(width int) value {
	switch {
	case len(v) >= width:
		return v[:width:width]
	case len(v) == 1:
		return value{v[0], v[0], v[0]}.as(width)
	}
	return value{v[0], v[1], v[2], v[0].Builder().Const(1)}
}

func (v value) each(f func(kernel.Float) kernel.Float) value {
	return componentwise(func(x []kernel.Float) kernel.Float { return f(x[0]) }, v)
}

func (v value) with(w value, f func(kernel.Float, kernel.Float) kernel.Float) value {
	return componentwise(func(x []kernel.Float) kernel.Float { return f(x[0], x[1]) }, v, w)
}

// componentwise applies f across values of mixed widths. A number meets every component, alpha included.
func componentwise(f func(x []kernel.Float) kernel.Float, values ...value) value {
	width := 1
	for _, v := range values {
		width = max(width, len(v))
	}
	result, x := make(value, width), make([]kernel.Float, len(values))
	for c := range result {
		for i, v := range values {
			if x[i] = v[0]; len(v) > 1 {
				x[i] = v.as(width)[c]
			}
		}
		result[c] = f(x)
	}
	return result
}

// literalValue makes parameters of a literal's numbers. Anything else is 0.
func literalValue(b *kernel.Builder, key string, literal effect.Value) value {
	numbers, _ := literal.Numbers()
	if literal.Kind == effect.Bool && literal.Bool {
		numbers = []float64{1}
	} else if n := len(numbers); n != 1 && n != 3 && n != 4 {
		numbers = []float64{0}
	}
	v := make(value, len(numbers))
	for i, n := range numbers {
		v[i] = b.Param(key+"#"+strconv.Itoa(i), n)
	}
	return v
}

// literalFilling gives every component a parameter of its own, so that the code stays the same when an
// artist turns one number into three.
func literalFilling(b *kernel.Builder, key string, literal effect.Value, width int) value {
	numbers, ok := colorOf(literal)
	if !ok {
		return literalValue(b, key, literal).as(width)
	}
	v := make(value, width)
	for i := range v {
		v[i] = b.Param(key+"#"+strconv.Itoa(i), numbers[i])
	}
	return v
}
