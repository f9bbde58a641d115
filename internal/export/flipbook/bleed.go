package flipbook

import "image"

// field is values that are known for some of a rectangle's pixels.
type field struct {
	bounds image.Rectangle
	values [][3]float32
	states []state
	front  []image.Point
	copies bool // a pixel is filled from one neighbour, so that no new value arises
}

type state uint8

const (
	unknown state = iota
	fresh         // filled in this round, so not yet to be spread
	known
)

func newField(bounds image.Rectangle) *field {
	area := bounds.Dx() * bounds.Dy()
	return &field{bounds: bounds, values: make([][3]float32, area), states: make([]state, area)}
}

func (f *field) index(at image.Point) int {
	return (at.Y-f.bounds.Min.Y)*f.bounds.Dx() + at.X - f.bounds.Min.X
}

func (f *field) set(at image.Point, value [3]float32) {
	f.values[f.index(at)], f.states[f.index(at)], f.front = value, known, append(f.front, at)
}

var neighbours = [...]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// bleed spreads the values outwards by so many pixels, and reports each pixel that it fills.
func (f *field) bleed(reach int, filled func(at image.Point, value [3]float32)) {
	for ; reach > 0 && len(f.front) > 0; reach-- {
		var next []image.Point
		for _, from := range f.front {
			for _, step := range neighbours {
				if at := from.Add(step); at.In(f.bounds) && f.states[f.index(at)] == unknown {
					f.values[f.index(at)] = f.values[f.index(from)]
					if !f.copies {
						f.values[f.index(at)] = f.meanAround(at)
					}
					f.states[f.index(at)], next = fresh, append(next, at)
					filled(at, f.values[f.index(at)])
				}
			}
		}
		for _, at := range next {
			f.states[f.index(at)] = known
		}
		f.front = next
	}
}

func (f *field) meanAround(at image.Point) (mean [3]float32) {
	var count float32
	for _, step := range neighbours {
		if other := at.Add(step); other.In(f.bounds) && f.states[f.index(other)] == known {
			for c, value := range f.values[f.index(other)] {
				mean[c] += value
			}
			count++
		}
	}
	return [3]float32{mean[0] / count, mean[1] / count, mean[2] / count}
}
