package scatter

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/asset"
	"mote/internal/kernel"
)

// chordsOf fills a mesh with chords: the stretches of many lines that lie inside it. The lines are spread evenly, so a chord
// that is drawn by its length, and then a point on it, is uniform over the volume and never outside, whatever the shape.
// A row has both ends, each as a face's start and the weights of its second and third corners.
func chordsOf(m *asset.Mesh) (chords *lottery, leaks bool) {
	chords = newLottery(6)
	faces, crossing, broken := facesOf(m), 0, 0
	for axis := range 3 {
		s := newSheaf(m, faces, axis)
		for hits := s.hits(); len(hits) > 0; crossing++ {
			count := 1
			for count < len(hits) && hits[count].line == hits[0].line {
				count++
			}
			if !addChords(chords, hits[:count], s.size[0]*s.size[1]/float64(s.side*s.side)) {
				broken++
			}
			hits = hits[count:]
		}
	}
	return chords.closed(), 100*broken > crossing
}

// hit is where a line passes through a face.
type hit struct {
	line, turn int32 // turn is 1 or -1, by the side that it comes from
	depth      float64
	end        [3]float32
}

// addChords takes one line's hits in order, and the area that the line stands for. It reports whether they pair up.
func addChords(chords *lottery, hits []hit, area float64) bool {
	if len(hits)%2 != 0 {
		return false
	}
	sum := int32(0)
	for _, h := range hits {
		sum += h.turn
	}
	// Counting the turns joins parts that overlap. If faces are wound at random, only the number of hits can tell.
	inside := int32(0)
	var from hit
	for _, h := range hits {
		if inside == 0 {
			from = h
		}
		if sum == 0 {
			inside += h.turn
		} else {
			inside = 1 - inside
		}
		if inside == 0 {
			chords.add((h.depth-from.depth)*area, from.end[0], from.end[1], from.end[2], h.end[0], h.end[1], h.end[2])
		}
	}
	return true
}

// sheaf is a set of lines along one axis, with one at a random place in each cell of a square grid over the mesh.
type sheaf struct {
	positions [][3]float32
	faces     []face
	axis      int
	low, size [2]float64
	side      int
}

func newSheaf(m *asset.Mesh, faces []face, axis int) *sheaf {
	s := &sheaf{positions: m.Mesh.Positions, faces: faces, axis: axis}
	for i := range 2 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, position := range s.positions {
			x := float64(position[(axis+1+i)%3])
			low, high = min(low, x), max(high, x)
		}
		s.low[i], s.size[i] = low, high-low
	}
	if s.size[0] == 0 || s.size[1] == 0 {
		s.faces = nil
	}
	// A mesh that covers little of its bounds gets a finer grid, and one whose faces would take long a coarser one.
	const wantedHits, mostTests, longestSide = 50_000, 1 << 24, 2048
	covered, tested := 0.0, 0.0
	s.side = 1
	for _, f := range s.faces {
		a, b, c := s.corners(f)
		covered += math.Abs(edge(a, b, c)) / 2
		tested += float64((max(a[0], b[0], c[0]) - min(a[0], b[0], c[0])) * (max(a[1], b[1], c[1]) - min(a[1], b[1], c[1])))
	}
	if covered > 0 {
		s.side = max(int(min(math.Sqrt(wantedHits/covered), math.Sqrt(mostTests/tested), longestSide)), 1)
	}
	return s
}

// corners returns a face in the grid's cells, with the depth last.
func (s *sheaf) corners(f face) (a, b, c [3]float64) {
	at := func(corner int) (p [3]float64) {
		position := s.positions[f.corners[corner]]
		for i := range 2 {
			p[i] = float64((float64(position[(s.axis+1+i)%3]) - s.low[i]) / s.size[i] * float64(s.side))
		}
		p[2] = float64(position[s.axis])
		return p
	}
	return at(0), at(1), at(2)
}

// edge is twice the signed area of a triangle. Swapping a and b negates it exactly, so no line slips between two faces.
func edge(a, b, p [3]float64) float64 {
	return float64((a[0]-p[0])*(b[1]-p[1])) - float64((a[1]-p[1])*(b[0]-p[0]))
}

// hits are in the order of their lines, and along each.
func (s *sheaf) hits() (hits []hit) {
	for _, f := range s.faces {
		a, b, c := s.corners(f)
		for y := int(min(a[1], b[1], c[1])); y <= min(int(max(a[1], b[1], c[1])), s.side-1); y++ {
			for x := int(min(a[0], b[0], c[0])); x <= min(int(max(a[0], b[0], c[0])), s.side-1); x++ {
				line := y*s.side + x
				within := func(i int) float64 {
					return (float64(kernel.Combine(uint32(line), uint32(2*s.axis+i))) + 0.5) / (1 << 32)
				}
				p := [3]float64{float64(x) + within(0), float64(y) + within(1)}
				first, second, third := edge(b, c, p), edge(c, a, p), edge(a, b, p)
				if min(first, second, third) <= 0 && max(first, second, third) >= 0 {
					continue
				}
				sum := first + second + third
				hits = append(hits, hit{
					line: int32(line), turn: int32(math.Copysign(1, sum)),
					depth: a[2] + float64(second/sum*(b[2]-a[2])) + float64(third/sum*(c[2]-a[2])),
					end:   [3]float32{f.start, float32(second / sum), float32(third / sum)},
				})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.depth, b.depth)) })
	return hits
}
