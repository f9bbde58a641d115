package mesh

import (
	"cmp"
	"slices"
)

// cornersPerLeaf is about where a search stops being faster than a scan.
const cornersPerLeaf = 8

// cornerTree is a k-d tree of a polygon's corners, so that testing an ear need not look at them all.
// Each node covers a stretch of order, and node i gives the halves of it to nodes 2i+1 and 2i+2.
type cornerTree struct {
	points []flatPoint
	order  []int32
	boxes  []flatBox
	visits int // since it was built
}

type flatBox struct{ low, high flatPoint }

func (b flatBox) including(p flatPoint) flatBox {
	return flatBox{flatPoint{min(b.low[0], p[0]), min(b.low[1], p[1])}, flatPoint{max(b.high[0], p[0]), max(b.high[1], p[1])}}
}

// misses reports whether the box lies wholly outside an anticlockwise triangle.
func (b flatBox) misses(triangle *[3]flatPoint) bool {
	for axis := range 2 {
		u, v, w := triangle[0][axis], triangle[1][axis], triangle[2][axis]
		if low, high := b.low[axis], b.high[axis]; u < low && v < low && w < low || u > high && v > high && w > high {
			return true
		}
	}
	from := triangle[2]
	for _, to := range triangle {
		innermost := b.low
		if to[1] < from[1] {
			innermost[0] = b.high[0]
		}
		if to[0] > from[0] {
			innermost[1] = b.high[1]
		}
		if turn(from, to, innermost) < 0 {
			return true
		}
		from = to
	}
	return false
}

func (t *cornerTree) build(points []flatPoint) {
	t.points, t.order, t.boxes, t.visits = points, t.order[:0], t.boxes[:0], 0
	for i := range int32(len(points)) {
		t.order = append(t.order, i)
	}
	t.divide(0, t.order)
}

func (t *cornerTree) divide(node int, corners []int32) {
	box := flatBox{t.points[corners[0]], t.points[corners[0]]}
	for _, corner := range corners {
		box = box.including(t.points[corner])
	}
	for len(t.boxes) <= node {
		t.boxes = append(t.boxes, flatBox{})
	}
	t.boxes[node] = box
	if len(corners) <= cornersPerLeaf {
		return
	}
	axis := 0
	if box.high[1]-box.low[1] > box.high[0]-box.low[0] {
		axis = 1
	}
	slices.SortFunc(corners, func(a, b int32) int { return cmp.Compare(t.points[a][axis], t.points[b][axis]) })
	t.divide(2*node+1, corners[:len(corners)/2])
	t.divide(2*node+2, corners[len(corners)/2:])
}

// anyInside reports whether a corner still in the ring lies in the triangle or on its edge.
// Corners at its own three points do not count: the slit that joins a hole to an outline passes them twice.
func (t *cornerTree) anyInside(triangle [3]flatPoint, ring []ringLink) bool {
	return t.search(0, t.order, &triangle, ring)
}

func (t *cornerTree) search(node int, corners []int32, triangle *[3]flatPoint, ring []ringLink) bool {
	t.visits++
	if t.boxes[node].misses(triangle) {
		return false
	}
	if half := len(corners) / 2; len(corners) > cornersPerLeaf {
		return t.search(2*node+1, corners[:half], triangle, ring) || t.search(2*node+2, corners[half:], triangle, ring)
	}
	for _, corner := range corners {
		if p := t.points[corner]; !ring[corner].clipped && !(flatBox{p, p}).misses(triangle) && !slices.Contains(triangle[:], p) {
			return true
		}
	}
	return false
}
