package look

import "math"

// Strand is the shape of a layer of ribbons or tubes. Its zero value has round ends and straight links.
type Strand struct {
	FlatCaps bool  // a ribbon ends at its last particle
	Tiled    bool  // u starts again from 0 after TilePeriod
	Smooth   uint8 // the pieces of each link, which lie on a curve; 0 counts as 1
}

const (
	// MostSmooth is the most pieces that a link can have.
	MostSmooth = 16
	// TilePeriod keeps a tiled u small, and so precise. It has many factors, so a material that scales u shows no seam.
	TilePeriod = 1200
)

// Pieces is how many straight pieces a link has.
func (s Strand) Pieces() int { return int(min(max(s.Smooth, 1), MostSmooth)) }

// NextU is the u at which a link ends, given those of its two records.
func (s Strand) NextU(from, to float32) float32 {
	if !s.Tiled {
		return to
	}
	return to - TilePeriod*float32(math.Round(float64(to-from)/TilePeriod))
}

// HasAxis reports whether the layer is a ribbon whose records give the direction of its width.
func (m *Material) HasAxis() bool { return m.Kind == Ribbon && m.Facing == AboutAxis }

// strandPieces is Pieces for a ribbon or a tube.
func (m *Material) strandPieces() int {
	const capQuads = TubeSides/2 - 1
	switch {
	case m.Kind == Tube:
		return TubeSides*m.Strand.Pieces() + 2*capQuads
	case m.HasAxis() && !m.Strand.FlatCaps:
		return m.Strand.Pieces() + 2
	}
	return m.Strand.Pieces()
}

// An axis is a point of an unfolded octahedron, as direction.Pack writes it.
const axisSide, axisMiddle = 1 << 12, 1 << 11

// Axis is the direction of a ribbon's width, at no particular length, if its material HasAxis.
func (r *Record) Axis() [3]float32 {
	word := int32(r.Aspect)
	x, y := float64(word/axisSide-axisMiddle)/(axisMiddle-1), float64(word%axisSide-axisMiddle)/(axisMiddle-1)
	z := 1 - math.Abs(x) - math.Abs(y)
	x, y = foldOctahedron(x, y, z)
	return [3]float32{float32(x), float32(y), float32(z)}
}

// SetAxis sets what Axis returns, unless it is given no direction.
func (r *Record) SetAxis(axis [3]float32) {
	x, y, z := float64(axis[0]), float64(axis[1]), float64(axis[2])
	if sum := math.Abs(x) + math.Abs(y) + math.Abs(z); sum > 0 {
		x, y = foldOctahedron(x/sum, y/sum, z)
		r.Aspect = float32((math.Round(x*(axisMiddle-1))+axisMiddle)*axisSide + math.Round(y*(axisMiddle-1)) + axisMiddle)
	}
}

func foldOctahedron(x, y, z float64) (float64, float64) {
	if z >= 0 {
		return x, y
	}
	return math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
}
