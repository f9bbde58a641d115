package kerneltest

import "math"

// Agree reports whether two back ends' results are within 1 part in 100,000 of each other, however small they are.
// Only numbers that a GPU may take as 0 are exempt.
func Agree[T float32 | float64](a, b T) bool {
	const relativeError, leastNormal = 1e-5, 0x1p-126
	x, y := float64(a), float64(b)
	if x == y || (math.IsNaN(x) && math.IsNaN(y)) {
		return true
	}
	return math.Abs(x-y) <= relativeError*min(math.Abs(x), math.Abs(y))+leastNormal
}
