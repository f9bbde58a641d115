package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// effortPerCorner keeps the time for any polygon, however tangled, in proportion to its size.
const effortPerCorner = 2000

// flatPoint is a corner projected onto a coordinate plane.
type flatPoint [2]float64

// turn is twice the area of abc, positive if it runs anticlockwise.
// The conversions forbid fused multiplies, so every processor picks the same triangles.
func turn(a, b, c flatPoint) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}

// ringLink places a corner in what is left of the polygon.
type ringLink struct {
	previous, next int32
	queuedAt       int // its newest place in the queue; older ones are stale
	clipped        bool
}

// triangulator splits polygons by ear clipping, and reuses its memory from one to the next.
type triangulator struct {
	points    []flatPoint
	ring      []ringLink
	queue     []int32
	tree      cornerTree
	triangles [][3]int32
	survivor  int32 // some corner that is still in the ring
}

// split returns n−2 triangles for n corners, wound as the outline is, and valid until the next call.
// If it has to give up and fan out the remainder, exact is false.
func (t *triangulator) split(outline [][3]float32) (triangles [][3]int32, exact bool) {
	t.triangles = t.triangles[:0]
	if len(outline) == 3 || !t.project(outline) || t.isConvex() {
		for i := range int32(len(outline) - 2) {
			t.triangles = append(t.triangles, [3]int32{0, i + 1, i + 2})
		}
		return t.triangles, true
	}
	exact = t.clipEars()
	for !t.done() {
		t.clip(t.survivor)
	}
	return t.triangles, exact
}

// project flattens the outline so that it runs anticlockwise, and reports whether it has any area.
// Dropping an axis rounds nothing, so corners that were in line stay so.
func (t *triangulator) project(outline [][3]float32) bool {
	var normal mgl64.Vec3
	origin := widen(outline[0])
	for i := 2; i < len(outline); i++ {
		b, c := widen(outline[i-1]).Sub(origin), widen(outline[i]).Sub(origin)
		for axis := range 3 {
			u, v := (axis+1)%3, (axis+2)%3
			normal[axis] += turn(flatPoint{}, flatPoint{b[u], b[v]}, flatPoint{c[u], c[v]})
		}
	}
	facing := 0
	for axis := range 3 {
		if math.Abs(normal[axis]) > math.Abs(normal[facing]) {
			facing = axis
		}
	}
	u, v := (facing+1)%3, (facing+2)%3
	if normal[facing] < 0 {
		u, v = v, u
	}
	t.points = t.points[:0]
	for _, p := range outline {
		t.points = append(t.points, flatPoint{float64(p[u]), float64(p[v])})
	}
	return normal[facing] != 0
}

func (t *triangulator) isConvex() bool {
	a, b := t.points[len(t.points)-2], t.points[len(t.points)-1]
	for _, c := range t.points {
		if turn(a, b, c) <= 0 {
			return false
		}
		a, b = b, c
	}
	return true
}

func (t *triangulator) done() bool { return len(t.triangles) == len(t.points)-2 }

// clipEars reports whether it finished within its allowance of effort.
func (t *triangulator) clipEars() bool {
	n := int32(len(t.points))
	t.ring, t.survivor = slices.Grow(t.ring[:0], int(n)), 0
	for i := range n {
		t.ring = append(t.ring, ringLink{previous: (i + n - 1) % n, next: (i + 1) % n})
	}
	t.tree.build(t.points)
	allowance := effortPerCorner * int(n)
	for !t.done() {
		before := len(t.triangles)
		flattest := t.queueRing()
		// A clip changes only its neighbours. Sending them to the back keeps ears small, and so quick to test.
		for at := 0; at < len(t.queue) && !t.done(); at++ {
			allowance--
			if t.tree.visits > allowance {
				return false
			}
			corner := t.queue[at]
			if link := t.ring[corner]; !link.clipped && link.queuedAt == at && t.isEar(corner) {
				t.clip(corner)
				t.enqueue(link.previous)
				t.enqueue(link.next)
			}
		}
		// An outline that crosses itself can have no ear, and this corner does the least harm.
		if len(t.triangles) == before {
			t.clip(flattest)
		}
	}
	return true
}

// queueRing queues every remaining corner, and returns the one whose triangle is smallest.
func (t *triangulator) queueRing() (flattest int32) {
	t.queue = t.queue[:0]
	least := math.Inf(1)
	for corner := t.survivor; len(t.queue) == 0 || corner != t.survivor; corner = t.ring[corner].next {
		t.enqueue(corner)
		if area := math.Abs(turn(t.around(corner))); area < least {
			least, flattest = area, corner
		}
	}
	return flattest
}

func (t *triangulator) enqueue(corner int32) {
	t.ring[corner].queuedAt = len(t.queue)
	t.queue = append(t.queue, corner)
}

func (t *triangulator) around(corner int32) (a, b, c flatPoint) {
	link := t.ring[corner]
	return t.points[link.previous], t.points[corner], t.points[link.next]
}

func (t *triangulator) isEar(corner int32) bool {
	a, b, c := t.around(corner)
	if area := turn(a, b, c); area != 0 {
		return area > 0 && !t.tree.anyInside([3]flatPoint{a, b, c}, t.ring)
	}
	// Spikes and repeated corners go at once. A corner along a straight edge waits for a triangle with area.
	return (b[0]-a[0])*(c[0]-b[0]) <= 0 && (b[1]-a[1])*(c[1]-b[1]) <= 0
}

func (t *triangulator) clip(corner int32) {
	link := &t.ring[corner]
	t.triangles = append(t.triangles, [3]int32{link.previous, corner, link.next})
	t.ring[link.previous].next, t.ring[link.next].previous = link.next, link.previous
	link.clipped, t.survivor = true, link.next
}
