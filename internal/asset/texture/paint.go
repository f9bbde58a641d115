package texture

import (
	"math"

	"mote/internal/parallel"
)

const (
	stillSide       = 256
	frameSide       = 128
	animationFrames = 64
)

// light is linear, premultiplied RGBA, from 0 to 1.
type light [Channels]float64

// painter gives the light at a point of the square from -1 to 1, where y points up.
type painter func(x, y float64) light

// animation gives the painter of one moment. Its phase runs from 0 to 1, where it must be as it was at 0.
type animation func(phase float64) painter

func paintStill(paint painter) *Sheet {
	sheet := NewSheet(stillSide, stillSide, 1)
	parallel.Ranges(stillSide, func(first, end int) { sheet.paintRows(0, first, end, paint) })
	return sheet.Finished()
}

func paintLoop(moment animation) *Sheet {
	sheet := NewSheet(frameSide, frameSide, animationFrames)
	parallel.Ranges(animationFrames, func(first, end int) {
		for frame := first; frame < end; frame++ {
			sheet.paintRows(frame, 0, frameSide, moment(float64(frame)/animationFrames))
		}
	})
	return sheet.Finished()
}

func (s *Sheet) paintRows(frame, first, end int, paint painter) {
	pixelSize := 2 / float64(s.Width)
	centre := func(i int) float64 { return (float64(i)+0.5)*pixelSize - 1 }
	for y := first; y < end; y++ {
		row := s.Row(frame, y)
		for x := range s.Width {
			for c, value := range paint(centre(x), -centre(y)) {
				row[Channels*x+c] = uint16(saturate(value)*Full + 0.5)
			}
		}
	}
}

func white(alpha float64) light { return grey(1, alpha) }

func grey(shade, alpha float64) light {
	alpha = saturate(alpha)
	value := saturate(shade) * alpha
	return light{value, value, value, alpha}
}

func saturate(value float64) float64 {
	if value < 0 {
		return 0
	}
	if value > 1 {
		return 1
	}
	return value
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }

// ramp eases from 0 at one value to 1 at another, which may be the lower.
func ramp(zeroAt, oneAt, value float64) float64 {
	t := saturate((value - zeroAt) / (oneAt - zeroAt))
	return t * t * (3 - 2*t)
}

// bell is 1 at no distance, and 1/e at the given width.
func bell(distance, width float64) float64 { return math.Exp(-distance * distance / (width * width)) }

// window reaches zero, with no slope, at a distance of 1.
// sRGB brightens faint light so much that a glow merely cut off would show an edge.
func window(distance float64) float64 {
	inside := max(0, 1-distance*distance)
	return inside * inside * inside
}
