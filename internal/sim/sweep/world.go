package sweep

import "mote/internal/kernel"

// WorldName is the name of the intrinsic World.
const WorldName = "world"

// The places of World's arguments. Vectors take three, and lengths are in the metres of the game's world.
const (
	WorldFrom       = 0 // the fields of a Path
	WorldMove       = 3
	WorldBend       = 6
	WorldRadius     = 9
	WorldSkin       = 10
	WorldBehind     = 11
	WorldStepEnd    = 12 // program.LiveStepEnd
	WorldStepLength = 13 // program.LiveStepLength
	WorldFromPhase  = 14 // the part of the step that the path takes
	WorldToPhase    = 15
	WorldIgnored    = 16 // a bit for each layer that the ball passes through
	WorldPassed     = 17 // the numbers of two colliders that it passes through, or 0
	WorldSunk       = 19 // the number of one that has sunk into it, times its Path.Side, or 0
	WorldArgs       = 20
)

// The places of World's results. If nothing is hit, all but the first are 0.
const (
	HitWhen         = 0 // the fields of a Hit
	HitNormal       = 1
	HitGap          = 4
	HitTouches      = 5
	HitSide         = 6
	HitCurvature    = 7
	HitSkin         = 8
	HitCollider     = 9  // its number, from 1 to below PartLimit
	HitMoves        = 10 // 1 if it moves during the step
	HitVelocity     = 11 // the surface's, with the path's duration as the unit of time
	HitAcceleration = 14
	HitTravel       = 17 // how far that point of the surface goes from then to the path's end
	WorldResults    = 20
)

// PartLimit bounds the numbers that tell the parts of one shape apart.
const PartLimit = 1 << 16

// World is the kernel.Intrinsic that sweeps against a game's colliders. It runs only on the CPU. As it is compiled and
// stored, it has none, and so hits nothing.
type World struct {
	// Colliders is set when the effect is loaded into a world.
	Colliders Colliders
}

// Colliders are those of one world.
type Colliders interface {
	// Sweep takes World's arguments, and writes the results of the lanes that hit. Many goroutines may call it at once.
	Sweep(args, results [][]float32)
}

var noData kernel.Table

// Name implements kernel.Intrinsic.
func (*World) Name() string { return WorldName }

// Data implements kernel.Intrinsic. The colliders are no part of the effect, so it is empty.
func (*World) Data() *kernel.Table { return &noData }

// Results implements kernel.Intrinsic.
func (*World) Results() int { return WorldResults }

// Call implements kernel.Intrinsic.
func (w *World) Call(args, results [][]float32) {
	for _, column := range results {
		clear(column)
	}
	for lane := range results[HitWhen] {
		results[HitWhen][lane] = never
	}
	if w.Colliders != nil {
		w.Colliders.Sweep(args, results)
	}
}
