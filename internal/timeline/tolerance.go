package timeline

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// localTolerance is how far a local system's particles may be off in its own frame, to be within a tolerance in the world.
func localTolerance(tolerance float64, placement *kernel.Kernel, clock sim.Clock, particles *sim.Container) float64 {
	const (
		spacing   = 0x1p-23 // of float32s, as a share of their size
		roundings = 8       // that turning and scaling a point may add up to
		exact     = 1e-30   // no motion can be quantised so finely, so it is stored as it is
	)
	words := placement.Eval(look.ClockInputs(clock))
	scale, origin := float64(math.Float32frombits(words[0])), 0.0
	for _, word := range words[1:] {
		origin = math.Hypot(origin, float64(math.Float32frombits(word)))
	}
	// On their way into the world, the true point and the cached one may be rounded apart.
	left := (tolerance - spacing*(origin+roundings*scale*reach(particles))) / scale
	if !(left > exact) {
		return exact
	}
	return left
}

// reach bounds the particles' distance from the origin of their space.
func reach(particles *sim.Container) (distance float64) {
	if particles.Count() == 0 {
		return 0
	}
	for _, port := range (sim.Attribute{Name: sim.Position, Kind: sim.Float3}).Ports() {
		column, _ := particles.Layout.Column(port)
		// Without their signs, floats are in the same order as their bits.
		largest := uint32(0)
		for b := range particles.Blocks() {
			columns, count := particles.Block(b)
			for _, word := range columns[column][:count] {
				largest = max(largest, word&math.MaxInt32)
			}
		}
		distance = math.Hypot(distance, float64(math.Float32frombits(largest)))
	}
	return distance
}
