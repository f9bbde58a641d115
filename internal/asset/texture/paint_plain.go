package texture

import "math"

func softDot(x, y float64) light {
	radius := math.Hypot(x, y)
	return white(math.Exp(-2*radius*radius) * window(radius))
}

func square(_, _ float64) light { return white(1) }

func beam(_, y float64) light {
	halo := 0.3 * math.Exp(-4*math.Abs(y)) * window(y)
	return white(mix(halo, 1, saturate(1.1*bell(y, 0.11))))
}

func strand(_, y float64) light { return white(ramp(0.98, 0.3, math.Abs(y))) }

// checker has four squares a side, which can still be told apart on a small particle.
func checker(x, y float64) light {
	if (int(2*x+2)+int(2*y+2))%2 == 0 {
		return light{0.02, 0.02, 0.02, 1}
	}
	return light{1, 0, 1, 1}
}
