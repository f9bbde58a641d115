package texture

import "math"

// logoStrokes are the letters M, T and E. The O is a circle.
var logoStrokes = [...][4]float64{
	{-0.9, -0.2, -0.9, 0.2}, {-0.9, 0.2, -0.71, -0.08}, {-0.71, -0.08, -0.52, 0.2}, {-0.52, 0.2, -0.52, -0.2},
	{0.16, 0.2, 0.48, 0.2}, {0.32, 0.2, 0.32, -0.2},
	{0.65, -0.2, 0.65, 0.2}, {0.65, 0.2, 0.9, 0.2}, {0.65, 0, 0.85, 0}, {0.65, -0.2, 0.9, -0.2},
}

// logo is the word MOTE, with a dot in its O. It runs from gold through pink to blue.
func logo(x, y float64) light {
	const halfWidth = 0.042
	fromO := math.Hypot(x+0.15, y)
	distance := min(math.Abs(fromO-0.205), fromO-0.01)
	for _, s := range logoStrokes {
		distance = min(distance, toStroke(x, y, s[0], s[1], s[2], s[3]))
	}
	gold, pink, blue := light{1, 0.42, 0.05, 1}, light{1, 0.09, 0.25, 1}, light{0.1, 0.3, 1, 1}
	alpha, along := within(distance-halfWidth), x-0.6*y
	var color light
	for i := range color {
		color[i] = alpha * mix(mix(gold[i], pink[i], ramp(-0.9, 0, along)), blue[i], ramp(0, 0.9, along))
	}
	return color
}
