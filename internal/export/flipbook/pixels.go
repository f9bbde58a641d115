package flipbook

import (
	"image"
	"math"
)

// picture is premultiplied linear RGBA, top row first.
type picture struct {
	size image.Point
	pix  []float32
}

func (p picture) at(x, y int) *[4]float32 { return (*[4]float32)(p.pix[4*(y*p.size.X+x):]) }

// shrunk averages squares of pixels.
func (p picture) shrunk(factor int) picture {
	if factor == 1 {
		return p
	}
	small := picture{size: p.size.Div(factor)}
	small.pix = make([]float32, 4*small.size.X*small.size.Y)
	weight := 1 / float32(factor*factor)
	for y := range p.size.Y {
		for x := range p.size.X {
			sum := small.at(x/factor, y/factor)
			for c, value := range p.at(x, y) {
				sum[c] += value * weight
			}
		}
	}
	return small
}

// feather fades a margin, given as a share of each side, to nothing at the edge.
func (p picture) feather(margin float32) {
	ramp := func(i, length int) float32 {
		return smooth(min(float32(min(i, length-1-i))/(margin*float32(length)), 1))
	}
	for y := range p.size.Y {
		for x := range p.size.X {
			pixel, kept := p.at(x, y), ramp(x, p.size.X)*ramp(y, p.size.Y)
			for c := range pixel {
				pixel[c] *= kept
			}
		}
	}
}

func level(value float32) uint8 { return uint8(min(value, 1)*255 + 0.5) }

func srgb(linear float32) uint8 {
	if linear <= 0.0031308 {
		return level(12.92 * linear)
	}
	return level(1.055*float32(math.Pow(float64(linear), 1/2.4)) - 0.055)
}

// pack encodes a frame into its cell.
func (b *Book) pack(cell int, light picture, keepsColours bool) {
	origin := b.Region(cell).Min
	hues := newField(b.Cell(cell))
	hues.copies = keepsColours
	for y := range light.size.Y {
		for x := range light.size.X {
			p, at := light.at(x, y), origin.Add(image.Pt(x, y))
			brightest, alpha, gain := max(p[0], p[1], p[2]), level(p[3]), float32(1)
			switch b.Alpha {
			case Additive:
				alpha = 255
			case Straight:
				// Added light gets the smallest alpha that keeps its colour within range.
				// Dividing by the alpha as stored keeps a faint glow smooth.
				if srgb(brightest) > 0 {
					alpha = max(alpha, uint8(math.Ceil(float64(min(brightest, 1))*255-0.01)))
				}
				if alpha == 0 {
					continue
				}
				gain = 255 / float32(alpha)
				full := max(brightest, p[3])
				hues.set(at, [3]float32{p[0] / full, p[1] / full, p[2] / full})
			default:
			}
			pixel := (*[4]uint8)(b.Sheet.Pix[b.Sheet.PixOffset(at.X, at.Y):])
			*pixel = [4]uint8{srgb(p[0] * gain), srgb(p[1] * gain), srgb(p[2] * gain), alpha}
		}
	}
	hues.bleed(LargestSide, func(at image.Point, hue [3]float32) {
		*(*[3]uint8)(b.Sheet.Pix[b.Sheet.PixOffset(at.X, at.Y):]) = [3]uint8{srgb(hue[0]), srgb(hue[1]), srgb(hue[2])}
	})
}
