// Package sweep finds where a ball on a parabolic path first meets a triangle mesh.
//
// Each triangle is treated as a solid, a little thicker than the ball: there is no crack between two
// that share an edge, and no wrong side. The hierarchy is one flat table, so the GPU searches the same
// one with the same steps, in shaders/compute/sweep.glsl.
package sweep

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/kernel"
)

type vec = mgl32.Vec3

// The table holds nodes in depth-first order. A node is its box, then the offset of the first node that
// is not below it, then its number of triangles. A leaf's triangles follow it.
const (
	skipWord      = 6
	countWord     = 7
	nodeWords     = 8
	triangleWords = 12 // three corners and the normal
	leafSize      = 4
)

// The name of the intrinsic Hierarchy, and the number of its arguments.
const (
	HierarchyName = "sweep"
	HierarchyArgs = 12
)

// Hierarchy is a mesh made ready for sweeping. It is a kernel.Intrinsic.
type Hierarchy struct {
	table *kernel.Table
	// Magnitude is the largest coordinate.
	Magnitude float64
}

type triangle struct {
	corners [3]vec
	normal  vec
	center  vec
	index   uint32 // in its mesh, for a Clip
}

// New builds the hierarchy. Triangles with no area are left out, as their neighbours cover them.
func New(positions [][3]float32, indices [][3]uint32) *Hierarchy {
	h := &Hierarchy{table: &kernel.Table{}}
	triangles := make([]triangle, 0, len(indices))
	for _, index := range indices {
		t := triangle{corners: [3]vec{positions[index[0]], positions[index[1]], positions[index[2]]}}
		var area float64
		t.normal, area = Normal(t.corners[0], t.corners[1], t.corners[2])
		if area > 0 {
			t.center = t.corners[0].Add(t.corners[1]).Add(t.corners[2])
			triangles = append(triangles, t)
		}
	}
	h.table.Words = make([]float32, 0, nodeWords+len(triangles)*(triangleWords+nodeWords))
	bounds := h.add(triangles)
	for axis := range 3 {
		if len(triangles) > 0 {
			h.Magnitude = max(h.Magnitude, -float64(bounds.low[axis]), float64(bounds.high[axis]))
		}
	}
	return h
}

// Normal returns a triangle's unit normal and its area. It works in float64, which slivers need.
func Normal(a, b, c [3]float32) (normal [3]float32, area float64) {
	var u, v, cross [3]float64
	for i := range 3 {
		u[i], v[i] = float64(b[i])-float64(a[i]), float64(c[i])-float64(a[i])
	}
	for i := range 3 {
		cross[i] = float64(u[(i+1)%3]*v[(i+2)%3]) - float64(u[(i+2)%3]*v[(i+1)%3])
	}
	length := math.Sqrt(float64(cross[0]*cross[0]) + float64(cross[1]*cross[1]) + float64(cross[2]*cross[2]))
	if length > 0 {
		normal = [3]float32{float32(cross[0] / length), float32(cross[1] / length), float32(cross[2] / length)}
	}
	return normal, length / 2
}

type box struct{ low, high vec }

var emptyBox = box{
	vec{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, vec{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (b *box) include(other box) {
	for i := range 3 {
		b.low[i], b.high[i] = min(b.low[i], other.low[i]), max(b.high[i], other.high[i])
	}
}

func (h *Hierarchy) add(triangles []triangle) box {
	t := h.table
	at, bounds := len(t.Words), emptyBox
	t.Words = append(t.Words, make([]float32, nodeWords)...)
	if len(triangles) <= leafSize {
		t.Words[at+countWord] = math.Float32frombits(uint32(len(triangles)))
		for _, leaf := range triangles {
			for _, corner := range leaf.corners {
				bounds.include(box{corner, corner})
				t.Words = append(t.Words, corner[:]...)
			}
			t.Words = append(t.Words, leaf.normal[:]...)
		}
	} else {
		middle := split(triangles)
		bounds = h.add(triangles[:middle])
		bounds.include(h.add(triangles[middle:]))
	}
	copy(t.Words[at:], bounds.low[:])
	copy(t.Words[at+3:], bounds.high[:])
	t.Words[at+skipWord] = math.Float32frombits(uint32(len(t.Words)))
	return bounds
}

// split parts the triangles at the middle of their longest side, and returns where the second part starts.
func split(triangles []triangle) int {
	centers, axis := emptyBox, 0
	for i := range triangles {
		centers.include(box{triangles[i].center, triangles[i].center})
	}
	size := centers.high.Sub(centers.low)
	for i := range 3 {
		if size[i] > size[axis] {
			axis = i
		}
	}
	middle, below := centers.low[axis]+size[axis]/2, 0
	for i := range triangles {
		if triangles[i].center[axis] < middle {
			triangles[i], triangles[below] = triangles[below], triangles[i]
			below++
		}
	}
	if below == 0 || below == len(triangles) {
		return len(triangles) / 2
	}
	return below
}

// Name implements kernel.Intrinsic.
func (h *Hierarchy) Name() string { return HierarchyName }

// Data implements kernel.Intrinsic.
func (h *Hierarchy) Data() *kernel.Table { return h.table }

// Results implements kernel.Intrinsic: the share of the path at the contact (2 for none), the normal's
// three components, the gap, 1 if the surface is touched or 0 if the search has to go on from there, and the
// cosine between the normal and the triangle's own.
func (h *Hierarchy) Results() int { return 7 }

// Call implements kernel.Intrinsic. The arguments are the path's start, move and bend, the radius, the skin,
// and the height below which the start is behind a triangle.
func (h *Hierarchy) Call(args, results [][]float32) {
	for i := range args[0] {
		w := pathOf(args, i)
		hit := h.sweep(&w)
		results[0][i], results[4][i], results[5][i], results[6][i] = hit.when, hit.gap, hit.touches, hit.side
		results[1][i], results[2][i], results[3][i] = hit.normal.x, hit.normal.y, hit.normal.z
	}
}

func pathOf(args [][]float32, i int) path {
	w := path{
		from: point{args[0][i], args[1][i], args[2][i]}, move: point{args[3][i], args[4][i], args[5][i]},
		bend: point{args[6][i], args[7][i], args[8][i]}, radius: args[9][i], skin: args[10][i], behind: args[11][i],
	}
	w.reach = w.radius + w.skin
	if abs(w.behind) > w.reach {
		w.reach = abs(w.behind)
	}
	return w
}

func (h *Hierarchy) sweep(w *path) contact {
	var reach, low, high vec
	from, move, bend := w.from.array(), w.move.array(), w.bend.array()
	for i := range 3 {
		// The path stays within a quarter of its bend of the chord.
		reach[i] = w.reach + float32(0.25*abs(bend[i]))
		low[i], high[i] = from[i]-reach[i], from[i]+reach[i]
		if move[i] < 0 {
			low[i] += move[i]
		} else {
			high[i] += move[i]
		}
	}
	words, best, met := h.table.Words, contact{when: never, order: never}, 0
	for at := 0; at < len(words); {
		node := (*[nodeWords]float32)(words[at:])
		overlaps := node[0] <= high[0] && node[3] >= low[0] &&
			node[1] <= high[1] && node[4] >= low[1] &&
			node[2] <= high[2] && node[5] >= low[2]
		if !overlaps || !crosses(node, &from, &move, &reach, best.order) {
			at = int(math.Float32bits(node[skipWord]))
			continue
		}
		at += nodeWords
		for range math.Float32bits(node[countWord]) {
			if hit, ok := w.meet((*[triangleWords]float32)(words[at:]), best.order); ok {
				best, met = hit, at
			}
			at += triangleWords
		}
	}
	if met != 0 {
		best.side = dot(best.normal, pointAt((*[triangleWords]float32)(words[met:]), 9))
	}
	if best.touches != 0 {
		w.backOff(&best, (*[triangleWords]float32)(words[met:]))
	}
	return best
}

// crosses reports whether the chord enters a node's box, grown by reach, before a share.
func crosses(node *[nodeWords]float32, from, move, reach *vec, before float32) bool {
	enter, leave := float32(0), before
	for i := range 3 {
		if move[i] == 0 {
			continue
		}
		near, far := (node[i]-reach[i]-from[i])/move[i], (node[3+i]+reach[i]-from[i])/move[i]
		if near > far {
			near, far = far, near
		}
		if near > enter {
			enter = near
		}
		if far < leave {
			leave = far
		}
	}
	return enter <= leave
}
