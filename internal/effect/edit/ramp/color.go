package ramp

import "math"

// SplitColor returns a linear HDR colour as an sRGB colour that a picker can show, and an intensity of at least 1.
func SplitColor(linear []float64) (srgb [4]float32, intensity float64) {
	intensity = max(1, linear[0], linear[1], linear[2])
	for i, n := range linear[:3] {
		n = max(n/intensity, 0)
		if n <= 0.0031308 {
			srgb[i] = float32(12.92 * n)
		} else {
			srgb[i] = float32(1.055*math.Pow(n, 1/2.4) - 0.055)
		}
	}
	srgb[3] = float32(min(max(linear[3], 0), 1))
	return srgb, intensity
}

// JoinColor is the inverse of SplitColor, rounded to what an eye can tell apart.
func JoinColor(srgb [4]float32, intensity float64) []float64 {
	linear := make([]float64, 4)
	for i, encoded := range srgb[:3] {
		n := float64(encoded)
		if n <= 0.04045 {
			n /= 12.92
		} else {
			n = math.Pow((n+0.055)/1.055, 2.4)
		}
		linear[i] = Round(n*intensity, 1e-4)
	}
	linear[3] = Round(float64(srgb[3]), 1e-3)
	return linear
}
