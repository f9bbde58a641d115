// Package neighbor finds the particles near a point, as they were when the step began.
//
// A kernel asks through the intrinsic Search. Before a step moves anything, the engine files the searched system's
// particles in the cells of a Grid. This comment defines the results to the bit, for every back end. All arithmetic is in
// float32, each operation is rounded, and none is fused. Sums are of integers, so their order is free.
//
// # The candidates
//
// Cell gives a point's cell. A cell that holds more than Crowd particles keeps only those that Kept accepts: about Crowd
// of them, chosen by id. The candidates are the kept particles of the asker's cell and of the 26 around it.
//
// # The neighbours
//
// With d = the candidate's position - the asker's, and dd = (d.x*d.x + d.y*d.y) + d.z*d.z, a candidate is a neighbour if
// dd <= ArgRadiusSquared, unless ArgOwn is 1 and it has the asker's id. The nearest has the least max(dd, Tiny), and of
// those the least id, as a number of 64 bits.
//
// # The nearest in a crowd
//
// In a grid with ExactNearest, a crowded cell is divided into spots, 1<<SpotBits along each axis; see spotOf. Of the particles
// with finite positions in a spot, the two with the least ids also compete to be the nearest, whether they are kept or not.
// It takes two, since one may be the asker. If no candidate is a neighbour, the sums are of the nearest alone.
// Each back end finds it in a tree of its own, whose shape changes no result.
//
// # The sums
//
// For each neighbour, where int truncates towards zero:
//
//	u  = d * ArgInverseRadius
//	qq = max((dd * ArgInverseRadius) * ArgInverseRadius, Tiny)
//	y  = the float whose bits are RootGuess - (the bits of qq >> 1)
//	y  = y * (1.5 - ((0.5*qq) * y) * y)       nearly 1/sqrt(qq)
//	w  = max(1 - qq*y, 0)                     1 at the asker, and nearly 0 at the radius
//	a  = w * WeightScale
//	b  = a * w
//
//	Offset      += int(u * OffsetScale)       wide
//	Velocity    += FixedVelocity(velocity)    wide
//	Density     += int(b)
//	NearDensity += int(b * w)
//	Push        -= int((u * y) * a)
//	NearPush    -= int((u * y) * b)
//
// A plain sum is an int32, and its result is float(sum) / WeightScale. A wide sum is two int32s: high adds up each term >> 15,
// with its sign, and low each term & 32767. Its result is (float(high)*32768 + float(low)) / its scale.
package neighbor

import (
	"fmt"
	"math"

	"mote/internal/kernel"
)

// Name is that of the intrinsic Search.
const Name = "neighbors"

// The places of Search's arguments. Vectors take three.
const (
	ArgPosition      = 0
	ArgRadiusSquared = 3 // the radius is from LeastRadius to the grid's
	ArgInverseRadius = 4
	ArgID            = 5  // four whole numbers of 16 bits, from the lowest, since a GPU may not keep a NaN's bits
	ArgOwn           = 9  // 1 if the asker belongs to the searched system, or else 0
	ArgInstance      = 10 // the asker's slot, in a game; only that instance's particles exist for it
	Args             = 11
)

// The places of Search's results. With no neighbour, all are 0.
const (
	Count           = 0
	Offset          = 1 // the sum of the ways to the neighbours, in radii
	Velocity        = 4 // the sum of their velocities
	Nearest         = 7 // its position, as it is stored
	NearestVelocity = 10
	Density         = 13 // the sum of w², where w = 1 - distance/radius
	NearDensity     = 14 // the sum of w³
	Push            = 15 // the sum of w times the direction away from the neighbour, which is zero for one at the same point
	NearPush        = 18 // the same with w²
	Results         = 21
)

// The numbers of the package comment.
const (
	Crowd         = 1024
	CellBits      = 10 // of each of a cell's coordinates
	SpotBits      = 24 // of each coordinate within a cell
	Tiny          = 0x1p-80
	RootGuess     = 0x5f3759df
	OffsetScale   = 1 << 29
	VelocityScale = 1 << 16
	WeightScale   = 1 << 16
	Fastest       = 1 << 14 // in m/s along an axis; a faster particle adds this much
	Furthest      = 1 << 30 // in cells
)

// The bounds of a radius, which keep its square and its inverse ordinary numbers.
const (
	LeastRadius = 1e-6
	MostRadius  = 1e9
)

// Grid says what an engine must build before each step. Searches with equal grids share one.
type Grid struct {
	System string  // the name of the searched type
	Radius float32 // the largest that is asked for
	// ExactNearest finds the nearest among all of a crowded cell, and not only in its sample.
	ExactNearest bool
}

// CellsPerMetre makes a cell a little wider than the radius, so that rounding hides no neighbour.
func (g Grid) CellsPerMetre() float32 { return 1 / float32(g.Radius*(1+1.0/64)) }

// Check returns an error unless the radius is within its bounds.
func (g Grid) Check() error {
	if g.Radius >= LeastRadius && g.Radius <= MostRadius {
		return nil
	}
	return fmt.Errorf("a search for neighbours cannot have a radius of %v", g.Radius)
}

const cellMask = 1<<CellBits - 1

// Cell returns the key of a point's cell. The coordinates wrap, so cells that are 1,024 apart are one.
func Cell(x, y, z, cellsPerMetre float32) uint32 {
	return coordinate(x*cellsPerMetre) | coordinate(y*cellsPerMetre)<<CellBits | coordinate(z*cellsPerMetre)<<(2*CellBits)
}

// coordinate puts the origin in the middle, far from where the cells wrap.
func coordinate(cells float32) uint32 {
	return uint32(int32(math.Floor(float64(bounded(cells, Furthest))))+1<<(CellBits-1)) & cellMask
}

// bounded clamps a number to either side of zero, and takes NaN as 0.
func bounded(x, most float32) float32 {
	switch {
	case x >= -most && x <= most:
		return x
	case x > most:
		return most
	case x < -most:
		return -most
	}
	return 0
}

// Kept reports whether a particle is a candidate, in a cell that holds so many. All are, up to Crowd.
func Kept(idLow, idHigh, inCell uint32) bool {
	h := idLow ^ idHigh*0x9e3779b9
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return uint64(h^h>>16)*uint64(inCell)>>32 < Crowd
}

// FixedVelocity is what one component of a neighbour's velocity adds to its sum.
func FixedVelocity(v float32) int32 { return int32(bounded(v, Fastest) * VelocityScale) }

// Search is the kernel.Intrinsic. It is plain data, and finds nothing until an engine gives it the particles.
type Search struct {
	Grid  Grid
	Asker string // tells the compiler whose it is; no file stores it
	// Touching, which is set before first use, makes it the search that touch.go describes.
	Touching bool
	data     kernel.Table
}

// NewSearch returns the intrinsic for a grid. A kernel shares equal calls only if they are of the same Search.
func NewSearch(g Grid) *Search {
	return &Search{Grid: g, data: kernel.Table{Words: []float32{g.CellsPerMetre()}}}
}

// Name implements kernel.Intrinsic.
func (s *Search) Name() string {
	if s.Touching {
		return TouchName
	}
	return Name
}

// Data implements kernel.Intrinsic. Its one word is Grid.CellsPerMetre.
func (s *Search) Data() *kernel.Table { return &s.data }

// Results implements kernel.Intrinsic.
func (s *Search) Results() int {
	if s.Touching {
		return Touches * TouchResults
	}
	return Results
}

// Call implements kernel.Intrinsic, for a kernel that runs outside a step.
func (*Search) Call(_, results [][]float32) {
	for _, column := range results {
		clear(column)
	}
}

// SearchesOf lists the searches that some kernels make. A kernel may be nil.
func SearchesOf(kernels ...*kernel.Kernel) (searches []*Search) {
	for _, k := range kernels {
		for i := 0; k != nil && i < len(k.Calls); i++ {
			if search, ok := k.Calls[i].Intrinsic.(*Search); ok {
				searches = append(searches, search)
			}
		}
	}
	return searches
}

// GridsOf lists the grids of those searches, each once.
func GridsOf(kernels ...*kernel.Kernel) (grids []Grid) {
	seen := map[Grid]bool{}
	for _, search := range SearchesOf(kernels...) {
		if !seen[search.Grid] {
			seen[search.Grid] = true
			grids = append(grids, search.Grid)
		}
	}
	return grids
}
