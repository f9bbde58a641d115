package texture

import "math"

// lava is built only from patterns that repeat every unit, so it tiles.
func lava(x, y float64) light {
	x, y = (x+1)/2, (y+1)/2
	bentX, bentY := x+0.028*fractal(x, y, 5, 4, 0.55, 10), y+0.028*fractal(x, y, 5, 4, 0.55, 11)
	warmth := saturate(0.5 + 0.7*noise(x, y, 3, 12))
	grain := fractal(x, y, 16, 4, 0.7, 13)

	crack, craze := toCellBorder(bentX, bentY, 4), toCellBorder(bentX, bentY, 11)
	width := 0.003 + 0.016*warmth*warmth
	heat := (0.55 + 0.45*warmth) * bell(crack, width) * (0.85 + 0.18*grain)
	heat += (0.2 + 0.14*grain) * math.Exp(-crack/(2.2*width+0.004))
	heat += 0.4 * bell(craze, 0.0035) * warmth * math.Exp(-crack/0.04)
	heat = saturate(heat)

	relief := fractal(x, y+0.004, 16, 4, 0.7, 13) - grain
	crust := 0.026 * math.Exp(0.4*grain-0.9*relief) * (0.4 + 0.6*ramp(0, 0.008, craze)) * ramp(0, 0.035, crack)
	return light{
		crust + ramp(0, 0.65, heat),
		0.82*crust + 0.7*heat*heat*heat + 0.02*heat,
		0.78*crust + 0.12*math.Pow(heat, 7),
		1,
	}
}

// toCellBorder is the distance to the nearest border among scattered cells, of which a unit has so many each way.
func toCellBorder(x, y float64, cells int) float64 {
	x, y = x*float64(cells), y*float64(cells)
	var sites [9][2]float64
	nearest := 0
	squared := func(i int) float64 { return sites[i][0]*sites[i][0] + sites[i][1]*sites[i][1] }
	for i := range sites {
		column, row := int(math.Floor(x))+i%3-1, int(math.Floor(y))+i/3-1
		for axis, corner := range [2]float64{float64(column) - x, float64(row) - y} {
			sites[i][axis] = corner + 0.1 + 0.8*random(wrap(column, cells), wrap(row, cells), cells+axis)
		}
		if squared(i) < squared(nearest) {
			nearest = i
		}
	}
	distance := math.Inf(1)
	for i, site := range sites {
		if i != nearest {
			apart := math.Hypot(site[0]-sites[nearest][0], site[1]-sites[nearest][1])
			distance = min(distance, (squared(i)-squared(nearest))/(2*apart))
		}
	}
	return distance / float64(cells)
}
