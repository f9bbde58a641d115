package texture

import (
	"math"
	"slices"

	"mote/internal/parallel"
)

// levelled paints a field that repeats every unit as an opaque grey from 0 to 1. The greys are moved towards their ranks by
// the given share, so that a dissolve eats the picture at a steady pace.
func levelled(field func(x, y float64) float64, evenness float64) painting {
	return prepared(func() painter {
		values := make([]float64, stillSide*stillSide)
		parallel.Ranges(len(values), func(first, end int) {
			for i := first; i < end; i++ {
				values[i] = field((float64(i%stillSide)+0.5)/stillSide, (float64(i/stillSide)+0.5)/stillSide)
			}
		})
		sorted := slices.Sorted(slices.Values(values))
		last := len(sorted) - 1
		return func(x, y float64) light {
			value := values[int((1-y)/2*stillSide)*stillSide+int((x+1)/2*stillSide)]
			rank, _ := slices.BinarySearch(sorted, value)
			return grey(mix((value-sorted[0])/(sorted[last]-sorted[0]), float64(rank)/float64(last), evenness), 1)
		}
	})
}

func cloud(x, y float64) float64 {
	x, y = x+0.025*fractal(x, y, 3, 3, 0.5, 20), y+0.025*fractal(x, y, 3, 3, 0.5, 21)
	// Each octave is shifted, or all would pass through zero at the same points.
	sum := 0.0
	for octave, cells := range [...]int{3, 5, 11, 23, 47} {
		sum += noise(x+random(octave, 0, 22), y+random(octave, 1, 22), cells, 22+octave) * math.Pow(0.58, float64(octave))
	}
	return sum
}

// cells is dark in the middle of each cell, and bright along its walls.
func cells(x, y float64) float64 {
	const count = 6
	x, y = count*(x+0.012*noise(x, y, 5, 30)), count*(y+0.012*noise(x, y, 5, 31))
	nearest, second := math.Inf(1), math.Inf(1)
	for i := range 25 {
		column, row := int(math.Floor(x))+i%5-2, int(math.Floor(y))+i/5-2
		jitter := func(axis int) float64 { return 0.1 + 0.8*random(wrap(column, count), wrap(row, count), 32+axis) }
		distance := math.Hypot(float64(column)+jitter(0)-x, float64(row)+jitter(1)-y)
		nearest, second = min(nearest, distance), min(second, max(nearest, distance))
	}
	return nearest * nearest / (second * second) * (0.6 + 0.6*nearest)
}

// streaks run along x.
func streaks(x, y float64) float64 {
	y += 0.006 * noise(x, y, 3, 40)
	sum := 0.0
	for octave, rows := range [...]int{11, 19, 37, 71} {
		sum += stretchedNoise(x, y, 2+octave/2, rows, 41+octave) * math.Pow(0.8, float64(octave))
	}
	return sum
}

// stretchedNoise is within ±1, and repeats every unit. Each row is shifted, so that no columns show.
func stretchedNoise(x, y float64, columns, rows, seed int) float64 {
	y *= float64(rows)
	along := func(row int) float64 {
		row = wrap(row, rows)
		at := (x + random(row, -1, seed)) * float64(columns)
		column := int(math.Floor(at))
		return mix(random(wrap(column, columns), row, seed), random(wrap(column+1, columns), row, seed), ramp(0, 1, fraction(at)))
	}
	row := int(math.Floor(y))
	return 2*mix(along(row), along(row+1), ramp(0, 1, fraction(y))) - 1
}
