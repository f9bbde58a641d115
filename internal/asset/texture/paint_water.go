package texture

import "math"

// bubble is coloured as a soap film is: each primary cancels at its own thicknesses.
func bubble(x, y float64) light {
	const outline = 0.93
	x, y = x/outline, y/outline
	radius := math.Hypot(x, y)
	cover := ramp(1.01, 0.99, radius)
	if cover == 0 {
		return light{}
	}
	grazing := 1 - math.Sqrt(max(0, 1-radius*radius))
	across, up := eddies().at(0.2*x*(1+grazing), 0.2*y*(1+grazing))
	swirl := fractal(0.3*x+0.06*across, 0.3*y+0.06*up, 3, 2, 0.5, 7)
	film := 1.5 - 0.45*y + 0.35*swirl - 0.6*grazing
	sheen := 0.012 + 0.6*grazing*grazing*grazing + 0.1*grazing*grazing + 0.25*bell(radius-0.99, 0.014)

	angle := math.Atan2(y, x)
	glint := func(atAngle, atRadius, length, width float64) float64 {
		distance := math.Hypot((angle-atAngle)/length, (radius-atRadius)/width)
		return ramp(1.1, 0.65, distance) + 0.12*bell(distance, 1.5)
	}
	glints := saturate(0.9*glint(2.2, 0.72, 0.33, 0.085) + 0.8*glint(2.78, 0.74, 0.075, 0.05) +
		0.3*glint(-0.9, 0.82, 0.5, 0.04))

	var result light
	for c, waves := range [3]float64{1, 1.2, 1.42} {
		reflected := sheen * (0.62 + 0.38*math.Cos(2*math.Pi*film*waves))
		result[c] = cover * mix(reflected, 1, glints)
	}
	result[3] = cover * mix(sheen, 1, glints)
	return result
}

func raindrop(x, y float64) light {
	const head, tail = 0.7, -0.97
	along := saturate((y - tail) / (head - tail))
	width := 0.035 + 0.125*along*along
	distance := math.Hypot(x, max(0, y-head)*0.8) / width
	return white(ramp(1.35, 0.2, distance) * along * (0.35 + 0.65*along*along))
}

// snowBranches leave each arm at 60°, as ice grows.
var snowBranches = [...]struct{ start, length float64 }{
	{0.25, 0.17}, {0.4, 0.3}, {0.55, 0.25}, {0.68, 0.17}, {0.79, 0.09},
}

func snowflake(x, y float64) light {
	const sixth = math.Pi / 3
	radius := math.Hypot(x, y)
	// Fold the plane onto one side of an arm that lies along x.
	sin, cos := math.Sincos(math.Abs(math.Remainder(math.Atan2(x, y), sixth)))
	x, y = radius*cos, radius*sin

	outside := needle(x, y, 0.91, 0.032)
	for _, branch := range snowBranches {
		along, across := branchOff(x-branch.start, y)
		outside = min(outside, needle(along, across, branch.length, 0.027))
		for twig := 0.09; twig < branch.length-0.05; twig += 0.075 {
			twigAlong, twigAcross := branchOff(along-twig, math.Abs(across))
			outside = min(outside, needle(twigAlong, twigAcross, 0.25*(branch.length-twig)+0.012, 0.014))
		}
	}
	hexagon := x*math.Cos(sixth/2) + y*math.Sin(sixth/2)
	outside = min(outside, math.Abs(hexagon-0.16)-0.012, hexagon-0.06)
	ice := max(ramp(0.006, -0.006, outside), 0.45*ramp(0.165, 0.155, hexagon))
	frost := 0.1 * math.Exp(-max(0, outside)/0.03) * ramp(0.98, 0.85, radius)
	return grey(0.78+0.22*ramp(0, -0.016, outside), mix(frost, 1, ice))
}

func branchOff(x, y float64) (along, across float64) {
	const sin60, cos60 = 0.8660254037844386, 0.5
	return cos60*x + sin60*y, cos60*y - sin60*x
}

// needle is the distance outside a spike that starts at the origin and narrows to its tip.
func needle(along, across, length, width float64) float64 {
	share := saturate(along / length)
	beyond := along - share*length
	return math.Sqrt(beyond*beyond+across*across) - width*(1-0.65*share*share)
}
