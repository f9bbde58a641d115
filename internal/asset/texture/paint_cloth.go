package texture

import "math"

// dyed lays a share of an opaque colour over another.
func (under light) dyed(over light, share float64) light {
	for c := range under {
		under[c] = mix(under[c], over[c], share)
	}
	return under
}

// within is 1 where a distance is negative, with an edge about a pixel wide.
func within(distance float64) float64 { return ramp(0.006, -0.006, distance) }

// flag is drawn for cloth half as wide again as it is high, on which its emblem is round.
func flag(x, y float64) light {
	teal, orange := light{0.005, 0.2, 0.3, 1}, light{0.9, 0.16, 0.02, 1}
	gold, cream := light{1, 0.6, 0.06, 1}, light{0.92, 0.88, 0.78, 1}
	chevron := x - 0.3*math.Abs(y)
	field := teal.dyed(cream, within(0.25-chevron)).dyed(orange, within(0.35-chevron))

	x = 1.5 * (x + 0.35)
	ring := within(math.Abs(math.Hypot(x, y)-0.42) - 0.025)
	star := within(0.5 * (math.Pow(math.Abs(x), 0.6) + math.Pow(math.Abs(y), 0.6) - 0.8))
	return field.dyed(cream, ring).dyed(gold, star)
}

// plaid has the same stripes in its warp and its weft, and tiles.
func plaid(x, y float64) light { return plaidThread(x).dyed(plaidThread(y), 0.5) }

func plaidThread(across float64) light {
	red, green := light{0.62, 0.02, 0.02, 1}, light{0.004, 0.03, 0.035, 1}
	gold, cream := light{1, 0.6, 0.08, 1}, light{1, 0.92, 0.8, 1}
	const repeat = 0.5
	fromMiddle := repeat * math.Abs(fraction(across/repeat)-0.5)
	return red.dyed(green, within(fromMiddle-0.12)).dyed(gold, within(fromMiddle-0.01)).dyed(cream, within(0.24-fromMiddle))
}

// rope has three strands that wind once round a tube, and tiles.
func rope(x, y float64) light {
	const strands, fibres = 3, 5
	across := fraction(strands * (x + y) / 2)
	shade := (0.12 + 0.88*math.Sqrt(math.Sin(math.Pi*across))) * (0.9 + 0.1*math.Cos(2*math.Pi*(fibres*across+2*x)))
	return light{0.8 * shade, 0.52 * shade, 0.24 * shade, 1}
}
