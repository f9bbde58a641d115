package texture

import "math"

// fire is a flame at one moment. All its noise scrolls upwards by whole tiles in a loop, so the loop has no seam.
// The layers scroll at different speeds, so the shapes change as they rise.
type fire struct {
	phase      float64
	width      float64
	fuel       float64
	turbulence float64
	tearing    float64
	clouds     *tile
	eddies     *tile
}

func flame() painter {
	const oneTongue = 0.992 // a moment at which the tongues have joined
	f := fire{phase: oneTongue, width: 0.46, fuel: 0.8, turbulence: 1.1, tearing: 0.85, clouds: clouds(), eddies: eddies()}
	return f.paint
}

func flameAt(phase float64) painter {
	f := fire{phase: phase, width: 0.64, fuel: 0.7, turbulence: 1, tearing: 1, clouds: clouds(), eddies: eddies()}
	return f.paint
}

func (f *fire) paint(x, y float64) light {
	height := (y + 1) / 2
	// Near the borders the flame burns away, since merely fading it would show a straight cut.
	starved := ramp(0.78, 1.08, height) + 1.5*ramp(0.7, 1.05, math.Abs(x))
	border := ramp(0.98, 0.5, math.Abs(x)) * ramp(0.99, 0.8, height) * ramp(0.01, 0.12, height)
	if border == 0 || f.body(max(0, math.Abs(x)-0.35*height), height)-starved < -1.1 {
		return light{}
	}
	// Hot gas speeds up as it rises, which draws its shapes out.
	travel := height * (1.25 - 0.35*height)
	x, lift := f.upstream(x, travel, height)
	travel += lift

	body := f.body(x, height+0.6*lift) - starved
	tongues, others := f.clouds.at(0.55*x, 0.4*travel-f.phase)
	streaks, folds := f.clouds.at(0.7*x+0.37, 0.62*travel-2*f.phase)
	tearing := f.tearing * (0.42 + 0.55*height)
	front := body + tearing*(tongues+0.2*streaks)
	back := body + tearing*(others+0.2*folds)
	wisps := body - tearing*(0.6*tongues+0.6*others-0.3*streaks)

	glow := 0.3*flameSheet(front) + 0.12*flameSheet(back) + 0.035*flameSheet(wisps)
	glow *= (1 + 0.4*folds) * (1.3 - 0.85*height)
	core := saturate(0.75*front + 0.25*back)
	root := ramp(-0.03, 0.29, height+0.07*tongues-0.42*x*x)
	return white(border * root * root * math.Tanh(glow+2*core*core*core))
}

// upstream follows the eddies back to where the gas at a point came from. Several short steps curl the
// tongues over, where one long step would only bend them.
func (f *fire) upstream(x, travel, height float64) (fromX, lift float64) {
	const steps = 3
	reach := f.turbulence * (0.008 + 0.06*height)
	for step := range steps {
		across, up := f.eddies.at(0.26*x+0.04*float64(step), 0.48*(travel+lift)-f.phase)
		x += reach * across
		lift += 0.45 * reach * up
	}
	flutter, _ := f.eddies.at(0.5*x+0.5, 0.9*(travel+lift)-3*f.phase)
	return x + 0.45*reach*flutter, lift
}

// body is positive within a teardrop, and falls away from the hottest point.
func (f *fire) body(x, height float64) float64 {
	const hottest = 0.2
	across := x / (f.width * (1.1 - 0.3*saturate(height)))
	return f.fuel - 0.85*across*across - 1.35*math.Abs(height-hottest)
}

// flameSheet is the light of a burning surface. It is brightest just inside its outline, where it is seen edge on.
func flameSheet(heat float64) float64 {
	if heat <= 0 {
		return 0
	}
	return ramp(0, 0.3, heat) * (0.4 + 0.6*ramp(0.55, 0.24, heat))
}
