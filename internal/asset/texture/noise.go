package texture

import (
	"math"
	"sync"

	"mote/internal/parallel"
)

// random hashes three integers to a number from 0 to 1.
func random(a, b, c int) float64 {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca77 + uint32(c)*0xc2b2ae3d + 0x27d4eb2f
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float64(h^h>>16) / (1 << 32)
}

func wrap(i, period int) int { return (i%period + period) % period }

func fraction(value float64) float64 { return value - math.Floor(value) }

// noise is gradient noise within about ±1. It has so many cells in a unit, and repeats every unit.
func noise(x, y float64, cells, seed int) float64 {
	x, y = x*float64(cells), y*float64(cells)
	column, row := int(math.Floor(x)), int(math.Floor(y))
	x, y = fraction(x), fraction(y)
	corner := func(i, j int) float64 {
		c, r := wrap(column+i, cells), wrap(row+j, cells)
		return (random(c, r, 2*seed)-0.5)*(x-float64(i)) + (random(c, r, 2*seed+1)-0.5)*(y-float64(j))
	}
	ease := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	return 3.5 * mix(mix(corner(0, 0), corner(1, 0), ease(x)), mix(corner(0, 1), corner(1, 1), ease(x)), ease(y))
}

// fractal sums octaves of noise, each twice as fine as the last and weaker by the gain.
func fractal(x, y float64, cells, octaves int, gain float64, seed int) float64 {
	sum, strength := 0.0, 1.0
	for octave := range octaves {
		sum += strength * noise(x, y, cells<<octave, 8*seed+octave)
		strength *= gain
	}
	return sum
}

const tileSide = 128

// tile is a table of two values that repeats every unit. An animation has a million pixels,
// and a look-up costs a small part of what the noise does.
type tile [tileSide * tileSide][2]float32

func newTile(values func(x, y float64) (float64, float64)) *tile {
	var t tile
	parallel.Ranges(len(t), func(first, end int) {
		for i := first; i < end; i++ {
			a, b := values(float64(i%tileSide)/tileSide, float64(i/tileSide)/tileSide)
			t[i] = [2]float32{float32(a), float32(b)}
		}
	})
	return &t
}

func (t *tile) at(x, y float64) (float64, float64) {
	const mask, bias = tileSide - 1, 1024 * tileSide // the bias makes truncation round down
	x, y = x*tileSide+bias, y*tileSide+bias
	column, row := int(x), int(y)
	across, up := float32(x-float64(column)), float32(y-float64(row))
	left, right, low, high := column&mask, (column+1)&mask, (row&mask)*tileSide, ((row+1)&mask)*tileSide
	a, b, c, d := &t[low+left], &t[low+right], &t[high+left], &t[high+right]
	wa, wb, wc, wd := (1-across)*(1-up), across*(1-up), (1-across)*up, across*up
	return float64(wa*a[0] + wb*b[0] + wc*c[0] + wd*d[0]), float64(wa*a[1] + wb*b[1] + wc*c[1] + wd*d[1])
}

// clouds holds two unrelated fractal noises.
var clouds = sync.OnceValue(func() *tile {
	return newTile(func(x, y float64) (float64, float64) {
		return fractal(x, y, 4, 4, 0.55, 1), fractal(x, y, 4, 4, 0.55, 2)
	})
})

// eddies holds the curl of a noise: a flow that shears and rolls what it carries, and never bunches it.
var eddies = sync.OnceValue(func() *tile {
	const step = 1.0 / tileSide
	stream := func(x, y float64) float64 { return fractal(x, y, 4, 2, 0.4, 3) }
	return newTile(func(x, y float64) (float64, float64) {
		here := stream(x, y)
		return (stream(x, y+step) - here) / (8 * step), (here - stream(x+step, y)) / (8 * step)
	})
})
