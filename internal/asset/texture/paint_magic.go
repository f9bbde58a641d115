package texture

import "math"

// slash leads at the right. Its cutting edge is at the top, and streaks trail from it.
func slash(x, y float64) light {
	const edge = 0.03
	u, v := (x+1)/2, (1-y)/2
	depth := v - edge
	fibres := 0.6*stretchedNoise(0.5*u, v, 2, 19, 50) + 0.4*stretchedNoise(0.5*u, v, 3, 47, 51)
	// The blade is widest just behind its tip, and thins to a line at the tail.
	nose := 1 - math.Pow(saturate((u-0.7)/0.29), 2.2)
	width := 0.01 + 0.92*math.Pow(saturate(u/0.7), 0.8)*nose
	across := max(0, depth) / width
	left := saturate(1 - across)
	body := math.Pow(left, 1.3) * saturate(0.25+0.6*u+fibres*(0.35+1.1*across)) * ramp(0, 0.45, u+0.15*fibres)
	core := saturate(1.25*bell(max(0, depth), 0.012+0.2*width*u)) * ramp(0, 0.5, u)
	return white(mix(body, 1, core) * ramp(0.008, edge, v) * ramp(0.995, 0.965, u) * ramp(0.004, 0.03, u))
}

// hexagons has six cells across and six rows down. They are regular where a tile is 1.155 times as wide as it is high.
func hexagons(x, y float64) light {
	const across, pitch = 6, 0.8660254037844386
	x, y = (x+1)/2*across, (y+1)/2*across*pitch
	toWall := func(x, y float64) float64 {
		x, y = math.Abs(math.Remainder(x, 1)), math.Abs(math.Remainder(y, 2*pitch))
		return 0.5 - max(x, 0.5*x+pitch*y)
	}
	distance := max(toWall(x, y), toWall(x-0.5, y-pitch))
	return white(mix(0.22*math.Exp(-distance/0.07)*ramp(0.45, 0.2, distance), 1, ramp(0.042, 0.012, distance)))
}

// runes is a magic circle: a band of glyphs round a six-pointed star, with a seal at each point.
func runes(x, y float64) light {
	const glyphs, thin, bold = 24, 0.0035, 0.008
	const tips, seal = 0.56, 0.105
	radius := math.Hypot(x, y)
	circle := func(at, width float64) float64 { return math.Abs(radius-at) - width }
	outside := min(circle(0.955, bold), circle(0.92, thin), circle(0.725, thin), circle(0.69, bold), circle(0.235, thin))

	along, across, index := inSector(x, y, glyphs)
	outside = min(outside, 0.058*toGlyph(across/0.058, (along-0.822)/0.058, index)-0.0055)
	along, across, _ = inSector(x, y, 48)
	outside = min(outside, toStroke(along, across, 0.2, 0, 0.235, 0)-0.002)

	along, across, index = inSector(x, y, 6)
	fromSeal := math.Hypot(along-tips, across)
	star := toStroke(along, math.Abs(across), tips+0.05, 0, 0, (tips+0.05)/math.Sqrt(3))
	star = min(star, math.Abs(along-(tips+0.05)/2))
	behind := min(star-0.006, circle(tips, thin))
	outside = min(outside, max(behind, seal-fromSeal), math.Abs(fromSeal-seal)-0.006)
	outside = min(outside, 0.052*toGlyph(across/0.052, (along-tips)/0.052, glyphs+index)-0.005)
	petal := math.Abs(math.Hypot(along-0.08, math.Abs(across)+0.085)-0.117) - thin
	outside = min(outside, petal)

	glow := 0.16 * math.Exp(-max(0, outside)/0.014) * ramp(0.995, 0.965, radius)
	return white(mix(glow, 1, within(outside)))
}

// inSector turns a point into the nearest of some equal sectors, of which the first is upright.
func inSector(x, y float64, sectors int) (along, across float64, index int) {
	step := 2 * math.Pi / float64(sectors)
	nearest := math.Round(math.Atan2(x, y) / step)
	sin, cos := math.Sincos(nearest * step)
	return x*sin + y*cos, x*cos - y*sin, wrap(int(nearest), sectors)
}

// glyphStrokes are the lines that a glyph may have beside its stem, in a box from -1 to 1.
var glyphStrokes = [...][][4]float64{
	{{0, 1, 0.75, 0.45}, {0.75, 0.45, 0, 0}},
	{{0, 0.1, -0.7, 0.95}},
	{{0, 0, 0.7, -1}},
	{{-0.65, 0.35, 0.65, -0.3}},
	{{0, 1, -0.7, 0.35}, {0, 1, 0.7, 0.35}},
	{{0, -0.1, -0.7, -0.55}, {-0.7, -0.55, 0, -1}},
	{{0, 0.1, 0.7, 0.95}},
	{{0, -1, 0.7, -0.4}},
	{{0, 1, -0.7, 0.5}, {-0.7, 0.5, -0.7, -1}},
	{{0, -0.2, -0.7, -1}, {0, -0.2, 0.7, -1}},
	{{0.7, 0.5, 0.7, -0.5}, {0, 0, 0.7, 0}},
}

// toGlyph is the distance to an invented letter: a stem and two unlike groups of strokes.
func toGlyph(x, y float64, index int) float64 {
	const kinds = len(glyphStrokes)
	first := 4 * index % kinds
	distance := toStroke(x, y, 0, -1, 0, 1)
	for _, kind := range [...]int{first, (first + 1 + 2*(index/kinds)) % kinds} {
		for _, s := range glyphStrokes[kind] {
			distance = min(distance, toStroke(x, y, s[0], s[1], s[2], s[3]))
		}
	}
	return distance
}

func toStroke(x, y, fromX, fromY, toX, toY float64) float64 {
	x, y, toX, toY = x-fromX, y-fromY, toX-fromX, toY-fromY
	share := saturate((x*toX + y*toY) / (toX*toX + toY*toY))
	return math.Hypot(x-share*toX, y-share*toY)
}
