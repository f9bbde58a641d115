package tape

import (
	"math"
	"runtime"
)

// Package math works out Exp in another way on x86-64 than elsewhere, and the last bit often differs. A script can round such
// a number, and so make a whole particle of that bit. This file gives browsers and ARM the x86-64's results.

// exponentials are Exp and the functions that package math builds on it.
type exponentials struct {
	exp, sinh, cosh, tanh func(x float64) float64
	pow                   func(x, y float64) float64
}

var library = func() exponentials {
	if runtime.GOARCH != "amd64" {
		return exponentials{exp, sinh, cosh, tanh, pow}
	}
	return exponentials{math.Exp, math.Sinh, math.Cosh, math.Tanh, math.Pow}
}()

// exp is Shibata's method: a series for a sixteenth of the remainder by ln 2, which is then squared four times.
func exp(x float64) float64 {
	const ln2High, ln2Low = 0.69314718055966295651160180568695068359375, 0.28235290563031577122588448175013436025525412068e-12
	if !(math.Abs(x) < 750) {
		return math.Exp(x)
	}
	twos := math.RoundToEven(x * math.Log2E)
	x = math.FMA(-twos, ln2Low, math.FMA(-twos, ln2High, x)) / 16
	series := 0.0
	for _, factorial := range [...]float64{40320, 5040, 720, 120, 24, 6, 2, 1} {
		series = math.FMA(series, x, 1/factorial)
	}
	x = float64(x * series)
	for range 3 {
		x = float64(x * (x + 2))
	}
	if twos > 1023 {
		return math.Inf(1)
	}
	return math.Ldexp(math.FMA(x, x+2, 1), int(twos))
}

// Beyond this, the smaller of the two exponentials in sinh and cosh is lost in rounding.
const oneSided = 21

func sinh(x float64) float64 {
	if !(math.Abs(x) > 0.5) {
		return math.Sinh(x)
	}
	e := exp(math.Abs(x))
	if math.Abs(x) <= oneSided {
		e -= 1 / e
	}
	return math.Copysign(e/2, x)
}

func cosh(x float64) float64 {
	e := exp(math.Abs(x))
	if math.Abs(x) <= oneSided {
		e += 1 / e
	}
	return e / 2
}

func tanh(x float64) float64 {
	if !(math.Abs(x) >= 0.625) {
		return math.Tanh(x)
	}
	return math.Copysign(1-2/(exp(2*math.Abs(x))+1), x)
}

// pow takes the power's fraction through exp, and multiplies in its whole part by repeated squaring.
func pow(x, y float64) float64 {
	units, fraction := math.Modf(math.Abs(y))
	if !(x > 0 && x <= math.MaxFloat64 && fraction > 0) || math.Abs(y) == 0.5 {
		return math.Pow(x, y)
	}
	if fraction > 0.5 {
		units, fraction = units+1, fraction-1
	}
	result, twos := exp(fraction*math.Log(x)), 0
	square, squareTwos := math.Frexp(x)
	for bits := int64(units); bits != 0; bits >>= 1 {
		if squareTwos < -1<<12 || squareTwos > 1<<12 {
			return math.Pow(x, y) // 0 or infinite
		}
		if bits&1 != 0 {
			result, twos = result*square, twos+squareTwos
		}
		var carried int
		square, carried = math.Frexp(square * square)
		squareTwos = 2*squareTwos + carried
	}
	if y < 0 {
		result, twos = 1/result, -twos
	}
	return math.Ldexp(result, twos)
}
