package triangles

import (
	"math"
	"sync"
)

// ToSRGB encodes linear light. It goes on beyond 1.
func ToSRGB(light float32) float32 {
	switch {
	case light >= 1:
		return exactSRGB(light)
	case !(light > 0):
		return 0
	}
	table, place := srgbTable(), light*srgbSteps
	below := int(place)
	return table[below] + (table[below+1]-table[below])*(place-float32(below))
}

const srgbSteps = 2048

var srgbTable = sync.OnceValue(func() *[srgbSteps + 1]float32 {
	var table [srgbSteps + 1]float32
	for i := range table {
		table[i] = exactSRGB(float32(i) / srgbSteps)
	}
	return &table
})

func exactSRGB(light float32) float32 {
	switch {
	case light <= 0.0031308:
		return 12.92 * light
	case light == 1:
		return 1
	}
	return float32(1.055*math.Pow(float64(light), 1/2.4) - 0.055)
}

// ForGammaBlending converts a linear, premultiplied colour for a host that blends sRGB values as they are.
// As in a premultiplied PNG, the hue is encoded and the fading is not. Light that covers nothing fades by its brightest channel.
func ForGammaBlending(c [4]float32) [4]float32 {
	fading := min(max(c[0], c[1], c[2], c[3]), 1)
	if !(fading > 0) {
		return [4]float32{}
	}
	return [4]float32{ToSRGB(c[0]/fading) * fading, ToSRGB(c[1]/fading) * fading, ToSRGB(c[2]/fading) * fading, c[3]}
}
