package texture

import "math"

func spark(x, y float64) light {
	length := max(0, 1-y*y/0.96)
	if length == 0 {
		return light{}
	}
	// It is wider towards the top, which points the way that it travels.
	taper := length * (1 + 0.4*y)
	core := 1.25 * bell(x, 0.02+0.13*taper) * ramp(0, 0.8, taper)
	halo := 0.3 * math.Exp(-5*math.Abs(x)) * window(math.Hypot(1.3*x, y))
	return white(mix(halo, 1, saturate(core)))
}

func flare(x, y float64) light {
	radius, turn := math.Hypot(x, y), math.Atan2(y, x)/(2*math.Pi)
	fineRays := saturate(0.25 + 0.6*noise(turn, 0.013, 37, 1) + 0.6*noise(turn, 0.017, 89, 2))
	halo := (0.012/(radius*radius+0.008) + 0.05) * window(radius)
	halo += 0.55 * fineRays * fineRays * math.Exp(-4.5*radius) * window(radius)
	diagonal, other := (x+y)/math.Sqrt2, (x-y)/math.Sqrt2
	spikes := spike(x, y, 0.98) + spike(y, x, 0.98) + 0.5*(spike(diagonal, other, 0.6)+spike(other, diagonal, 0.6))
	return white(1.04 * math.Tanh(halo+spikes))
}

func spike(along, across, length float64) float64 {
	left := max(0, 1-math.Abs(along)/length)
	return left * left * bell(across, 0.006+0.016*left*left)
}

func ring(x, y float64) light {
	const front = 0.9
	radius, turn := math.Hypot(x, y), math.Atan2(y, x)/(2*math.Pi)
	behind := front - radius
	if behind < -0.08 {
		return light{}
	}
	across, up := eddies().at(0.6*x, 0.6*y)
	turn += 0.025 * behind * across
	streaks := fractal(turn, 0.07*radius, 22, 4, 0.62, 4)
	billows := fractal(0.5*x+0.02*across, 0.5*y+0.02*up, 7, 4, 0.6, 5)
	depth := 0.085 * math.Exp(0.6*streaks+0.45*billows)
	wake := 0.55 * math.Exp(-max(0, behind)/depth) * ramp(0.3, 0.75, radius)
	crest := (0.8 + 0.25*noise(turn, 0.3, 9, 6)) * bell(behind-0.012, 0.022)
	glow := 0.12 * math.Exp(-45*math.Abs(behind)) * ramp(-0.08, 0, behind)
	return white(mix(wake, 1, crest)*ramp(-0.008, 0.008, behind) + glow)
}
