package schema

import "math"

// InterpolationAfter returns how a curve runs from key i to the next. The key's own word comes first. Failing that,
// a slope at either end bends a linear curve, since it would otherwise do nothing.
func InterpolationAfter(keys []Key, interpolation string, i int) string {
	switch shape := keys[i].Shape; {
	case shape.Interpolation != "":
		return shape.Interpolation
	case interpolation != "step" && i+1 < len(keys) && len(shape.Out)+len(keys[i+1].Shape.In) > 0:
		return "smooth"
	}
	return interpolation
}

// Segment returns the polynomial by which one component runs from key i to the next. Its variable goes from 0 to 1, and
// its lowest power comes first.
func Segment(keys []Key, interpolation string, i, component int) []float64 {
	last := min(i+1, len(keys)-1)
	start, length := keys[i].Value[component], keys[last].X-keys[i].X
	rise := keys[last].Value[component] - start
	switch InterpolationAfter(keys, interpolation, i) {
	case "step":
		return []float64{start}
	case "smooth":
		leaving := SlopeAt(keys, interpolation, i, component, keys[i].Shape.Out) * length
		arriving := SlopeAt(keys, interpolation, last, component, keys[last].Shape.In) * length
		return []float64{start, leaving, 3*rise - 2*leaving - arriving, leaving + arriving - 2*rise}
	}
	return []float64{start, rise}
}

// SlopeAt returns a smooth segment's slope at key i, given the slopes that the key has on that side. An automatic one is
// the harmonic mean of the slopes on either side, and level at the ends, at peaks and beside a step.
func SlopeAt(keys []Key, interpolation string, i, component int, given []float64) float64 {
	switch {
	case len(given) == 1:
		return given[0]
	case component < len(given):
		return given[component]
	case i == 0 || i >= len(keys)-1:
		return 0
	case InterpolationAfter(keys, interpolation, i-1) == "step" || InterpolationAfter(keys, interpolation, i) == "step":
		return 0
	}
	slope := func(a, b Key) float64 { return (b.Value[component] - a.Value[component]) / (b.X - a.X) }
	before, after := slope(keys[i-1], keys[i]), slope(keys[i], keys[i+1])
	if product := before * after; product > 0 && !math.IsInf(product, 0) {
		return 2 * product / (before + after)
	}
	return 0
}
